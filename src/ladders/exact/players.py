"""Several players, from the law of one: pawns never meet, so their lengths are independent."""

import math
from dataclasses import dataclass

import numpy as np

from ladders.exact.distribution import ROUNDING, Distribution

ACCURACY = 1e-10


@dataclass(frozen=True)
class Table:
    """A game for this many players. A figure is None if too little of the law is known."""

    players: int
    mean_rounds: float | None
    mean_total_turns: float | None
    p95_total_turns: int | None
    win: list[float] | None


def table_of(players: int, law: Distribution, mean: float) -> Table:
    p95 = _total_turns_outlasted_by(0.05, players, law)
    if players == 1:
        return Table(1, mean, mean, p95, [1.0])
    if law.hazard is None and not is_enough_for(players, law):
        return Table(players, None, None, p95, None)

    before, after, finishing = law.survival[:-1], law.survival[1:], law.probability
    if law.hazard is not None:  # the later rounds are a geometric series: add them as one more
        stay = math.log1p(-law.hazard)
        left = law.left / (-math.expm1(players * stay)) ** (1 / players)
        before, after = np.append(before, left), np.append(after, left * math.exp(stay))
        finishing = np.append(finishing, left * law.hazard)

    # For each seat and round, the chance that no other player has ended the game by its turn.
    unbeaten = (after**seat * before ** (players - 1 - seat) for seat in range(players))
    playing_and_finishing = np.array([before, finishing])
    sums = [(chance * playing_and_finishing).sum(axis=1).tolist() for chance in unbeaten]
    turns, win = zip(*sums, strict=True)
    return Table(players, turns[0], sum(turns), p95, list(win))


def is_enough_for(players: int, law: Distribution) -> bool:
    """Whether a sum over the rounds that are known misses next to nothing."""
    return players == 1 or law.left ** (players - 1) * law.turns_beyond < ACCURACY


def _total_turns_outlasted_by(share: float, players: int, law: Distribution) -> int | None:
    last_round = law.outlasted_by(share ** (1 / players))
    if last_round is None:
        return None
    before, after = law.survival_at(np.array([last_round - 1, last_round], np.float64)).tolist()
    seats = range(1, players)
    ended = (s for s in seats if after**s * before ** (players - s) <= share * (1 + ROUNDING))
    return (last_round - 1) * players + next(ended, players)
