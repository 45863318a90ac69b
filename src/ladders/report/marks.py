"""A class's marks, as cells of the report and as marks.csv."""

from collections.abc import Sequence

from ladders.analysis.tables import DataFrame, table
from ladders.game.board import CHECKLIST_ITEMS
from ladders.judging.pupil import Marked, Pupil
from ladders.report.table import Cell
from ladders.text import decimals_for_bonus, signed


def tick(pupil: Pupil, way: str) -> Cell:
    """The sign, and the difference in turns. Sorted, the near misses follow the ticks."""
    mark, earns = pupil.best(way), pupil.earns(way)
    gap = mark.fair_difference if mark else None
    text = f"{pupil.sign(way)} {signed(gap, decimals_for_bonus(gap)) if gap else ''}".strip()
    size = abs(gap or 0) / (1 + abs(gap or 0))  # below 1
    return Cell(text, is_number=True, value=earns + size, strong=earns)


def marks_table(pupils: Sequence[Pupil]) -> DataFrame:
    def row(pupil: Pupil, board: Marked) -> tuple[object, ...]:
        game, mark = board.work.game, board.mark
        counts = game.board.counts.values() if game else [None] * len(CHECKLIST_ITEMS)
        result = (mark.mean, mark.difference, mark.bonus) if mark else (None,) * 3
        against = (pupil.like_name, mark and mark.like_mean, mark and mark.fair_difference)
        return (
            pupil.name,
            board.work.variable,
            board.status,
            " ".join(board.problems),
            *counts,
            *result,
            *against,
            bool(pupil.doubts),
        )

    return table("marks", (row(pupil, board) for pupil in pupils for board in pupil.boards))
