"""One game, roll by roll: the same game that the kernel plays under that number."""

from collections.abc import Iterable, Iterator

from ladders.game.machine import Machine, Move
from ladders.simulation.dice import throws


def replay(machine: Machine, seed: int, game: int) -> Iterator[tuple[int, Move]]:
    return follow(machine, throws(machine.weights.tolist(), seed, game))


def follow(machine: Machine, rolls: Iterable[int]) -> Iterator[tuple[int, Move]]:
    """The turn and the move of each of these rolls, which are indices in `machine.throws`."""
    state, turn = 0, 1
    for roll in rolls:
        move = machine.move(state, roll)
        yield turn, move
        if move.finishes:
            return
        state = machine.next_state[state, roll]
        turn += move.turns
