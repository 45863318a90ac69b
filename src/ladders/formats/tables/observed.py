"""Reading a table of someone else's trials."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeVar

from ladders.formats.encoding import decode, read_bytes
from ladders.formats.numbers import is_number, number, whole
from ladders.formats.plain import UnreadableError, printable, shown
from ladders.formats.suffixes import WORKBOOKS
from ladders.formats.tables import single_games, workbook
from ladders.formats.tables.rows import Row, text_rows
from ladders.formats.trial import HEADER, IMPOSSIBLE, Trial
from ladders.formats.vocabulary import names_a_total, words
from ladders.game.faults import BoardError

Parsed = TypeVar("Parsed")

MAX_TRIALS = 10_000
_NO_HEADER = (
    "no header names the games and their average. A row is a trial of many games, and not one "
    f"game. Begin with the row {HEADER}, or just games,average"
)
_COLUMNS = {  # in order of precedence: 'average per game' is the average
    "average": {"average", "mean", "avg"},
    "shortest": {"shortest", "min", "minimum"},
    "longest": {"longest", "max", "maximum"},
    "games": {"games", "n"},
    "trial": {"trial", "run"},
}


def read_observed(path: Path) -> tuple[list[Trial], list[str]]:
    """The trials, and a note for each row that is not one."""
    origin = printable(str(path))
    try:
        rows = _rows(path)
        top = next((n for n, row in enumerate(rows) if "average" in _header(row)), None)
        if top is None:
            raise UnreadableError(single_games.advice_on(rows) or _NO_HEADER)
        columns = _columns(rows[top])
    except UnreadableError as error:
        raise BoardError(f"{origin}: {error}.") from None

    trials: list[Trial] = []
    notes, faults = [], []
    for index, row in enumerate(rows):
        if index == top:
            continue
        if row.comment or _is_remark(row, above_header=index < top):
            note = f"{row.place} is not a trial, and is ignored: {shown(row.quote)}."
            notes.append(f"{origin}: {note}")
            continue
        try:
            trials.append(_trial(row, columns, width=len(rows[top].cells), count=len(trials) + 1))
        except UnreadableError as error:
            faults.append(f"{origin}: {row.place}: {error}.")
    if not faults and not 0 < len(trials) <= MAX_TRIALS:
        fault = f"has {len(trials):,} trials. Give 1 to {MAX_TRIALS:,}, a row each."
        if trials and all(trial.games == 1 for trial in trials):
            fault = f"{single_games.advice_for([trial.average for trial in trials])}."
        faults.append(f"{origin}: {fault}")
    if faults:
        raise BoardError(*faults)
    return trials, notes


def _rows(path: Path) -> Sequence[Row]:
    content = read_bytes(path)
    if path.suffix.lower() not in WORKBOOKS:
        return text_rows(decode(content))
    sheets = workbook.read_workbook(content).sheets
    tables = [rows for rows in sheets.values() if any(map(_header, rows))]
    if len(tables) > 1:
        raise UnreadableError("several sheets hold trials. Keep one")
    # Without a header, the first sheet is still needed, to say what is wrong with it.
    return tables[0] if tables else next(iter(sheets.values()), [])


def _column(label: str) -> str | None:
    return next((name for name, known in _COLUMNS.items() if known & set(words(label))), None)


def _header(row: Row) -> list[str]:
    """The columns that a row names, if it is a header."""
    named = [name for name in map(_column, row.cells) if name]
    is_header = len(named) > 1 and 2 * len(named) >= len(row.filled)
    return named if is_header and not any(map(is_number, row.cells)) else []


def _columns(header: Row) -> dict[str, int]:
    named = _header(header)
    if twice := [name for name in named if named.count(name) > 1]:
        raise UnreadableError(f"{header.place}: two columns hold the {twice[0]}. Keep one")
    if "games" not in named:
        raise UnreadableError(
            f"{header.place}: no column gives the games. A row is a trial of many games, "
            f"and not one game. Use the header {HEADER}"
        )
    return {name: at for at, label in enumerate(header.cells) if (name := _column(label))}


def _is_remark(row: Row, *, above_header: bool) -> bool:
    numbers = row.count_numbers()
    if above_header or not row.divided:
        return numbers < 2 or names_a_total(row.filled[0])
    one_remark = len(row.filled) == 1 and not numbers
    return one_remark or bool(_header(row)) or names_a_total(row.filled[0])


def _trial(row: Row, columns: dict[str, int], width: int, count: int) -> Trial:
    if any(row.cells[width:]):
        raise UnreadableError("has more cells than the header. Write a decimal as 39.8, not 39,8")
    padded = row.cells + [""] * width
    cells = {name: padded[at] for name, at in columns.items()}

    def read(name: str, parse: Callable[[str], Parsed]) -> Parsed:
        try:
            return parse(cells[name])
        except UnreadableError as error:
            raise UnreadableError(f"{name}: {error}") from None

    label = cells.get("trial", "")
    trial = Trial(
        trial=int(label) if label.isdecimal() else count,
        games=read("games", whole),
        average=float(read("average", number)),
        shortest=read("shortest", whole) if cells.get("shortest") else None,
        longest=read("longest", whole) if cells.get("longest") else None,
    )
    if not trial.is_possible:
        raise UnreadableError(IMPOSSIBLE)
    return trial
