"""Whether the simulated games fit the exact law, by two tests that should never cry wolf."""

import math

import numpy as np

from ladders.analysis.rows import Agreement
from ladders.analysis.tables import DataFrame, table
from ladders.analysis.tally import Tally
from ladders.exact.distribution import Distribution

FALSE_ALARM = 1e-9
SURPRISE = math.log(2 / FALSE_ALARM)


def agreement(tally: Tally, law: Distribution, mean: float, sd: float, worst: float) -> DataFrame:
    """Test whether the simulated games fit the exact law.

    `worst` is the longest expected wait from any square, which sets the weight of the tail.
    """
    # A game of fixed length has no spread. Then a single turn too many must still show.
    error = max(sd / math.sqrt(tally.games), 1e-12 * mean)
    # As in Bernstein's inequality: the normal limit, widened while the tail can sway the mean.
    z_limit = math.sqrt(2 * SURPRISE)
    if sd:
        z_limit += SURPRISE * worst / tally.games / error
    lengths = np.array(list(tally.counts))
    steps = np.concatenate([lengths - 1, lengths])
    gaps = np.abs(tally.share_over(steps) - law.survival_at(steps))
    z = (tally.mean - mean) / error
    gap = float(np.nanmax(gaps, initial=0.0))
    # Dvoretzky, Kiefer and Wolfowitz (1956), with Massart's constant (1990).
    gap_limit = math.sqrt(SURPRISE / (2 * tally.games))
    row = Agreement(
        games=tally.games,
        simulated_mean=tally.mean,
        mean=mean,
        z=z,
        z_limit=z_limit,
        gap=gap,
        gap_limit=gap_limit,
        agrees=abs(z) <= z_limit and gap <= gap_limit,
    )
    return table(Agreement, [row])
