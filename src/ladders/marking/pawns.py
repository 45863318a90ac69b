"""Where a program moves a pawn by a board.

A look-up does that if its result comes back as its own index, as in `pawn = board[pawn]`, however
many names and calls lie between. That of a tally, `counts[pawn] += 1`, does not.
"""

import ast
from collections.abc import Iterator
from typing import NamedTuple

from ladders.formats.python.flows import RETURNED, Flows, Function, Passing, Variable


class BoardLookUp(NamedTuple):
    """An expression that stands where a board stands."""

    value: ast.expr
    function: Function | None
    counts_from_one: bool = False  # as in `track[pawn - 1]`


class Pawns:
    def __init__(self, flows: Flows) -> None:
        self._flows = flows
        # A loop's counter is no pawn, and its name is often used again for another loop.
        steps = [passing for passing in flows.passings if not passing.taken]
        self._cycle_of = _cycles({step: self._inputs(step.value, step.function) for step in steps})
        self._cycles_of_pawns: set[int] = set()
        self.boards: list[BoardLookUp] = []
        for step in steps:
            self._find_boards(step)

    def lines_that_single_out(self, squares: range) -> Iterator[int]:
        """The lines that compare a pawn's square with one of these, as `if pawn == 35` does."""
        for node, function in self._flows.nodes:
            match node:
                case ast.Compare(left=subject, ops=[ast.Eq() | ast.NotEq() | ast.In()]):
                    others: list[ast.AST] = [*node.comparators]
                case ast.Match(subject=subject):
                    others = [case.pattern for case in node.cases]
                case _:
                    continue
            if self._is_pawn(subject, function):
                parts = (part for other in others for part in _spelt_out(other))
                yield from (part.lineno for part in parts if part.value in squares)

    def _is_pawn(self, node: ast.expr, function: Function | None) -> bool:
        if not isinstance(node, ast.Name | ast.Attribute):
            return False
        return self._cycle_of.get(self._flows.variable(node, function)) in self._cycles_of_pawns

    def _find_boards(self, step: Passing) -> None:
        cycle = self._cycle_of[step.target]

        def is_in_the_cycle(node: ast.expr) -> bool:
            return cycle in map(self._cycle_of.get, self._inputs(node, step.function))

        for node in self._parts(step.value):
            match self._look_up(node, step.function):
                # What is itself in the cycle holds the pawns, as in `pawns[player]`.
                case (table, index) if is_in_the_cycle(index) and not is_in_the_cycle(table):
                    self.boards.append(
                        BoardLookUp(table, step.function, self._counts_from_one(node, index, step))
                    )
                    self._cycles_of_pawns.add(cycle)

    def _counts_from_one(self, look_up: ast.AST, index: ast.expr, step: Passing) -> bool:
        """Whether squares count from 1, as in `track[pawn - 1]` or `pawn = track[pawn] - 1`."""
        values = [index]
        if isinstance(index, ast.Name):
            variable = self._flows.variable(index, step.function)
            if passings := self._flows.passings_to.get(variable):
                values = [passing.value for passing in passings]
        return all(map(_less_one, values)) or _less_one(step.value) is look_up

    def _look_up(self, node: ast.AST, within: Function | None) -> tuple[ast.expr, ast.expr] | None:
        """The table and the index. A function that is handed in as a value is a table too."""
        match node:
            case ast.Subscript(value=table, slice=index) if not isinstance(index, ast.Slice):
                return table, index
            case ast.Call(func=ast.Attribute(value=table, attr="get"), args=[index, *_]):
                return table, index
            case ast.Call(func=ast.Name() | ast.Attribute() as table, args=[index, *_]):
                if self._flows.variable(table, within) in self._flows.passings_to:
                    return table, index
        return None

    def _inputs(self, value: ast.expr, function: Function | None) -> set[Variable]:
        """The variables that it is worked out from."""
        inputs = set()
        for node in self._parts(value):
            if isinstance(node, ast.Name | ast.Attribute):
                inputs.add(self._flows.variable(node, function))
            elif isinstance(node, ast.Call):
                inputs |= {
                    Variable(own, RETURNED) for own in self._flows.functions_named(node.func)
                }
        return inputs

    def _parts(self, value: ast.expr) -> Iterator[ast.AST]:
        """Its parts, except an attribute's owner and what the pupil's functions are given."""
        waiting: list[ast.AST] = [value]
        while waiting:
            node = waiting.pop()
            yield node
            match node:
                case ast.Call() if self._flows.functions_named(node.func):
                    pass
                case ast.Call(func=ast.Attribute(value=owner)):
                    waiting += [owner, *node.args, *node.keywords]
                case ast.Attribute():
                    pass
                case _:
                    waiting += ast.iter_child_nodes(node)


def _less_one(node: ast.expr) -> ast.expr | None:
    """The `square` of `square - 1`."""
    match node:
        case ast.BinOp(op=ast.Sub(), right=ast.Constant(value=1)):
            return node.left
    return None


def _spelt_out(node: ast.AST) -> Iterator[ast.Constant]:
    """The whole numbers of `35`, `(1, 35)` or `case 1 | 35`."""
    if isinstance(node, ast.Constant) and type(node.value) is int:
        yield node
    elif isinstance(node, ast.Tuple | ast.List | ast.Set | ast.pattern):
        for child in ast.iter_child_nodes(node):
            yield from _spelt_out(child)


def _cycles(inputs_of: dict[Passing, set[Variable]]) -> dict[Variable, int]:
    """A number for each variable. Those that are worked out from each other share one."""
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    index: dict[Variable, int] = {}
    sources, targets = [], []
    for step, inputs in inputs_of.items():
        target = index.setdefault(step.target, len(index))
        for variable in inputs:
            sources.append(index.setdefault(variable, len(index)))
            targets.append(target)
    if not sources:
        return index
    graph = coo_array(([1] * len(sources), (sources, targets)), shape=(len(index), len(index)))
    _, numbers = connected_components(graph, connection="strong")
    return dict(zip(index, numbers.tolist(), strict=True))
