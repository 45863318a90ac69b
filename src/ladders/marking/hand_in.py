"""The boards that a pupil made, out of all that the file holds."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TypeGuard

from ladders.formats.assembly import Reading
from ladders.formats.draft import Draft
from ladders.formats.python.board import BoardName
from ladders.formats.read import read_draft
from ladders.game.board import Game
from ladders.game.faults import BoardError, Message, Place, holds_no_board, messages_of, sentences
from ladders.marking.every_draft import read_every_draft


@dataclass(frozen=True, kw_only=True)
class Work:
    """One board of a hand-in, or why it cannot be read."""

    name: BoardName
    game: Game | None = None
    fault_messages: list[Message]
    note_messages: list[Message]
    doubt_messages: list[Message]  # why the file may hold a board that is unmarked
    is_handout: bool = False
    was_read: bool = False  # if so, any faults are the board's own and not the file's

    @property
    def variable(self) -> str | None:
        return self.name.label or None

    @property
    def faults(self) -> list[str]:
        return sentences(self.fault_messages)

    @property
    def notes(self) -> list[str]:
        return sentences(self.note_messages)

    @property
    def doubts(self) -> list[str]:
        return sentences(self.doubt_messages)

    def reworded(self, reword: Callable[[Message], Message]) -> "Work":
        """With each of its faults, notes and doubts passed through `reword`."""
        return replace(
            self,
            fault_messages=list(map(reword, self.fault_messages)),
            note_messages=list(map(reword, self.note_messages)),
            doubt_messages=list(map(reword, self.doubt_messages)),
        )


def is_handout(like: Game | None) -> TypeGuard[Game]:
    """A file that is like a board with a checklist is a hand-in."""
    return bool(like and like.checklist)


def read_hand_in(
    paths: Sequence[Path], variable: str | None, handout: Game, make: Callable[[Draft], Reading]
) -> list[Work]:
    """Each distinct board, in the order of the file. The handout counts only if it is alone."""
    try:
        found = read_every_draft(paths, variable, handout.board)
    except BoardError as error:
        return [_unread(BoardName(label=variable or ""), error)]
    of_the_file = Work(
        name=BoardName(), fault_messages=[], note_messages=found.notes, doubt_messages=found.doubts
    )
    try:
        # With no board of the handout's size, read it as any other file. That finds either
        # a smaller board or the reason why there is none.
        drafts = found.drafts or {BoardName(): read_draft(paths)}
    except BoardError as error:
        unread = _unread(BoardName(), error)
        doubts = found.doubts or unread.doubt_messages
        return [replace(unread, note_messages=found.notes, doubt_messages=doubts)]

    works = []
    for name, draft in drafts.items():
        works.append(_with_board(replace(of_the_file, name=name), draft, handout, make))
    own = [work for work in distinct(works) if not work.is_handout]
    return own or works[:1]


def _unread(name: BoardName, error: BoardError) -> Work:
    """A file that cannot be read may hide a good board, unless it is known to hold none."""
    faults = messages_of(error)
    doubts = [] if holds_no_board(error) else faults
    return Work(name=name, fault_messages=faults, note_messages=[], doubt_messages=doubts)


def _with_board(work: Work, draft: Draft, handout: Game, make: Callable[[Draft], Reading]) -> Work:
    """The work with the game that this draft gives, or else with the draft's faults."""
    doubts = work.doubt_messages or draft.faults
    work = replace(work, doubt_messages=doubts, was_read=not draft.faults)
    try:
        reading = make(draft)
    except BoardError as error:
        faults = _too_short(draft, handout) or _off_the_end(draft, handout) or messages_of(error)
        return replace(work, fault_messages=faults)
    own, lent = reading.game.board, handout.board
    same = (own.start, own.finish, own.jumps) == (lent.start, lent.finish, lent.jumps)
    notes = reading.note_messages + work.note_messages
    return replace(work, game=reading.game, note_messages=notes, is_handout=same)


def distinct(works: Iterable[Work]) -> list[Work]:
    """The first of those that have the same board, or the same faults."""
    first_with: dict[str, Work] = {}
    for work in works:
        content = work.game.board if work.game else work.faults
        first_with.setdefault(repr(content), work)
    return list(first_with.values())


def _too_short(draft: Draft, handout: Game) -> list[Message]:
    """A list that lacks cells has jumps off its end, but moving those is the wrong mend."""
    finish, cells = handout.board.finish, handout.board.cells
    lacking = finish - draft.settings.get("finish", finish)
    if lacking <= 0 or draft.faults:
        return []
    text = (
        f"the list has {cells - lacking} cells, and needs {cells}. "
        "Add a 0 for each plain cell that is missing."
    )
    return [Message(Place(draft.origin), text)]


def _off_the_end(draft: Draft, handout: Game) -> list[Message]:
    """Any other board could be given a higher finish, but then this one would earn nothing."""
    start, finish = handout.board.start, handout.board.finish
    own_finish = draft.settings.get("finish", finish)
    return [
        jump.message(f"{jump} is off the board. Use squares {start} to {finish}.")
        for jump in draft.all_jumps()
        if max(jump.source, jump.end) > own_finish
    ]
