"""A pupil's marks: each board that they made, and the sign for each bonus."""

from dataclasses import dataclass

from ladders.analysis.against_like import Mark, mark
from ladders.analysis.effects import outcome
from ladders.game.board import Check, Game, check
from ladders.game.faults import Message
from ladders.marking.paths import in_the_pupils_terms
from ladders.marking.work import HandIn, Work

WAYS = {"longer": 1, "shorter": -1}
_WORD_IN_NAME = {"longer": "long", "shorter": "short"}
_ROUNDING = 1e-9  # a smaller difference in turns is no difference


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
    def bonus(self) -> str | None:
        return self.mark.bonus if self.mark else None

    @property
    def is_attempt(self) -> bool:
        """Whether the board tries for a bonus, and is neither the handout nor a test."""
        is_claimed = self.named_way is not None
        return not self.work.is_handout and (is_claimed or not self.work.is_test)

    @property
    def way(self) -> str | None:
        """Which way its mean goes."""
        gap = self.mark.fair_difference if self.mark else None
        return next((way for way, sign in WAYS.items() if sign * (gap or 0) > _ROUNDING), None)

    @property
    def named_way(self) -> str | None:
        """The bonus that its name claims, if it claims just one."""
        label = self.work.name.label.lower()
        claimed = [way for way in WAYS if _WORD_IN_NAME[way] in label]
        return claimed[0] if len(claimed) == 1 else None

    @property
    def aim(self) -> str | None:
        """The bonus that it seems to try for."""
        return self.named_way or self.way


@dataclass(frozen=True)
class Pupil:
    name: str
    like_name: str
    boards: list[Marked]
    notes: list[Message]
    doubts: list[Message]  # why a board may have gone unmarked

    @property
    def attempts(self) -> list[Marked]:
        return [board for board in self.boards if board.is_attempt]

    def best(self, way: str) -> Mark | None:
        """The board that goes this way and earns its bonus, or else the one that goes furthest."""
        marks = [board.mark for board in self.attempts if board.mark and board.way == way]
        return max(marks, key=lambda m: (m.bonus == way, abs(m.fair_difference or 0)), default=None)

    def earns(self, way: str) -> bool:
        return any(board.bonus == way for board in self.boards)

    def sign(self, way: str) -> str:
        if self.earns(way):
            return "✓"
        return "?" if self.doubts else "✗"

    @property
    def wanted(self) -> list[str]:
        """The bonuses that are not earned."""
        return [way for way in WAYS if not self.earns(way)]

    @property
    def earned(self) -> int:
        return sum(map(self.earns, WAYS))

    @property
    def needs_a_look(self) -> bool:
        return bool(self.doubts and self.wanted)

    @property
    def bonuses(self) -> str:
        """The number of bonuses, such as '1'. It is '1?' if the other needs a look."""
        return f"{self.earned}?" if self.needs_a_look else str(self.earned)


def marked_pupil(name: str, hand_in: HandIn, handout: Game, like_name: str) -> Pupil:
    own = in_the_pupils_terms(hand_in)
    notes = [note for work in own.works for note in work.notes] + own.notes
    return Pupil(
        name=name,
        like_name=like_name,
        boards=[_marked(work, handout) for work in own.works],
        notes=list(dict.fromkeys(notes)),
        doubts=list(dict.fromkeys(own.doubts)),
    )


def _marked(work: Work, handout: Game) -> Marked:
    game = work.game
    if game is None:
        return Marked(work=work, mark=None, checks=[])
    found = mark(game, outcome(game).mean, handout)
    return Marked(work=work, mark=found, checks=check(game.board, handout.checklist))


def parts_behind(pupil: Pupil, hand_in: HandIn) -> list[HandIn]:
    """The parts of a hand-in that gave a board, or that a sign or a note rests on."""
    if hand_in.folder is None:
        return [] if hand_in.is_withheld and not hand_in.doubts else [hand_in]
    if hand_in.is_cut or not hand_in.has_a_board:
        return hand_in.parts
    return [
        part
        for part in hand_in.parts
        if part.has_a_board or part.notes or (part.doubts and pupil.wanted)
    ]
