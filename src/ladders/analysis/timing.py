"""How many minutes a party takes: the pace times its rolls, or its turns if the pace says so."""

import math
from dataclasses import dataclass, replace

from ladders.analysis.party import Method, PartyGame, SimulatedParty, party_game
from ladders.analysis.rows import HouseRule, Players
from ladders.analysis.sample import QUICK, SampledLaw
from ladders.exact.solution import Solution
from ladders.game.board import Game
from ladders.game.machine import Machine
from ladders.game.pace import Pace

MOST_MOVES = 3 * 10**8  # for the law of a game that is only compared with
TOO_LONG_TO_COUNT = "the game is too long for the chance of each playing time to be worked out"


@dataclass(frozen=True)
class Timing:
    """A playing time in minutes.

    A figure is simulated if it has a margin, and exact if it has none.
    """

    minutes: float | None = None  # on average
    margin: float | None = None
    p95: float | None = None  # the time that 19 games in 20 keep within
    p95_margin: float | None = None

    @property
    def method(self) -> Method | None:
        return _method(self.minutes, self.margin)

    @property
    def p95_method(self) -> Method | None:
        return _method(self.p95, self.p95_margin)

    @property
    def has_margin(self) -> bool:
        return "simulated" in (self.method, self.p95_method)

    @property
    def lacks_p95(self) -> bool:
        """Whether the mean is known, but the law is beyond the budget. See TOO_LONG_TO_COUNT."""
        return self.minutes is not None and self.p95 is None


def _method(figure: float | None, margin: float | None) -> Method | None:
    if figure is None:
        return None
    return "exact" if margin is None else "simulated"


def mean_timing(party: PartyGame, pace: Pace) -> Timing:
    """The mean minutes alone, since the percentile takes longer to work out."""
    unit = pace.unit_in(party.game)
    return Timing(
        minutes=pace.minutes(party.averages.mean(unit)),
        margin=pace.minutes(party.averages.margin(unit)),
    )


def timing(party: PartyGame, pace: Pace) -> Timing:
    mean = mean_timing(party, pace)
    for law in party.laws(pace.unit_in(party.game)):
        p95 = law.outlasted_by(0.05)
        if p95 is not None:
            margin = law.margin_of_outlasted(0.05) if isinstance(law, SampledLaw) else None
            return replace(mean, p95=pace.minutes(p95), p95_margin=pace.minutes(margin))
    return mean


def timing_in(row: Players | HouseRule) -> Timing:
    """Read the timing from a row of a table."""
    return Timing(
        minutes=row.mean_minutes if isinstance(row, Players) else row.minutes,
        margin=row.margin_minutes,
        p95=row.p95_minutes,
        p95_margin=row.margin_p95_minutes,
    )


@dataclass(frozen=True)
class Company:
    """How many play, and how fast."""

    players: int
    pace: Pace

    def timing(self, game: Game, alone: Solution) -> Timing:
        """The timing that the game's own page would show. `alone` is its solution for one pawn."""
        return timing(party_game(game, alone, self.players), self.pace)

    def quick_timing(self, game: Game, alone: Solution) -> Timing:
        """A cheaper timing.

        Pawns that meet are simulated on a small budget, since an exact solve can take seconds.
        """
        if game.rules.pawns_meet and self.players > 1:
            return timing(SimulatedParty(game, [game.board.start] * self.players, QUICK), self.pace)
        return self.timing(game, alone)


def quick_solution(machine: Machine, players: int) -> Solution:
    """A solution whose law is followed only as far as the figures for so many players need."""
    return Solution(machine, only_for=players, most_moves=MOST_MOVES)


def margin_between(one: float | None, other: float | None) -> float | None:
    """The margin of the difference between two figures.

    If they were simulated on the same throws, the true margin is smaller.
    """
    return math.hypot(one or 0, other or 0) or None
