"""Rows as a draft. Every row becomes a jump, a setting, a heading, a note or a fault."""

import re
from collections.abc import Sequence
from itertools import zip_longest

from ladders.formats.draft import Draft, recognise
from ladders.formats.numbers import is_number
from ladders.formats.plain import Keyed, UnreadableError, shown
from ladders.formats.shapes import ARROW, Ends, Found, one_jump, settled
from ladders.formats.tables import phrases, worded_rules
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
    words,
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
    reader = _Reader(origin, book.notes)
    for name, rows in book.sheets.items():
        if name in boards and phrases.heads_missed_turns(name):
            raise UnreadableError(f"sheet {name}: {NO_MISSED_TURNS}")
        if name in boards or any(is_number(cell) for row in rows for cell in row.cells):
            reader.read(rows, JUMP_KEYS.get(key_for(name) or "", "jump"))
        else:
            reader.notes.append(f"sheet {shown(name)} holds no jumps, and is ignored.")
            reader.worded += filter(worded_rules.states_a_rule, rows)
    return reader.draft()


def text_draft(text: str, origin: str) -> Draft:
    reader = _Reader(origin, [])
    reader.read(text_rows(text), "jump")
    return reader.draft()


class _Reader:
    def __init__(self, origin: str, notes: list[str]) -> None:
        self.notes = notes
        self.worded: list[Row] = []  # the rows that state a rule in words
        self._origin = origin
        self._settings = Keyed()
        self._rules = Keyed()
        self._found = Found()
        self._ends: list[Ends] = []
        self._cells: list[str] = []  # of a list with an entry per cell
        self._owners: set[str] = set()
        self._header: list[str] = []
        self._plain: list[int] | None = None  # the columns, if the header is a plain one
        self._kind: Kind = "jump"

    def draft(self) -> Draft:
        if len(self._owners) > 1:
            owners = listed(map(shown, sorted(self._owners)))
            raise UnreadableError(f"holds several boards, {owners}. Give each its own file")
        data = self._settings
        finish = self._finish()
        if self._rules:
            data.add("rules", self._rules)
        if self._cells:
            data.add("jumps", self._cells)
        if self._ends or self._found.faults:
            found = settled(self._ends, "jump", Place(self._origin), finish, self._found)
            data.add("jumps", found)
        draft = recognise(data, self._origin)
        if self.worded:
            draft.note(worded_rules.note_on(self.worded))
        for note in self.notes:
            draft.note(note)
        return draft

    def read(self, rows: Sequence[Row], kind: Kind) -> None:
        """One sheet or one text. `kind` is that of its jumps, until a heading gives another."""
        self._header = []
        self._plain = None
        self._kind = kind
        for row in rows:
            if row.comment:
                self.notes.append(f"{row.place} is a comment: {shown(row.text)}.")
        rows = straightened([row for row in rows if not row.comment])
        first_header = next((n for n, row in enumerate(rows) if is_header(row)), None)
        body = []  # the rows that aren't settings, with their numbers
        for number, row in enumerate(rows):
            if is_header(row) or not self._read_setting(row):
                body.append((number, row))
        if first_header is None:
            numeric = [row for _, row in body if _is_all_numbers(row)]
            if _is_one_list(numeric):
                self._cells += [cell for row in numeric for cell in _inner_cells(row)]
                body = [(number, row) for number, row in body if not _is_all_numbers(row)]
        for number, row in body:
            above_header = first_header is not None and number < first_header
            try:
                self._read_row(row, above_header=above_header)
            except UnreadableError as error:
                self._found.fault(self._place_of(row), error)

    def _finish(self) -> int | None:
        for label, value in self._settings.items():
            if key_for(label) == "finish" and is_number(value) and value.isdecimal():
                return int(value)
        return None

    def _place_of(self, row: Row) -> Place:
        return Place(self._origin, row.place, row.text)

    def _read_row(self, row: Row, *, above_header: bool) -> None:
        if is_header(row) and not worded_rules.is_a_sentence(row):
            self._header = [cell for cell in row.cells if row.divided or not ARROW.fullmatch(cell)]
            self._plain = _plain_columns(self._header)
        elif not row.has_digits and (kind := phrases.heading_in(row)):
            self._kind = kind
        elif worded_rules.is_only_a_rule(row):
            self._read_worded_rule(row)
        elif self._is_total(row):
            self.notes.append(f"{row.place} is taken as a total, and ignored: {shown(row.text)}.")
        elif self._header and self._fits_header(row):
            self._read_record(row)
        elif jumps := phrases.jumps_in(row, self._kind):
            for source, end, its_kind in jumps:
                self._add([source, end], its_kind, row)
        elif size := phrases.size_in(row):
            self._settings.add("cells", size)
            if worded_rules.states_a_rule(row):
                self.worded.append(row)
        elif phrases.heads_missed_turns(row.text):
            raise UnreadableError(NO_MISSED_TURNS)
        elif (above_header or phrases.is_prose(row)) and not phrases.bears_on_play(row):
            self._read_remark(row)
        else:
            raise _unreadable(row)

    def _read_remark(self, row: Row) -> None:
        if worded_rules.states_a_rule(row):
            self.worded.append(row)
        else:
            self.notes.append(f"{row.place} is taken as a title or remark: {shown(row.text)}.")

    def _read_worded_rule(self, row: Row) -> None:
        self.worded.append(row)
        # 'Land exactly on 120 to finish' also tells us that 100 must not be assumed.
        size = phrases.size_in(row)
        if not size or self._finish() is not None or self._is_total(row):
            return
        if worded_rules.names_the_finish(row):
            self._settings.add("cells", size)

    def _is_total(self, row: Row) -> bool:
        label = row.filled[0]
        if label.isdecimal():  # as in most rows, so this is tried first
            return False
        follows_jumps = bool(self._ends or self._cells)
        return follows_jumps and names_a_total(label)

    def _add(self, jump: object, kind: Kind, row: Row) -> None:
        if ends := one_jump(jump, kind, self._place_of(row), self._found):
            self._ends.append(ends)

    def _read_setting(self, row: Row) -> bool:
        """Take the row as a setting or a rule if it is one, and say whether it was."""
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
        if not values or key in JUMP_KEYS:
            return False
        if key in ("rules", "roll_again") and _is_worded(row, key):
            return False
        if rule == "meet" and len(values) > 1:  # it is a title, such as 'Meet the snakes'
            return False
        if key in _NUMBERS and row.divided and _are_several(row):
            problem = f"{shown(label)} has several values. Keep one, without commas"
            self._found.fault(self._place_of(row), problem)
        elif key in _NUMBERS and row.divided and is_number(values[0]):
            without_remarks = filter(is_number, values)
            self._settings.add(label, " ".join(without_remarks))
        elif rule:
            self._rules.add(rule, values if len(values) > 1 else values[0])
        elif key == "roll_again":
            self._settings.add(label, re.findall(r"[^\s,\[\]]+", " ".join(values)))
        elif key and (match or row.divided or is_number(values[0])):
            self._settings.add(label, " ".join(values))
        elif len(values) == 1 and is_number(values[0]) and nearest(label, BOARD_KEYS + RULE_KEYS):
            # It is probably misspelt. Keep it, so that it is reported like any unknown key.
            self._settings.add(label, values[0])
        else:
            return False
        return True

    def _fits_header(self, row: Row) -> bool:
        if not row.divided:
            return len(row.cells) == len(self._header) and any(map(is_number, row.cells))
        return len(row.filled) > 1 or is_number(row.text)

    def _read_record(self, row: Row) -> None:
        """A row under a header."""
        if self._plain and len(row.filled) == len(row.cells) == len(self._header):
            source, end, *said = [row.cells[column] for column in self._plain]
            kind = kind_for(said[0]) if said else self._kind
            # A kind that we don't know is left to the slower code below, which explains it.
            if kind:
                self._add([source, end], kind, row)
                return
        width = len(self._header)
        if any(re.search(r"\d", cell) for cell in row.cells[width:]):
            raise UnreadableError(f"has more cells than the header. {EXAMPLE}")
        cells = list(zip_longest(self._header, row.cells[:width], fillvalue=""))
        self._owners |= {cell for label, cell in cells if normal(label) in _OWNERS and cell}
        records = _records_in(cells)
        for record in records:
            if self._kind != "jump" and not any(role_in(label) == "kind" for label in record):
                record["kind"] = self._kind
            self._add(record, "jump", row)
        if not records:
            self.notes.append(f"{row.place} has no jump, and is ignored: {shown(row.text)}.")


def _is_worded(row: Row, key: str | None) -> bool:
    """'Rules: land exactly' and 'Roll again, if you get a six' only begin as settings do."""
    names_squares = key == "roll_again" and re.search(r"\d", row.text)
    return not names_squares and worded_rules.is_only_a_rule(row) and len(words(row.text)) > 2


def _records_in(cells: list[tuple[str, str]]) -> list[Keyed]:
    """A row's jumps. Ladders and snakes may stand side by side, each in columns of their own."""
    sides = {kind_in(label) for label, _ in cells if role_in(label)}
    if not sides >= {"ladder", "snake"}:
        return [_record(cells)] if _has_a_jump(cells) else []
    records = []
    for side in ("ladder", "snake"):
        own = [(label, cell) for label, cell in cells if kind_in(label) == side]
        if not _has_a_jump(own):
            continue
        if len(own) == 1:  # the other end is shared, as in 'Square', 'Ladder to', 'Snake to'
            own += [(label, cell) for label, cell in cells if not kind_in(label)]
        records.append(_record(own))
    return records


def _has_a_jump(cells: list[tuple[str, str]]) -> bool:
    return any(cell and role_in(label) for label, cell in cells)


def _record(cells: list[tuple[str, str]]) -> Keyed:
    return Keyed((label, cell) for label, cell in cells if label or cell)


def _plain_columns(header: list[str]) -> list[int] | None:
    """Those of from, to and any kind, if there are no others. Such rows are read quickly."""
    roles = [None if kind_in(label) else role_in(label) for label in header]
    wanted = ["from", "to", "kind"][: len(roles)]
    if len(roles) != len(wanted) or set(roles) != set(wanted):
        return None
    return [roles.index(role) for role in wanted]


def _are_several(row: Row) -> bool:
    """As in finish,100,200. In finish,10,000 the comma only groups the digits."""
    numbers = [cell for cell in row.filled if cell[-1].isdecimal()]
    return any(not re.fullmatch(r"0\d\d", cell) for cell in numbers[1:])


def _holds_jumps(rows: Sequence[Row]) -> bool:
    if any(row.count_numbers() > 1 or phrases.jumps_in(row, "jump") for row in rows):
        return True
    lone_numbers = [row for row in rows if is_number(row.text)]  # as in a column of cells
    return len(lone_numbers) > 3


def _is_all_numbers(row: Row) -> bool:
    return all(map(is_number, row.filled))


def _is_one_list(numeric: list[Row]) -> bool:
    """One long row or one long column is a list with an entry per cell."""
    if len(numeric) == 1:
        return len(numeric[0].filled) > 3
    return len(numeric) > 3 and all(len(row.filled) == 1 for row in numeric)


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
