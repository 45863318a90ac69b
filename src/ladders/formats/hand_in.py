"""The boards that a pupil made, out of all that the file holds."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TypeGuard

from ladders.formats.assembly import Reading
from ladders.formats.draft import Draft
from ladders.formats.plain import printable
from ladders.formats.read import NO_BOARD, read_draft, read_every_draft
from ladders.game.board import Game
from ladders.game.faults import BoardError


@dataclass(frozen=True)
class Work:
    """One board of a hand-in, or why it cannot be read."""

    variable: str | None
    game: Game | None
    faults: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    is_handout: bool = False
    was_read: bool = False  # so that any faults are the board's own
    doubts: list[str] = field(
        default_factory=list
    )  # why the file may hold a board that is unmarked


def is_handout(like: Game | None) -> TypeGuard[Game]:
    """A file that is like a board with a checklist is a hand-in."""
    return bool(like and like.checklist)


def read_hand_in(
    paths: Sequence[Path], variable: str | None, handout: Game, make: Callable[[Draft], Reading]
) -> list[Work]:
    """Each distinct board, in the order of the file. The handout counts only if it is alone."""

    def work(name: str, draft: Draft) -> Work:
        found = Work(name or None, None, notes=notes, doubts=doubts or draft.faults)
        found = replace(found, was_read=not draft.faults)
        try:
            reading = make(draft)
        except BoardError as error:
            return replace(found, faults=_too_short(draft, handout) or error.faults)
        own, lent = reading.game.board, handout.board
        same = (own.start, own.finish, own.jumps) == (lent.start, lent.finish, lent.jumps)
        return replace(found, game=reading.game, notes=reading.notes + notes, is_handout=same)

    try:
        drafts, notes, lines = read_every_draft(paths, variable, handout.board.cells)
    except BoardError as error:
        is_empty = NO_BOARD in str(error)
        return [Work(variable, None, error.faults, doubts=[] if is_empty else error.faults)]
    origin = printable(str(paths[0]))
    doubts = [f"{origin}: line {line}: {why}." for line, why in sorted(lines.items())]
    works = [work(name, draft) for name, draft in drafts.items()]
    if not works:
        try:  # a board that is too small for a hand-in, or else the reason why there is none
            works = [work("", read_draft(paths))]
        except BoardError as error:
            return [Work(None, None, error.faults, notes, doubts=doubts)]
    distinct: dict[str, Work] = {}
    for each in works:
        distinct.setdefault(repr(each.game.board if each.game else each.faults), each)
    return [each for each in distinct.values() if not each.is_handout] or works[:1]


def _too_short(draft: Draft, handout: Game) -> list[str]:
    """A list that lacks cells has jumps off its end, but moving those is the wrong mend."""
    lacking = handout.board.finish - draft.settings.get("finish", handout.board.finish)
    cells = handout.board.cells
    fault = f"the list has {cells - lacking} cells, and needs {cells}. Add a 0 for each plain cell"
    return [f"{draft.origin}: {fault} that is missing."] if lacking > 0 and not draft.faults else []
