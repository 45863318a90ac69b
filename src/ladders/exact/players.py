"""Several players, from the law of one: pawns never meet, so their lengths are independent."""

from dataclasses import dataclass

import numpy as np

from ladders.exact.distribution import ROUNDING, Distribution
from ladders.exact.rounds import Rounds

ACCURACY = 1e-10


@dataclass(frozen=True)
class Party:
    """A game for this many players. A figure is None if too little of the law is known."""

    players: int
    mean_rounds: float | None = None
    mean_total_turns: float | None = None
    p95_total_turns: int | None = None
    win: list[float] | None = None


def party_of(players: int, law: Distribution, mean: float) -> Party:
    p95 = _total_turns_outlasted_by(0.05, players, law)
    if players == 1:
        return Party(
            players, mean_rounds=mean, mean_total_turns=mean, p95_total_turns=p95, win=[1.0]
        )
    if law.hazard is None and not is_enough_for(players, law):
        return Party(players, p95_total_turns=p95)
    win, turns = Rounds.of(law).race_of_equals(players)
    # The first seat plays in every round, so its turns count the rounds.
    return Party(
        players, mean_rounds=turns[0], mean_total_turns=sum(turns), p95_total_turns=p95, win=win
    )


def rounds_until_all(players: int, law: Distribution) -> float | None:
    is_known = law.hazard is not None or law.turns_beyond < ACCURACY
    return Rounds.of(law).until_all(players) if is_known else None


def is_enough_for(players: int, law: Distribution) -> bool:
    """Whether a sum over the rounds that are known misses next to nothing."""
    return players == 1 or law.left ** (players - 1) * law.turns_beyond < ACCURACY


def _total_turns_outlasted_by(share: float, players: int, law: Distribution) -> int | None:
    """The first number of turns, by all players, that no more than this share of games outlast."""
    last_round = law.outlasted_by(share ** (1 / players))
    if last_round is None:
        return None
    before, after = law.survival_at(np.array([last_round - 1, last_round], np.float64)).tolist()
    earlier_turns = (last_round - 1) * players
    for played in range(1, players):  # the seats that have had their turn in the last round
        still_going = after**played * before ** (players - played)
        if still_going <= share * (1 + ROUNDING):
            return earlier_turns + played
    return earlier_turns + players
