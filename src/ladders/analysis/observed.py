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
    """The board's own rule comes first."""
    if not trials:
        return table("observed")
    sizes, longest = [t.games for t in trials], [t.longest for t in trials if t.longest]
    pooled = fmean([trial.average for trial in trials], sizes)

    def row(overshoot: Overshoot) -> list[object]:
        own = overshoot == game.rules.overshoot
        cells: dict[str, object] = {
            "overshoot": overshoot,
            "own": own,
            "observed_mean": pooled,
            "games": sum(sizes),
            "trial_games": mode(sizes),
            "observed_longest": fmean(longest) if longest else None,
        }
        try:
            exact = (
                solution if own else Solution(sound_machine(game.with_rules(overshoot=overshoot)))
            )
            cells |= {"ends": True} | _test(exact, pooled, sum(sizes), mode(sizes))
        except PlayError:
            cells |= {"ends": False, "fits": False}
        return [cells.get(name) for name in Observed._fields]

    return table("observed", map(row, sorted(OVERSHOOTS, key=lambda o: o != game.rules.overshoot)))


def _test(exact: Solution, pooled: float, games: int, trial_games: int) -> dict[str, object]:
    if exact.mean is None or exact.sd is None:
        return {}
    error = max(exact.sd / math.sqrt(games), 1e-12 * exact.mean)
    law, z = exact.distribution.tabulated(), (pooled - exact.mean) / error
    (trial,) = expected_trial(law, exact.mean, exact.sd, exact.shortest, trial_games).itertuples()
    return {
        "mean": exact.mean,
        "z": z,
        "fits": abs(z) <= STANDARD_ERRORS,
        "pooled_margin": STANDARD_ERRORS * error,
        "trial_margin": trial.margin,
        "longest": trial.longest,
        "sees_shortest": trial.sees_shortest,
    }
