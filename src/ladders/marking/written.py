"""The lists of cells that a pupil's program writes out, wherever they stand."""

import ast
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple, TypeGuard

from ladders.formats.plain import one_line
from ladders.formats.python.values import Evaluator, UnknownError


class Literal(NamedTuple):
    node: ast.expr
    cells: list[int]
    key: str  # what it stands under in a dict, if anything


def is_about(value: object, cells: int) -> TypeGuard[list[int]]:
    """Whether it is a list of numbers of about this length."""
    if not (isinstance(value, list) and cells <= 2 * len(value) <= 4 * cells):
        return False
    return all(type(cell) is int for cell in value)


def written_out(tree: ast.Module, cells: int) -> Iterator[Literal]:
    """Each list of about so many cells."""
    evaluator = Evaluator()
    waiting: list[ast.AST] = [tree]
    keys: dict[ast.AST, str] = {}
    while waiting:
        node = waiting.pop()
        value: object = None
        if isinstance(node, ast.List | ast.Tuple | ast.BinOp):
            with suppress(UnknownError):
                value = evaluator.value(node, {})
        if isinstance(node, ast.expr) and is_about(value, cells):
            yield Literal(node, value, keys.get(node, ""))
        else:
            keys.update(_keys_in(node))
            waiting += reversed(list(ast.iter_child_nodes(node)))


def _keys_in(node: ast.AST) -> Iterator[tuple[ast.AST, str]]:
    """Each value with its key, from {'long': …}, dict(long=…) or boards['long'] = …."""
    match node:
        case ast.Dict(keys=keys, values=values):
            for key, value in zip(keys, values, strict=True):
                if isinstance(key, ast.Constant):
                    yield value, one_line(str(key.value))
        case ast.Call(func=ast.Name(id="dict"), keywords=keywords):
            for keyword in keywords:
                yield keyword.value, keyword.arg or ""
        case ast.Assign(targets=[ast.Subscript(slice=ast.Constant(value=str(name)))]):
            yield node.value, one_line(name)
