"""Rows as plain data. Every row becomes a jump, a setting, a heading or a note, or is refused."""

import re
from collections.abc import Sequence
from typing import Any

from ladders.formats.layout import is_header, straightened
from ladders.formats.numbers import is_number
from ladders.formats.plain import Keyed, UnreadableError, shown
from ladders.formats.rows import Row
from ladders.formats.shapes import ARROW
from ladders.formats.vocabulary import (
    BOARD_KEYS,
    JUMP_KEYS,
    RULE_KEYS,
    key_for,
    kind_for,
    kind_in,
    names_a_distance,
    names_a_total,
    nearest,
    normal,
    role_in,
    rule_for,
)
from ladders.game.faults import listed
from ladders.game.validation import Kind

EXAMPLE = "Write one jump to a row, such as 3,22, under the header from,to"
_FILLER = {"", "a", "the", "from", "to", "at", "on", "goes", "square", "cell"}
_OWNERS = {"board", "pupil", "student"}


def parse_sheets(sheets: dict[str, list[Row]]) -> tuple[Any, list[str]]:
    """A workbook holds one board: on one sheet, or with its snakes and ladders on a sheet each."""
    with_numbers = [name for name, rows in sheets.items() if any(map(_holds_data, rows))]
    if len([name for name in with_numbers if key_for(name) not in ("snakes", "ladders")]) > 1:
        names = listed(map(shown, with_numbers))
        raise UnreadableError(f"sheets {names} could each be a board. Give each its own file")
    reader = _Reader()
    for name, rows in sheets.items():
        if name in with_numbers:
            reader.read(rows, JUMP_KEYS.get(key_for(name) or "", "jump"))
        else:
            reader.notes.append(f"sheet {shown(name)} holds no jumps, and is ignored.")
    return reader.data, reader.notes


def parse_rows(rows: Sequence[Row]) -> tuple[Any, list[str]]:
    """The plain data, and notes on the rows that are not part of it."""
    reader = _Reader()
    reader.read(rows, "jump")
    return reader.data, reader.notes


class _Reader:
    def __init__(self) -> None:
        self.notes: list[str] = []
        self._settings, self._rules = Keyed(), Keyed()
        self._jumps: list[Any] = []
        self._owners: set[str] = set()
        self._header: list[str] = []
        self._kind: Kind = "jump"

    @property
    def data(self) -> Keyed:
        if len(self._owners) > 1:
            owners = listed(map(shown, sorted(self._owners)))
            raise UnreadableError(f"holds several boards, {owners}. Give each its own file")
        data = self._settings
        data.update({"rules": self._rules} if self._rules else {})
        data.update({"jumps": self._jumps} if self._jumps else {})
        return data

    def read(self, rows: Sequence[Row], kind: Kind) -> None:
        self._header, self._kind = [], kind
        rows = straightened(rows)
        first_header = next((n for n, row in enumerate(rows) if is_header(row)), 0)
        body = []
        for number, row in enumerate(rows):
            if is_header(row) or not self._read_setting(row):
                body.append((row, number < first_header))
        numeric = [row for row, _ in body if all(map(is_number, row.filled))]
        if not any(map(is_header, rows)) and _is_one_list(numeric):
            self._jumps += [cell for row in numeric for cell in _inner_cells(row)]
            body = [(row, above) for row, above in body if not all(map(is_number, row.filled))]
        for row, above_header in body:
            self._read_row(row, above_header)

    def _read_row(self, row: Row, above_header: bool) -> None:
        if is_header(row):
            self._header = [cell for cell in row.cells if row.divided or not ARROW.fullmatch(cell)]
        elif not re.search(r"\d", row.text) and key_for(row.text) in JUMP_KEYS:
            if len(row.filled) > 1 and row.divided:
                raise _unreadable(row)
            self._kind = JUMP_KEYS[key_for(row.text) or ""]
        elif self._jumps and names_a_total(row.filled[0]):
            self.notes.append(f"{row.place} is taken as a total, and ignored: {shown(row.text)}.")
        elif self._header and self._fits_header(row):
            self._read_record(row)
        elif jumps := _phrase(row, self._kind):
            self._jumps += jumps
        elif above_header or _is_prose(row):
            self.notes.append(f"{row.place} is taken as a title or remark: {shown(row.text)}.")
        else:
            raise _unreadable(row)

    def _read_setting(self, row: Row) -> bool:
        match = re.fullmatch(r"([^\W\d][^:=\d]*?)\s*[:=]\s*(.*)", row.text)
        if match:
            label, values = match[1], match[2].split()
        else:
            label, *values = row.filled
        key, rule = key_for(label), rule_for(label)
        if not values or key in JUMP_KEYS:
            return False
        if rule:
            self._rules.add(rule, values if len(values) > 1 else values[0])
        elif key and (match or row.divided or is_number(values[0])):
            self._settings.add(label, " ".join(values))
        elif len(values) == 1 and is_number(values[0]) and nearest(label, BOARD_KEYS + RULE_KEYS):
            self._settings.add(label, values[0])  # a slip, which is reported like any misspelt key
        else:
            return False
        return True

    def _fits_header(self, row: Row) -> bool:
        if not row.divided:
            return len(row.cells) == len(self._header) and any(map(is_number, row.cells))
        return len(row.filled) > 1 or is_number(row.text)

    def _read_record(self, row: Row) -> None:
        if any(re.search(r"\d", cell) for cell in row.cells[len(self._header) :]):
            raise UnreadableError(f"{row.place}: has more cells than the header. {EXAMPLE}")
        cells = list(zip(self._header, [*row.cells, *[""] * len(self._header)], strict=False))
        self._owners |= {cell for label, cell in cells if normal(label) in _OWNERS and cell}
        # Ladders and snakes may stand side by side, each with columns of their own.
        sides = {kind_in(label) for label, _ in cells if role_in(label)} - {None, "jump"}
        before = len(self._jumps)
        for side in ("ladder", "snake") if len(sides) > 1 else (None,):
            own = [(label, cell) for label, cell in cells if not side or kind_in(label) == side]
            if any(cell and role_in(label) for label, cell in own):
                record = Keyed((pair for pair in own if any(pair)), row.place)
                if self._kind != "jump" and not any(role_in(label) == "kind" for label in record):
                    record["kind"] = self._kind
                self._jumps.append(record)
        if len(self._jumps) == before:
            self.notes.append(f"{row.place} has no jump, and is ignored: {shown(row.text)}.")


def _holds_data(row: Row) -> bool:
    return bool(_phrase(row, "jump")) or any(map(is_number, row.cells))


def _numbers(row: Row) -> list[str]:
    return [token for token in _tokens(row) if is_number(token)]


def _tokens(row: Row) -> list[str]:
    if all(map(is_number, row.filled)):
        return row.filled
    text = ARROW.sub(" → ", re.sub(r"^\s*[-*•]\s+", "", row.text))
    return re.sub(r"[();:\"]|,(?!0+\b)", " ", text).split()


def _is_one_list(numeric: list[Row]) -> bool:
    """One long row or one long column is a list with an entry per cell."""
    lengths = {len(row.filled) for row in numeric}
    return (len(numeric) == 1 and max(lengths) > 3) or (len(numeric) > 3 and lengths == {1})


def _inner_cells(row: Row) -> list[str]:
    filled = [index for index, cell in enumerate(row.cells) if cell]
    return row.cells[filled[0] : filled[-1] + 1]


def _phrase(row: Row, kind: Kind) -> list[Keyed]:
    """The jumps in '3 22', 'ladder from 3 to 22' or '3→22, 5→8'. None if anything is left over."""
    tokens = _tokens(row)
    squares = [token for token in tokens if is_number(token)]
    words = [token for token in tokens if not is_number(token) and token != "→"]
    kinds = {kind_for(word) for word in words if normal(word) not in _FILLER}
    arrows = tokens.count("→")
    if len(squares) != 2 * max(arrows, 1) or None in kinds or len(kinds) > 1:
        return []
    if any(not normal(word) for word in words):  # a sign that isn't ours, such as ←
        return []
    if any(normal(word) == "from" for word in tokens[tokens.index(squares[0]) :]):
        return []
    said = kinds.pop() if kinds else kind
    pairs = zip(squares[::2], squares[1::2], strict=True)
    return [Keyed((("from", a), ("to", b), ("kind", said)), row.place) for a, b in pairs]


def _is_prose(row: Row) -> bool:
    """Words that cannot be a slip for a jump, or a header that gives the columns another sense."""
    if not row.text[0].isalpha() or (row.divided and len(row.filled) > 1):
        return False
    numbers = len(_numbers(row))
    if kind_in(row.text) in ("ladder", "snake"):
        return False
    return numbers < 2 and not names_a_distance(row.text)


def _unreadable(row: Row) -> UnreadableError:
    if len(row.filled) == 1 and is_number(row.text):
        return UnreadableError(
            f"{row.place}: {shown(row.text)} stands alone, like the count before one of several "
            f"boards. Keep to one board, without counts. {EXAMPLE}"
        )
    return UnreadableError(f"{row.place}: cannot tell what {shown(row.text)} means. {EXAMPLE}")
