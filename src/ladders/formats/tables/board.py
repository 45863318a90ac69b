"""Rows as a draft. Every row becomes a jump, a setting, a heading, a note or a fault."""

import re
from collections.abc import Sequence
from itertools import zip_longest

from ladders.formats.draft import Draft
from ladders.formats.found import FoundJumps, WrittenPair
from ladders.formats.numbers import is_number
from ladders.formats.plain import UnreadableError, shown
from ladders.formats.questions import Question
from ladders.formats.recognise import recognise
from ladders.formats.rule_words import settings_in
from ladders.formats.shapes import ARROW, one_jump, settled
from ladders.formats.tables import phrases, rule_rows
from ladders.formats.tables.headed import plain_columns, records_in
from ladders.formats.tables.layout import is_header, straightened
from ladders.formats.tables.remarks import note_on_remark, of_remarks
from ladders.formats.tables.rows import Row
from ladders.formats.tables.settings import TableSettings
from ladders.formats.tables.workbook import Workbook
from ladders.formats.vocabulary import (
    JUMP_KEYS,
    key_for,
    kind_for,
    names_a_distance,
    names_a_total,
    normal,
    role_in,
    words,
)
from ladders.game.faults import Place, listed
from ladders.game.validation import Kind

EXAMPLE = "Write one jump to a row, as the square where it starts and the one where it ends"
NO_MISSED_TURNS = (
    "missed turns are not read from a table. Delete them here, and give the board's entry in the "
    "config miss_turns: {square: turns}"
)
FEWEST_WORDS = 4  # in a sentence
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
            reader.remarks += [row for row in rows if settings_in(row.text)]
    return reader.draft()


def table_draft(rows: Sequence[Row], origin: str) -> Draft:
    reader = _Reader(origin, [])
    reader.read(rows, "jump")
    return reader.draft()


class _Reader:
    def __init__(self, origin: str, notes: list[str]) -> None:
        self.notes = notes
        self.remarks: list[Row] = []  # titles, remarks, and what may be a rule in words
        self._origin = origin
        self._settings = TableSettings()
        self._jump_rows: list[Row] = []  # of those that no header explains
        self._unclear: list[Row] = []  # the rows that are nothing that we know
        self._found = FoundJumps()
        self._ends: list[WrittenPair] = []
        self._cells: list[str] = []  # of a list with an entry per cell
        self._owners: set[str] = set()
        self._header: list[str] = []
        self._plain: list[int] | None = None  # the columns, if the header is a plain one
        self._kind: Kind = "jump"

    def draft(self) -> Draft:
        self._refuse_prose()
        if len(self._owners) > 1:
            owners = listed(map(shown, sorted(self._owners)))
            raise UnreadableError(f"holds several boards, {owners}. Give each its own file")
        data = self._settings.keys
        finish = self._settings.finish
        if self._settings.rules:
            data.add("rules", self._settings.rules)
        if self._cells:
            data.add("jumps", self._cells)
        if self._ends or self._found.faults:
            found = settled(self._ends, "jump", Place(self._origin), finish, self._found)
            data.add("jumps", found)
        draft = recognise(data, self._origin)
        draft.is_table = True
        draft.questions += of_remarks(self.remarks, draft.settings.get("columns"))
        draft.questions += _of_a_lone_pair(self._jump_rows)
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
                self.notes.append(f"{row.place} is a comment: {shown(row.quote)}.")
        rows = straightened([row for row in rows if not row.comment])
        first_header = next((n for n, row in enumerate(rows) if is_header(row)), None)
        body = []  # the rows that aren't settings, with their numbers
        for number, row in enumerate(rows):
            try:
                if is_header(row) or not self._settings.take(row):
                    body.append((number, row))
            except UnreadableError as error:
                self._found.fault(self._place_of(row), error)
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

    def _refuse_prose(self) -> None:
        """A text of written answers gets one fault, and not one for each of its lines."""
        sentences = [row for row in self._unclear if _has_many_words(row)]
        if len(sentences) > len(self._ends) + len(self._cells):
            first = sentences[0]
            raise UnreadableError(
                f"holds no board, but sentences such as {shown(first.quote)} ({first.place}). "
                "If you meant to give a board, write it in a file of its own"
            )

    def _place_of(self, row: Row) -> Place:
        return Place(self._origin, row.place, row.quote)

    def _read_row(self, row: Row, *, above_header: bool) -> None:
        if is_header(row) and not rule_rows.is_a_sentence(row):
            self._header = [cell for cell in row.cells if row.divided or not ARROW.fullmatch(cell)]
            self._plain = plain_columns(self._header)
        elif not row.has_digits and (kind := phrases.heading_in(row)):
            self._kind = kind
        elif rule_rows.is_only_a_rule(row):
            self._read_worded_rule(row)
        elif self._is_total(row):
            self.notes.append(f"{row.place} is taken as a total, and ignored: {shown(row.quote)}.")
        elif self._header and self._fits_header(row):
            self._read_record(row)
        elif jumps := phrases.jumps_in(row, self._kind):
            for source, end, its_kind in jumps:
                self._add([source, end], its_kind, row)
            self._jump_rows.append(row)
        elif size := phrases.size_in(row):
            self._settings.keys.add("cells", size)
            if settings_in(row.text):
                self.remarks.append(row)
        elif phrases.heads_missed_turns(row.text):
            raise UnreadableError(NO_MISSED_TURNS)
        elif phrases.is_a_remark(row) or (above_header and phrases.has_only_words(row)):
            self._read_remark(row)
        else:
            self._unclear.append(row)
            raise _unreadable(row)

    def _read_remark(self, row: Row) -> None:
        self.remarks.append(row)
        self.notes.append(note_on_remark(row))

    def _read_worded_rule(self, row: Row) -> None:
        self._read_remark(row)
        # 'Land exactly on 120 to finish' also tells us that 100 must not be assumed.
        size = phrases.size_in(row)
        if not size or self._settings.finish is not None or self._is_total(row):
            return
        if rule_rows.names_the_finish(row):
            self._settings.keys.add("cells", size)

    def _is_total(self, row: Row) -> bool:
        label = row.filled[0]
        if label.isdecimal():  # as in most rows, so this is tried first
            return False
        follows_jumps = bool(self._ends or self._cells)
        return follows_jumps and names_a_total(label)

    def _add(self, jump: object, kind: Kind, row: Row) -> None:
        if ends := one_jump(jump, kind, self._place_of(row), self._found):
            self._ends.append(ends)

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
        records = records_in(cells)
        for record in records:
            if self._kind != "jump" and not any(role_in(label) == "kind" for label in record):
                record["kind"] = self._kind
            self._add(record, "jump", row)
        if not records:
            self.notes.append(f"{row.place} has no jump, and is ignored: {shown(row.quote)}.")


def _holds_jumps(rows: Sequence[Row]) -> bool:
    if any(row.count_numbers() > 1 or phrases.jumps_in(row, "jump") for row in rows):
        return True
    lone_numbers = [row for row in rows if is_number(row.text)]  # as in a column of cells
    return len(lone_numbers) > 3


def _has_many_words(row: Row) -> bool:
    return len([word for word in words(row.text) if not word.isdecimal()]) >= FEWEST_WORDS


def _of_a_lone_pair(rows: Sequence[Row]) -> list[Question]:
    """'8 12' above rows such as 'L 4 33' may be the sides of the board."""
    if len(rows) < 3 or not _is_all_numbers(rows[0]) or any(map(_is_all_numbers, rows[1:])):
        return []
    first = rows[0]
    if len(first.filled) != 2 or not all(cell.isdecimal() for cell in first.filled):
        return []
    finding = (
        f"{first.place}: {shown(first.quote)} is not written like the other jumps. If it gives the "
        "board's sides, delete it and state the finish. If it is a jump, write it like the others"
    )
    return [Question(finding)]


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
            f"{shown(row.quote)} stands alone. If it is the last square, write 'finish' before it. "
            "If it is the number of jumps below it, delete it, and keep to one board"
        )
    if names_a_distance(row.text) and not phrases.numbers_in(row):
        return UnreadableError(f"{shown(row.quote)} heads distances, not squares. {EXAMPLE}")
    return UnreadableError(
        f"cannot tell what {shown(row.quote)} means. {EXAMPLE}. Write a setting as its key and "
        "its value, as docs/boards.md lists them. If the row is only a remark, delete it"
    )
