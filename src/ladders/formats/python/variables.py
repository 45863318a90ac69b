"""The variables of a Python program that is parsed and never run."""

import ast
import warnings
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from typing import Any

from ladders.formats.plain import UnreadableError, members_of
from ladders.formats.python.changes import Changes, Function, Scope, Variable, label
from ladders.formats.python.values import Evaluator, UnknownError
from ladders.formats.shapes import Found, find_jumps
from ladders.formats.vocabulary import kind_in
from ladders.game.faults import Place


@dataclass(eq=False)
class Binding:
    origin: str  # the file
    name: str
    line: int
    shared: bool  # a global or an attribute, not a function's own
    replaces: int | None = None  # the line where the same name got an earlier value
    value: Any = None  # as the plain assignments leave it
    unknown_from: int | None = None  # the line of other code that computes or changes it
    made_from: set[Variable] = field(default_factory=set)  # itself too
    superseded: bool = False  # the name gets another value later

    @cached_property
    def found(self) -> Found:
        """Its value, read as jumps."""
        return find_jumps(self.value, kind_in(self.name) or "jump", Place(self.origin, self.name))

    def __str__(self) -> str:
        return f"{self.name} (line {self.line})"


def parse(source: str) -> ast.Module:
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(source)
    except SyntaxError as error:
        problem = f"not valid Python ({error.msg}). Mend that line"
        raise UnreadableError(problem, line=error.lineno or 1) from None


def bindings(tree: ast.Module, origin: str) -> list[Binding]:
    return _Program(tree, origin).bindings


class _Program:
    """Carries out the assignments that stand directly in the module, a class or a function."""

    def __init__(self, tree: ast.Module, origin: str) -> None:
        _name_a_bare_value(tree)
        self._origin = origin
        self._evaluator = Evaluator()
        self._changes = Changes(tree)
        self._understood: set[ast.AST] = set()
        self._globals: dict[str, Binding] = {}
        self.bindings: list[Binding] = []
        for scope in ast.walk(tree):  # the module comes first
            if isinstance(scope, Scope):
                self._enter(scope)
        self._changes.record_all_but(self._understood)
        self._mark_what_code_changes()
        self._add_what_only_code_sets()

    def _mark_what_code_changes(self) -> None:
        for binding in self.bindings:
            if binding.unknown_from:
                continue
            levels = _levels(binding.value)
            lines = [self._changes.line_that_changes(v, levels) for v in binding.made_from]
            binding.unknown_from = min(filter(None, lines), default=None)

    def _add_what_only_code_sets(self) -> None:
        assigned = {variable for binding in self.bindings for variable in binding.made_from}
        for (function, name), line in self._changes.rebound.items():
            if (function, name) not in assigned:
                shared = function is None
                binding = Binding(self._origin, name, line, shared=shared, unknown_from=line)
                self.bindings.append(binding)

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
            # All the values are worked out before any is assigned, as `a, b = b, a` needs.
            values = [self._evaluate(node) for _, node in assignments]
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
        name = label(target)
        variable = self._changes.variable(target, self._function)
        function, _ = variable
        earlier = self._own.get(name)
        replaces = earlier.line if earlier and earlier.value else None
        if earlier:
            earlier.superseded = True
            self.bindings.append(earlier)
        binding = Binding(
            self._origin, name, target.lineno, shared=function is None, replaces=replaces
        )
        binding.made_from = {variable, *self._sources(node)}
        if isinstance(value, UnknownError):
            binding.unknown_from = target.lineno
            self._values.pop(name, None)
        else:
            binding.value = value
            self._values[name] = value
        self._own[name] = binding
        self._understood.add(target)

    def _set_cell(self, target: ast.Subscript, node: ast.expr, value: Any) -> None:
        """Only in a list or dict that this scope made: a function may never be called."""
        owner = self._own.get(label(target.value))
        cell = self._evaluate(target.slice)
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


def _name_a_bare_value(tree: ast.Module) -> None:
    """A file that holds nothing but a list or a dict is read as if it began with `jumps =`."""
    match tree.body:
        case [ast.Expr(value=ast.List() | ast.Dict() | ast.Tuple() as bare)]:
            name = ast.copy_location(ast.Name("jumps", ast.Store()), bare)
            tree.body = [ast.Assign([name], bare, lineno=bare.lineno)]


def _levels(value: Any, most: int = 2) -> int:
    """How many levels of lists and dicts lie inside this one."""
    first_members = islice(members_of(value), 20)
    inner = [member for member in first_members if isinstance(member, list | dict)]
    if not inner or most == 0:
        return 0
    return 1 + max(_levels(member, most - 1) for member in inner)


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
