"""Rows under a header, whose columns have names."""

from ladders.formats.plain import Keyed
from ladders.formats.vocabulary import kind_in, role_in


def records_in(cells: list[tuple[str, str]]) -> list[Keyed]:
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


def plain_columns(header: list[str]) -> list[int] | None:
    """The columns of from, to and any kind, if the header has no others.

    Such rows are read quickly.
    """
    roles = [None if kind_in(label) else role_in(label) for label in header]
    wanted = ["from", "to", "kind"][: len(roles)]
    if len(roles) != len(wanted) or set(roles) != set(wanted):
        return None
    return [roles.index(role) for role in wanted]
