"""Plain data: what every kind of file becomes before its shape is recognised."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from ladders.game.faults import Message, MessageKind, Place

MAX_DEPTH = 20

# What a file holds is not known until it is looked at.
Keys = dict[Any, Any]
Pair = tuple[Any, Any]


class Keyed(Keys):
    """A mapping that remembers the keys that were written twice."""

    def __init__(self, pairs: Iterable[Pair] = ()) -> None:
        super().__init__()
        self.repeats: list[Pair] = []
        for key, value in pairs:
            self.add(key, value)

    def add(self, key: object, value: object) -> None:
        if key in self:
            self.repeats.append((key, value))
        else:
            self[key] = value

    def lay_over(self, other: Keys) -> None:
        """Merge as Python merges dicts, so the other's value wins.

        Its repeats are remembered too.
        """
        self.update(other)
        kept = [(key, value) for key, value in self.repeats if key not in other]
        self.repeats = kept + list(getattr(other, "repeats", ()))


def all_pairs(mapping: Keys) -> Iterator[Pair]:
    """The mapping's items, and then the items whose key was written before."""
    yield from mapping.items()
    yield from getattr(mapping, "repeats", ())


def members_of(value: object) -> Iterable[Any]:
    """What a list holds, or the values of a mapping. Anything else has no members."""
    if isinstance(value, dict):
        return value.values()
    return value if isinstance(value, list) else ()


def as_plain(value: object, depth: int = MAX_DEPTH) -> Any:
    """What Python code hands us, with tuples, ranges and arrays as lists."""
    if depth < 0:
        raise UnreadableError(f"nested more than {MAX_DEPTH} deep, which is the limit. Flatten it")
    if isinstance(value, Mapping):
        return {str(key): as_plain(member, depth - 1) for key, member in value.items()}
    if hasattr(value, "tolist"):
        return as_plain(value.tolist(), depth - 1)
    if isinstance(value, Iterable) and not isinstance(value, str | bytes):
        return [as_plain(member, depth - 1) for member in value]
    return value


class UnreadableError(ValueError):
    """Part of a file cannot be read. The message has the place and the mend, but not the file."""

    def __init__(
        self,
        problem: str,
        *,
        line: int | None = None,
        last_line: int | None = None,
        kind: MessageKind = "other",
    ) -> None:
        self.part = "" if line is None else f"line {line}"
        if last_line not in (None, line):
            self.part += f" to {last_line}"
        super().__init__(f"{self.part}: {problem}" if self.part else problem)
        self.problem = problem
        self.line = line
        self.kind = kind
        self.quote = ""  # what stands on that line

    def fault_in(self, origin: str) -> Message:
        """This error as a fault of the file `origin`."""
        return Message(Place(origin, self.part, self.quote), f"{self.problem}.", self.kind)


@contextmanager
def quoting(text: str) -> Iterator[None]:
    """Give an error that names a line of this text what stands there."""
    try:
        yield
    except UnreadableError as error:
        if error.line:
            error.quote = "".join(text.split("\n")[error.line - 1 : error.line])
        raise


def shown(value: object) -> str:
    """A value, short enough to quote in a message."""
    if isinstance(value, dict):
        return "a mapping"
    if isinstance(value, list):
        return "a list"
    if value is None or value == "":
        return "an empty value"
    text = one_line(str(value))
    return f"'{text[:57]}…'" if len(text) > 60 else f"'{text}'"


def printable(text: str) -> str:
    """The text without control characters, which a terminal would obey and a picture can't hold."""
    kept = "\u200c\u200d\xa0\u3000"  # joiners and spaces that some scripts are spelt with
    return "".join(c if c.isprintable() or c in kept else " " for c in text).strip()


def one_line(text: str) -> str:
    return " ".join(printable(text).split())
