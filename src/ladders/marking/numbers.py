"""Numbers that are enough for a board, and belong to none that is known."""

import ast
import io
import re
import tokenize
from collections.abc import Container, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

from ladders.formats.python.board import HIGHEST_FACE
from ladders.formats.python.source import Source
from ladders.game.board import Board

FEW = 8  # fewer squares together may be a colour, a date or some results

_WHOLE = re.compile(r"(?<![\w.])\d{1,9}(?!\w|\.\d)")
# Whole numbers with nothing but punctuation or 'to' between them.
_ROW = re.compile(rf"\b\d+(?:(?:[^\w.]|to)+\d+){{{FEW - 1},}}")
_ARROW = r" *(?:-+>|=>|→) *"
_PATH = re.compile(rf"\b\d+(?:{_ARROW}\d+){{2,}}")  # as in 4->9->15, which tells of a game
# A jump, as in 15->39, or as in cells[15] = 39 where code was commented out.
_JUMP = re.compile(rf"(?<![\d.])(\d{{1,9}})(?:{_ARROW}|\] *= *)(\d{{1,9}})(?!\.?\d)")

JumpPair = tuple[int, int]


class Number(NamedTuple):
    value: int
    line: int


class Known:
    """The handout and the boards that were marked."""

    def __init__(self, handout: Board, boards: Iterable[Iterable[JumpPair]] = ()) -> None:
        self._handout = handout
        self._jumps: set[JumpPair] = set()
        self._lists: set[tuple[int, ...]] = set()
        for jumps in map(dict, (handout.jumps.items(), *boards)):
            self._jumps.update(jumps.items())
            self._lists.add(tuple(jumps.get(cell, 0) for cell in range(handout.finish + 1)))
        # A small handout may itself have fewer than FEW.
        self._enough = min(FEW, max(len(self.squares_among(handout.jumps.values())), 2))

    def squares_among(self, numbers: Iterable[int]) -> set[int]:
        return {number for number in numbers if HIGHEST_FACE < number < self._handout.finish}

    def lacks(self, jump: JumpPair) -> bool:
        """Whether it could be a jump of a board, and is of none that is known."""
        is_on_the_board = min(jump) > 0 and HIGHEST_FACE < max(jump) <= self._handout.finish
        return is_on_the_board and jump not in self._jumps

    def line_of_another_board(self, row: Sequence[Number]) -> int | None:
        """The line where another board may begin, once the known lists are taken out."""
        left = self._without_known_lists(row)
        values = [number.value for number in left]
        pairs = set(zip(values[::2], values[1::2], strict=False))
        if not self.are_enough(values) or pairs <= self._jumps:
            return None
        return next(number.line for number in left if number.value)

    def are_enough(self, values: Sequence[int]) -> bool:
        squares = self.squares_among(values)
        has_plain_cells = 2 * values.count(0) >= self._handout.cells
        if has_plain_cells:
            return bool(squares)
        return len(squares) >= self._enough and not _only_rises(values)

    def _without_known_lists(self, row: Sequence[Number]) -> list[Number]:
        values = [number.value for number in row]
        length = self._handout.finish + 1
        left = []
        at = 0
        while at < len(row):
            if values[at] == 0 and tuple(values[at : at + length]) in self._lists:
                at += length
            else:
                left.append(row[at])
                at += 1
        return left


def numbers_in(text: str, first_line: int = 1) -> list[Number]:
    """The whole numbers in the text."""
    lines = enumerate(text.split("\n"), first_line)
    return [Number(int(digits), line) for line, words in lines for digits in _WHOLE.findall(words)]


def lines_in_code(tree: ast.Module, read: Container[ast.AST], known: Known) -> Iterator[int]:
    """The lines whose numbers could be a board.

    A statement's numbers count together, except for those in the parts that were read.
    """
    for statement in ast.walk(tree):
        if isinstance(statement, ast.stmt):
            row = list(_numbers_of(statement, read))
            if known.line_of_another_board(row):
                yield statement.lineno


def lines_in_prose(source: Source, known: Known) -> Iterator[int]:
    """The lines of comments and strings that could hold a board.

    One jump is enough there, since it may tell of a change to a board.
    """
    constants = (node for node in ast.walk(source.tree) if isinstance(node, ast.Constant))
    strings = [(node.lineno, node.value) for node in constants if isinstance(node.value, str)]
    for first_line, text in [(1, _comments_in(source.text)), *strings]:
        text = _PATH.sub("", text)
        for line, row in _matches(_ROW, text, first_line):
            if found := known.line_of_another_board(numbers_in(row[0].replace("to", " "), line)):
                yield found
        for line, jump in _matches(_JUMP, text, first_line):
            if known.lacks((int(jump[1]), int(jump[2]))):
                yield line


def _numbers_of(statement: ast.stmt, read: Container[ast.AST]) -> Iterator[Number]:
    """A statement's numbers as they are written, without those of the statements inside it."""
    constants = []
    waiting = list(ast.iter_child_nodes(statement))
    while waiting:
        node = waiting.pop()
        if isinstance(node, ast.stmt) or node in read:
            continue
        if isinstance(node, ast.Constant) and type(node.value) is int:
            constants.append((node.lineno, node.col_offset, node.value))
        waiting += ast.iter_child_nodes(node)
    return (Number(value, line) for line, _, value in sorted(constants))


def _only_rises(numbers: Sequence[int]) -> bool:
    """Whether each number is above the last, as the marks of an axis are.

    A board has snakes too.
    """
    return all(before < after for before, after in pairwise(numbers))


def _matches(pattern: re.Pattern[str], text: str, line: int) -> Iterator[tuple[int, re.Match[str]]]:
    seen = 0
    for match in pattern.finditer(text):
        line += text.count("\n", seen, match.start())
        seen = match.start()
        yield line, match


def _comments_in(code: str) -> str:
    """Only the comments, each on its line. A list that was commented out is then in one piece."""
    comments = [""] * (code.count("\n") + 1)
    with suppress(tokenize.TokenError, SyntaxError):
        for token in tokenize.generate_tokens(io.StringIO(code).readline):
            if token.type == tokenize.COMMENT:
                comments[token.start[0] - 1] = token.string
    return "\n".join(comments)
