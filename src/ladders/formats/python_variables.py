"""The variables of a Python program that is parsed and never run."""

import ast
import warnings
from collections import ChainMap
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from ladders.formats.plain import UnreadableError
from ladders.formats.python_changes import Changes, Function, Scope
from ladders.formats.python_values import Evaluator, UnknownError


@dataclass(frozen=True)
class Binding:
    name: str
    value: Any  # as the plain assignments leave it, or None if they don't tell
    line: int
    shared: bool  # a global or an attribute, not a function's own
    unknown_from: int | None  # the line of other code that computes or changes it
    replaces: int | None  # the line of an earlier list or dict of the same name


def bindings(source: str) -> list[Binding]:
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(source)
        return _Program(tree).bindings()
    except SyntaxError as error:
        raise UnreadableError(
            f"line {error.lineno or 1}: not valid Python ({error.msg}). Mend that line"
        ) from None
    except (RecursionError, MemoryError, ValueError):
        raise UnreadableError("nested too deeply to be read. Write the board plainly") from None


@dataclass(frozen=True)
class _Assignment:
    target: ast.Name | ast.Attribute
    scope: Scope
    value: Any
    known: bool
    replaces: int | None


class _Program:
    """Carries out the assignments that stand directly in the module, a class or a function."""

    def __init__(self, tree: ast.Module) -> None:
        match tree.body:
            case [ast.Expr(value=ast.List() | ast.Dict() | ast.Tuple() as bare)]:
                name = ast.copy_location(ast.Name("jumps", ast.Store()), bare)
                tree.body = [ast.Assign([name], bare, lineno=bare.lineno)]
        self._tree = tree
        self._evaluator = Evaluator()
        self._understood: set[ast.AST] = set()
        self._assigned: dict[tuple[Scope, str], _Assignment] = {}
        self._read_by: dict[tuple[Scope, str], list[ast.Name]] = {}
        module: dict[str, Any] = {}
        for scope in ast.walk(tree):
            if isinstance(scope, Scope):
                parameters = {
                    n.arg for n in ast.walk(getattr(scope, "args", ast.Pass())) if _arg(n)
                }
                outer = {name: module[name] for name in module.keys() - parameters}
                names = ChainMap(module if scope is tree else {}, outer)
                for statement in _statements(scope.body):
                    self._carry_out(statement, scope, names)

    def bindings(self) -> list[Binding]:
        changes = Changes(self._tree, self._understood)
        found = []
        for (scope, name), assigned in self._assigned.items():
            function = scope if isinstance(scope, Function) else None
            variable = changes.variable(assigned.target, function)
            # A copy of a changed list, or a number that is changed, taints what is made from it.
            sources = [changes.variable(read, function) for read in self._read_by[scope, name]]
            lines = map(changes.line_that_changes, (variable, *sources))
            line = assigned.target.lineno
            unknown_from = next(filter(None, lines), None) if assigned.known else line
            shared = variable[0] is None
            found.append(
                Binding(name, assigned.value, line, shared, unknown_from, assigned.replaces)
            )
        return found

    def _carry_out(self, statement: ast.stmt, scope: Scope, names: ChainMap[str, Any]) -> None:
        match statement:
            case ast.Assign(targets=[ast.Tuple(elts=targets)], value=ast.Tuple(elts=values)):
                pairs = list(zip(targets, values, strict=False))
            case ast.Assign(targets=[target], value=value):
                pairs = [(target, value)]
            case ast.AnnAssign(target=target, value=ast.expr() as value):
                pairs = [(target, value)]
            case _:
                return
        for (target, node), (known, value) in zip(
            pairs, [self._try(node, names) for _, node in pairs], strict=True
        ):
            reads = [read for read in ast.walk(node) if isinstance(read, ast.Name)]
            if isinstance(node, ast.ListComp) and known:
                self._understood.add(node.generators[0].target)
                reads = [r for r in reads if r.id != getattr(node.generators[0].target, "id", "")]
            if isinstance(target, ast.Name | ast.Attribute):
                self._bind(target, known, value, scope, names)
                earlier = [self._read_by.get((scope, read.id), []) for read in reads]
                self._read_by[scope, _name(target)] = _distinct(reads, *earlier)
            elif (
                isinstance(target, ast.Subscript) and known and self._set_cell(target, value, names)
            ):
                self._understood.add(target)
                reads += [read for read in ast.walk(target.slice) if isinstance(read, ast.Name)]
                key = (scope, _name(target.value))
                self._read_by[key] = _distinct(self._read_by[key], reads)

    def _try(self, node: ast.expr, names: ChainMap[str, Any]) -> tuple[bool, Any]:
        try:
            return True, self._evaluator.value(node, names)
        except UnknownError:
            return False, None

    def _bind(
        self,
        target: ast.Name | ast.Attribute,
        known: bool,
        value: Any,
        scope: Scope,
        names: ChainMap[str, Any],
    ) -> None:
        name = _name(target)
        earlier = self._assigned.get((scope, name))
        replaces = earlier.target.lineno if earlier and earlier.value else None
        self._assigned[scope, name] = _Assignment(target, scope, value, known, replaces)
        self._understood.add(target)
        for level in names.maps:
            level.pop(name, None)
        if known:
            names[name] = value

    def _set_cell(self, target: ast.Subscript, value: Any, names: ChainMap[str, Any]) -> bool:
        """Only in a list or dict of this scope's own: a function may never be called."""
        whole = names.maps[0].get(_name(target.value))
        known, cell = self._try(target.slice, names)
        if not known or any(whole is outer for outer in names.maps[1].values()):
            return False
        in_list = isinstance(whole, list) and type(cell) is int and -len(whole) <= cell < len(whole)
        if not in_list and not (isinstance(whole, dict) and isinstance(cell, int | str)):
            return False
        if isinstance(value, list | dict):  # could make it hold itself
            return False
        whole[cell] = value  # type: ignore[index]
        return True


def _statements(body: list[ast.stmt]) -> Iterator[ast.stmt]:
    for statement in body:
        match statement:
            case ast.If(test=ast.Compare(left=ast.Name(id="__name__"), ops=[ast.Eq()])):
                yield from statement.body
            case _:
                yield statement


def _arg(node: ast.AST) -> bool:
    return isinstance(node, ast.arg)


def _name(node: ast.expr) -> str:
    return getattr(node, "id", None) or getattr(node, "attr", "")


def _distinct(*groups: list[ast.Name]) -> list[ast.Name]:
    return list({read.id: read for group in groups for read in group}.values())
