"""The trial table of Swathi and Challa (2016), and what the exact law expects of its columns."""

import math
from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import itemgetter

import numpy as np

from ladders.analysis.rows import ExpectedTrial
from ladders.exact.distribution import Distribution
from ladders.formats.trial import Trial
from ladders.game.machine import Ints

Z_95 = 1.959964


def trials_of(blocks: Iterable[Ints], trials: int, games_per_trial: int) -> list[Trial]:
    """The first trials of a stream of game lengths. The last is short if the games run out."""
    rows = []
    for number, parts in groupby(_parts(blocks, trials, games_per_trial), key=itemgetter(0)):
        games = turns = longest = 0
        shortest = math.inf
        for _, lengths in parts:
            games += len(lengths)
            turns += int(lengths.sum())
            shortest = min(shortest, int(lengths.min()))
            longest = max(longest, int(lengths.max()))
        row = Trial(
            trial=number,
            games=games,
            average=turns / games,
            shortest=int(shortest),
            longest=longest,
        )
        rows.append(row)
    return rows


def _parts(blocks: Iterable[Ints], trials: int, size: int) -> Iterator[tuple[int, Ints]]:
    seen = 0
    for block in blocks:
        while len(block):
            part, block = np.split(block, [size - seen % size])
            yield seen // size + 1, part
            seen += len(part)
            if seen == trials * size:
                return


def expected_trial(
    law: Distribution, mean: float, sd: float, fewest: int, games: int
) -> ExpectedTrial:
    """All games of a trial outlast turn t with chance S(t)ⁿ, and none does with (1 − S(t))ⁿ."""
    with np.errstate(divide="ignore"):
        some_outlast = -np.expm1(games * np.log1p(-law.survival))
    all_outlast = law.survival**games
    margin = Z_95 * sd / math.sqrt(games)

    def shortest_quantile(q: float) -> int | None:
        return law.outlasted_by((1 - q) ** (1 / games))

    def longest_quantile(q: float) -> int | None:
        return law.outlasted_by(-math.expm1(math.log(q) / games))

    return ExpectedTrial(
        games=games,
        average=mean,
        margin=margin,
        average_low=max(mean - margin, fewest),
        average_high=mean + margin,
        shortest=all_outlast.sum() if all_outlast[-1] < 1e-12 else None,
        shortest_low=shortest_quantile(0.025),
        shortest_high=shortest_quantile(0.975),
        longest=some_outlast.sum() if law.complete and some_outlast[-1] < 1e-4 else None,
        longest_low=longest_quantile(0.025),
        longest_high=longest_quantile(0.975),
        sees_shortest=1 - all_outlast[fewest] if fewest <= law.last else None,
    )
