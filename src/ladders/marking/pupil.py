"""A pupil's marks: each board that they made, the bonuses, and what they should do next."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace

from ladders.analysis.against_like import BONUS_TURNS, Mark, mark
from ladders.analysis.effects import outcome
from ladders.formats.plain import printable
from ladders.game.board import Check, Game, check
from ladders.game.faults import Message, Place, listed, sentences
from ladders.game.words import capitalised
from ladders.marking.hand_in import Work
from ladders.text import counted, decimals_for_bonus

WAYS = {"longer": 1, "shorter": -1}
_WORD_IN_NAME = {"longer": "long", "shorter": "short"}
_ROUNDING = 1e-9  # a smaller difference in turns is no difference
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
        name = self.work.name
        if self.work.is_handout:
            return "the handout"
        if name.unnamed_on is not None:
            return f"the list on line {name.unnamed_on}"
        return f"the board “{name.label}”" if name.label else "the board"

    @property
    def way(self) -> str | None:
        """Which way it goes: by its mean, or by its name if it could not be marked."""
        if self.mark is None:
            return self.named_way
        gap = self.mark.fair_difference or 0
        return next((way for way, sign in WAYS.items() if sign * gap > _ROUNDING), None)

    @property
    def named_way(self) -> str | None:
        """The bonus that its name claims, if it claims just one."""
        label = self.work.name.label.lower()
        claimed = [way for way in WAYS if _WORD_IN_NAME[way] in label]
        return claimed[0] if len(claimed) == 1 else None

    @property
    def aim(self) -> str | None:
        """The bonus that it tries for."""
        return self.named_way or self.way

    @property
    def against_its_name(self) -> str | None:
        """What to say of a board that is called longer and is shorter, or the reverse."""
        if self.mark is None or self.way is None or self.aim == self.way:
            return None
        gap = self.mark.fair_difference or 0
        turns = counted(abs(gap), "turn", decimals_for_bonus(gap))
        return (
            f"{capitalised(self.called)} is in fact {turns} {self.way} than the handout. "
            f"For the {self.aim} bonus, make it at least {BONUS_TURNS} turn {self.aim}."
        )

    @property
    def problems(self) -> list[str]:
        """Why it earns no bonus."""
        name = capitalised(self.called)
        if self.mark is None:
            about = f"In {self.called}, " if self.work.variable else ""
            return [capitalised(about + fault) for fault in self.work.faults]
        if self.work.is_handout:
            return [NO_OTHER_MARKED if self.work.doubts else ONLY_THE_HANDOUT]
        if unmet := [item for item in self.checks if not item.met]:
            return [f"{name} misses the checklist. {_to_meet_all(unmet)}"]
        gap = self.mark.fair_difference
        if gap is None:
            return [f"On {self.called}, a game may never end under the handout's rules."]
        if self.mark.bonus:
            return []
        if self.against_its_name:
            return [self.against_its_name]
        turns = counted(abs(gap), "turn", decimals_for_bonus(gap))
        found = f"only {turns} {self.way} than" if self.way else "as long as"
        needed = f"The bonus needs a difference of {BONUS_TURNS} turn or more."
        return [f"{name} is {found} the handout. {needed}"]

    @property
    def to_mend(self) -> list[str]:
        """Why it misses the bonus that it tries for, which may not be the one that it earns."""
        if not self.problems and self.against_its_name:
            return [self.against_its_name]
        return self.problems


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

    def has_spare(self, board: Marked) -> bool:
        """Whether another board earns the bonus that this one tries for in vain."""
        earns_nothing = board.mark is None or board.mark.bonus is None
        return earns_nothing and board.aim is not None and self.earns(board.aim)

    def sign(self, way: str) -> str:
        """A cross is certain. Where a board may have gone unmarked, it is a question mark."""
        if self.earns(way):
            return "✓"
        return "?" if self.doubts else "✗"

    @property
    def earned(self) -> int:
        return sum(map(self.earns, WAYS))

    @property
    def doubts(self) -> list[str]:
        return sentences(self._doubts())

    @property
    def needs_a_look(self) -> bool:
        return bool(self.doubts) and self.earned < len(WAYS)

    @property
    def notes(self) -> list[str]:
        return sentences(self._notes())

    @property
    def good_to_know(self) -> list[str]:
        """The notes for the pupil's own page. Each has a capital, unless a variable opens it."""
        return [
            str(note) if note.kind == "about-variable" else capitalised(str(note))
            for note in self._notes()
        ]

    @property
    def to_mend(self) -> list[str]:
        """For the teacher: what stands between the pupil and each bonus that is not earned yet."""
        return self._steps(look_at="Look at")

    @property
    def next_steps(self) -> list[str]:
        """The same for the pupil, who cannot settle a doubt without the teacher."""
        return self._steps(look_at="Ask your teacher to look at")

    @property
    def remark(self) -> str:
        """For summary.csv, whose row is for the first board."""
        first, *others = self.boards
        if first.work.is_handout:
            return first.problems[0]
        if not others:
            return ""
        names = [
            board.work.variable if board.mark else f"{board.work.variable} (an error)"
            for board in others
        ]
        return f"This is {first.work.variable}. The file also holds {listed(names)}."

    def _doubts(self) -> list[Message]:
        return _each_once(doubt for board in self.boards for doubt in board.work.doubt_messages)

    def _notes(self) -> list[Message]:
        return _each_once(note for board in self.boards for note in board.work.note_messages)

    def _steps(self, look_at: str) -> list[str]:
        wanted = [way for way in WAYS if not self.earns(way)]
        if not wanted:
            return []
        attempts = [board for board in self.boards if board.aim is None or board.aim in wanted]
        if doubts := self._doubts():
            steps = [f"{look_at} {_pointing_to(doubt)}" for doubt in doubts]
            # The doubts say all that can be said of the handout and of boards that weren't read.
            for board in attempts:
                if board.work.was_read and not board.work.is_handout:
                    steps += board.to_mend
            return steps

        steps = [problem for board in attempts for problem in board.to_mend]
        if all(board.mark and not board.work.is_handout for board in attempts):
            tried = {board.aim for board in attempts}
            untried = [way for way in wanted if way not in tried]
            steps += [f"Add a {way} board: none was handed in." for way in untried]
        return steps


def marked(work: Work, handout: Game, files: Sequence[str]) -> Marked:
    """Its messages lose the teacher's paths, and the name that they stand under anyway."""
    paths = {*map(printable, files), " and ".join(files)}
    variable = work.name.variable
    work = work.reworded(lambda message: _shortened(message, paths, variable))
    game = work.game
    if game is None:
        return Marked(work=work, mark=None, checks=[])
    found = mark(game, outcome(game).mean, handout)
    return Marked(work=work, mark=found, checks=check(game.board, handout.checklist))


def _shortened(message: Message, paths: Collection[str], variable: str) -> Message:
    place = message.place
    if place.origin not in paths:  # it is about the config, so it must still say where
        return message
    if place.part == variable:
        return replace(message, place=Place())
    return replace(message, place=place._replace(origin=""))


def _pointing_to(doubt: Message) -> str:
    """To follow 'Look at': the doubt's line if it has one, and else the whole file."""
    names_its_place = doubt.place.is_line or doubt.place.origin
    return str(doubt) if names_its_place else f"the file: {doubt}"


def _to_meet_all(unmet: Sequence[Check]) -> str:
    """A cell too few or too many shifts every jump after it, so the rest may be right already."""
    for item in unmet:
        if item.item == "cells" and len(unmet) > 1:
            return f"{_to_meet(item)} Mend that first, as it can shift the jumps."
    return " ".join(map(_to_meet, unmet))


def _to_meet(item: Check) -> str:
    if item.item not in ("up", "down"):
        found = counted(item.found, item.item.removesuffix("s"))
        return f"It has {found}, and needs {item.wanted}."
    pieces = "ladders must climb" if item.item == "up" else "snakes must drop"
    gap = counted(abs(item.wanted - item.found), "square")
    direction = "more" if item.found < item.wanted else "less"
    return f"Its {pieces} {gap} {direction} in all ({item.wanted}, not {item.found})."


def _each_once(messages: Iterable[Message]) -> list[Message]:
    return list(dict.fromkeys(messages))
