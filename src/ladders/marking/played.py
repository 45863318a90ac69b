"""What a program plays.

A value is played if it stands where a board stands: in a variable or a parameter that is also
given a known board, or that is indexed by a pawn's square. Each such value is traced back to the
code that makes it, and is then either worked out or unread.
"""

import ast
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace

from ladders.formats.python.flows import DEEPEST, Function, Reach, Variable, label, spelling
from ladders.formats.python.values import Evaluator, UnknownError
from ladders.formats.python.variables import Binding, Variables
from ladders.marking.pawns import BoardLookUp
from ladders.marking.unnamed import unnamed

_COPYING = {"list", "tuple", "dict", "copy", "deepcopy", "array"}


def parameters_given(variables: Variables, boards: Iterable[Binding]) -> set[Variable]:
    """The parameters that get one of these boards, directly or by way of another parameter."""
    flows = variables.flows
    parameters = {
        Variable(function, node.arg) for node, function in flows.nodes if isinstance(node, ast.arg)
    }
    given_to = defaultdict(list)
    for passing in flows.passings:
        if passing.target in parameters:
            for reach in flows.reaches(passing.value, passing.function, passing.taken):
                given_to[reach].append(passing.target)
    found: set[Variable] = set()
    waiting = [Reach(board.variable or board.parts[0], 0) for board in boards]
    while waiting:
        fresh = set(given_to.pop(waiting.pop(), ())) - found
        found |= fresh
        waiting += [Reach(parameter, 0) for parameter in fresh]
    return found


class Trace:
    """The values that reach the places where a board stands."""

    def __init__(self, variables: Variables, places: Iterable[BoardLookUp | Variable]) -> None:
        self.named: set[Binding] = set()  # those that a plain assignment gives a name
        self.unnamed: list[Binding] = []  # the others that could be worked out
        self.unread: set[int] = set()  # the lines that make or change the rest

        self._variables = variables
        self._flows = variables.flows
        self._evaluator = Evaluator()
        self._binding_of = {v.parts[0]: v for v in variables.bindings if v.value is not None}

        self._seen: set[Reach] = set()
        self._waiting: list[tuple[ast.expr, Function | None, int]] = []
        for place in dict.fromkeys(places):
            if isinstance(place, Variable):
                self._follow_variable(place, 0)
            else:
                self._waiting.append((place.value, place.function, 0))
        while self._waiting:
            self._follow(*self._waiting.pop())

    def _follow(self, value: ast.expr, function: Function | None, depth: int) -> None:
        """What is played lies so deep in this value."""
        if depth == 0 and (binding := self._binding_of.get(value)):
            self.named.add(binding)
            self._doubt(binding.unknown_from)
            return
        for reach in self._flows.reaches(value, function, depth):
            if not 0 <= reach.depth <= DEEPEST or reach in self._seen:
                continue
            if not isinstance(reach.holder, Variable):
                self._seen.add(reach)
                self._work_out(reach.holder, function, reach.depth)
            elif reach.holder in self._flows.passings_to or reach.holder.function:
                self._follow_variable(reach.holder, reach.depth)
            else:  # nothing gives it a value: it is imported, say, or is a function
                self._doubt(value.lineno)

    def _follow_variable(self, variable: Variable, depth: int) -> None:
        self._seen.add(Reach(variable, depth))
        for passing in self._flows.passings_to.get(variable, ()):
            if passing.put <= depth:
                level = depth - passing.put + passing.taken
                self._waiting.append((passing.value, passing.function, level))

    def _work_out(self, maker: ast.expr, function: Function | None, depth: int) -> None:
        if isinstance(maker, ast.Constant | ast.JoinedStr):  # a label beside a board, or None
            return
        if depth > 0:
            self._doubt(maker.lineno)
            return
        inputs = dict(self._settled_in(maker, function))
        value = None
        with suppress(UnknownError):
            value = self._evaluator.value(maker, {name: v.value for name, v in inputs.items()})
        if line := self._variables.line_that_alters(maker, value):
            self._doubt(line)
        elif value is not None:
            binding = unnamed(self._variables.source, maker, value)
            self.unnamed.append(replace(binding, inputs=list(inputs.values())))
        elif originals := _originals_of(maker):
            self._waiting += [(original, function, 0) for original in originals]
        else:
            self._doubt(maker.lineno)

    def _settled_in(
        self, maker: ast.expr, function: Function | None
    ) -> Iterator[tuple[str, Binding]]:
        """The variables in it that are set once, and never edited."""
        for node in ast.walk(maker):
            if not isinstance(node, ast.Name | ast.Attribute):
                continue
            passings = self._flows.passings_to.get(self._flows.variable(node, function), [])
            binding = self._binding_of.get(passings[0].value) if len(passings) == 1 else None
            if binding and not (binding.unknown_from or binding.edited_on):
                yield spelling(node), binding

    def _doubt(self, line: int | None) -> None:
        if line:
            self.unread.add(line)


def _originals_of(maker: ast.expr) -> list[ast.expr]:
    """What it is a plain copy of, or the tables that it puts together."""
    match maker:
        case ast.Subscript(value=whole, slice=ast.Slice(lower=None, upper=None, step=None)):
            return [whole]
        case ast.Call(func=ast.Attribute(value=whole, attr="copy"), args=[]):
            return [whole]
        case ast.Call(args=[whole]) if label(maker.func) in _COPYING:
            return [whole]
        case ast.Dict(keys=keys, values=tables) if not any(keys):
            return tables
        case ast.BinOp(op=ast.BitOr()):
            return [maker.left, maker.right]
    return []
