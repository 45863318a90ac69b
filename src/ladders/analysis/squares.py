"""What happens on each square, exactly."""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np

from ladders.game.board import Game
from ladders.game.machine import NO_MOVE, Floats, Machine, jumps_taken


@dataclass(frozen=True)
class Traffic:
    """Expected numbers for one game."""

    visits: dict[int, float]  # arrivals by a roll or a jump; beginning on the start is one
    uses: dict[int, float]  # of the jump that starts on a square
    turns_left: dict[int, float]  # for each square on which a turn can begin


@dataclass(frozen=True)
class Arrow:
    """The rolls that take a pawn from one square to another, before any jump."""

    source: int
    target: int
    rolls: list[int]


def traffic(game: Game, machine: Machine, rolls_from: Floats, turns_left: Floats) -> Traffic:
    moved = machine.landed != NO_MOVE
    flow = rolls_from[:, None] * machine.chances
    landings = np.bincount(machine.landed[moved], flow[moved])
    visits: dict[int, float] = defaultdict(float, {game.board.start: 1.0})
    uses = dict.fromkeys(game.board.jumps, 0.0)
    for square in np.flatnonzero(landings).tolist():
        visits[square] += landings[square]
        for source, end in jumps_taken(game, square):
            uses[source] += landings[square]
            visits[end] += landings[square]
    squares, left = machine.square[machine.opens_turn], turns_left[machine.opens_turn]
    return Traffic(dict(visits), uses, dict(zip(squares.tolist(), left.tolist(), strict=True)))


def arrows(machine: Machine) -> list[Arrow]:
    """The moves from each square that a pawn can stand on, at the first roll of a turn."""
    rolls: dict[tuple[int, int], list[int]] = defaultdict(list)
    states = np.argsort(machine.opens_turn[:-1], kind="stable")  # so that those win below
    state_on = dict(zip(machine.square[states].tolist(), states.tolist(), strict=True))
    for square, state in state_on.items():
        for roll, landed in zip(machine.rolls, machine.landed[state].tolist(), strict=True):
            rolls[square, square if landed == NO_MOVE else landed].append(int(roll))
    return [Arrow(*ends, shown) for ends, shown in sorted(rolls.items())]
