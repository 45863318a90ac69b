"""Simulated games of a whole party, for the figures that are too costly to work out exactly."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ladders.analysis.trials import Z_95
from ladders.game import defaults
from ladders.game.board import Game
from ladders.game.machine import Floats, Ints
from ladders.game.meeting import Meeting
from ladders.game.pace import Unit

FIRST_GAMES, TRIAL_GAMES = 4, 100


class Budget(NamedTuple):
    games: int
    work: int  # throws × (12 + players), which is about what a throw costs


FULL = Budget(games=100_000, work=15 * 10**8)
QUICK = Budget(games=40_000, work=10**8)  # for a dozen other rules, or beside an exact mean


class SampledLaw:
    """The lengths of simulated games. Each margin holds the true figure 19 times in 20."""

    def __init__(self, lengths: Ints) -> None:
        self.lengths = lengths
        self.games = len(lengths)

    @property
    def mean(self) -> float:
        return float(self.lengths.mean())

    @property
    def margin_of_mean(self) -> float:
        return Z_95 * float(self.lengths.std(ddof=1)) / math.sqrt(self.games)

    def survival_at(self, lengths: Floats) -> Floats:
        over = self.games - np.sort(self.lengths).searchsorted(lengths, side="right")
        return over / self.games

    def outlasted_by(self, share: float) -> int:
        return int(np.quantile(self.lengths, 1 - share, method="inverted_cdf"))

    def margin_of_outlasted(self, share: float) -> int:
        """The margin of a percentile, from the ranks between which the true one lies.

        It is at least one step.
        """
        spread = Z_95 * math.sqrt(share * (1 - share) / self.games) + 1 / self.games
        ranks = np.clip([1 - share - spread, 1 - share, 1 - share + spread], 0, 1)
        low, middle, high = np.quantile(self.lengths, ranks, method="inverted_cdf").tolist()
        return int(max(middle - low, high - middle, 1))


Sample = dict[Unit, SampledLaw]  # the same games, in turns and in rolls by all the players


def sample(game: Game, squares: Sequence[int], budget: Budget) -> Sample | None:
    """Play as many games from these squares as the budget allows.

    Return None if one of them is all but endless.

    A trial decides how many to play, since to stop at a budget would favour short games.
    """
    from ladders.simulation.meeting import play

    meeting = Meeting(game)
    origin = meeting.positions([squares])
    for games in (FIRST_GAMES, TRIAL_GAMES):
        trial = play(meeting, origin, defaults.SEED, range(1, games + 1))
        if trial is None:
            return None
    assert trial is not None
    work_per_game = max(trial.throws, trial.turns.sum()) * (12 + len(squares)) / TRIAL_GAMES
    games = int(np.clip(budget.work / work_per_game, TRIAL_GAMES, budget.games))
    played = play(meeting, origin, defaults.SEED, range(1, games + 1))
    if played is None:
        return None
    return {"turn": SampledLaw(played.turns), "roll": SampledLaw(played.rolls)}


def margin_of_shares(shares: Floats, games: int) -> Floats:
    """Agresti and Coull's margin, which is not 0 for a share of none of the games, or of all."""
    shrunk = (shares * games + 2) / (games + 4)
    margins: Floats = Z_95 * np.sqrt(shrunk * (1 - shrunk) / (games + 4))
    return margins
