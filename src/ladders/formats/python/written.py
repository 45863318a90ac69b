"""The lists that a pupil's program writes out, and the signs of a board that it doesn't."""

import ast
import io
import re
import tokenize
from collections.abc import Collection, Iterator
from contextlib import suppress
from itertools import groupby
from typing import Any, TypeGuard

from ladders.formats.python.changes import label
from ladders.formats.python.values import Evaluator, UnknownError

FEWEST_JUMPS = 4  # fewer pairs of numbers are more likely something else
_BLOCKS = ast.Module | ast.FunctionDef | ast.If
_MANY_NUMBERS = re.compile(r"\d+(?:[-\s,;:>#|()\[\]]+\d+){19,}")


def is_about(cells: int, value: object) -> TypeGuard[list[int]]:
    """Whether it is a list of numbers of about this length."""
    if not (isinstance(value, list) and cells <= 2 * len(value) <= 4 * cells):
        return False
    return all(type(cell) is int for cell in value)


def written_out(tree: ast.Module, cells: int) -> Iterator[tuple[int, Any]]:
    """The line and the value of each list of about so many cells, and of each table of jumps."""
    evaluator, waiting = Evaluator(), list[ast.AST]([tree])
    while waiting:
        node, value = waiting.pop(), None
        if isinstance(node, ast.List | ast.Tuple | ast.Dict | ast.BinOp):
            with suppress(UnknownError):
                value = evaluator.value(node, {})
        if isinstance(node, ast.expr) and (is_about(cells, value) or _are_jumps(value)):
            yield node.lineno, value
        else:
            waiting += reversed(list(ast.iter_child_nodes(node)))


def lists_in_prose(source: str, tree: ast.Module) -> Iterator[tuple[int, list[int]]]:
    """The line and the numbers of each long row of them in a comment or a string."""
    comments = [""] * (source.count("\n") + 1)
    with suppress(tokenize.TokenError):
        for token in tokenize.generate_tokens(io.StringIO(source).readline):
            if token.type == tokenize.COMMENT:
                comments[token.start[0] - 1] = token.string
    constants = (node for node in ast.walk(tree) if isinstance(node, ast.Constant))
    strings = [(node.lineno, node.value) for node in constants if isinstance(node.value, str)]
    for line, text in [(1, "\n".join(comments)), *strings]:
        seen = 0
        for row in _MANY_NUMBERS.finditer(text):
            line, seen = line + text.count("\n", seen, row.start()), row.start()
            yield line, list(map(int, re.findall(r"\d{1,18}", row[0])))


def lines_that_build(tree: ast.Module, accounted_for: Collection[str]) -> Iterator[int]:
    """Where code may put a board together. `accounted_for` are names whose values are known."""
    for node in ast.walk(tree):
        match node:
            case ast.Subscript(ctx=ast.Store()) if label(node.value) not in accounted_for:
                yield node.lineno
            case ast.BinOp(op=ast.Add()) if any(map(_is_slice, (node.left, node.right))):
                yield node.lineno
            case ast.ListComp(elt=cell) if _could_be_cell(cell):
                yield node.lineno
            case ast.Call(func=ast.Attribute(attr="append"), args=[cell]) if (
                _could_be_cell(cell) or ast.unparse(cell) == "0"
            ):
                yield node.lineno
            case ast.Call(func=ast.Name(id="open")):
                yield node.lineno


def lines_that_edit_again(tree: ast.Module, boards: Collection[str]) -> Iterator[int]:
    """Where a board is edited in place, used, and edited again. Only its last state is marked."""
    for body in (node.body for node in ast.walk(tree) if isinstance(node, _BLOCKS)):
        edited: set[str] = set()
        for _, statements in groupby(body, _calls_anything):
            run = list(statements)
            names = {name for statement in run for name in _boards_set_by(statement, boards)}
            if names & edited:
                yield run[0].lineno
            edited |= names


def _calls_anything(statement: ast.stmt) -> bool:
    return any(isinstance(node, ast.Call) for node in ast.walk(statement))


def _boards_set_by(statement: ast.stmt, boards: Collection[str]) -> list[str]:
    targets = statement.targets if isinstance(statement, ast.Assign) else []
    cells = (node for each in targets for node in ast.walk(each) if isinstance(node, ast.Subscript))
    return [label(cell.value) for cell in cells if label(cell.value) in boards]


def _are_jumps(value: object) -> bool:
    pairs = list(map(list, value.items())) if isinstance(value, dict) else value
    if not isinstance(pairs, list) or len(pairs) < FEWEST_JUMPS:
        return False
    return all(isinstance(p, list) and list(map(type, p)) == [int, int] for p in pairs)


def _is_slice(node: ast.expr) -> bool:
    return isinstance(node, ast.Subscript) and isinstance(node.slice, ast.Slice)


def _could_be_cell(node: ast.expr) -> bool:
    """As in `20 if cell == 3 else 0` or `jumps.get(cell, 0)`."""
    is_look_up = isinstance(node, ast.Call) and label(node.func) == "get"
    return is_look_up or isinstance(node, ast.IfExp)
