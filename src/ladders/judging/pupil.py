"""A class: a row for each board that a pupil made, and a mark for each pupil."""

from dataclasses import dataclass

from ladders.analysis.marking import BONUS_TURNS, Mark
from ladders.formats.hand_in import Work
from ladders.game.board import Check, Game, check
from ladders.game.faults import listed

WAYS = {"longer": 1, "shorter": -1}
ONLY_THE_HANDOUT = "The file holds only the handout. A board of your own must be written out in it."


@dataclass(frozen=True)
class Marked:
    work: Work
    mark: Mark | None  # None if it cannot be read
    checks: list[Check]  # against the handout's checklist

    @property
    def status(self) -> str:
        return (
            "error"
            if self.mark is None
            else "ok"
            if self.mark.meets_checklist
            else "fails-checklist"
        )

    @property
    def problems(self) -> list[str]:
        """Why it earns no bonus."""
        if self.mark is None:
            return self.work.faults
        if self.work.is_handout:
            return [ONLY_THE_HANDOUT]
        if unmet := [str(item) for item in self.checks if not item.met]:
            return [f"Misses the checklist ({'; '.join(unmet)})."]
        if self.mark.fair_difference is None:
            return ["It has no mean under the handout's rules."]
        return [f"Its mean is less than {BONUS_TURNS} turn from the handout's."] * (
            not self.mark.bonus
        )


@dataclass(frozen=True)
class Pupil:
    name: str
    like_name: str
    boards: list[Marked]

    def best(self, way: str) -> Mark | None:
        """The board that goes this way and earns its bonus, or else the one that goes furthest."""
        marks = [
            b.mark
            for b in self.boards
            if b.mark and WAYS[way] * (b.mark.fair_difference or 0) > 1e-9
        ]
        return max(marks, key=lambda m: (m.bonus == way, abs(m.fair_difference or 0)), default=None)

    def earns(self, way: str) -> bool:
        return any(board.mark and board.mark.bonus == way for board in self.boards)

    @property
    def earned(self) -> int:
        return sum(map(self.earns, WAYS))

    @property
    def to_mend(self) -> list[str]:
        """Each board's problems, and the boards that are still to be made."""
        named = len(self.boards) > 1
        problems = [
            f"{b.work.variable}: " * named + text for b in self.boards for text in b.problems
        ]
        missing = [way for way in WAYS if not self.best(way)]
        tried = all(board.mark and not board.work.is_handout for board in self.boards)
        return problems + [f"There is no {listed(missing, 'or')} board."] * bool(missing and tried)

    @property
    def remark(self) -> str:
        """For summary.csv, whose row is for the first board."""
        first, *others = self.boards
        if first.work.is_handout:
            return ONLY_THE_HANDOUT
        names = listed(
            f"{board.work.variable}{' (an error)' * (not board.mark)}" for board in others
        )
        return f"This is {first.work.variable}. The file also holds {names}." if others else ""


def marked(work: Work, mark: Mark | None, handout: Game) -> Marked:
    return Marked(work, mark, check(work.game.board, handout.checklist) if work.game else [])
