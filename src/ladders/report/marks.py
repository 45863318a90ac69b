"""A class's marks: as cells of the report, as text for the terminal, and as marks.csv."""

import textwrap
from collections.abc import Sequence
from dataclasses import dataclass

from ladders.analysis.rows import MarkedBoard
from ladders.analysis.tables import DataFrame, table
from ladders.marking import advice
from ladders.marking.marks import WAYS, Marked, Pupil
from ladders.report.table import WIDTH, Cell, Table
from ladders.text import decimals_for_bonus, signed

_RANK = {"✓": 2, "?": 1, "✗": 0}  # to sort by


@dataclass(frozen=True)
class SchoolClass:
    """The pupils of one handout."""

    by_folder: dict[str, Pupil]

    @property
    def pupils(self) -> list[Pupil]:
        return list(self.by_folder.values())

    @property
    def unsure(self) -> dict[str, Pupil]:
        """The pupils to check by hand, keyed by their folders."""
        return {folder: pupil for folder, pupil in self.by_folder.items() if pupil.needs_a_look}

    def earning(self, bonuses: int) -> int:
        """How many have just so many ticks, whether or not a look may add one."""
        return sum(pupil.earned == bonuses for pupil in self.pupils)


def class_table(members: SchoolClass) -> Table:
    table = Table(kind="sortable marks")
    for folder, pupil in members.by_folder.items():
        name = Cell(pupil.name, link=f"feedback/{folder}.html")
        wrong = " ".join(advice.for_the_teacher(pupil))
        table.add({"Pupil": name, **_signs(pupil), "What is wrong": wrong})
    return table


def signs_table(pupils: Sequence[Pupil]) -> Table:
    return Table({"Pupil": pupil.name, **_signs(pupil)} for pupil in pupils)


def marks_in_words(pupil: Pupil) -> str:
    """The signs and the doubts that the teacher will see, for a pupil who checks a file."""
    signs = ", ".join(f"{pupil.sign(way)} {way}" for way in WAYS)
    steps = (
        textwrap.fill(step, WIDTH, initial_indent="  ", subsequent_indent="    ")
        for step in advice.for_the_teacher(pupil)
    )
    return "\n".join([f"Marks for {pupil.name}: {signs}", *steps])


def _signs(pupil: Pupil) -> dict[str, Cell]:
    return {"Bonuses": _bonuses(pupil)} | {way.title(): _tick(pupil, way) for way in WAYS}


def _bonuses(pupil: Pupil) -> Cell:
    """Sorted, a pupil who may have earned one more comes between those two numbers of bonuses."""
    is_open = pupil.needs_a_look
    rank = pupil.earned + 0.5 if is_open else pupil.earned
    tie_break = sum(_nearness(pupil, way) for way in WAYS) / 4
    return Cell(pupil.bonuses, is_number=True, value=rank + tie_break, stands_out=is_open)


def _tick(pupil: Pupil, way: str) -> Cell:
    """The sign, and the difference in turns."""
    text = sign = pupil.sign(way)
    if gap := _gap(pupil, way):
        text += f" {signed(gap, decimals_for_bonus(gap))}"
    rank = _RANK[sign] + _nearness(pupil, way)
    return Cell(text, is_number=True, value=rank, strong=sign == "✓", stands_out=sign == "?")


def _gap(pupil: Pupil, way: str) -> float | None:
    mark = pupil.best(way)
    return mark.fair_difference if mark else None


def _nearness(pupil: Pupil, way: str) -> float:
    """How near the pupil came to a bonus. It stays below 1, so that it only breaks ties."""
    gap = abs(_gap(pupil, way) or 0)
    return gap / (1 + gap)


def marks_table(pupils: Sequence[Pupil]) -> DataFrame:
    return table(MarkedBoard, (_row(pupil, board) for pupil in pupils for board in pupil.boards))


def _row(pupil: Pupil, board: Marked) -> MarkedBoard:
    game, mark = board.work.game, board.mark
    counts = game.board.counts if game else {}
    return MarkedBoard(
        pupil=pupil.name,
        variable=board.work.variable,
        status=board.status,
        message=" ".join(advice.problems(pupil, board)),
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
        by_hand=pupil.needs_a_look,
        look_at=" ".join(advice.pointers(pupil)),
    )
