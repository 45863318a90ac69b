"""Trial tables: our own, and someone else's beside them."""

from ladders.analysis.rows import ExpectedTrial, Observed
from ladders.formats.trial import Trial
from ladders.game.words import AT_THE_FINISH, capitalised
from ladders.report.result import Analysed
from ladders.report.table import Cell, Row, Table
from ladders.report.tables.board import CANNOT_FINISH
from ladders.text import figure, signed, span


def ours(board: Analysed, with_trials: bool = True) -> Table:
    """The simulated trials, over what the exact law expects of one."""
    trials: list[Trial] = board.tables["trials"] if with_trials else []
    expected: ExpectedTrial = board.tables["expected_trial"][0]
    table = Table(
        {
            "Trial": trial.trial,
            "Games": figure(trial.games),
            "Average": figure(trial.average, 1),
            "Shortest": figure(trial.shortest),
            "Longest": figure(trial.longest),
        }
        for trial in trials
    )
    table.add(
        {
            "Trial": "Expected",
            "Games": figure(expected.games),
            "Average": figure(expected.average, 1),
            "Shortest": figure(expected.shortest, 1),
            "Longest": figure(expected.longest, 1),
        }
    )
    table.add(
        {
            "Trial": "19 in 20",
            "Average": span(expected.average_low, expected.average_high, 1),
            "Shortest": span(expected.shortest_low, expected.shortest_high),
            "Longest": span(expected.longest_low, expected.longest_high),
        }
    )
    return table


def side_by_side(board: Analysed) -> Table:
    simulated: list[Trial] = board.tables["trials"]

    def row(index: int, theirs: Trial) -> Row:
        own = simulated[index] if index < len(simulated) else None
        return {
            "Trial": theirs.trial,
            "Their average": figure(theirs.average, 1),
            "Our average": figure(own.average if own else None, 1),
            "Their shortest": figure(theirs.shortest),
            "Our shortest": figure(own.shortest if own else None),
            "Their longest": figure(theirs.longest),
            "Our longest": figure(own.longest if own else None),
            "Their games": figure(theirs.games),
            "Our games": figure(own.games if own else None),
        }

    return Table(row(index, theirs) for index, theirs in enumerate(board.tables["observed_trials"]))


def fits(board: Analysed) -> Table:
    """The observed trials against each rule at the finish."""
    tests: list[Observed] = board.tables["observed"]
    table = Table(
        {
            "Rule at the finish": capitalised(AT_THE_FINISH[test.overshoot]),
            "Verdict": _verdict(test),
            "Mean (turns)": figure(test.mean, 2),
            "z": signed(test.z),
            "Longest of a trial (turns)": figure(test.longest, 1),
        }
        for test in tests
    )
    table.add(
        {
            "Rule at the finish": "Observed",
            "Mean (turns)": figure(tests[0].observed_mean, 2),
            "Longest of a trial (turns)": figure(tests[0].observed_longest, 1),
        }
    )
    return table


def _verdict(test: Observed) -> Cell:
    if not test.ends:
        return Cell(CANNOT_FINISH)
    if test.z is None:
        return Cell("not known")
    return Cell("fits", strong=True) if test.fits else Cell("does not fit")
