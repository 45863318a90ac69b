"""All exact figures of a game, each computed when it is first asked for."""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from ladders.exact import moments
from ladders.exact.distribution import Distribution, Law
from ladders.exact.elimination import Factors
from ladders.exact.party_rolls import MOST_MOVES as MOST_MOVES_FOR_ROLLS
from ladders.exact.party_rolls import party_rolls
from ladders.exact.players import Party, PartyTurns, seats_of
from ladders.exact.rounds import Seats
from ladders.exact.shortest import fewest_turns, shortest_route
from ladders.exact.walk import MOST_MOVES, walk
from ladders.game.machine import Floats, Machine

FORMAT = 1  # of exact.json and the Parquet files
TOO_LONG = "it is beyond 1e308, the largest number that the solver can hold"
TOO_TANGLED = "the board has too many long jumps to be solved to 9 digits within the budget"
BEYOND_THE_WALK = "the budget for the distribution ended before it was reached"
TOO_FLAT = "the likeliest lengths are too nearly equal to be told apart"


@dataclass(frozen=True)
class Figures:
    """What exact.json holds. A figure is right to 9 digits, or None with its reason."""

    format: int
    mean: float | None
    sd: float | None
    mean_rolls: float | None
    shortest: int
    shortest_rolls: list[int]
    mode: int | None
    median: int | None
    p95: int | None
    p99: int | None
    players: list[Party]
    null_reasons: dict[str, str]


class Solution:
    """The exact length of a game for one player, in turns unless a name says rolls.

    A figure that cannot be had to 9 digits is None.
    """

    def __init__(
        self, machine: Machine, only_for: int | None = None, most_moves: int = MOST_MOVES
    ) -> None:
        """With `only_for`, the law is followed only as far as a party of that size needs."""
        self.machine = machine
        self._only_for, self._most_moves = only_for, most_moves

    def __repr__(self) -> str:
        return f"Solution(mean={self.mean}, sd={self.sd}, shortest={self.shortest})"

    @cached_property
    def mean(self) -> float | None:
        return _finite(self.turns_left[0])

    @cached_property
    def sd(self) -> float | None:
        if self.mean is None:
            return None
        return _finite(moments.standard_deviation(self.machine, self._solver, self.turns_left))

    @cached_property
    def mean_rolls(self) -> float | None:
        return _finite(self.rolls_left[0])

    @cached_property
    def shortest(self) -> int:
        return int(fewest_turns(self.machine.next_state, self.machine.turns))

    @cached_property
    def shortest_rolls(self) -> list[int]:
        """The rolls of one shortest game."""
        return [self.machine.move(*step).roll for step in self.shortest_route]

    @cached_property
    def shortest_route(self) -> list[tuple[int, int]]:
        return shortest_route(self.machine)

    @property
    def mode(self) -> int | None:
        return self.distribution.mode

    @property
    def median(self) -> int | None:
        return self.distribution.quantile(0.5)

    @property
    def p95(self) -> int | None:
        return self.distribution.quantile(0.95)

    @property
    def p99(self) -> int | None:
        return self.distribution.quantile(0.99)

    @cached_property
    def distribution(self) -> Distribution:
        if self.mean is None:
            return Distribution(np.empty(0), 1.0, math.inf, None)
        return walk(self.machine, self.turns_left, self._most_moves, only_for=self._only_for)

    @cached_property
    def turns_left(self) -> Floats:
        """The expected turns from each state of the machine."""
        return moments.turns_left(self.machine, self._solver)

    @cached_property
    def rolls_left(self) -> Floats:
        """The expected rolls from each state of the machine."""
        return moments.rolls_left(self.machine, self._solver)

    @property
    def rolls_from(self) -> Floats | None:
        """The expected rolls from each state in one game. Only elimination yields them."""
        return self._solver.rolls_from() if isinstance(self._solver, Factors) else None

    def seats(self, players: int) -> Seats | None:
        """Each seat's figures, for so many pawns that share their squares."""
        if self.mean is None:
            return None
        if players == 1:
            return Seats(win=[1.0], turns=[self.mean], rolls=[float(self.rolls_left[0])])
        return seats_of(players, self.distribution)

    def law_of_turns(self, players: int) -> Law:
        """The law of the turns that so many pawns take together, if they share their squares."""
        return PartyTurns(self.distribution, players)

    def law_of_rolls(self, players: int) -> Law | None:
        """The law of the rolls that such a party makes, or None if that is beyond the budget."""
        if self.mean_rolls is None:
            return None
        if players == 1:
            by_rolls = self.machine.counting_rolls()
            return walk(by_rolls, self.rolls_left, MOST_MOVES_FOR_ROLLS, only_for=self._only_for)
        return party_rolls(self.machine, self.distribution, players)

    def table_for(self, players: int) -> Party:
        p95 = self.law_of_turns(players).outlasted_by(0.05)
        seats = self.seats(players)
        if seats is None:
            return Party(players, p95_total_turns=p95)
        return Party(
            players=players,
            mean_rounds=seats.turns[0],  # the first seat plays in every round
            mean_total_turns=sum(seats.turns),
            p95_total_turns=p95,
            win=seats.win,
        )

    def figures(self, players: int) -> Figures:
        return self.figures_with([self.table_for(count) for count in range(1, players + 1)])

    def figures_with(self, parties: list[Party]) -> Figures:
        """Our figures, with these for several players. Pawns that meet have their own."""
        figures = Figures(
            format=FORMAT,
            mean=self.mean,
            sd=self.sd,
            mean_rolls=self.mean_rolls,
            shortest=self.shortest,
            shortest_rolls=self.shortest_rolls,
            mode=self.mode,
            median=self.median,
            p95=self.p95,
            p99=self.p99,
            players=parties,
            null_reasons={},
        )
        null = [name for name, value in vars(figures).items() if value is None]
        if any(None in vars(party).values() for party in parties):
            null.append("players")
        return replace(figures, null_reasons={name: self._why_null(name) for name in null})

    def _why_null(self, name: str) -> str:
        if self.mean is None or name in ("sd", "mean_rolls"):
            return TOO_LONG if isinstance(self._solver, Factors) else TOO_TANGLED
        if self.distribution.hazard is None:
            return BEYOND_THE_WALK
        return TOO_FLAT if name == "mode" else TOO_LONG

    @cached_property
    def _solver(self) -> moments.Solver:
        return moments.solver_for(self.machine)


def _finite(value: float) -> float | None:
    return float(value) if math.isfinite(value) else None
