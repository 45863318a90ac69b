"""The trial table of Swathi and Challa (2016), and what the exact law expects of its columns."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from ladders.exact.distribution import Distribution
from ladders.formats.trial import Trial
from ladders.game.machine import Ints

Z_95 = 1.959964


@dataclass(frozen=True)
class Expectation:
    """For one trial. Each range holds 19 trials in 20. None is beyond the known part of the law."""

    games: int
    margin: float  # of the average, either side of the mean
    shortest: float | None
    shortest_range: tuple[int | None, int | None]
    longest: float | None
    longest_range: tuple[int | None, int | None]
    sees_shortest: float | None  # the chance that a trial holds a shortest possible game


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


def expectation(law: Distribution, sd: float, shortest: int, games: int) -> Expectation:
    """All games of a trial outlast turn t with chance S(t)ⁿ, and none does with (1 − S(t))ⁿ."""
    with np.errstate(divide="ignore"):
        some_outlast = -np.expm1(games * np.log1p(-law.survival))
    all_outlast = law.survival**games
    low, high = ((1 - q) ** (1 / games) for q in (0.025, 0.975))
    early, late = (-math.expm1(math.log(q) / games) for q in (0.025, 0.975))
    return Expectation(
        games=games,
        margin=Z_95 * sd / math.sqrt(games),
        shortest=float(all_outlast.sum()) if all_outlast[-1] < 1e-12 else None,
        shortest_range=(law.outlasted_by(low), law.outlasted_by(high)),
        longest=float(some_outlast.sum()) if law.complete and some_outlast[-1] < 1e-4 else None,
        longest_range=(law.outlasted_by(early), law.outlasted_by(late)),
        sees_shortest=float(1 - all_outlast[shortest]) if shortest <= law.last else None,
    )
