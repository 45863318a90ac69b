"""The boards that a pupil made, out of all that the file holds."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeGuard

from ladders.formats.assembly import Reading
from ladders.formats.draft import Draft
from ladders.formats.read import read_draft, read_every_draft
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


def is_handout(like: Game | None) -> TypeGuard[Game]:
    """A file that is like a board with a checklist is a hand-in."""
    return bool(like and like.checklist)


def read_hand_in(
    paths: Sequence[Path], variable: str | None, handout: Game, make: Callable[[Draft], Reading]
) -> list[Work]:
    """Each distinct board, in the order of the file. The handout counts only if it is alone."""

    def work(name: str | None, draft: Draft, notes: list[str]) -> Work:
        try:
            reading = make(draft)
        except BoardError as error:
            return Work(name, None, error.faults, notes)
        own, lent = reading.game.board, handout.board
        same = (own.start, own.finish, own.jumps) == (lent.start, lent.finish, lent.jumps)
        return Work(name, reading.game, [], reading.notes + notes, is_handout=same)

    try:
        drafts, notes = (
            ({}, []) if variable or paths[1:] else read_every_draft(paths[0], handout.board.cells)
        )
        works = [work(name, draft, notes) for name, draft in drafts.items()]
        works = works or [work(variable, read_draft(paths, variable), [])]
    except BoardError as error:
        return [Work(variable, None, error.faults)]
    distinct: dict[str, Work] = {}
    for each in works:
        distinct.setdefault(repr(each.game.board if each.game else each.faults), each)
    return [each for each in distinct.values() if not each.is_handout] or works[:1]
