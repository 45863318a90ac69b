"""Trial tables: our own, and someone else's beside them."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from ladders.analysis.rows import Observed
from ladders.game.faults import listed
from ladders.game.words import AT_THE_FINISH, capitalised
from ladders.report.result import Analysed
from ladders.report.table import Cell, ShownRow, Table
from ladders.report.tables.board import CANNOT_FINISH
from ladders.text import Shown, counted, figure, signed, span

MOST_TRIALS = 12  # on a page. The data have them all.


def averages(boards: Sequence[Analysed]) -> Table:
    """A row for each board, with the average of each of its trials."""
    table = Table(kind="compact", caption="The average length of a game, in turns")
    for board in boards:
        (expected,) = board.tables.expected_trial
        row: ShownRow = {
            "Board": Cell(board.name, link=board.page),
            "Exact": figure(expected.average, 1),
            "Margin": Shown(f"±{figure(expected.margin, 1)}", expected.margin),
        }
        for trial in board.tables.trials[:MOST_TRIALS]:
            if trial.games == expected.games:  # the last may be short
                row[f"Trial {trial.trial}"] = figure(trial.average, 1)
        table.add(row)
    return table


def ours(board: Analysed) -> Table:
    """The simulated trials, over what the exact law expects of one."""
    trials = board.tables.trials[:MOST_TRIALS]
    expected = board.tables.expected_trial[0]
    sizes_differ = any(trial.games != expected.games for trial in trials)
    table = Table(kind="compact")
    for trial in trials:
        row: ShownRow = {
            "Trial": trial.trial,
            "Average (turns)": figure(trial.average, 1),
            "Shortest (turns)": figure(trial.shortest),
            "Longest (turns)": figure(trial.longest),
        }
        if sizes_differ:
            row["Games"] = figure(trial.games)
        table.add(row)
    table.add(
        {
            "Trial": "Expected",
            "Average (turns)": figure(expected.average, 1),
            "Shortest (turns)": figure(expected.shortest, 1),
            "Longest (turns)": figure(expected.longest, 1),
        }
    )
    table.add(
        {
            "Trial": "19 in 20",
            "Average (turns)": span(expected.average_low, expected.average_high, 1),
            "Shortest (turns)": span(expected.shortest_low, expected.shortest_high),
            "Longest (turns)": span(expected.longest_low, expected.longest_high),
        }
    )
    return table


class SideBySide(NamedTuple):
    table: Table
    constants: list[str]  # a sentence for each column that never changes, and is left out


def side_by_side(board: Analysed) -> SideBySide:
    """A row for each trial, as in the paper, with the observed columns and then ours."""
    theirs = board.tables.observed_trials
    simulated = board.tables.trials[: len(theirs)]
    rows: list[ShownRow] = [{"Trial": trial.trial} for trial in theirs]
    constants: dict[str, list[str]] = defaultdict(list)  # by their words: whose they are
    for whose, trials in (("Their", theirs), ("Our", simulated)):
        for name in ("games", "average", "shortest", "longest"):
            values = [getattr(trial, name) for trial in trials]
            if all(value is None for value in values):
                continue
            if name == "games" and len(set(values)) == 1:
                constants[f"trials have {counted(values[0], 'game')} each"].append(whose.lower())
            elif name == "shortest" and len(values) > 1 and len(set(values)) == 1:
                constants[f"shortest game is always {values[0]:,}"].append(whose.lower())
            else:
                for row, value in zip(rows, values, strict=False):
                    row[_heading(whose, name)] = figure(value, 1 if name == "average" else 0)
    said = [capitalised(f"{listed(owners)} {words}.") for words, owners in constants.items()]
    return SideBySide(table=Table(rows, kind="compact"), constants=said)


def _heading(whose: str, name: str) -> str:
    return f"{whose} games" if name == "games" else f"{whose} {name} (turns)"


def fits(board: Analysed) -> Table:
    """The observed trials against each rule at the finish."""
    tests = board.tables.observed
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
