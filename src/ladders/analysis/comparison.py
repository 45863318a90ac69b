"""The simulated games, held against the exact law in every way that the report shows."""

from dataclasses import dataclass

from ladders.analysis.agreement import Agreement, agreement
from ladders.analysis.curves import Curve, Histogram, curve, histogram
from ladders.analysis.dealing import Dealt, deal
from ladders.analysis.tally import Tally
from ladders.analysis.trials import Expectation, expectation
from ladders.exact.distribution import Distribution
from ladders.exact.solution import Figures
from ladders.formats.trial import Trial
from ladders.game.machine import Ints


@dataclass(frozen=True)
class Comparison:
    """A part is None or empty if no games were played, or too little of the law is known."""

    curve: Curve | None
    trials: list[Trial]
    expectation: Expectation | None
    agreement: Agreement | None
    histogram: Histogram | None
    dealt: list[Dealt]


def compare(
    figures: Figures,
    law: Distribution,
    worst_turns_left: float | None,
    tally: Tally,
    first_games: Ints,
    trials: list[Trial],
) -> Comparison:
    mean, sd = figures.mean, figures.sd
    if mean is None or sd is None or worst_turns_left is None or not tally.games:
        return Comparison(curve(law), trials, None, None, None, [])
    tables = [table.players for table in figures.players if table.players <= len(first_games)]
    return Comparison(
        curve=curve(law),
        trials=trials,
        expectation=expectation(law, sd, figures.shortest, trials[0].games),
        agreement=agreement(tally, law, mean, sd, worst_turns_left),
        histogram=histogram(tally, law),
        dealt=[deal(first_games, players) for players in tables],
    )
