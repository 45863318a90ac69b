"""Signs that a program plays otherwise than its variables say. Its code is never interpreted."""

import ast
import builtins
import sys
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from ladders.formats.python.flows import arguments_of, label

_KNOWN_TO_ONLY_READ = {
    *sys.stdlib_module_names,
    *("numpy", "pandas", "scipy", "sympy", "numba", "pytest", "IPython"),
    *("matplotlib", "seaborn", "plotly", "pygame", "tqdm", "tabulate", "colorama", "rich"),
}


class OwnImport(NamedTuple):
    module: str
    line: int


class JumpInAnIf(NamedTuple):
    line: int
    source: int
    end: int


class Doubts:
    def __init__(self, tree: ast.Module) -> None:
        self._nodes = [node for node in ast.walk(tree) if not isinstance(node, ast.Constant)]

    @cached_property
    def is_program(self) -> bool:
        """Whether the file has more than imports, assignments and printing."""
        return any(isinstance(node, ast.Lambda) or _is_code(node) for node in self._nodes)

    def line_that_adds(self, name: str) -> int | None:
        """A line where a pawn moves by the variable's value, as in `square + ladders[square]`."""
        return self._adding.get(name) or self._adding_a_parameter

    def stranger_given(self, name: str) -> ast.Call | None:
        """A call of a function from another file that is handed this variable."""
        return self._strangers.get(name)

    @cached_property
    def jumps_in_ifs(self) -> list[JumpInAnIf]:
        jumps = (jump for node in self._nodes for jump in _jumps_in(node))
        return [jump for jump in jumps if jump.source > 0 and jump.source != jump.end]

    @cached_property
    def own_imports(self) -> dict[str, OwnImport]:
        """The imports from the author's other files, keyed by the name that each brings in."""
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

    def is_used(self, name: str) -> bool:
        return name in self._used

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
        """The first line on which a pawn moves by a parameter's value.

        Any board may be passed there.
        """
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


def _is_code(node: ast.AST) -> bool:
    match node:
        case ast.Import() | ast.ImportFrom() | ast.Assign() | ast.AnnAssign() | ast.Pass():
            return False
        case ast.Expr(value=ast.Call(func=callee)):
            return label(callee) != "print"
        case ast.Expr():  # a docstring, or a value for a notebook to show
            return False
    return isinstance(node, ast.stmt)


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


def _jumps_in(node: ast.AST) -> Iterator[JumpInAnIf]:
    """The jumps in code like `if square == 3: square = 11`, or with `match`, `+=` or `return`."""
    branches: list[tuple[ast.expr, ast.AST, Sequence[ast.AST]]] = []
    match node:
        case ast.If(test=ast.Compare(left=one, ops=[ast.Eq()], comparators=[other]), body=body):
            branches = [(one, other, body), (other, one, body)]
        case ast.IfExp(test=ast.Compare(left=one, ops=[ast.Eq()], comparators=[other])):
            if ast.dump(node.orelse) == ast.dump(one):
                branches = [(one, other, [ast.Return(node.body)])]
        case ast.Match(subject=square, cases=cases):
            branches = [(square, getattr(c.pattern, "value", c.pattern), c.body) for c in cases]
    for square, value, statements in branches:
        if isinstance(value, ast.Constant) and type(value.value) is int:
            for statement in statements:
                if (end := _end_given(statement, square, value.value)) is not None:
                    yield JumpInAnIf(value.lineno, value.value, end)


def _end_given(statement: ast.AST, square: ast.expr, source: int) -> int | None:
    """Where the statement puts a pawn whose square is `source`."""
    match statement:
        case ast.Return(value=ast.Constant(value=int(end))) if end > 1:  # 0 and 1 are flags
            return end
        case ast.Assign(targets=[target], value=ast.Constant(value=int(end))):
            pass
        case ast.AugAssign(target=target, op=ast.Add(), value=ast.Constant(value=int(steps))):
            end = source + steps
        case ast.AugAssign(target=target, op=ast.Sub(), value=ast.Constant(value=int(steps))):
            end = source - steps
        case _:
            return None
    return end if ast.unparse(target) == ast.unparse(square) else None
