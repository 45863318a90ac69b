"""What a program's comments and strings say that could be a board, or a change to one."""

import ast
import io
import re
import tokenize
from collections.abc import Iterator
from contextlib import suppress

from ladders.formats.python.source import Source
from ladders.marking.squares import FEW, is_a_scale

# Whole numbers with nothing but punctuation or 'to' between them.
_ROW = re.compile(rf"\b\d+(?:(?:[^\w.]|to)+\d+){{{FEW - 1},}}")
# A jump, as in 15->39, or as in cells[15] = 39 where code was commented out.
_JUMP = re.compile(r"(?<![\d.])(\d{1,9})(?: *(?:-+>|=>|→) *|\] *= *)(\d{1,9})(?!\.?\d)")


class Prose:
    def __init__(self, source: Source) -> None:
        constants = (node for node in ast.walk(source.tree) if isinstance(node, ast.Constant))
        strings = [(node.lineno, node.value) for node in constants if isinstance(node.value, str)]
        self._texts = [(1, _comments_in(source.text)), *strings]

    def rows(self) -> Iterator[tuple[int, list[int]]]:
        """The line and the numbers of each long row of them."""
        for line, row in self._matches(_ROW):
            numbers = [int(digits) for digits in re.findall(r"\d{1,18}", row[0])]
            if not is_a_scale(numbers):
                yield line, numbers

    def jumps(self) -> Iterator[tuple[int, tuple[int, int]]]:
        """The line and the two ends of each."""
        for line, jump in self._matches(_JUMP):
            yield line, (int(jump[1]), int(jump[2]))

    def _matches(self, pattern: re.Pattern[str]) -> Iterator[tuple[int, re.Match[str]]]:
        for line, text in self._texts:
            seen = 0
            for match in pattern.finditer(text):
                line += text.count("\n", seen, match.start())
                seen = match.start()
                yield line, match


def _comments_in(code: str) -> str:
    """Each on its own line, so that a list that was commented out is in one piece."""
    comments = [""] * (code.count("\n") + 1)
    with suppress(tokenize.TokenError, SyntaxError):
        for token in tokenize.generate_tokens(io.StringIO(code).readline):
            if token.type == tokenize.COMMENT:
                comments[token.start[0] - 1] = token.string
    return "\n".join(comments)
