"""The law of a game's length: in turns, or in rolls if its chain counts those as turns."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Protocol

import numpy as np

from ladders.game.machine import Floats, Ints

NEGLIGIBLE = 1e-12  # a distribution is complete when less than this is left
MOST_TURNS = 1_000_000
ROUNDING = 1e-13  # chances this close, relatively, are tied


class Law(Protocol):
    """How likely a game is to go on beyond any number of turns or rolls."""

    def survival_at(self, lengths: Floats, /) -> Floats:
        """The chance of a longer game than each of these. NaN where it is not known."""

    def outlasted_by(self, share: float) -> int | None:
        """The least length that no more than this share of games outlast, if that is known."""


@dataclass(frozen=True, eq=False)
class Distribution:
    """The chance of each length up to some turn, and what is known of the rest."""

    probability: Floats  # [t - 1] the chance that the game takes exactly t turns
    left: float  # the chance that it takes longer than those
    turns_beyond: float  # what the turns after those add to the mean
    hazard: float | None  # the chance to finish in each later turn, if it has become constant
    rolls: Floats | None = None  # [t - 1] the mean rolls made in turn t, if they were counted

    @property
    def last(self) -> int:
        return len(self.probability)

    @property
    def complete(self) -> bool:
        return self.left < NEGLIGIBLE

    @cached_property
    def survival(self) -> Floats:
        """[t] the chance that the game takes more than t turns. Summed from the small end."""
        sums: Floats = np.concatenate(([self.left], self.probability[::-1])).cumsum()[::-1]
        return np.minimum(sums, 1.0)

    def survival_at(self, turns: Ints | Floats) -> Floats:
        """The chance of taking more than each of `turns`. NaN where it is not known."""
        nearest_listed = np.minimum(np.maximum(turns, 0), self.last).astype(np.int64)
        known = self.survival[nearest_listed]
        later = np.maximum(turns - self.last, 0)
        if self.hazard is not None:
            return known * np.exp(later * math.log1p(-self.hazard))
        unlisted = 0.0 if self.complete else np.nan
        return np.where(later > 0, unlisted, known)

    def outlasted_by(self, share: float) -> int | None:
        """The first turn that no more than this share of games outlast."""
        # The signs are flipped because the survival falls, and the search needs a rising list.
        turn = int((-self.survival).searchsorted(-share * (1 + ROUNDING)))
        if turn <= self.last:
            return turn
        if self.hazard is None:
            return None
        later = math.log(share / self.left) / math.log1p(-self.hazard)
        if not math.isfinite(later):
            return None
        return self.last + math.ceil(later * (1 - ROUNDING))

    def quantile(self, q: float) -> int | None:
        return self.outlasted_by(1 - q)

    @property
    def mode(self) -> int | None:
        peak = self.probability.max(initial=0.0)
        if self.hazard is None and self.left >= peak:
            return None
        tied = np.flatnonzero(self.probability >= peak * (1 - ROUNDING))
        too_flat = len(tied) > 1 and self.hazard is not None and self.hazard < 100 * ROUNDING
        return None if too_flat else int(tied[0]) + 1

    def tabulated(self) -> "Distribution":
        """The same law, listed just until it is complete, or for MOST_TURNS turns."""
        end = self.outlasted_by(NEGLIGIBLE * (1 - 2 * ROUNDING))
        if not end:
            end = MOST_TURNS if self.hazard else self.last
        end = min(end, MOST_TURNS)
        if end <= self.last:
            beyond = self.turns_beyond + float(self.survival[end:-1].sum())
            hazard = self.hazard if end == self.last else None
            return Distribution(
                probability=self.probability[:end],
                left=float(self.survival[end]),
                turns_beyond=beyond,
                hazard=hazard,
            )
        assert self.hazard is not None  # nothing else reaches past the last turn walked
        later = self.survival_at(np.arange(self.last, end + 1))
        probability = np.append(self.probability, later[:-1] * self.hazard)
        left = float(later[-1])
        return Distribution(probability, left, turns_beyond=left / self.hazard, hazard=self.hazard)
