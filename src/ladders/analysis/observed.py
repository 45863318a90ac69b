"""Whether someone else's trials could have come from this board, under each overshoot rule."""

import math
from collections.abc import Sequence
from statistics import fmean, mode

from ladders.analysis.rows import Observed
from ladders.analysis.tables import DataFrame, table
from ladders.analysis.trials import expected_trial
from ladders.exact.solution import Solution
from ladders.formats.trial import Trial
from ladders.game.board import Game
from ladders.game.ending import PlayError, sound_machine
from ladders.game.rules import OVERSHOOTS, Overshoot

STANDARD_ERRORS = 3


def observed(game: Game, solution: Solution, trials: Sequence[Trial]) -> DataFrame:
    """Test the observed trials under each rule at the finish, beginning with the board's own."""
    if not trials:
        return table(Observed)
    own = game.rules.overshoot
    rows = [_tested(_untested(own, trials, own=True), solution)]
    for overshoot in OVERSHOOTS:
        if overshoot == own:
            continue
        row = _untested(overshoot, trials, own=False)
        try:
            machine = sound_machine(game.with_rules(overshoot=overshoot))
        except PlayError:
            rows.append(row._replace(ends=False, fits=False))
        else:
            rows.append(_tested(row, Solution(machine)))
    return table(Observed, rows)


def _untested(overshoot: Overshoot, trials: Sequence[Trial], *, own: bool) -> Observed:
    sizes = [trial.games for trial in trials]
    longest = [trial.longest for trial in trials if trial.longest]
    return Observed(
        overshoot=overshoot,
        mean=None,
        observed_mean=fmean([trial.average for trial in trials], sizes),
        z=None,
        fits=None,
        ends=True,
        own=own,
        games=sum(sizes),
        pooled_margin=None,
        trial_games=mode(sizes),
        trial_margin=None,
        longest=None,
        observed_longest=fmean(longest) if longest else None,
        sees_shortest=None,
    )


def _tested(row: Observed, exact: Solution) -> Observed:
    if exact.mean is None or exact.sd is None:
        return row
    error = max(exact.sd / math.sqrt(row.games), 1e-12 * exact.mean)
    z = (row.observed_mean - exact.mean) / error
    law = exact.distribution.tabulated()
    trial = expected_trial(law, exact.mean, exact.sd, exact.shortest, row.trial_games)
    return row._replace(
        mean=exact.mean,
        z=z,
        fits=abs(z) <= STANDARD_ERRORS,
        pooled_margin=STANDARD_ERRORS * error,
        trial_margin=trial.margin,
        longest=trial.longest,
        sees_shortest=trial.sees_shortest,
    )
