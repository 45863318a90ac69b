"""Whether the simulated games fit the exact law, by two tests that should never cry wolf."""

import math
from dataclasses import dataclass

import numpy as np

from ladders.analysis.tally import Tally
from ladders.exact.distribution import Distribution

FALSE_ALARM = 1e-9
_SURPRISE = math.log(2 / FALSE_ALARM)


@dataclass(frozen=True)
class Agreement:
    games: int
    mean: float
    z: float
    z_limit: float
    gap: float  # the largest difference between the two chances of having finished by some turn
    gap_limit: float

    @property
    def agrees(self) -> bool:
        return abs(self.z) <= self.z_limit and self.gap <= self.gap_limit


def agreement(tally: Tally, law: Distribution, mean: float, sd: float, worst: float) -> Agreement:
    """`worst` is the longest expected wait from any square, which sets the weight of the tail."""
    # A game of fixed length has no spread. Then a single turn too many must still show.
    error = max(sd / math.sqrt(tally.games), 1e-12 * mean)
    # As in Bernstein's inequality: the normal limit, widened while the tail can sway the mean.
    z_limit = math.sqrt(2 * _SURPRISE) + (_SURPRISE * worst / tally.games / error if sd else 0)
    lengths = np.array(list(tally.counts))
    steps = np.concatenate([lengths - 1, lengths])
    gaps = np.abs(tally.share_over(steps) - law.survival_at(steps))
    return Agreement(
        games=tally.games,
        mean=tally.mean,
        z=(tally.mean - mean) / error,
        z_limit=z_limit,
        gap=float(np.nanmax(gaps, initial=0.0)),
        # Dvoretzky, Kiefer and Wolfowitz (1956), with Massart's constant (1990).
        gap_limit=math.sqrt(_SURPRISE / (2 * tally.games)),
    )
