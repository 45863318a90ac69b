"""The law and the tally, reduced to as many points as a figure can show."""

import math
from itertools import count

import numpy as np

from ladders.analysis.rows import Bar, CurvePoint, RunningMean
from ladders.analysis.tables import DataFrame, table
from ladders.analysis.tally import Tally
from ladders.analysis.trials import Z_95
from ladders.exact.distribution import Distribution

MOST_BARS = 220


def curve(law: Distribution) -> DataFrame:
    """The points from which the law is drawn.

    There are none unless it is known for 19 games in 20.
    """
    if law.quantile(0.95) is None:
        return table(CurvePoint)
    first = law.quantile(1e-6) or 1
    end = float(law.quantile(0.9999) or law.last)
    # Close together at the start, for a logarithmic axis, and even all along, for a linear one.
    points = np.append(np.geomspace(1, end + 1, 200), np.linspace(first - 1.0, end, 400))
    turns = np.unique(points.round().clip(1, None if law.hazard else law.last + 1))
    outlast = law.survival_at(turns)
    listed = law.probability[np.minimum(turns, law.last).astype(np.int64) - 1]
    chance = np.where(turns <= law.last, listed, law.survival_at(turns - 1) * (law.hazard or 0))
    rows = (
        CurvePoint(turns=turns[at], probability=chance[at], finished=1 - outlast[at])
        for at in np.flatnonzero(~np.isnan(outlast))
    )
    return table(CurvePoint, rows)


def histogram(tally: Tally, law: Distribution) -> DataFrame:
    """Bars of a round number of turns each, as far as all but 1 game in 1,000."""
    low, high = law.quantile(1e-6), law.quantile(0.999)
    if low is None or high is None or high > 2**53:
        return table(Bar)
    bars = min(MOST_BARS, max(10, round(2 * math.sqrt(tally.games))))
    needed = (high - low + 1) / bars
    width = next(w for n in count() for w in (10**n, 2 * 10**n, 5 * 10**n) if w >= needed)
    bounds = np.arange(low - 1, high + width, width)
    over = np.nan_to_num(law.survival_at(bounds))
    exact = over[:-1] - over[1:]
    simulated_over = tally.share_over(bounds)
    simulated = simulated_over[:-1] - simulated_over[1:]
    margin = Z_95 * np.sqrt(exact * (1 - exact) / tally.games)
    rows = (
        Bar(
            first_turn=bounds[bar] + 1,
            last_turn=bounds[bar + 1],
            exact=exact[bar],
            simulated=simulated[bar],
            margin=margin[bar],
        )
        for bar in range(len(exact))
    )
    return table(Bar, rows)


def running_mean(tally: Tally, mean: float, sd: float) -> DataFrame:
    first = 10 if tally.games >= 100 else 1  # before that, the swings would dwarf the rest
    rows = (
        RunningMean(
            games=games, simulated_mean=so_far, mean=mean, margin=Z_95 * sd / math.sqrt(games)
        )
        for games, so_far in tally.running.items()
        if games >= first
    )
    return table(RunningMean, rows)
