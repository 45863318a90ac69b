"""The variables of a Python program that is parsed and never run."""

import ast
import re
import warnings
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from ladders.formats.plain import UnreadableError
from ladders.formats.python.changes import Changes, Function, Scope, Variable, label
from ladders.formats.python.values import Evaluator, UnknownError


@dataclass(eq=False)
class Binding:
    name: str
    line: int
    shared: bool  # a global or an attribute, not a function's own
    replaces: int | None  # the line where the same name got an earlier value
    value: Any = None  # as the plain assignments leave it
    unknown_from: int | None = None  # the line of other code that computes or changes it
    made_from: set[Variable] = field(default_factory=set)  # itself too
    could_be_limit: bool = True  # the program compares with it, or never uses it

    def __str__(self) -> str:
        return f"{self.name} (line {self.line})"


def bindings(source: str) -> list[Binding]:
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(re.sub(r"(?m)^[%!]\w.*", "", source))  # less a notebook's commands
        return _Program(tree).bindings
    except SyntaxError as error:
        raise UnreadableError(
            f"line {error.lineno or 1}: not valid Python ({error.msg}). Mend that line"
        ) from None
    except (RecursionError, MemoryError):
        raise UnreadableError("nested too deeply to be read. Write the board plainly") from None


class _Program:
    """Carries out the assignments that stand directly in the module, a class or a function."""

    def __init__(self, tree: ast.Module) -> None:
        match tree.body:
            case [ast.Expr(value=ast.List() | ast.Dict() | ast.Tuple() as bare)]:
                name = ast.copy_location(ast.Name("jumps", ast.Store()), bare)
                tree.body = [ast.Assign([name], bare, lineno=bare.lineno)]
        self._evaluator, self._changes = Evaluator(), Changes(tree)
        self._understood: set[ast.AST] = set()
        self._globals: dict[str, Binding] = {}
        self.bindings: list[Binding] = []
        for scope in ast.walk(tree):  # the module comes first
            if isinstance(scope, Scope):
                self._enter(scope)

        self._changes.record_all_but(self._understood)
        never_compared = _never_compared(tree)
        for binding in self.bindings:
            binding.could_be_limit = binding.name not in never_compared
            levels = _levels(binding.value)
            lines = filter(
                None, (self._changes.line_that_changes(v, levels) for v in binding.made_from)
            )
            binding.unknown_from = binding.unknown_from or min(lines, default=None)
        assigned = {variable for binding in self.bindings for variable in binding.made_from}
        self.bindings += [
            Binding(name, line, function is None, None, unknown_from=line)
            for (function, name), line in self._changes.rebound.items()
            if (function, name) not in assigned
        ]

    def _enter(self, scope: Scope) -> None:
        self._function = scope if isinstance(scope, Function) else None
        self._own: dict[str, Binding] = {}
        hidden = self._changes.locals_of(self._function)
        self._values = {
            name: binding.value
            for name, binding in self._globals.items()
            if name not in hidden and not binding.unknown_from
        }
        for assignments in _assignments(scope.body):
            values = [self._evaluate(node) for _, node in assignments]  # first, as in a, b = b, a
            for (target, node), value in zip(assignments, values, strict=True):
                if isinstance(target, ast.Name | ast.Attribute):
                    self._bind(target, node, value)
                elif isinstance(target, ast.Subscript):
                    self._set_cell(target, node, value)
        self.bindings += self._own.values()
        if isinstance(scope, ast.Module):
            self._globals = self._own

    def _evaluate(self, node: ast.expr) -> Any:
        try:
            return self._evaluator.value(node, self._values)
        except UnknownError as unknown:
            return unknown

    def _bind(self, target: ast.Name | ast.Attribute, node: ast.expr, value: Any) -> None:
        name, variable = label(target), self._changes.variable(target, self._function)
        earlier = self._own.get(name)
        replaces = earlier.line if earlier and earlier.value else None
        binding = Binding(name, target.lineno, variable[0] is None, replaces)
        binding.made_from = {variable, *self._sources(node)}
        if isinstance(value, UnknownError):
            binding.unknown_from = target.lineno
            self._values.pop(name, None)
        else:
            binding.value = self._values[name] = value
        self._own[name] = binding
        self._understood.add(target)

    def _set_cell(self, target: ast.Subscript, node: ast.expr, value: Any) -> None:
        """Only in a list or dict that this scope made: a function may never be called."""
        owner, cell = self._own.get(label(target.value)), self._evaluate(target.slice)
        whole = owner.value if owner else None
        if any(whole is outer.value for outer in self._globals.values()):
            return
        if isinstance(whole, list):
            exists = type(cell) is int and -len(whole) <= cell < len(whole)
        else:
            exists = isinstance(whole, dict) and isinstance(cell, int | str)
        if owner and exists and isinstance(value, int | str | None):
            owner.value[cell] = value
            owner.made_from |= self._sources(node) | self._sources(target.slice)
            self._understood.add(target)

    def _sources(self, node: ast.expr) -> set[Variable]:
        """The variables that a value comes from. If other code changes one, it is not known."""
        parts = [part for part in ast.walk(node) if isinstance(part, ast.Name | ast.Attribute)]
        counters = {part for part in parts if isinstance(part.ctx, ast.Store)}  # of comprehensions
        self._understood |= counters
        names = {label(part) for part in parts} - {label(counter) for counter in counters}
        known = filter(None, (self._own.get(name) or self._globals.get(name) for name in names))
        return {variable for binding in known for variable in binding.made_from}


def _levels(value: Any, most: int = 2) -> int:
    """How many levels of lists and dicts lie inside this one."""
    members = (
        value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    )
    inner = [member for member in islice(members, 20) if isinstance(member, list | dict)]
    return 1 + max(_levels(member, most - 1) for member in inner) if inner and most else 0


def _never_compared(tree: ast.Module) -> set[str]:
    """The names that the program uses, but never in a comparison or in min()."""
    used: set[str] = set()
    compared: set[str] = set()
    for node in ast.walk(tree):
        if isinstance(node, ast.Name | ast.Attribute) and isinstance(node.ctx, ast.Load):
            used.add(label(node))
        elif isinstance(node, ast.Compare):
            compared.update(map(label, (node.left, *node.comparators)))
        elif isinstance(node, ast.Call) and label(node.func) == "min":
            compared.update(map(label, node.args))
    return used - compared


def _assignments(body: list[ast.stmt]) -> Iterator[list[tuple[ast.expr, ast.expr]]]:
    """The targets and values of each plain assignment."""
    for statement in body:
        match statement:
            case ast.If(test=ast.Compare(left=ast.Name(id="__name__"), ops=[ast.Eq()])):
                yield from _assignments(statement.body)
            case ast.Assign(targets=[ast.Tuple(elts=targets)], value=ast.Tuple(elts=values)):
                yield list(zip(targets, values, strict=False))
            case ast.Assign(targets=[target], value=value):
                yield [(target, value)]
            case ast.AnnAssign(target=target, value=ast.expr() as value):
                yield [(target, value)]
