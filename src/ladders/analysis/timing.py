"""How many minutes one game after another takes the same people."""

import math
from dataclasses import dataclass
from typing import NamedTuple

from ladders.analysis.meeting import QUICK, Estimate, simulated_from_start
from ladders.analysis.players import minutes, party
from ladders.analysis.rows import Players
from ladders.exact.solution import Solution
from ladders.game.board import Game
from ladders.game.machine import Machine
from ladders.game.pace import Pace

MOST_MOVES = 3 * 10**8  # for the law of a game that is only compared with


class Timing(NamedTuple):
    minutes: float | None = None
    margin: float | None = None  # only if it is simulated
    method: str | None = None
    p95: float | None = None  # the minutes that 19 games in 20 keep within
    p95_is_simulated: bool = False
    is_rough: bool = False  # the rolls are estimated from the turns


def timing_of_party(game: Game, at: Players, pace: Pace) -> Timing:
    return Timing(
        minutes=at.mean_minutes,
        margin=at.margin_minutes,
        method=at.method,
        p95=at.p95_minutes,
        p95_is_simulated=at.p95_method == "simulated",
        is_rough=pace.is_rough(game),
    )


@dataclass(frozen=True)
class Company:
    """How many play, and how fast."""

    players: int
    pace: Pace

    def timing(self, game: Game, alone: Solution) -> Timing:
        """As the game's own page has it. `alone` is its solution for one pawn."""
        return self._timing_of(party(game, alone, self.players), alone)

    def quick_timing(self, game: Game, alone: Solution) -> Timing:
        """Pawns that meet are simulated on a small budget, as an exact solve can take seconds."""
        if not game.rules.pawns_meet or self.players == 1:
            return self.timing(game, alone)
        return self._timing_of(simulated_from_start(game, self.players, QUICK), alone)

    def _timing_of(self, at: Estimate, alone: Solution) -> Timing:
        seconds = self.pace.seconds_for_a_turn(alone.rolls_per_turn)
        return Timing(
            minutes=minutes(at.mean_total_turns, seconds),
            margin=minutes(at.margin_total_turns, seconds),
            method=at.method,
            p95=minutes(at.p95_total_turns, seconds),
        )


def quick_solution(machine: Machine, players: int) -> Solution:
    """Its law is followed only as far as the mean for so many players needs."""
    return Solution(machine, only_for=players, most_moves=MOST_MOVES)


def margin_between(one: float | None, other: float | None) -> float | None:
    """Of the difference of two figures with these margins. Shared throws only make it smaller."""
    return math.hypot(one or 0, other or 0) or None
