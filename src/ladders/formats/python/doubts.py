"""Signs that a program plays otherwise than its variables say. Its code is never interpreted."""

import ast
import builtins
import re
import sys
from collections.abc import Iterator
from functools import cached_property

from ladders.formats.python.changes import label

_KNOWN_TO_ONLY_READ = {*sys.stdlib_module_names, "numpy", "matplotlib", "pandas", "pygame", "scipy"}
_ROLLING = re.compile("rand|choice|roll|throw|dice|die|integers", re.IGNORECASE)


class Doubts:
    def __init__(self, tree: ast.Module) -> None:
        self._nodes = [node for node in ast.walk(tree) if not isinstance(node, ast.Constant)]

    def line_that_adds(self, name: str) -> int | None:
        """Where a pawn moves by the variable's value, as in `square + ladders[square]`."""
        names = {name, *(node.arg for node in self._nodes if isinstance(node, ast.arg))}
        for node in self._nodes:
            match node:
                case ast.BinOp(op=ast.Add(), left=one, right=other):
                    pairs = [(one, other), (other, one)]
                case ast.AugAssign(op=ast.Add() | ast.Sub(), target=square, value=value):
                    pairs = [(square, value)]
                case ast.Assign(
                    targets=[square], value=ast.BinOp(op=ast.Sub(), left=left, right=value)
                ) if ast.unparse(square) == ast.unparse(left):
                    pairs = [(square, value)]
                case _:
                    continue
            if any(_looks_up(value, square) in names for square, value in pairs):
                return node.lineno
        return None

    def stranger_given(self, name: str) -> str | None:
        """A function from another file that is handed this variable, and might change it."""
        for call in self._nodes:
            if (
                isinstance(call, ast.Call)
                and ast.unparse(call.func).split(".")[0] in self._imported
            ):
                given = [*call.args, *(keyword.value for keyword in call.keywords)]
                if name in map(label, given):
                    return f"{label(call.func)} (line {call.lineno})"
        return None

    def jumps_in_ifs(self, *, surely: bool) -> int | None:
        """The line of `if square == 3: square = 11` or, less surely, of `…: return 11`."""
        for node in self._nodes:
            match node:
                case ast.If(
                    test=ast.Compare(
                        left=square, ops=[ast.Eq()], comparators=[ast.Constant(value=int(source))]
                    )
                ) if source > 1:
                    for statement in node.body:
                        match statement:
                            case ast.Assign(targets=[target], value=ast.Constant(value=int())) if (
                                label(target) and label(target) == label(square)
                            ):
                                return node.lineno
                            case ast.Return(value=ast.Constant(value=int(end))) if (
                                end > 1 and not surely
                            ):
                                return node.lineno
        return None

    @property
    def own_import(self) -> int | None:
        """The line that first uses a name from another of the author's files."""
        names = (node for node in self._nodes if isinstance(node, ast.Name))
        return min((name.lineno for name in names if name.id in self._imported), default=None)

    @cached_property
    def compared(self) -> list[ast.expr]:
        """Whatever stands in a comparison or in min(), as a finish would."""
        return list(self._compared())

    def is_used(self, name: str) -> bool:
        return name in self._used

    def could_be_limit(self, name: str) -> bool:
        return name in map(label, self.compared) or name not in self._used

    def could_be_die(self, name: str) -> bool:
        calls = (
            n for n in self._nodes if isinstance(n, ast.Call) and _ROLLING.search(label(n.func))
        )
        parts = (part for call in calls for part in ast.walk(call) if isinstance(part, ast.expr))
        return name in map(label, parts) or name not in self._used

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
        names = set()
        for node in self._nodes:
            for alias in node.names if isinstance(node, ast.Import | ast.ImportFrom) else ():
                module = (getattr(node, "module", None) or alias.name).split(".")[0]
                if module not in _KNOWN_TO_ONLY_READ:
                    names.add(alias.asname or alias.name.split(".")[0])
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
            return label(table) if label(key) and ast.unparse(key) == ast.unparse(square) else None
    return None
