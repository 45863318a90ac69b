"""Signs that a program plays otherwise than its variables say. Its code is never interpreted."""

import ast
import builtins
import re
import sys
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from ladders.formats.python.flows import arguments_of, label

_KNOWN_TO_ONLY_READ = {
    *sys.stdlib_module_names,
    *("numpy", "pandas", "scipy", "sympy", "numba", "pytest", "IPython"),
    *("matplotlib", "seaborn", "plotly", "pygame", "tqdm", "tabulate", "colorama", "rich"),
}
_ROLLING = re.compile("rand|choice|roll|throw|dice|die|integers", re.IGNORECASE)


class OwnImport(NamedTuple):
    module: str
    line: int


class JumpInAnIf(NamedTuple):
    line: int
    source: int
    end: int
    is_sure: bool  # as `if square == 3: square = 11` is, and `…: return 11` is not


class Doubts:
    def __init__(self, tree: ast.Module) -> None:
        self._nodes = [node for node in ast.walk(tree) if not isinstance(node, ast.Constant)]

    def line_that_adds(self, name: str) -> int | None:
        """Where a pawn moves by the variable's value, as in `square + ladders[square]`."""
        return self._adding.get(name) or self._adding_a_parameter

    def stranger_given(self, name: str) -> ast.Call | None:
        """A call of a function from another file that is handed this variable."""
        return self._strangers.get(name)

    @cached_property
    def jumps_in_ifs(self) -> list[JumpInAnIf]:
        return [
            jump for node in self._nodes if isinstance(node, ast.If) for jump in _jumps_in(node)
        ]

    @cached_property
    def own_imports(self) -> dict[str, OwnImport]:
        """By the name that each brings in from another of the author's files."""
        imports = {}
        for node in self._nodes:
            if not isinstance(node, ast.Import | ast.ImportFrom):
                continue
            for alias in node.names:
                module = (getattr(node, "module", None) or alias.name).split(".")[0]
                if module not in _KNOWN_TO_ONLY_READ:
                    name = alias.asname or alias.name.split(".")[0]
                    imports[name] = OwnImport(module, node.lineno)
        return imports

    def names_with_cells_set(self) -> set[str]:
        """The `board` of `board[3] = 22`."""
        names = set()
        for node in self._nodes:
            match node:
                case ast.Assign(
                    targets=[ast.Subscript(value=whole, slice=ast.Constant(value=int()))],
                    value=ast.Constant(value=int()),
                ):
                    names.add(label(whole))
        return names

    @cached_property
    def compared(self) -> list[ast.expr]:
        """Whatever stands in a comparison or in min(), as a finish would."""
        return list(self._compared())

    def is_used(self, name: str) -> bool:
        return name in self._used

    def could_be_limit(self, name: str) -> bool:
        return name in map(label, self.compared) or name not in self._used

    def could_be_die(self, name: str) -> bool:
        rolls = (call for call in self._calls if _ROLLING.search(label(call.func)))
        parts = (part for call in rolls for part in ast.walk(call) if isinstance(part, ast.expr))
        return name in map(label, parts) or name not in self._used

    @cached_property
    def _adding(self) -> dict[str, int]:
        """For each variable, the first line on which a pawn moves by its value."""
        lines: dict[str, int] = {}
        for node in self._nodes:
            match node:
                case ast.BinOp(op=ast.Add(), left=one, right=other):
                    pairs = [(one, other), (other, one)]
                case ast.AugAssign(op=ast.Add() | ast.Sub(), target=square, value=value):
                    pairs = [(square, value)]
                case ast.Assign(targets=[square], value=ast.BinOp(op=ast.Sub()) as difference):
                    if ast.unparse(square) != ast.unparse(difference.left):
                        continue
                    pairs = [(square, difference.right)]
                case _:
                    continue
            for square, value in pairs:
                if name := _looks_up(value, square):
                    lines.setdefault(name, node.lineno)
        return lines

    @cached_property
    def _adding_a_parameter(self) -> int | None:
        """Any board may be given to that."""
        names = (node.arg for node in self._nodes if isinstance(node, ast.arg))
        return min(filter(None, map(self._adding.get, names)), default=None)

    @cached_property
    def _strangers(self) -> dict[str, ast.Call]:
        strangers: dict[str, ast.Call] = {}
        for call in self._calls:
            if ast.unparse(call.func).split(".")[0] in self._imported:
                for name in map(label, arguments_of(call)):
                    strangers.setdefault(name, call)
        return strangers

    @cached_property
    def _calls(self) -> list[ast.Call]:
        return [node for node in self._nodes if isinstance(node, ast.Call)]

    def _compared(self) -> Iterator[ast.expr]:
        for node in self._nodes:
            if isinstance(node, ast.Compare):
                yield from (node.left, *node.comparators)
            elif isinstance(node, ast.Call) and label(node.func) == "min":
                yield from node.args

    @cached_property
    def _used(self) -> set[str]:
        named = (node for node in self._nodes if isinstance(node, ast.Name | ast.Attribute))
        return {label(node) for node in named if isinstance(node.ctx, ast.Load)}

    @cached_property
    def _imported(self) -> set[str]:
        """The names that come from the author's other files. After a *, any that isn't defined."""
        names = set(self.own_imports)
        if "*" in names:
            defined = {
                node.name
                for node in self._nodes
                if isinstance(node, ast.FunctionDef | ast.ClassDef)
            }
            names |= self._used - defined - set(dir(builtins))
        return names


def _looks_up(value: ast.expr, square: ast.expr) -> str | None:
    """The variable in `variable[square]` or `variable.get(square, 0)`."""
    match value:
        case (
            ast.Subscript(value=table, slice=key)
            | ast.Call(func=ast.Attribute(value=table, attr="get"), args=[key, *_])
        ):
            if label(key) and ast.unparse(key) == ast.unparse(square):
                return label(table)
    return None


def _jumps_in(branch: ast.If) -> Iterator[JumpInAnIf]:
    """A 0 or a 1 is more likely a flag than a square."""
    match branch.test:
        case ast.Compare(
            left=square, ops=[ast.Eq()], comparators=[ast.Constant(value=int(source))]
        ) if source > 1:
            pass
        case _:
            return
    for statement in branch.body:
        match statement:
            case ast.Assign(targets=[target], value=ast.Constant(value=int(end))):
                if label(target) and label(target) == label(square):
                    yield JumpInAnIf(branch.lineno, source, end, is_sure=True)
            case ast.Return(value=ast.Constant(value=int(end))) if end > 1:
                yield JumpInAnIf(branch.lineno, source, end, is_sure=False)
