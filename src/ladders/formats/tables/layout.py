"""Tables as they are laid out for the eye, brought to one header over its rows."""

import re
from collections import deque
from collections.abc import Iterator, Sequence
from itertools import zip_longest

from ladders.formats.numbers import is_number
from ladders.formats.tables.rows import Row
from ladders.formats.vocabulary import key_for, role_in


def straightened(rows: Sequence[Row]) -> list[Row]:
    return list(_with_banners_in_headers(_upright(rows)))


def is_header(row: Row) -> bool:
    if row.has_digits:
        return False
    if any(is_number(cell) or (role_in(cell) and re.search(r"\d", cell)) for cell in row.cells):
        return False
    ends = [cell for cell in row.filled if role_in(cell) not in (None, "kind")]
    return len(ends) > 1 and (row.divided or len(row.filled) <= len(ends) + 2)


def _upright(rows: Sequence[Row]) -> Sequence[Row]:
    """A row of cells over a row of ends, turned to run down the page."""
    wide = [row for row in rows if len(row.cells) > 3 and sum(map(is_number, row.cells)) > 3]
    if len(wide) != 2:
        return rows
    upper, lower = wide
    counting = [cell for cell in upper.cells if is_number(cell)][:4] in (list("0123"), list("1234"))
    if not (counting or role_in(upper.filled[0])):
        return rows
    columns = zip_longest(upper.cells, lower.cells, fillvalue="")
    turned = (Row(f"{upper.place}, column {n}", list(c)) for n, c in enumerate(columns, 1))
    return [*(row for row in rows if row not in wide), *(row for row in turned if row.filled)]


def _with_banners_in_headers(rows: Sequence[Row]) -> Iterator[Row]:
    """'Ladders' over some columns and 'Snakes' over others become part of those columns' names."""
    waiting = deque(rows)
    while waiting:
        row = waiting.popleft()
        kinds = (
            [key_for(cell) for cell in row.filled]
            if len(row.filled) == 2 and not row.has_digits
            else []
        )
        if row.divided and set(kinds) == {"ladders", "snakes"}:
            if waiting and is_header(waiting[0]):
                labels = waiting.popleft().cells
            else:
                beside = zip(["", *row.cells], [*row.cells, ""], strict=True)
                labels = ["from" if cell else "to" if left else "" for left, cell in beside]
            banner, named = "", []
            for cell, label in zip_longest(row.cells, labels, fillvalue=""):
                banner = cell or banner
                named.append(label and f"{banner} {label}")
            row = Row(row.place, named)
        yield row
