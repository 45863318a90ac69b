"""Whether someone else's trials could have come from this board, under each overshoot rule."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean, mode

from ladders.analysis.trials import Expectation, expectation
from ladders.exact.solution import Solution
from ladders.formats.trial import Trial
from ladders.game.board import Game
from ladders.game.machine import compile_game
from ladders.game.rules import OVERSHOOTS, Overshoot
from ladders.game.validation import play_fault

STANDARD_ERRORS = 3


@dataclass(frozen=True)
class Fit:
    overshoot: Overshoot
    ends: bool  # false if the game could go on for ever under this rule
    mean: float | None = None
    z: float | None = None
    expected: Expectation | None = None

    @property
    def fits(self) -> bool:
        return self.z is not None and abs(self.z) <= STANDARD_ERRORS


@dataclass(frozen=True)
class Observation:
    trials: list[Trial]
    games: int
    mean: float
    longest: float | None  # the average over the trials
    fits: list[Fit]  # under the board's own rule, then under the others


def observe(game: Game, solution: Solution, trials: Sequence[Trial]) -> Observation:
    games = sum(trial.games for trial in trials)
    pooled = fmean([trial.average for trial in trials], [trial.games for trial in trials])

    def fit(overshoot: Overshoot) -> Fit:
        exact = solution
        if overshoot != game.rules.overshoot:
            if play_fault(variant := game.with_rules(overshoot=overshoot)):
                return Fit(overshoot, ends=False)
            exact = Solution(compile_game(variant))
        if exact.mean is None or exact.sd is None:
            return Fit(overshoot, ends=True)
        z = (pooled - exact.mean) / max(exact.sd / math.sqrt(games), 1e-12 * exact.mean)
        law, size = exact.distribution.tabulated(), mode(trial.games for trial in trials)
        return Fit(overshoot, True, exact.mean, z, expectation(law, exact.sd, exact.shortest, size))

    own_first = sorted(OVERSHOOTS, key=lambda overshoot: overshoot != game.rules.overshoot)
    longest = [trial.longest for trial in trials if trial.longest]
    return Observation(
        list(trials), games, pooled, fmean(longest) if longest else None, list(map(fit, own_first))
    )
