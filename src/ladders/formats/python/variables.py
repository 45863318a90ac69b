"""The variables of a Python program that is parsed and never run."""

import ast
from collections import ChainMap, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from typing import Any

from ladders.formats.found import FoundJumps
from ladders.formats.plain import members_of
from ladders.formats.python.changes import Changes
from ladders.formats.python.flows import Flows, Function, Holder, Scope, Variable, label, spelling
from ladders.formats.python.source import Source
from ladders.formats.python.values import Array, Evaluator, UnknownError
from ladders.formats.shapes import find_jumps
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
    variable: Variable | None = None  # None for a value that no name stands for
    superseded: bool = False  # the name gets another value later
    is_a_later_value: bool = False  # the name had another before
    parts: list[ast.expr] = field(default_factory=list)  # its value, and each cell that is set
    inputs: list["Binding"] = field(default_factory=list)  # the variables that those name
    edited_on: list[int] = field(default_factory=list)  # the lines that set single cells
    remade_on: int | None = None  # the line of `board = board[:3] + …`
    scope: Scope | None = None  # in which it is assigned

    @cached_property
    def found(self) -> FoundJumps:
        """Its value, read as jumps."""
        return find_jumps(self.value, kind_in(self.name) or "jump", Place(self.origin, self.name))

    @property
    def origin(self) -> str:
        """The file that gives it its last touch."""
        return self.source.origin_at(max([self.line, *self.edited_on[-1:]]))

    def __str__(self) -> str:
        return f"{self.name} ({self.source.where(self.line)})"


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


class Variables:
    """Carries out the assignments that stand directly in the module, a class or a function."""

    def __init__(self, source: Source) -> None:
        tree = source.tree
        _name_a_bare_value(tree)
        self.source = source
        self._evaluator = Evaluator()
        self._understood: set[ast.AST] = set()
        self._globals: dict[str, Binding] = {}
        self._global_values: dict[str, object] = {}
        self._global_ids: set[int] = set()
        self._edits: dict[int, list[int]] = {}  # by the list's id, as it may have two names
        self.flows = Flows(tree)
        self.bindings: list[Binding] = []
        self.worked_out: set[ast.stmt] = set()  # the assignments whose values are known
        for scope in ast.walk(tree):  # the module comes first
            if isinstance(scope, Scope):
                self._enter(scope)
        self.changes = Changes(self.flows, self._understood)
        self._mark_what_code_changes()
        self._add_what_only_code_sets()

    def line_that_alters(self, holder: Holder, value: object) -> int | None:
        """A line that changes this value in place, wherever it is passed to."""
        if isinstance(value, int | float | str):  # none of these can be
            return self.changes.everything
        return self._changes_to(value).line_that_alters(holder, _levels(value))

    def _changes_to(self, value: object) -> Changes:
        return self._changes_to_arrays if isinstance(value, Array) else self.changes

    @cached_property
    def _changes_to_arrays(self) -> Changes:
        return Changes(Flows(self.source.tree, slices_are_views=True), self._understood)

    def _mark_what_code_changes(self) -> None:
        """Mark as unknown each variable that code changes, and all that is made from it."""
        made_from = defaultdict(list)
        changed = []
        for binding in self.bindings:
            for other in binding.inputs:
                made_from[other].append(binding)
            if binding.variable and not binding.unknown_from:
                altered = self.line_that_alters(binding.variable, binding.value)
                binding.unknown_from = altered or self.changes.rebound.get(binding.variable)
                if binding.unknown_from:
                    changed.append(binding)
        while changed:
            source = changed.pop()
            for binding in made_from[source]:
                if not binding.unknown_from:
                    binding.unknown_from = source.unknown_from
                    changed.append(binding)

    def _add_what_only_code_sets(self) -> None:
        assigned = {binding.variable for binding in self.bindings}
        for variable, line in self.changes.rebound.items():
            if variable not in assigned:
                shared = variable.function is None
                self.bindings.append(
                    Binding(self.source, variable.name, line, shared=shared, unknown_from=line)
                )

    def _enter(self, scope: Scope) -> None:
        self._function = scope if isinstance(scope, Function) else None
        self._own: dict[str, Binding] = {}
        self._scope = scope
        hidden = [name for name in self._global_values if not self._sees_global(name)]
        unknown: dict[str, object] = dict.fromkeys(hidden, UnknownError())
        self._values = ChainMap(unknown, self._global_values)
        for statement in statements_of(scope):
            self._carry_out(statement)
        self.bindings += self._own.values()
        if isinstance(scope, ast.Module):
            self._globals = self._own
            self._global_values = dict(self._values)
            self._global_ids = {id(binding.value) for binding in self._own.values()}

    def _sees_global(self, name: str) -> bool:
        """Whether the name has the module's last value, whenever this function may be called."""
        binding = self._globals.get(name)
        if binding is None or self.flows.owner_of(name, self._function):
            return False
        if not (binding.is_a_later_value or binding.edited_on):
            return True
        return max([binding.line, *binding.edited_on]) < getattr(self._scope, "lineno", 0)

    def _carry_out(self, statement: ast.stmt) -> None:
        assignments = _assignments_in(statement)
        # All the values are worked out before any is assigned, as `a, b = b, a` needs.
        values = [self._evaluate(node) for _, node in assignments]
        for (target, node), value in zip(assignments, values, strict=True):
            if isinstance(target, ast.Name | ast.Attribute):
                self._bind(target, node, value)
            elif isinstance(target, ast.Subscript):
                self._set_cell(target, node, value)
        if values and not any(isinstance(value, UnknownError) for value in values):
            self.worked_out.add(statement)

    def _evaluate(self, node: ast.expr) -> Any:
        try:
            return self._evaluator.value(node, self._values)
        except UnknownError as unknown:
            return unknown

    def _bind(self, target: ast.Name | ast.Attribute, node: ast.expr, value: Any) -> None:
        name = label(target)
        variable = self.flows.variable(target, self._function)
        earlier = self._own.get(name)
        replaces = earlier.line if earlier and earlier.value else None
        if earlier:
            earlier.superseded = True
            self.bindings.append(earlier)
        binding = Binding(
            self.source, name, target.lineno, shared=variable.function is None, replaces=replaces
        )
        binding.variable = variable
        binding.scope = self._scope
        binding.is_a_later_value = earlier is not None
        self._add_part(binding, node)
        if earlier and earlier in binding.inputs:
            earlier.remade_on = target.lineno
        if isinstance(value, UnknownError):
            binding.unknown_from = target.lineno
        else:
            binding.value = value
            if isinstance(value, list | dict):
                binding.edited_on = self._edits.setdefault(id(value), [])
        # Such a name may have another value by the next line, so nothing is made from it.
        is_unsure = name in self.source.unsure_names or target in self.flows.also_set_elsewhere
        self._values[spelling(target)] = UnknownError() if is_unsure else value
        self._own[name] = binding
        self._understood.add(target)

    def _set_cell(self, target: ast.Subscript, node: ast.expr, value: Any) -> None:
        """Carry out `board[3] = 22`, but only if this scope made the board.

        A function that sets a cell of another scope may never be called.
        """
        owner = self._own.get(label(target.value))
        cell = self._evaluate(target.slice)
        whole = owner.value if owner else None
        if whole is not self._evaluate(target.value) or id(whole) in self._global_ids:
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
        """Note that this code went into the binding, with the variables that it names.

        If other code changes one of those, the value is not known.
        """
        parts = [part for part in ast.walk(node) if isinstance(part, ast.Name | ast.Attribute)]
        counters = {part for part in parts if isinstance(part.ctx, ast.Store)}  # of comprehensions
        self._understood |= counters
        names = {label(part) for part in parts} - {label(counter) for counter in counters}
        known = filter(None, (self._own.get(name) or self._globals.get(name) for name in names))
        binding.parts.append(node)
        binding.inputs += known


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


def statements_of(scope: Scope | ast.If) -> Iterator[ast.stmt]:
    """The scope's own statements, including those under `if __name__ == "__main__"`."""
    for statement in scope.body:
        if isinstance(statement, ast.If) and is_main_block(statement):
            yield from statements_of(statement)
        else:
            yield statement


def is_main_block(branch: ast.If) -> bool:
    match branch.test:
        case ast.Compare(
            left=ast.Name(id="__name__"),
            ops=[ast.Eq()],
            comparators=[ast.Constant(value="__main__")],
        ):
            return True
    return False


def _assignments_in(statement: ast.stmt) -> list[tuple[ast.expr, ast.expr]]:
    """Each target with its value, if it is a plain assignment."""
    match statement:
        case ast.Assign(targets=[ast.Tuple(elts=targets)], value=ast.Tuple(elts=values)):
            return list(zip(targets, values, strict=False))
        case ast.Assign(targets=[target], value=value):
            return [(target, value)]
        case ast.AnnAssign(target=target, value=ast.expr() as value):
            return [(target, value)]
    return []
