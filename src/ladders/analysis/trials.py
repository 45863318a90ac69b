"""The trial table of Swathi and Challa (2016), and what the exact law expects of its columns."""

import math
from collections.abc import Iterable, Iterator

import numpy as np

from ladders.analysis.tables import DataFrame, table
from ladders.exact.distribution import Distribution
from ladders.formats.trial import Trial
from ladders.game.machine import Ints

Z_95 = 1.959964


def trials_of(blocks: Iterable[Ints], trials: int, games_per_trial: int) -> list[Trial]:
    """The first trials of a stream of game lengths. The last is short if the games run out."""
    sums: dict[int, list[tuple[int, int, int, int]]] = {}
    for trial, part in _parts(blocks, trials, games_per_trial):
        sums.setdefault(trial, []).append((len(part), part.sum(), part.min(), part.max()))
    rows = []
    for trial, parts in sums.items():
        games, turns, shortest, longest = (list(map(int, c)) for c in zip(*parts, strict=True))
        rows.append(Trial(trial, sum(games), sum(turns) / sum(games), min(shortest), max(longest)))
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


def expected_trial(law: Distribution, mean: float, sd: float, fewest: int, games: int) -> DataFrame:
    """All games of a trial outlast turn t with chance S(t)ⁿ, and none does with (1 − S(t))ⁿ."""
    with np.errstate(divide="ignore"):
        some_outlast = -np.expm1(games * np.log1p(-law.survival))
    all_outlast = law.survival**games
    margin = Z_95 * sd / math.sqrt(games)
    row = (
        *(games, mean, margin, max(mean - margin, fewest), mean + margin),
        all_outlast.sum() if all_outlast[-1] < 1e-12 else None,
        *(law.outlasted_by((1 - q) ** (1 / games)) for q in (0.025, 0.975)),
        some_outlast.sum() if law.complete and some_outlast[-1] < 1e-4 else None,
        *(law.outlasted_by(-math.expm1(math.log(q) / games)) for q in (0.025, 0.975)),
        1 - all_outlast[fewest] if fewest <= law.last else None,
    )
    return table("expected_trial", [row])
