"""A pupil's marks: each board that they made, the bonuses, and what they should do next."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from ladders.analysis.effects import outcome
from ladders.analysis.marking import BONUS_TURNS, Mark, mark
from ladders.formats.hand_in import Work
from ladders.formats.plain import printable
from ladders.game.board import Check, Game, check
from ladders.game.faults import listed
from ladders.game.words import capitalised
from ladders.text import counted, decimals_for_bonus

WAYS = {"longer": 1, "shorter": -1}
ONLY_THE_HANDOUT = "The file holds only the handout. Write a board of your own out in it."
NO_OTHER_MARKED = "No board but the handout could be marked."


@dataclass(frozen=True)
class Marked:
    work: Work
    mark: Mark | None  # None if it cannot be read
    checks: list[Check]  # against the handout's checklist

    @property
    def status(self) -> str:
        if self.mark is None:
            return "error"
        return "ok" if self.mark.meets_checklist else "fails-checklist"

    @property
    def called(self) -> str:
        if self.work.is_handout:
            return "the handout"
        if unnamed := re.fullmatch(r"list[ \d]* \((line \d+)\)", self.work.variable or ""):
            return f"the list on {unnamed[1]}"
        return f"the board “{self.work.variable}”" if self.work.variable else "the board"

    @property
    def way(self) -> str | None:
        """Which bonus it tries for, by its mean or else by its name."""
        gap = (self.mark.fair_difference or 0) if self.mark else 0
        by_mean = (way for way, sign in WAYS.items() if sign * gap > 1e-9)
        by_name = (way for way in WAYS if way[:-2] in (self.work.variable or "").lower())
        return next(by_mean if self.mark else by_name, None)

    @property
    def problems(self) -> list[str]:
        """Why it earns no bonus."""
        name = capitalised(self.called)
        if self.mark is None:
            about = f"In {self.called}, " if self.work.variable else ""
            return [capitalised(about + fault) for fault in self.work.faults]
        if self.work.is_handout:
            return [NO_OTHER_MARKED if self.work.doubts else ONLY_THE_HANDOUT]
        if unmet := [_to_meet(item) for item in self.checks if not item.met]:
            return [f"{name} misses the checklist. {' '.join(unmet)}"]
        if (gap := self.mark.fair_difference) is None:
            return [f"On {self.called}, a game may never end under the handout's rules."]
        turns = counted(abs(gap), "turn", decimals_for_bonus(gap))
        found = f"only {turns} {self.way} than" if self.way else "as long as"
        needed = f"The bonus needs a difference of {BONUS_TURNS} turn or more."
        return [] if self.mark.bonus else [f"{name} is {found} the handout. {needed}"]


@dataclass(frozen=True)
class Pupil:
    name: str
    like_name: str
    boards: list[Marked]

    def best(self, way: str) -> Mark | None:
        """The board that goes this way and earns its bonus, or else the one that goes furthest."""
        marks = [board.mark for board in self.boards if board.mark and board.way == way]
        return max(marks, key=lambda m: (m.bonus == way, abs(m.fair_difference or 0)), default=None)

    def earns(self, way: str) -> bool:
        return any(board.mark and board.mark.bonus == way for board in self.boards)

    def sign(self, way: str) -> str:
        """A cross is certain. Where a board may have gone unmarked, it is a question mark."""
        return "✓" if self.earns(way) else "?" if self.doubts else "✗"

    @property
    def earned(self) -> int:
        return sum(map(self.earns, WAYS))

    @property
    def doubts(self) -> list[str]:
        return _each_once(doubt for board in self.boards for doubt in board.work.doubts)

    @property
    def needs_a_look(self) -> bool:
        return "?" in map(self.sign, WAYS)

    @property
    def notes(self) -> list[str]:
        return _each_once(note for board in self.boards for note in board.work.notes)

    @property
    def to_mend(self) -> list[str]:
        """What stands between the pupil and each bonus that is not earned yet."""
        wanted = [way for way in WAYS if not self.earns(way)]
        attempts = [board for board in self.boards if board.way in (None, *wanted)]
        # Where there are doubts, they say all that can be said of the handout and of unread boards.
        own = [board for board in attempts if board.work.was_read and not board.work.is_handout]
        steps = [f"Look at {'' if d.startswith('line') else 'the file: '}{d}" for d in self.doubts]
        steps += [text for board in (own if self.doubts else attempts) for text in board.problems]
        tried = {board.way for board in attempts}
        if not (self.doubts or any(board.work.is_handout or not board.mark for board in attempts)):
            steps += [
                f"Add a {way} board: the file has none." for way in wanted if way not in tried
            ]
        return steps if wanted else []

    @property
    def remark(self) -> str:
        """For summary.csv, whose row is for the first board."""
        first, *others = self.boards
        if first.work.is_handout:
            return first.problems[0]
        names = listed(
            f"{board.work.variable}{' (an error)' * (not board.mark)}" for board in others
        )
        return f"This is {first.work.variable}. The file also holds {names}." if others else ""


def marked(work: Work, handout: Game, files: Sequence[str]) -> Marked:
    """Its messages lose the teacher's paths, and the name that they stand under anyway."""
    places = [*map(printable, files), " and ".join(files), (work.variable or "?").split()[0]]
    opening = re.compile(f"^(({'|'.join(map(re.escape, places))}): )+")
    faults, notes, doubts = (
        [opening.sub("", text) for text in texts]
        for texts in (work.faults, work.notes, work.doubts)
    )
    work = replace(work, faults=faults, notes=notes, doubts=doubts)
    if (game := work.game) is None:
        return Marked(work, None, [])
    found = mark(game, outcome(game).mean, handout)
    return Marked(work, found, check(game.board, handout.checklist))


def _to_meet(item: Check) -> str:
    if item.item not in ("up", "down"):
        return f"It has {counted(item.found, item.item[:-1])}, and needs {item.wanted}."
    pieces = "ladders must climb" if item.item == "up" else "snakes must drop"
    gap = counted(abs(item.wanted - item.found), "square")
    change = f"{gap} {'more' if item.found < item.wanted else 'less'}"
    return f"Its {pieces} {change} in all ({item.wanted}, not {item.found})."


def _each_once(texts: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(texts))
