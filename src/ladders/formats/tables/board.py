"""Rows as a draft. Every row becomes a jump, a setting, a heading, a note or a fault."""

import re
from collections.abc import Sequence

from ladders.formats.draft import Draft, recognise
from ladders.formats.numbers import is_number
from ladders.formats.plain import Keyed, UnreadableError, shown
from ladders.formats.shapes import ARROW, Ends, Found, one_jump, settled
from ladders.formats.tables import phrases
from ladders.formats.tables.layout import is_header, straightened
from ladders.formats.tables.rows import Row, text_rows
from ladders.formats.tables.workbook import Workbook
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
from ladders.game.faults import Place, listed
from ladders.game.validation import Kind

EXAMPLE = "Write one jump to a row, such as 3,22, under the header from,to"
NO_MISSED_TURNS = "missed turns are not read from a table. In its entry, write miss_turns: {19: 1}"
_NUMBERS = ("start", "finish", "size", "cells", "columns")
_OWNERS = {"board", "pupil", "student"}


def workbook_draft(book: Workbook, origin: str) -> Draft:
    """A workbook holds one board: on one sheet, or with its snakes and ladders on a sheet each."""
    boards = [name for name, rows in book.sheets.items() if _holds_jumps(rows)]
    if len([name for name in boards if key_for(name) not in ("snakes", "ladders")]) > 1:
        names = listed(map(shown, boards))
        raise UnreadableError(f"sheets {names} could each be a board. Give each its own file")
    reader = _Reader(origin, book.notes, rows_are_lines=False)
    for name, rows in book.sheets.items():
        if name in boards and phrases.heads_missed_turns(name):
            raise UnreadableError(f"sheet {name}: {NO_MISSED_TURNS}")
        if name in boards or any(is_number(cell) for row in rows for cell in row.cells):
            reader.read(rows, JUMP_KEYS.get(key_for(name) or "", "jump"))
        else:
            reader.notes.append(f"sheet {shown(name)} holds no jumps, and is ignored.")
    return reader.draft()


def text_draft(text: str, origin: str) -> Draft:
    reader = _Reader(origin, [], rows_are_lines=True)
    reader.read(text_rows(text), "jump")
    return reader.draft()


class _Reader:
    def __init__(self, origin: str, notes: list[str], *, rows_are_lines: bool) -> None:
        self.notes = notes
        self._origin = origin
        self._rows_are_lines = rows_are_lines
        self._settings, self._rules = Keyed(), Keyed()
        self._found = Found()
        self._ends: list[Ends] = []
        self._cells: list[str] = []  # of a list with an entry per cell
        self._owners: set[str] = set()
        self._header: list[str] = []
        self._plain: list[int] | None = None
        self._kind: Kind = "jump"

    def draft(self) -> Draft:
        if len(self._owners) > 1:
            owners = listed(map(shown, sorted(self._owners)))
            raise UnreadableError(f"holds several boards, {owners}. Give each its own file")
        data = self._settings
        finishes = (value for label, value in data.items() if key_for(label) == "finish")
        finish = next(
            (int(value) for value in finishes if is_number(value) and value.isdecimal()), None
        )
        if self._rules:
            data.add("rules", self._rules)
        if self._cells:
            data.add("jumps", self._cells)
        if self._ends or self._found.faults:
            found = settled(self._ends, "jump", Place(self._origin), finish, self._found)
            data.add("jumps", found)
        draft = recognise(data, self._origin)
        for note in self.notes:
            draft.note(note)
        return draft

    def read(self, rows: Sequence[Row], kind: Kind) -> None:
        self._header, self._plain, self._kind = [], None, kind
        self.notes += [
            f"{row.place} is a comment: {shown(row.text)}." for row in rows if row.comment
        ]
        rows = straightened([row for row in rows if not row.comment])
        first_header = next((n for n, row in enumerate(rows) if is_header(row)), None)
        body = [
            (n, row) for n, row in enumerate(rows) if is_header(row) or not self._read_setting(row)
        ]
        numeric = [
            row for _, row in body if first_header is None and all(map(is_number, row.filled))
        ]
        if _is_one_list(numeric):
            self._cells += [cell for row in numeric for cell in _inner_cells(row)]
            body = [(n, row) for n, row in body if not all(map(is_number, row.filled))]
        for number, row in body:
            try:
                self._read_row(row, above_header=number < (first_header or 0))
            except UnreadableError as error:
                self._found.fault(self._place_of(row), error)

    def _place_of(self, row: Row) -> Place:
        return Place(self._origin, row.place, self._rows_are_lines)

    def _read_row(self, row: Row, *, above_header: bool) -> None:
        if is_header(row):
            self._header = [cell for cell in row.cells if row.divided or not ARROW.fullmatch(cell)]
            self._plain = _plain_columns(self._header)
        elif not row.has_digits and (kind := phrases.heading_in(row)):
            self._kind = kind
        elif (
            not row.filled[0].isdecimal()
            and (self._ends or self._cells)
            and names_a_total(row.filled[0])
        ):
            self.notes.append(f"{row.place} is taken as a total, and ignored: {shown(row.text)}.")
        elif self._header and self._fits_header(row):
            self._read_record(row)
        elif jumps := phrases.jumps_in(row, self._kind):
            for source, end, its_kind in jumps:
                self._add([source, end], its_kind, row)
        elif size := phrases.size_in(row):
            self._settings.add("cells", size)
        elif phrases.heads_missed_turns(row.text):
            raise UnreadableError(NO_MISSED_TURNS)
        elif (above_header or phrases.is_prose(row)) and not phrases.bears_on_play(row):
            self.notes.append(f"{row.place} is taken as a title or remark: {shown(row.text)}.")
        else:
            raise _unreadable(row)

    def _add(self, jump: object, kind: Kind, row: Row) -> None:
        if ends := one_jump(jump, kind, self._place_of(row), self._found):
            self._ends.append(ends)

    def _read_setting(self, row: Row) -> bool:
        if row.filled[0][0].isdecimal() or key_for(row.filled[0]) in JUMP_KEYS:
            return False
        match = re.fullmatch(r"([^\W\d][^:=\d]*?)\s*[:=]\s*(.*)", row.text)
        if match:
            label, values = match[1], match[2].split()
        elif len(row.filled) == 1 and (match := re.fullmatch(r"(\D+) (\d+)", row.text)):
            label, values = match[1], [match[2]]
        else:
            label, *values = row.filled
        key, rule = key_for(label), rule_for(label)
        if not values or key in JUMP_KEYS or (rule == "meet" and values[1:]):  # Meet the snakes
            return False
        if key in _NUMBERS and row.divided and _are_several(row):
            problem = f"{shown(label)} has several values. Keep one, without commas"
            self._found.fault(self._place_of(row), problem)
        elif key in _NUMBERS and row.divided and is_number(values[0]):
            self._settings.add(label, " ".join(filter(is_number, values)))  # less any remark
        elif rule:
            self._rules.add(rule, values if len(values) > 1 else values[0])
        elif key == "roll_again":
            self._settings.add(label, re.findall(r"[^\s,\[\]]+", " ".join(values)))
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
        if self._plain and len(row.filled) == len(row.cells) == len(self._header):
            source, end, *said = (row.cells[column] for column in self._plain)
            if (
                kind := kind_for(said[0]) if said else self._kind
            ):  # else the long way words the fault
                self._add([source, end], kind, row)
                return
        if any(re.search(r"\d", cell) for cell in row.cells[len(self._header) :]):
            raise UnreadableError(f"has more cells than the header. {EXAMPLE}")
        cells = list(zip(self._header, [*row.cells, *[""] * len(self._header)], strict=False))
        self._owners |= {cell for label, cell in cells if normal(label) in _OWNERS and cell}
        # Ladders and snakes may stand side by side, each with columns of their own.
        sides = {kind_in(label) for label, _ in cells if role_in(label)} - {None, "jump"}
        has_jump = False
        for side in ("ladder", "snake") if len(sides) > 1 else (None,):
            own = [(label, cell) for label, cell in cells if not side or kind_in(label) == side]
            if any(cell and role_in(label) for label, cell in own):
                if side and len(own) == 1:  # 'Square', then 'Ladder to' and 'Snake to'
                    own += [(label, cell) for label, cell in cells if not kind_in(label)]
                record = Keyed(pair for pair in own if any(pair))
                if self._kind != "jump" and not any(role_in(label) == "kind" for label in record):
                    record["kind"] = self._kind
                self._add(record, "jump", row)
                has_jump = True
        if not has_jump:
            self.notes.append(f"{row.place} has no jump, and is ignored: {shown(row.text)}.")


def _plain_columns(header: list[str]) -> list[int] | None:
    """Those of from, to and any kind, if there are no others. Such rows are read quickly."""
    roles = [None if kind_in(label) else role_in(label) for label in header]
    wanted = ["from", "to", "kind"][: len(roles)]
    return list(map(roles.index, wanted)) if sorted(map(str, roles)) == sorted(wanted) else None


def _are_several(row: Row) -> bool:
    """As in finish,100,200. In finish,10,000 the comma only groups the digits."""
    numbers = [cell for cell in row.filled if cell[-1].isdecimal()]
    return any(not re.fullmatch(r"0\d\d", cell) for cell in numbers[1:])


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
            f"{shown(row.text)} stands alone, like the count of a section. Counts are not "
            f"supported: remove them, and keep to one board. {EXAMPLE}"
        )
    if names_a_distance(row.text) and not phrases.numbers_in(row):
        return UnreadableError(f"{shown(row.text)} heads distances, not squares. {EXAMPLE}")
    return UnreadableError(f"cannot tell what {shown(row.text)} means. {EXAMPLE}")
