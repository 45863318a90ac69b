"""Tables with a row for each game, which were given where a row for each trial belongs."""

from collections.abc import Sequence
from statistics import fmean

from ladders.formats.numbers import is_number
from ladders.formats.tables.rows import Row
from ladders.formats.vocabulary import names_a_total, words

_LENGTHS = {"turn", "turns", "length", "lengths"}
_OTHER_UNITS = {"rolls", "throws", "seconds", "minutes"}
# Beside such a column, a row stands for several games.
_TALLIES = {"games", "count", "frequency", "freq", "times", "average", "mean", "avg"}


def advice_on(rows: Sequence[Row]) -> str | None:
    """The mend with the table's own figures, if it is plain which column holds the lengths."""
    rows = [row for row in rows if not row.comment and not names_a_total(row.filled[0])]
    top = next((n for n, row in enumerate(rows) if _could_be_a_game(row)), None)
    if top is None:
        return None
    games = rows[top:]
    header = rows[top - 1] if top else None
    column = _column_of_lengths(header, games)
    if column is None:
        return None
    lengths = [row.cells[column] if column < len(row.cells) else "" for row in games]
    if not all(length.isdecimal() and is_number(length) and int(length) for length in lengths):
        return None
    return advice_for([int(length) for length in lengths])


def advice_for(lengths: Sequence[float]) -> str:
    games = len(lengths)
    average = f"{fmean(lengths):.4f}"
    return (
        "this seems to have a row for each game, but a row is a trial of many games. Give the "
        f"games and their average in turns: the two rows 'games,average' and '{games},{average}', "
        f"or observed: {{games: {games}, average: {average}}} in the board's entry"
    )


def _could_be_a_game(row: Row) -> bool:
    """Whether the row could be a game, and is not a title with a number, such as 'Table 1'."""
    return is_number(row.filled[0]) or (row.divided and row.has_digits)


def _column_of_lengths(header: Row | None, games: Sequence[Row]) -> int | None:
    labels = [set(words(cell)) for cell in header.cells] if header else []
    width = max(len(row.cells) for row in games)
    has_other_unit = any(label & _OTHER_UNITS for label in labels)
    if width == 1:
        return None if has_other_unit else 0
    if any(label & _TALLIES for label in labels):
        return None
    named = [column for column, label in enumerate(labels) if label & _LENGTHS]
    if len(named) == 1 and len(labels) == width:
        return named[0]
    is_numbered = all(row.cells[0] == str(number) for number, row in enumerate(games, 1))
    if header is None and width == 2 and is_numbered:
        return 1
    return None
