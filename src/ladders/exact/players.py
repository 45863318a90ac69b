"""Several players, from the law of one: pawns never meet, so their lengths are independent."""

from dataclasses import dataclass

import numpy as np

from ladders.exact.distribution import ROUNDING, Distribution
from ladders.exact.rounds import Rounds, Seats
from ladders.game.machine import Floats

ACCURACY = 1e-10


@dataclass(frozen=True)
class Party:
    """A game for this many players. A figure is None if too little of the law is known."""

    players: int
    mean_rounds: float | None = None
    mean_total_turns: float | None = None
    p95_total_turns: int | None = None
    win: list[float] | None = None


@dataclass(frozen=True)
class PartyTurns:
    """The law of the turns that all the players take together, until one has finished."""

    alone: Distribution
    players: int

    def survival_at(self, turns: Floats) -> Floats:
        rounds, played = np.divmod(turns, self.players)  # `played` seats have had one more turn
        ahead = self.alone.survival_at(rounds + 1) ** played
        behind = self.alone.survival_at(rounds) ** (self.players - played)
        survival: Floats = ahead * behind
        return survival

    def outlasted_by(self, share: float) -> int | None:
        law, players = self.alone, self.players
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


def seats_of(players: int, law: Distribution) -> Seats | None:
    """Each seat's figures, or None if too little of the law is known."""
    if law.hazard is None and not is_enough_for(players, law):
        return None
    return Rounds.of(law).race_of_equals(players)


def rounds_until_all(players: int, law: Distribution) -> float | None:
    is_known = law.hazard is not None or law.turns_beyond < ACCURACY
    return Rounds.of(law).until_all(players) if is_known else None


def is_enough_for(players: int, law: Distribution) -> bool:
    """Whether a sum over the rounds that are known misses next to nothing."""
    return players == 1 or law.left ** (players - 1) * law.turns_beyond < ACCURACY
