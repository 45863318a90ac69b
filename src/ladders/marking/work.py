"""What is read from a hand-in, before it is marked."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeGuard

from ladders.formats.assembly import Reading
from ladders.formats.draft import Draft
from ladders.formats.python.board import BoardName
from ladders.game.board import Game, missed
from ladders.game.faults import Message, sentences

Make = Callable[[Draft], Reading]  # lays a draft over the handout, as the pupil's entry says


@dataclass(frozen=True, kw_only=True)
class Drafts:
    """The boards of one file, as they are written."""

    by_name: dict[BoardName, Draft]
    only_checked: set[BoardName] = field(default_factory=set)  # no pawn moves on them
    notes: list[Message] = field(default_factory=list)
    doubts: list[Message] = field(default_factory=list)  # why it may hold one more


@dataclass(frozen=True, kw_only=True)
class Work:
    """One board of a hand-in, or why it cannot be read."""

    name: BoardName
    origin: str = ""  # its file, or its two
    game: Game | None = None
    faults: list[Message] = field(default_factory=list)
    notes: list[Message] = field(default_factory=list)
    is_handout: bool = False
    is_test: bool = False  # it is broken on purpose, to try the pupil's own checks
    was_read: bool = False  # if so, any faults are the board's own and not the file's
    jumps_found: int = 0  # in its file, even if that has faults

    @property
    def variable(self) -> str | None:
        return self.name.label or None

    def is_valid_for(self, handout: Game) -> bool:
        """Whether it gives a game that meets the handout's checklist."""
        return self.game is not None and not missed(self.game.board, handout.checklist)


@dataclass(frozen=True, kw_only=True)
class HandIn:
    files: Sequence[Path]
    folder: Path | None = None  # that stands for the pupil
    works: list[Work]  # never empty
    notes: list[Message] = field(default_factory=list)  # on the whole, and not on one board
    doubts: list[Message] = field(default_factory=list)  # why it may hold an unmarked board
    # Of a folder: what each program or other file gave, if it has any bearing on a board. The
    # files of a program are those that it imports, and then the one that is started.
    parts: list["HandIn"] = field(default_factory=list)
    is_cut: bool = False  # it is a folder with more files than are looked at
    is_withheld: bool = False  # it gave no board and may be private, so its text is not passed on

    @property
    def has_a_board(self) -> bool:
        return any(work.was_read for work in self.works)


def is_handout(like: Game | None) -> TypeGuard[Game]:
    """A file that is given by its path, and is like a board with a checklist, is a hand-in."""
    return bool(like and like.checklist)


def own_boards(works: Iterable[Work]) -> list[Work]:
    """Each distinct one, with the tests last. The handout counts only where there is no other."""
    first_with: dict[str, Work] = {}
    for work in sorted(works, key=lambda work: work.is_test):
        content = work.game.board if work.game else sentences(work.faults)
        first_with.setdefault(repr(content), work)
    distinct = list(first_with.values())
    return [work for work in distinct if not work.is_handout] or distinct[:1]
