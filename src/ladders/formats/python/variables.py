"""The variables of a Python program that is parsed and never run."""

import ast
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from typing import Any

from ladders.formats.plain import members_of
from ladders.formats.python.changes import Changes, Function, Scope, Variable, label
from ladders.formats.python.source import Source
from ladders.formats.python.uses import Uses
from ladders.formats.python.values import Evaluator, UnknownError
from ladders.formats.shapes import Found, find_jumps
from ladders.formats.vocabulary import kind_in
from ladders.game.faults import Place


@dataclass(eq=False)
class Binding:
    source: Source
    name: str
    line: int
    shared: bool  # a global or an attribute, not a function's own
    replaces: int | None = None  # the line where the same name got an earlier value
    value: Any = None  # as the plain assignments leave it
    unknown_from: int | None = None  # the line of other code that computes or changes it
    made_from: set[Variable] = field(default_factory=set)  # itself too
    superseded: bool = False  # the name gets another value later
    parts: list[ast.expr] = field(default_factory=list)  # its value, and each cell that is set
    inputs: list["Binding"] = field(default_factory=list)  # the variables that those name
    edited_on: list[int] = field(default_factory=list)  # the lines that set single cells
    remade_on: int | None = None  # the line of `board = board[:3] + …`
    uses: Uses = field(default_factory=Uses)

    @cached_property
    def found(self) -> Found:
        """Its value, read as jumps."""
        place = Place(self.source.origin, self.name)
        return find_jumps(self.value, kind_in(self.name) or "jump", place)

    @property
    def is_remade(self) -> bool:
        return self.remade_on is not None

    @property
    def is_used_as_written(self) -> bool:
        """Whether it is put to use before its first change."""
        first_change = self.edited_on[0] if self.edited_on else self.remade_on
        return first_change is None or self.uses.surely_between(self.name, self.line, first_change)

    @property
    def edited_after_use(self) -> int | None:
        """The line of an edit that may end a state in which it was played, and is not marked."""
        if not self.edited_on:
            return None
        since = self.edited_on[0] if self.is_used_as_written else self.line
        last = self.edited_on[-1]
        return last if self.uses.perhaps_between(self.name, since, last) else None

    def __str__(self) -> str:
        return f"{self.name} ({self.source.where(self.line)})"


def bindings(source: Source, changes: Changes) -> list[Binding]:
    return _Program(source, changes).bindings


def with_their_sources(variables: Iterable[Binding]) -> set[Binding]:
    """These, and every variable that went into one of them."""
    found: set[Binding] = set()
    waiting = list(variables)
    while waiting:
        variable = waiting.pop()
        if variable not in found:
            found.add(variable)
            waiting += variable.inputs
    return found


def whole_numbers(nodes: Iterable[ast.expr], constants: Mapping[str, object]) -> list[int]:
    """Those that are written out, or named by one of these constants."""
    values = [
        node.value if isinstance(node, ast.Constant) else constants.get(label(node))
        for node in nodes
    ]
    return [value for value in values if type(value) is int]


class _Program:
    """Carries out the assignments that stand directly in the module, a class or a function."""

    def __init__(self, source: Source, changes: Changes) -> None:
        tree = source.tree
        _name_a_bare_value(tree)
        self._source = source
        self._evaluator = Evaluator()
        self._changes = changes
        self._understood: set[ast.AST] = set()
        self._globals: dict[str, Binding] = {}
        self._edits: dict[int, list[int]] = {}  # by the list's id, as it may have two names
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
                binding = Binding(self._source, name, line, shared=shared, unknown_from=line)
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
        statements = list(_statements(scope.body))
        self._uses = Uses(statements)
        for assignments in _assignments(statements):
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
            self._source, name, target.lineno, shared=function is None, replaces=replaces
        )
        binding.made_from = {variable}
        binding.uses = self._uses
        self._add_part(binding, node)
        if earlier and earlier in binding.inputs:
            earlier.remade_on = target.lineno
        if isinstance(value, UnknownError):
            binding.unknown_from = target.lineno
            self._values.pop(name, None)
        else:
            binding.value = value
            if isinstance(value, list | dict):
                binding.edited_on = self._edits.setdefault(id(value), [])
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
            owner.edited_on.append(target.lineno)
            owner.parts.append(target)
            self._add_part(owner, target.slice)
            self._add_part(owner, node)
            self._understood.add(target)

    def _add_part(self, binding: Binding, node: ast.expr) -> None:
        """With the variables that it names. If other code changes one, the value is not known."""
        parts = [part for part in ast.walk(node) if isinstance(part, ast.Name | ast.Attribute)]
        counters = {part for part in parts if isinstance(part.ctx, ast.Store)}  # of comprehensions
        self._understood |= counters
        names = {label(part) for part in parts} - {label(counter) for counter in counters}
        known = filter(None, (self._own.get(name) or self._globals.get(name) for name in names))
        binding.parts.append(node)
        for other in known:
            binding.inputs.append(other)
            binding.made_from |= other.made_from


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


def _statements(body: list[ast.stmt]) -> Iterator[ast.stmt]:
    """Those under `if __name__ == "__main__"` count as if they stood outside it."""
    for statement in body:
        match statement:
            case ast.If(test=ast.Compare(left=ast.Name(id="__name__"), ops=[ast.Eq()])):
                yield from _statements(statement.body)
            case _:
                yield statement


def _assignments(body: list[ast.stmt]) -> Iterator[list[tuple[ast.expr, ast.expr]]]:
    """The targets and values of each plain assignment."""
    for statement in body:
        match statement:
            case ast.Assign(targets=[ast.Tuple(elts=targets)], value=ast.Tuple(elts=values)):
                yield list(zip(targets, values, strict=False))
            case ast.Assign(targets=[target], value=value):
                yield [(target, value)]
            case ast.AnnAssign(target=target, value=ast.expr() as value):
                yield [(target, value)]
