"""The law and the tally, reduced to as many points as a figure can show."""

import math
from dataclasses import dataclass
from itertools import count

import numpy as np

from ladders.analysis.tally import Tally
from ladders.exact.distribution import Distribution

MOST_BARS = 220
SPREAD = (0.05, 0.25, 0.75, 0.95)


@dataclass(frozen=True)
class Curve:
    turns: list[float]
    chance: list[float]  # of taking just so many turns
    finished: list[float]  # the chance of taking so many or fewer
    spread: list[float]  # the quantiles in SPREAD


@dataclass(frozen=True)
class Histogram:
    edges: list[float]
    exact: list[float]
    simulated: list[float]


def curve(law: Distribution) -> Curve | None:
    """None unless the law is known for at least 19 games in 20."""
    spread = [float(turn) for q in SPREAD if (turn := law.quantile(q))]
    if len(spread) < len(SPREAD):
        return None
    first, end = law.quantile(1e-6) or 1, float(law.quantile(0.9999) or law.last)
    # Close together at the start, for a logarithmic axis, and even all along, for a linear one.
    points = np.append(np.geomspace(1, end + 1, 200), np.linspace(first - 1.0, end, 400))
    turns = np.unique(points.round().clip(1, None if law.hazard else law.last + 1))
    outlast = law.survival_at(turns)
    listed = law.probability[np.minimum(turns, law.last).astype(np.int64) - 1]
    chance = np.where(turns <= law.last, listed, law.survival_at(turns - 1) * (law.hazard or 0))
    known = ~np.isnan(outlast)
    return Curve(
        turns[known].tolist(), chance[known].tolist(), (1 - outlast[known]).tolist(), spread
    )


def histogram(tally: Tally, law: Distribution) -> Histogram | None:
    """Bars of a round number of turns each, as far as all but 1 game in 1,000."""
    low, high = law.quantile(1e-6), law.quantile(0.999)
    if low is None or high is None or high > 2**53:
        return None
    bars = min(MOST_BARS, max(10, round(2 * math.sqrt(tally.games))))
    needed = (high - low + 1) / bars
    width = next(w for n in count() for w in (10**n, 2 * 10**n, 5 * 10**n) if w >= needed)
    bounds = np.arange(low - 1, high + width, width)
    exact = -np.diff(np.nan_to_num(law.survival_at(bounds)))
    return Histogram(
        (bounds + 0.5).tolist(), exact.tolist(), (-np.diff(tally.share_over(bounds))).tolist()
    )
