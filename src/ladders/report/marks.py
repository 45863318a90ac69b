"""A class's marks, as cells of the report and as marks.csv."""

from collections.abc import Sequence

from ladders.analysis.rows import MarkedBoard
from ladders.analysis.tables import DataFrame, table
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
    return table(MarkedBoard, (_row(pupil, board) for pupil in pupils for board in pupil.boards))


def _row(pupil: Pupil, board: Marked) -> MarkedBoard:
    game, mark = board.work.game, board.mark
    counts = game.board.counts if game else {}
    return MarkedBoard(
        pupil=pupil.name,
        variable=board.work.variable,
        status=board.status,
        message=" ".join(board.problems),
        cells=counts.get("cells"),
        ladders=counts.get("ladders"),
        snakes=counts.get("snakes"),
        up=counts.get("up"),
        down=counts.get("down"),
        mean=mark.mean if mark else None,
        difference=mark.difference if mark else None,
        bonus=mark.bonus if mark else None,
        like=pupil.like_name,
        like_mean=mark.like_mean if mark else None,
        fair_difference=mark.fair_difference if mark else None,
        by_hand=bool(pupil.doubts),
    )
