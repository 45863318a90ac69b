"""The text of a program as a syntax tree, and what each of its lines is called in a message."""

import ast
import re
import sys
import warnings
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from ladders.formats.plain import UnreadableError, quoting
from ladders.formats.tables.rows import Row
from ladders.game.faults import Message, MessageKind, Place

_TIMED = re.compile(r"(?m)^([ \t]*)%time(?:it)? +(?=[A-Za-z_])")
_CAPTURED = re.compile(r"([\w \t,]+= *)([!%].*)")  # files = !ls
_COMMAND = re.compile(
    r"!(?!=)|%+[A-Za-z]"  # !ls, %matplotlib inline
    r"|(pip3?|conda|mamba|cd|ls|cat|mkdir|run|load|matplotlib) +[\w./~-]"  # the % may be left out
    r"|\?+[\w.]+$|[\w.]+\?+$"  # len?
)
_RUNS_A_FILE = re.compile(r"%?(run|load) |! *python3? +\S+\.py")
_NEW_IN_3_12 = re.compile(r"(?i)\b(rf|fr?)[\"']|^\s*(type \w+.*=|(def|class) \w+\[)")


@dataclass
class Source:
    origin: str  # the file
    text: str  # valid Python. What isn't has become a comment, so every line keeps its number.
    tree: ast.Module
    written: str  # the same lines as their author wrote them, to quote from
    running: list[int] = field(default_factory=list)  # the lines that run another file
    cell_starts: list[int] = field(default_factory=list)  # the first line of each notebook cell
    unparsed: list[Message] = field(default_factory=list)  # why each such cell was left out
    remarks: list[Row] = field(default_factory=list)  # the titles that a text file has
    unsure_names: set[str] = field(default_factory=set)  # where several files are read as one

    def where(self, line: int) -> str:
        """'line 12', or in a notebook 'cell 3, line 2'."""
        cell = bisect_right(self.cell_starts, line)
        if not cell:
            return f"line {line}"
        return f"cell {cell}, line {line - self.cell_starts[cell - 1] + 1}"

    def message(self, line: int, text: str, kind: MessageKind = "other") -> Message:
        return Message(Place(self.origin, self.where(line), self.lines[line - 1]), text, kind)

    def origin_at(self, line: int) -> str:
        """The file of this line. It matters where several are read as one program."""
        return self.origin

    @cached_property
    def lines(self) -> list[str]:
        return self.written.split("\n")


def program_source(text: str, origin: str) -> Source:
    """Parse a file or one cell. A file that was saved from a notebook may have commands too."""
    try:
        return Source(origin, text, parse(text), written=text)
    except UnreadableError:
        lines = _TIMED.sub(r"\1", text).split("\n")
    running = [number for number, line in enumerate(lines, 1) if _RUNS_A_FILE.match(line.strip())]
    python = "\n".join(_without_commands(lines))
    with quoting(text):
        return Source(origin, python, parse(python), written=text, running=running)


def parse(text: str) -> ast.Module:
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(text)
    except SyntaxError as error:
        raise _syntax_fault(error, text) from None
    except ValueError:
        raise UnreadableError("has a character that Python forbids. Remove it", line=1) from None


def _syntax_fault(error: SyntaxError, text: str) -> UnreadableError:
    line = error.lineno or 1
    problem = f"not valid Python ({error.msg})."
    code = "".join(text.split("\n")[line - 1 : line])
    if sys.version_info < (3, 12) and _NEW_IN_3_12.search(code):
        mend = (
            "Python 3.11, which read it, may be too old for that line. "
            "Read it with a newer one, or mend the line"
        )
        return UnreadableError(f"{problem} {mend}", line=line)
    return UnreadableError(f"{problem} Mend that line", line=line, kind="syntax")


def _without_commands(lines: list[str]) -> Iterator[str]:
    """A line for the shell or for Jupyter becomes one that does nothing."""
    goes_on = False  # the line before was a command that ended in a backslash
    for line in lines:
        code = line.strip()
        if goes_on:
            yield f"# {code}"
        elif captured := _CAPTURED.fullmatch(line):
            yield f"{captured[1]}{captured[2]!r}"
        elif _COMMAND.match(code):
            indent = line.removesuffix(line.lstrip())
            yield f"{indent}pass  # {code}"  # it may be all that a block has
        else:
            yield line
            continue
        goes_on = code.endswith("\\")
