"""Races between pawns whose lengths follow different laws. Each figure is a sum over the rounds."""

import math
from typing import NamedTuple

import numpy as np

from ladders.exact.distribution import Distribution
from ladders.game.machine import Floats

LISTED, STEP = 512, 0.1  # for the tail: see `_tail_points`


class Seats(NamedTuple):
    """For each seat: its chance to win, and its mean turns and rolls until somebody has won."""

    win: list[float]
    turns: list[float]
    rolls: list[float]


class Rounds:
    """For each pawn and round: the chance to be playing before it and after it, and to finish.

    It also has the mean rolls that the pawn makes in that round, if nobody has beaten it to it.
    """

    def __init__(self, finishing: Floats, survival: Floats, rolls: Floats, hazards: Floats) -> None:
        """A row for each pawn. A hazard of 0 means that nothing is left after those turns."""
        self._before, self._after = survival[:, :-1], survival[:, 1:]
        self._finishing, self._rolls = finishing, rolls
        self._weights = np.ones(finishing.shape[1])
        if hazards.any():
            self._add_tails(survival[:, -1:], hazards)

    def _add_tails(self, left: Floats, hazards: Floats) -> None:
        later, weights = _tail_points(hazards[hazards > 0])
        hazard = hazards[:, None]
        left_for_tail = np.where(hazard > 0, left, 0.0)
        tail = left_for_tail * np.exp(later * np.log1p(-hazard))
        # In a geometric tail, a pawn that is still playing rolls as often as in the last round.
        still_playing = np.where(hazard > 0, self._before[:, -1:], 1.0)
        rolls_in_a_round = self._rolls[:, -1:] / still_playing
        self._before = np.hstack([self._before, tail])
        self._after = np.hstack([self._after, tail * (1 - hazard)])
        self._finishing = np.hstack([self._finishing, tail * hazard])
        self._rolls = np.hstack([self._rolls, tail * rolls_in_a_round])
        self._weights = np.concatenate([self._weights, weights])

    @classmethod
    def of(cls, law: Distribution) -> "Rounds":
        assert law.rolls is not None  # a walk counts them
        hazards = np.array([law.hazard or 0.0])
        return cls(law.probability[None], law.survival[None], law.rolls[None], hazards)

    def race(self) -> Seats:
        """Each seat's figures, where the pawn of row i sits in seat i."""
        seats = Seats(win=[], turns=[], rolls=[])
        for seat in range(len(self._before)):
            # The earlier seats have not finished in this round, nor the later ones in the last.
            unbeaten = math.prod([*self._after[:seat], *self._before[seat + 1 :]])
            self._add_seat(seats, seat, unbeaten)
        return seats

    def race_of_equals(self, players: int) -> Seats:
        """Each seat's figures, where all pawns are like the first.

        This is a quick form of `race`, which studies need thousands of times.
        """
        before, after = self._before[0], self._after[0]
        seats = Seats(win=[], turns=[], rolls=[])
        for seat in range(players):
            unbeaten = after**seat * before ** (players - 1 - seat)
            self._add_seat(seats, 0, unbeaten)
        return seats

    def _add_seat(self, seats: Seats, pawn: int, unbeaten: Floats | int) -> None:
        seats.win.append(float(self._sum(unbeaten * self._finishing[pawn])))
        seats.turns.append(float(self._sum(unbeaten * self._before[pawn])))
        seats.rolls.append(float(self._sum(unbeaten * self._rolls[pawn])))

    def until_all(self, copies: int = 1) -> float:
        """The mean rounds until every pawn has finished, with this many pawns like each."""
        with np.errstate(divide="ignore"):
            all_home = copies * np.log1p(-self._before).sum(axis=0)
        return float(self._sum(-np.expm1(all_home)))

    def odds(self) -> Floats:
        """[pawn, other] the chance of a pawn that is about to roll, against one other."""
        # A matrix product would do, but its last digit can depend on the number of threads.
        odds: Floats = np.einsum("it,jt->ij", self._finishing * self._weights, self._before)
        return np.minimum(odds, 1.0)

    def last_seat_wins(self, players: int) -> Floats:
        """Each pawn's chance to win from the last seat, if all others are like the first pawn."""
        return np.minimum(self._sum(self._finishing * self._after[0] ** (players - 1)), 1.0)

    def _sum(self, values: Floats) -> Floats:
        total: Floats = (values * self._weights).sum(axis=-1)
        return total


def _tail_points(hazards: Floats) -> tuple[Floats, Floats]:
    """Rounds and their weights, which sum geometric tails of any length to 12 digits.

    The first are listed one by one. The rest is the midpoint form of Euler and Maclaurin's formula:
    an integral, here by the trapezoid rule on a logarithmic scale, and a 24th of the slope.
    """
    spans = np.exp(np.arange(-25, math.log(60) - math.log(hazards.min()), STEP))
    listed = np.concatenate([np.ones(LISTED - 1), [1 - 1 / 24, 1 / 24]])
    rounds = np.concatenate([np.arange(LISTED + 1, dtype=np.float64), LISTED - 0.5 + spans])
    return rounds, np.concatenate([listed, STEP * spans])
