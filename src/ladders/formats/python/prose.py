"""The rows of numbers in a program's comments and strings."""

import ast
import io
import re
import tokenize
from collections.abc import Iterator
from contextlib import suppress

from ladders.formats.python.source import Source
from ladders.formats.python.squares import FEW, is_a_scale

# Whole numbers with nothing but punctuation or 'to' between them.
_ROW = re.compile(rf"\b\d+(?:(?:[^\w.]|to)+\d+){{{FEW - 1},}}")


def rows_in_prose(source: Source) -> Iterator[tuple[int, list[int]]]:
    """The line and the numbers of each."""
    constants = (node for node in ast.walk(source.tree) if isinstance(node, ast.Constant))
    strings = [(node.lineno, node.value) for node in constants if isinstance(node.value, str)]
    for line, text in [(1, _comments_in(source.text)), *strings]:
        seen = 0
        for row in _ROW.finditer(text):
            line += text.count("\n", seen, row.start())
            seen = row.start()
            numbers = [int(digits) for digits in re.findall(r"\d{1,18}", row[0])]
            if not is_a_scale(numbers):
                yield line, numbers


def _comments_in(code: str) -> str:
    """Each on its own line, so that a list that was commented out is in one piece."""
    comments = [""] * (code.count("\n") + 1)
    with suppress(tokenize.TokenError, SyntaxError):
        for token in tokenize.generate_tokens(io.StringIO(code).readline):
            if token.type == tokenize.COMMENT:
                comments[token.start[0] - 1] = token.string
    return "\n".join(comments)
