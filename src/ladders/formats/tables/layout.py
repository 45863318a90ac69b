"""Tables as they are laid out for the eye, brought to one header over its rows."""

import re
from collections import deque
from collections.abc import Iterator, Sequence
from itertools import zip_longest

from ladders.formats.cell_lists import SHORTEST_TABLE
from ladders.formats.numbers import is_number
from ladders.formats.tables.rows import Row
from ladders.formats.vocabulary import JUMP_KEYS, key_for, role_in, rule_for


def straightened(rows: Sequence[Row]) -> list[Row]:
    return _with_labels_first(list(_with_banners_in_headers(_upright(rows))))


def is_header(row: Row) -> bool:
    if row.has_digits:
        return False
    if any(is_number(cell) or (role_in(cell) and re.search(r"\d", cell)) for cell in row.cells):
        return False
    ends = [cell for cell in row.filled if role_in(cell) not in (None, "kind")]
    return len(ends) > 1 and (row.divided or len(row.filled) <= len(ends) + 2)


def _with_labels_first(rows: list[Row]) -> list[Row]:
    """Turn round a setting such as '30,finish', which comes of ordering the columns 'to,from'."""
    header = next(filter(is_header, rows), None)
    roles = list(map(role_in, header.cells)) if header else []
    ends = [column for column, role in enumerate(roles) if role not in (None, "kind")]
    # Under 'square,to', the word finish would only describe that square.
    if len(ends) != 2 or roles[ends[1]] == "to":
        return rows

    def turned_round(row: Row) -> Row:
        if not row.divided or len(row.cells) <= ends[1] or is_header(row):
            return row
        value, label = (row.cells[column] for column in ends)
        key = key_for(label)
        is_setting = rule_for(label) or (key and key not in JUMP_KEYS)
        if is_setting and value:
            return Row(row.place, [label, value], written=row.written)
        return row

    return list(map(turned_round, rows))


def _upright(rows: Sequence[Row]) -> Sequence[Row]:
    """A row of cells over a row of ends, turned to run down the page."""
    wide = [row for row in rows if len(row.cells) > 3 and row.count_numbers() > 3]
    if len(wide) != 2:
        return rows
    upper, lower = wide
    first_numbers = [cell for cell in upper.cells if is_number(cell)][:4]
    counts_cells = first_numbers in (["0", "1", "2", "3"], ["1", "2", "3", "4"])
    if not (counts_cells or _names_every_cell(upper) or role_in(upper.filled[0])):
        return rows
    columns = zip_longest(upper.cells, lower.cells, fillvalue="")
    turned = [Row(f"{upper.place}, column {n}", list(cells)) for n, cells in enumerate(columns, 1)]
    others = [row for row in rows if row not in wide]
    return others + [row for row in turned if row.filled]


def _names_every_cell(row: Row) -> bool:
    """Whether its numbers run from 0 or 1 without a gap, once they are sorted."""
    cells = sorted(int(cell) for cell in row.cells if cell.isdecimal() and is_number(cell))
    if len(cells) < SHORTEST_TABLE or cells[0] > 1:
        return False
    return cells == list(range(cells[0], cells[0] + len(cells)))


def _with_banners_in_headers(rows: Sequence[Row]) -> Iterator[Row]:
    """'Ladders' over some columns and 'Snakes' over others become part of those columns' names."""
    waiting = deque(rows)
    while waiting:
        row = waiting.popleft()
        if row.has_digits or not _is_two_banners(row):
            yield row
        elif waiting and is_header(waiting[0]):
            yield _merged(row, waiting.popleft().cells)
        else:
            yield _merged(row, _implied_labels(row))


def _is_two_banners(row: Row) -> bool:
    if not row.divided or len(row.filled) != 2:
        return False
    return {key_for(cell) for cell in row.filled} == {"ladders", "snakes"}


def _implied_labels(banners: Row) -> list[str]:
    """With no header, a banner stands over 'from', and the column to its right is 'to'."""
    labels = []
    to_the_left = ""
    for cell in [*banners.cells, ""]:
        if cell:
            labels.append("from")
        elif to_the_left:
            labels.append("to")
        else:
            labels.append("")
        to_the_left = cell
    return labels


def _merged(banners: Row, labels: list[str]) -> Row:
    """Each banner reaches to the right, as far as the next."""
    named = []
    banner = ""
    for cell, label in zip_longest(banners.cells, labels, fillvalue=""):
        banner = cell or banner
        named.append(f"{banner} {label}" if label else "")
    return Row(banners.place, named)
