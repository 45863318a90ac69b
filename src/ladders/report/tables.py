"""summary.csv, and the text that ends a run in the terminal."""

import csv
import io
from collections.abc import Callable, Sequence
from typing import Any

from tabulate import tabulate

from ladders.game.board import CHECKLIST_ITEMS
from ladders.game.faults import abridged
from ladders.report.numbers import figure, signed
from ladders.report.result import FAILING, Analysed, Result

MOST_LINES, MOST_ERRORS = 35, 12  # of the table, the notes and the errors: the report has all
_EXACT = ("mean", "sd", "shortest", "median", "p95")
SUMMARY_COLUMNS = (
    *("board", "folder", "status", "message", *CHECKLIST_ITEMS, *_EXACT),
    *("games", "simulated_mean", "z", "difference", "bonus"),
)


def summary_csv(results: Sequence[Result]) -> str:
    text = io.StringIO()
    writer = csv.DictWriter(text, SUMMARY_COLUMNS, lineterminator="\n")
    writer.writeheader()
    writer.writerows({key: _inert(value) for key, value in _row(r).items()} for r in results)
    return text.getvalue()


def closing_text(results: Sequence[Result]) -> str:
    """The reasons for a failure come last, where people look."""
    columns: dict[str, Callable[[Any], str]] = {
        "board": str,
        "status": str,
        "mean": lambda mean: figure(mean, 2),
        "simulated_mean": lambda mean: figure(mean, 2),
        "median": figure,
        "p95": figure,
        "difference": signed,
        "bonus": str,
    }
    notes, errors = [], []
    for result in results:
        if isinstance(result, Analysed):
            notes += [f"note: {note}" for note in result.notes]
        if result.status in FAILING:
            errors += [f"error: {result.name}: {message}" for message in result.messages]
        else:
            notes += [f"note: {result.name}: {message}" for message in result.messages]
    errors = abridged(errors, MOST_ERRORS)
    notes = abridged(notes, max(MOST_LINES - len(errors) - len(results), 3))
    rows = list(map(_row, results))
    used = [key for key in columns if any(row.get(key) is not None for row in rows)]
    cells = [
        ["" if row.get(key) is None else columns[key](row[key]) for key in used] for row in rows
    ]
    sides = ["left" if columns[key] is str else "right" for key in used]
    header = [key.removesuffix("_mean") for key in used]
    table = tabulate(cells, header, colalign=sides, disable_numparse=True)
    shown = abridged(table.splitlines(), 2 + MOST_LINES - len(errors) - len(notes))
    parts = (["Turns for one player:", *shown], [*notes, *errors])
    return "\n\n".join("\n".join(lines) for lines in parts if lines) + "\n"


def _row(result: Result) -> dict[str, Any]:
    row: dict[str, Any] = {"board": result.name, "folder": result.folder, "status": result.status}
    row["message"] = " ".join(result.messages)
    if isinstance(result, Analysed):
        row |= result.game.board.counts | {key: getattr(result.exact, key) for key in _EXACT}
        row["games"] = result.simulation.tally.games
        if test := result.comparison.agreement:
            row |= {"simulated_mean": test.mean, "z": test.z}
        if mark := result.explanation.mark:
            row |= {"difference": mark.difference, "bonus": mark.bonus}
    return row


def _inert(value: Any) -> Any:
    """A spreadsheet would run text that begins like a formula. An apostrophe keeps it text."""
    return f"'{value}" if isinstance(value, str) and value.startswith(tuple("=+-@")) else value
