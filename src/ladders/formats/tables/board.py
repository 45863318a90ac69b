"""Rows as plain data. Every row becomes a jump, a setting, a heading or a note, or is refused."""

import re
from collections.abc import Sequence
from typing import Any

from ladders.formats.tables import phrases
from ladders.formats.tables.layout import is_header, straightened
from ladders.formats.numbers import is_number
from ladders.formats.plain import Keyed, UnreadableError, shown
from ladders.formats.tables.rows import Row
from ladders.formats.shapes import ARROW
from ladders.formats.vocabulary import (
    BOARD_KEYS,
    JUMP_KEYS,
    RULE_KEYS,
    key_for,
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
_OWNERS = {"board", "pupil", "student"}


def parse_sheets(sheets: dict[str, list[Row]]) -> tuple[Any, list[str]]:
    """A workbook holds one board: on one sheet, or with its snakes and ladders on a sheet each."""
    boards = [name for name, rows in sheets.items() if _holds_jumps(rows)]
    if len([name for name in boards if key_for(name) not in ("snakes", "ladders")]) > 1:
        names = listed(map(shown, boards))
        raise UnreadableError(f"sheets {names} could each be a board. Give each its own file")
    reader = _Reader()
    for name, rows in sheets.items():
        if name in boards or any(is_number(cell) for row in rows for cell in row.cells):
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
        self.notes += [
            f"{row.place} is a comment: {shown(row.text)}." for row in rows if row.comment
        ]
        rows = straightened([row for row in rows if not row.comment])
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
        elif kind := phrases.heading_in(row):
            self._kind = kind
        elif self._jumps and names_a_total(row.filled[0]):
            self.notes.append(f"{row.place} is taken as a total, and ignored: {shown(row.text)}.")
        elif self._header and self._fits_header(row):
            self._read_record(row)
        elif jumps := phrases.jumps_in(row, self._kind):
            self._jumps += jumps
        elif size := phrases.size_in(row):
            self._settings.add("cells", size)
        elif (above_header or phrases.is_prose(row)) and not phrases.bears_on_play(row):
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
                if side and len(own) == 1:  # 'Square', then 'Ladder to' and 'Snake to'
                    own += [(label, cell) for label, cell in cells if not kind_in(label)]
                record = Keyed((pair for pair in own if any(pair)), row.place)
                if self._kind != "jump" and not any(role_in(label) == "kind" for label in record):
                    record["kind"] = self._kind
                self._jumps.append(record)
        if len(self._jumps) == before:
            self.notes.append(f"{row.place} has no jump, and is ignored: {shown(row.text)}.")


def _holds_jumps(rows: Sequence[Row]) -> bool:
    paired = (sum(map(is_number, row.cells)) > 1 or phrases.jumps_in(row, "jump") for row in rows)
    return any(paired) or sum(is_number(row.text) for row in rows) > 3


def _is_one_list(numeric: list[Row]) -> bool:
    """One long row or one long column is a list with an entry per cell."""
    lengths = {len(row.filled) for row in numeric}
    return (len(numeric) == 1 and max(lengths) > 3) or (len(numeric) > 3 and lengths == {1})


def _inner_cells(row: Row) -> list[str]:
    filled = [index for index, cell in enumerate(row.cells) if cell]
    return row.cells[filled[0] : filled[-1] + 1]


def _unreadable(row: Row) -> UnreadableError:
    if len(row.filled) == 1 and is_number(row.text):
        return UnreadableError(
            f"{row.place}: {shown(row.text)} stands alone, like the count before one of several "
            f"boards. Keep to one board, without counts. {EXAMPLE}"
        )
    if names_a_distance(row.text) and not phrases.numbers_in(row):
        return UnreadableError(
            f"{row.place}: {shown(row.text)} heads distances, not squares. {EXAMPLE}"
        )
    return UnreadableError(f"{row.place}: cannot tell what {shown(row.text)} means. {EXAMPLE}")
