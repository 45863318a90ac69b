"""The law and the tally, reduced to as many points as a figure can show."""

import math
from itertools import count

import numpy as np

from ladders.analysis.tables import DataFrame, table
from ladders.analysis.tally import Tally
from ladders.analysis.trials import Z_95
from ladders.exact.distribution import Distribution

MOST_BARS = 220


def curve(law: Distribution) -> DataFrame:
    """Empty unless the law is known for at least 19 games in 20."""
    if law.quantile(0.95) is None:
        return table("curve")
    first, end = law.quantile(1e-6) or 1, float(law.quantile(0.9999) or law.last)
    # Close together at the start, for a logarithmic axis, and even all along, for a linear one.
    points = np.append(np.geomspace(1, end + 1, 200), np.linspace(first - 1.0, end, 400))
    turns = np.unique(points.round().clip(1, None if law.hazard else law.last + 1))
    outlast = law.survival_at(turns)
    listed = law.probability[np.minimum(turns, law.last).astype(np.int64) - 1]
    chance = np.where(turns <= law.last, listed, law.survival_at(turns - 1) * (law.hazard or 0))
    return table(
        "curve", np.column_stack([turns, chance, 1 - outlast])[~np.isnan(outlast)].tolist()
    )


def histogram(tally: Tally, law: Distribution) -> DataFrame:
    """Bars of a round number of turns each, as far as all but 1 game in 1,000."""
    low, high = law.quantile(1e-6), law.quantile(0.999)
    if low is None or high is None or high > 2**53:
        return table("histogram")
    bars = min(MOST_BARS, max(10, round(2 * math.sqrt(tally.games))))
    needed = (high - low + 1) / bars
    width = next(w for n in count() for w in (10**n, 2 * 10**n, 5 * 10**n) if w >= needed)
    bounds = np.arange(low - 1, high + width, width)
    over, simulated_over = np.nan_to_num(law.survival_at(bounds)), tally.share_over(bounds)
    exact, simulated = over[:-1] - over[1:], simulated_over[:-1] - simulated_over[1:]
    margin = Z_95 * np.sqrt(exact * (1 - exact) / tally.games)
    return table(
        "histogram", zip(bounds[:-1] + 1, bounds[1:], exact, simulated, margin, strict=True)
    )


def running_mean(tally: Tally, mean: float, sd: float) -> DataFrame:
    first = 10 if tally.games >= 100 else 1  # before that, the swings would dwarf the rest
    points = ((games, so_far) for games, so_far in tally.running.items() if games >= first)
    return table(
        "running_mean", ((n, so_far, mean, Z_95 * sd / math.sqrt(n)) for n, so_far in points)
    )
