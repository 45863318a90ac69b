"""The shortest game."""

import heapq
from itertools import pairwise
from typing import Any

import numpy as np

from ladders.game.compiled import compiled
from ladders.game.machine import Ints, Machine


@compiled
def fewest_turns(next_state: Ints, turns: Ints) -> int:
    """Dijkstra's search for the length alone, which is far quicker than `shortest_route`."""
    fewest = np.full(len(turns), 2**62)
    waiting: list[tuple[Any, Any]] = [(0, 0)]
    while True:
        so_far, state = heapq.heappop(waiting)
        if state == len(turns) - 1:
            return int(so_far)
        for roll, target in enumerate(next_state[state]):
            this_way = so_far + turns[state, roll]
            if this_way < fewest[target]:
                fewest[target] = this_way
                heapq.heappush(waiting, (fewest[target], np.int64(target)))


def shortest_route(machine: Machine) -> list[tuple[int, int]]:
    """A game of the fewest turns, and of those the fewest rolls, as each state and its throw."""
    from scipy.sparse import csr_array
    from scipy.sparse.csgraph import dijkstra

    states = machine.state_count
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
    route = []
    for state, target in pairwise(reversed(path)):
        place = targets[state].tolist().index(target)
        route.append((state, int(order[state, place])))
    return route
