"""The shortest game."""

from itertools import pairwise

import numpy as np

from ladders.game.machine import Machine


def shortest_route(machine: Machine) -> tuple[int, list[int]]:
    """The fewest turns, and a way to do it in the fewest rolls, as indices in `machine.rolls`."""
    from scipy.sparse import csr_array
    from scipy.sparse.csgraph import dijkstra

    states = len(machine.square)
    # Of the rolls that join two states, keep the one that takes the fewest turns.
    order = np.lexsort((machine.turns, machine.next_state))
    targets = np.take_along_axis(machine.next_state, order, axis=1)
    turns = np.take_along_axis(machine.turns, order, axis=1)
    kept = np.diff(targets, axis=1, prepend=-1) != 0
    rows = np.append(0, kept.sum(axis=1).cumsum()).astype(np.int32)
    costs = turns[kept] * np.float64(states) + 1  # a turn outweighs any number of rolls
    graph = csr_array((costs, targets[kept], rows), shape=(states, states))
    _, came_from = dijkstra(graph, indices=0, return_predecessors=True)

    path = [machine.finished]
    while path[-1] != 0:
        path.append(int(came_from[path[-1]]))
    steps = [(state, targets[state].tolist().index(to)) for state, to in pairwise(path[::-1])]
    return sum(int(turns[step]) for step in steps), [int(order[step]) for step in steps]
