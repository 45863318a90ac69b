"""What the readers of jumps hand to each other."""

from dataclasses import dataclass, field
from typing import NamedTuple

from ladders.formats.numbers import is_number, whole
from ladders.formats.plain import UnreadableError, shown
from ladders.game.faults import Message, Place
from ladders.game.validation import Kind, WrittenJump

EXAMPLE = "Write each jump as the square where it starts and the one where it ends, as in 3: 22"
UNWRAP = "Move all the keys of one board to the top level of the file, with no key around them"


@dataclass
class FoundJumps:
    jumps: list[WrittenJump] = field(default_factory=list)
    last_cell: int | None = None  # known only when every cell is listed
    is_unnumbered: bool = False  # they are a list that shows no numbers, read as if from cell 0
    faults: list[Message] = field(default_factory=list)
    ignored: dict[str, None] = field(default_factory=dict)  # columns and keys, in order
    _told_of_keys: set[str] = field(default_factory=set)

    def fault(self, place: Place, problem: str | UnreadableError) -> None:
        if isinstance(problem, UnreadableError) and problem.kind == "about-keys":
            if str(problem) in self._told_of_keys:
                return
            self._told_of_keys.add(str(problem))
        self.faults.append(Message(place, f"{problem}."))


class WrittenPair(NamedTuple):
    """Two squares that are a jump, or else a cell and what stands on it."""

    source: int
    end: int | None
    kind: Kind
    place: Place


def end_in(value: object) -> int | None:
    """The square where a jump ends, or None for an empty cell."""
    if value in (None, ""):
        return None
    if isinstance(value, str) and value.strip().startswith("+") and is_number(value):
        raise UnreadableError(is_a_distance(value))
    return whole(value)


def is_a_distance(value: object) -> str:
    """The message for a value that is a distance, where a square belongs."""
    return f"{shown(value)} is a distance, not a square. {EXAMPLE}"
