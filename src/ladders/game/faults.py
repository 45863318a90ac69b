"""How a bad board is reported."""

import sys
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeVar

Item = TypeVar("Item")
MessageKind = Literal[
    "no-board",  # the file was read, and no board was found in it
    "two-boards",  # what was read as one board may be two
    "computed",  # code makes or changes a board, so what it holds is not known
    "syntax",  # a line is not valid Python
    "about-keys",  # it is of a record's keys, so the other records are likely to have it too
    "about-variable",  # the text opens with a variable, whose spelling must be kept
    "other",
]

MOST_FAULTS = 40


class Place(NamedTuple):
    """Where something is written."""

    origin: str = ""  # the file, or the entry of the config
    part: str = ""  # within that: a key, a variable, 'line 3' or 'sheet A, row 3'
    quote: str = ""  # what stands on that line or in that row


@dataclass(frozen=True)
class Message:
    """A fault, a note or a doubt. Code goes by its place and its kind, and never by its words."""

    place: Place
    text: str
    kind: MessageKind = "other"

    def __str__(self) -> str:
        pieces = (self.place.origin, self.place.part, self.text)
        return ": ".join(piece for piece in pieces if piece)


class BoardError(ValueError):
    """A board cannot be read, makes no sense, or lets a game go on for ever.

    `faults` has a text for each thing that is wrong, with the file, the place and the mend.
    """

    def __init__(self, *faults: str | Message) -> None:
        self._messages = as_messages(abridged(faults, MOST_FAULTS))
        self.faults = sentences(self._messages)
        super().__init__(*self.faults)

    def __str__(self) -> str:
        return "\n".join(self.faults)


def messages_of(error: BoardError) -> list[Message]:
    """The error's faults with their places and kinds. Users' programs are not promised these."""
    return error._messages


def holds_no_board(error: BoardError) -> bool:
    return any(fault.kind == "no-board" for fault in messages_of(error))


def as_messages(lines: Iterable[str | Message]) -> list[Message]:
    """A bare text becomes a message without a place."""
    return [line if isinstance(line, Message) else Message(Place(), str(line)) for line in lines]


def sentences(messages: Iterable[Message]) -> list[str]:
    return [str(message) for message in messages]


def tell(kind: str, lines: Iterable[object]) -> None:
    """Print each line on standard error, after 'note:' or 'error:'."""
    for line in lines:
        print(f"{kind}: {line}", file=sys.stderr)


def abridged(lines: Sequence[Item], most: int) -> list[Item | str]:
    if len(lines) <= most:
        return list(lines)
    return [*lines[: most - 1], f"… and {len(lines) - most + 1:,} more"]


def listed(things: Iterable[object], last: str = "and", most: int = 10) -> str:
    """'a, b and c', cut short if there are many."""
    words = [str(thing) for thing in things]
    if len(words) > most:
        words[most - 1 :] = [f"{len(words) - most + 1:,} more"]
    if len(words) <= 1:
        return "".join(words)
    return f"{', '.join(words[:-1])} {last} {words[-1]}"


def named_squares(squares: Iterable[int]) -> str:
    """'square 4', or 'squares 1 and 3 to 20'."""
    ordered = sorted(set(squares))
    runs: list[list[int]] = []
    for square in ordered:
        if runs and runs[-1][1] == square - 1:
            runs[-1][1] = square
        else:
            runs.append([square, square])
    spans = (f"{low} to {high}" if high > low else low for low, high in runs)
    noun = "square" if len(ordered) == 1 else "squares"
    return f"{noun} {listed(spans)}"
