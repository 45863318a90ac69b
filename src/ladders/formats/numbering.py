"""How a board is numbered: its usual finish, and whether a list begins at cell 0 or square 1."""

import math
from dataclasses import replace

from ladders.formats.draft import CellList, Draft
from ladders.formats.questions import Question

USUAL_FINISH = 100
FEWEST_ROWS = 4  # of a grid that a list may fill


def nears_the_usual_finish(highest_square: int) -> bool:
    return USUAL_FINISH - 10 < highest_square <= USUAL_FINISH


def numbered(draft: Draft, stated_finish: int | None, lent_finish: int | None) -> Draft:
    """Decide where the draft's list of cells begins.

    A list with as many entries as the finish begins at square 1, and a list with one more begins at
    cell 0.
    """
    cells = draft.cell_list
    if cells is None:
        return draft
    fitting = (cells.entries, cells.entries - 1)
    finish = stated_finish
    if finish is None and lent_finish in fitting:
        finish = lent_finish
    if finish in fitting:
        return beginning_at(1 if finish == cells.entries else 0, draft)
    # Data may be given a longer board. But if it lacks just one entry, that may have been lost.
    if finish is not None and (draft.is_program or finish == cells.entries + 1):
        return _without_its_list(draft, _does_not_fit(cells, finish))
    if finish is None and (draft.is_program or _may_begin_at_one(cells)):
        return _without_its_list(draft, _asking_for_the_finish(cells))
    return beginning_at(0, draft)


def beginning_at(first: int, draft: Draft) -> Draft:
    """The draft with its list, if it has one, numbered from cell 0 or from square 1."""
    cells = draft.cell_list
    if cells is None:
        return draft
    moved = {id(jump): replace(jump, source=jump.source + first) for jump in cells.jumps}
    jumps = {kind: [moved.get(id(j), j) for j in group] for kind, group in draft.jumps.items()}
    settled = replace(
        draft, cell_list=None, jumps=jumps, settings=dict(draft.settings), faults=list(draft.faults)
    )
    settled.end_at(first + cells.entries - 1)
    return settled


def _may_begin_at_one(cells: CellList) -> bool:
    """Whether the list is no board if it begins at 0, or fills a grid and is a board both ways."""
    if _is_only_a_board_from_one(cells):
        return True
    is_a_board_from_one = all(0 < jump.end != jump.source + 1 for jump in cells.jumps)
    return is_a_board_from_one and _fills_a_squarish_grid(cells.entries)


def _is_only_a_board_from_one(cells: CellList) -> bool:
    """Whether its first entry is a jump, or a jump ends just past its last cell."""
    return any(jump.source == 0 or jump.end == cells.entries for jump in cells.jumps)


def _fills_a_squarish_grid(squares: int) -> bool:
    """Whether so many squares fill a grid whose sides are as 3 to 4, or nearer.

    Those of a printed board do, and it has no cell 0.
    """
    rows = range(FEWEST_ROWS, math.isqrt(squares) + 1)
    return any(squares % each == 0 and 3 * (squares // each) <= 4 * each for each in rows)


def _asking_for_the_finish(cells: CellList) -> Question:
    entries = cells.entries
    finding = (
        f"its list has {entries} entries, so the finish is {entries} if the first is square 1, "
        f"and {entries - 1} if the first is cell 0"
    )
    return Question(finding, ["finish"])


def _does_not_fit(cells: CellList, finish: int) -> Question:
    return Question(
        f"its list has {cells.entries} entries, which doesn't fit a finish on {finish}. "
        f"Give it {finish} if the first is square 1, or {finish + 1} if the first is cell 0"
    )


def _without_its_list(draft: Draft, question: Question) -> Draft:
    """Drop the list's jumps, since none can be judged until the question is answered."""
    return replace(draft, jumps={}, questions=[question, *draft.questions])
