"""Boards that list every cell, plain ones too: as a list, or as a row for each."""

from collections import Counter
from collections.abc import Iterator

from ladders.formats.found import FoundJumps, WrittenPair, is_a_distance
from ladders.formats.plain import UnreadableError
from ladders.game.faults import Place, listed, named_squares
from ladders.game.validation import WrittenJump

SHORTEST_TABLE = 8  # fewer rows than this are never taken for a row per cell


def read_list(ends: list[int | None], place: Place, found: FoundJumps) -> None:
    """Add its jumps to `found`."""
    first = _first_by_own_numbers(ends)
    found.is_unnumbered = first is None
    _read_cells(ends, first or 0, place, found)


def read_table(pairs: list[WrittenPair], place: Place, found: FoundJumps) -> None:
    """The same for a row for each cell, in any order."""
    cells = sorted(pairs, key=lambda cell: cell.source)
    _require_each_cell_once(cells)
    _read_cells([cell.end for cell in cells], cells[0].source, place, found)


def is_table_of_cells(ends: list[WrittenPair], finish: int | None) -> bool:
    """Whether these are a row for each cell, in any order, and not a row for each jump."""
    if len(ends) < SHORTEST_TABLE:
        return False
    sources = [jump.source for jump in ends]
    first = min(sources)
    last = max(ends, key=lambda jump: jump.source)
    if finish not in (None, last.source) or not _could_be_plain(last):
        return False
    counts_up = all(source == first + row for row, source in enumerate(sources))
    if first <= 1 and counts_up:
        return True
    # '5 0' may also be a snake to the start, so without the order we need more evidence.
    mostly_plain = sum(map(_could_be_plain, ends)) > len(ends) / 2
    nearly_every_cell = len(set(sources)) >= 0.85 * last.source
    return mostly_plain and nearly_every_cell


def _could_be_plain(cell: WrittenPair) -> bool:
    return cell.end in (None, -1, 0, cell.source)


def _require_each_cell_once(cells: list[WrittenPair]) -> None:
    """A cell that was left out may have had a jump, so we don't take it for a plain one."""
    times = Counter(cell.source for cell in cells)
    slips = []
    if missing := [cell for cell in range(1, max(times)) if cell not in times]:
        slips.append(f"leaves out {named_squares(missing)}")
    if repeated := [cell for cell, count in times.items() if count > 1]:
        slips.append(f"repeats {named_squares(repeated)}")
    if slips:
        raise UnreadableError(
            f"this lists plain squares too, but {listed(slips)}. Give every square once, "
            "in any order, or give only the jumps and the finish"
        )


def _first_by_own_numbers(ends: list[int | None]) -> int | None:
    """Plain cells that hold their own number show whether the list counts from 0 or from 1."""
    for first in (0, 1):
        own = [end == cell for cell, end in enumerate(ends, first)]
        # Each number just once, in any order, is how the squares are laid out, and no jumps.
        is_a_numbering = first == 1 and set(ends) == set(range(1, len(ends) + 1))
        if own[-1] and sum(own) > len(ends) / 2 and not is_a_numbering:
            return first
    return None


def _read_cells(ends: list[int | None], first: int, place: Place, found: FoundJumps) -> None:
    cells = dict(enumerate(ends, first))
    found.last_cell = first + len(ends) - 1
    for cell, end in _special_cells(cells):
        if end < 0:
            raise UnreadableError(f"cell {cell}: {is_a_distance(end)}")
        found.jumps.append(WrittenJump(cell, end, "jump", place))


def _special_cells(cells: dict[int, int | None]) -> Iterator[tuple[int, int]]:
    """The commonest marker is the one for plain cells. Any other value is where a jump ends."""
    plain = {
        "nothing": {cell for cell, end in cells.items() if end is None},
        "-1": {cell for cell, end in cells.items() if end == -1},
        "its own number": {cell for cell, end in cells.items() if end == cell},
        "0": {cell for cell, end in cells.items() if end == 0},
    }
    # No jump starts on the finish, so the last cell shows the marker unless the list is wrong.
    last = max(cells)
    marker = max(plain, key=lambda name: (last in plain[name], len(plain[name])))
    shifted = sum(end == cell + 1 for cell, end in cells.items())
    too_few_are_plain = 4 * len(plain[marker]) < len(cells)
    counts_from_one = shifted > len(cells) / 2 and last > 2
    if too_few_are_plain or counts_from_one:
        raise UnreadableError(
            "this list is not one entry per cell, counted from cell 0, with 0, -1 or its own "
            "number on each plain cell. Write it so, as in [0, 4, 0, 0, 0], or as pairs"
        )
    if len(plain["0"] - {0}) > len(plain[marker]):
        raise UnreadableError(f"plain cells hold both 0 and {marker}. Use one of them throughout")
    for cell, end in cells.items():
        if end is not None and cell not in plain[marker] and (cell, end) != (0, 0):
            yield cell, end
