"""The boards of a pupil's program that no variable stands for, and what to call them."""

import ast
from collections import Counter
from collections.abc import Container, Iterator, Sequence
from contextlib import suppress
from typing import TypeGuard

from ladders.formats.plain import one_line
from ladders.formats.python.board import BoardName, Boards
from ladders.formats.python.source import Source
from ladders.formats.python.values import Evaluator, UnknownError
from ladders.formats.python.variables import Binding


def unnamed(source: Source, node: ast.expr, value: object) -> Binding:
    """Treat a value that has no name as if it were in a variable called `list` or `table`."""
    name = "list" if isinstance(value, list) else "table"
    return Binding(source, name, node.lineno, shared=True, value=value, parts=[node])


def is_about(value: object, cells: int) -> TypeGuard[list[int]]:
    """Whether it is a list of numbers of about this length."""
    if not (isinstance(value, list) and cells <= 2 * len(value) <= 4 * cells):
        return False
    return all(type(cell) is int for cell in value)


def written_out(source: Source, cells: int) -> Iterator[Binding]:
    """Each list of about so many cells, wherever it stands."""
    evaluator = Evaluator()
    waiting: list[ast.AST] = [source.tree]
    while waiting:
        node = waiting.pop()
        value: object = None
        if isinstance(node, ast.List | ast.Tuple | ast.BinOp):
            with suppress(UnknownError):
                value = evaluator.value(node, {})
        if isinstance(node, ast.expr) and is_about(value, cells):
            yield unnamed(source, node, value)
        else:
            waiting += reversed(list(ast.iter_child_nodes(node)))


def with_names(boards: Sequence[Binding], source: Source, taken: Container[str]) -> Boards:
    """Name each board by its key in a dict, or else by its line. No two get the same name."""
    key_of = {value: key for node in ast.walk(source.tree) for value, key in _keys_in(node)}
    keys = Counter(key_of.get(board.parts[0]) for board in boards)
    on_line = Counter(board.line for board in boards)
    seen: Counter[int] = Counter()
    named = {}
    for board in boards:
        key, where = key_of.get(board.parts[0]), source.where(board.line)
        seen[board.line] += 1
        if key and keys[key] == 1 and key not in taken:
            name = BoardName(label=key, variable=board.name)
        elif on_line[board.line] > 1:
            label = f"{key or board.name} {seen[board.line]} ({where})"
            name = BoardName(label=label, variable=board.name)
        elif key:
            name = BoardName(label=f"{key} ({where})", variable=board.name)
        else:
            name = BoardName(label=f"{board.name} ({where})", variable=board.name, unnamed_on=where)
        named[name] = [board]
    return named


def _keys_in(node: ast.AST) -> Iterator[tuple[ast.expr, str]]:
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
