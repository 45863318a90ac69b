"""What one file or config entry says about a board, before `like` fills in the rest."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ladders.formats.questions import Question
from ladders.game.faults import Message, MessageKind, Place
from ladders.game.validation import Kind, WrittenJump


class CellList(NamedTuple):
    """A list with an entry per cell, which doesn't show whether it begins at cell 0 or square 1."""

    entries: int
    jumps: list[WrittenJump]  # as they are if it begins at cell 0


@dataclass
class Draft:
    origin: str  # the file, or the place in the config
    files: list[str] = field(default_factory=list)
    is_program: bool = False  # whose code may hold rules
    is_table: bool = False  # its jumps stand in rows, and not under keys
    settings: dict[str, Any] = field(default_factory=dict)  # keys of BoardFile, but for jumps
    stated: set[str] = field(default_factory=set)  # the keys and rules that it names outright
    empty: set[str] = field(default_factory=set)  # those with no value, though they can't be off
    jumps: dict[Kind, list[WrittenJump]] = field(default_factory=dict)  # by the key they are under
    cell_list: CellList | None = None  # until numbering.py has settled where it begins
    cells: int | None = None  # a count of cells, which may or may not include the start
    spoilt: set[str] = field(default_factory=set)  # settings that were given, but wrongly
    faults: list[Message] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)
    notes: list[Message] = field(default_factory=list)

    def fault(self, text: str, *, key: str = "") -> None:
        self.faults.append(Message(Place(self.origin, key), text))

    def note(self, text: str, *, kind: MessageKind = "other") -> None:
        self.notes.append(Message(Place(self.origin), text, kind))

    def end_at(self, last_cell: int) -> None:
        """Take the last cell of a complete list as the finish, unless another finish is given."""
        finish = self.settings.setdefault("finish", last_cell)
        if finish > last_cell:
            self.fault(
                f"the list of cells ends on {last_cell}, but the finish is {finish}. "
                "List every cell from 0 to the finish."
            )

    def absorb(self, other: "Draft") -> None:
        """Take on what the other has found out, apart from its settings and its jumps."""
        self.cells = other.cells or self.cells
        self.cell_list = other.cell_list or self.cell_list
        self.is_program |= other.is_program
        self.is_table |= other.is_table
        self.files += other.files
        self.stated |= other.stated
        self.empty |= other.empty
        self.spoilt |= other.spoilt
        self.faults += other.faults
        self.questions += other.questions
        self.notes += other.notes

    def all_jumps(self) -> list[WrittenJump]:
        return [jump for jumps in self.jumps.values() for jump in jumps]

    @property
    def may_have_a_chain(self) -> bool:
        """Whether a jump ends where another starts, wherever its list of cells may begin."""
        jumps = self.cell_list.jumps if self.cell_list else self.all_jumps()
        sources = {jump.source for jump in jumps}
        if self.cell_list:
            sources |= {source + 1 for source in sources}
        return any(jump.end in sources for jump in jumps)

    @property
    def highest_square(self) -> int:
        return max((max(jump.source, jump.end) for jump in self.all_jumps()), default=0)


def joined(parts: Sequence[Draft]) -> Draft:
    """One board from several files. None of them wins over another."""
    whole = Draft(" and ".join(part.origin for part in parts))
    for part in parts:
        for key, value in part.settings.items():
            first = whole.settings.setdefault(key, value)
            if value != first and key not in ("title", "source"):
                whole.fault("the files differ. Give it in one of them.", key=key)
        for kind, jumps in part.jumps.items():
            whole.jumps.setdefault(kind, []).extend(jumps)
        whole.absorb(part)
    return whole
