"""One game, roll by roll: the same game that the kernel plays under that number."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from ladders.game.machine import NO_MOVE, Machine
from ladders.simulation.dice import throws


@dataclass(frozen=True)
class Move:
    turn: int
    roll: int
    before: int
    landed: int | None  # None if the roll was not moved
    after: int
    turns: int  # 0 if the player rolls again, and above 1 if turns are missed


def replay(machine: Machine, seed: int, game: int) -> Iterator[Move]:
    return follow(machine, throws(machine.weights.tolist(), seed, game))


def follow(machine: Machine, rolls: Iterable[int]) -> Iterator[Move]:
    """The moves that these rolls make, each given as its index in `machine.rolls`."""
    state, turn = 0, 1
    for roll in rolls:
        landed, after = int(machine.landed[state, roll]), int(machine.next_state[state, roll])
        turns = int(machine.turns[state, roll])
        yield Move(
            turn=turn,
            roll=int(machine.rolls[roll]),
            before=int(machine.square[state]),
            landed=None if landed == NO_MOVE else landed,
            after=int(machine.square[after]),
            turns=turns,
        )
        if after == machine.finished:
            return
        state, turn = after, turn + turns
