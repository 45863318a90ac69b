"""Which values the rest of a program may change. When in doubt, it may."""

import ast
import builtins
import re
from collections.abc import Container

from ladders.formats.python.flows import DEEPEST, Flows, Function, Holder, Reach, Variable, label

_CHANGING_METHODS = {
    *("append", "extend", "insert", "remove", "pop", "popitem", "clear", "sort", "reverse"),
    *("update", "setdefault", "put", "__setitem__", "__delitem__", "__iadd__", "__ior__"),
}
_CHANGING_FUNCTIONS = {"shuffle", "insort", "heapify", "heappush", "heappop", "setitem", "delitem"}
_READING = re.compile("print|show|display|draw|plot|bar|hist|scatter|log|write|dump|assert|play")
_ANYTHING_GOES = {"exec", "globals", "locals", "vars", "setattr"}


class Changes:
    def __init__(self, flows: Flows, understood: Container[ast.AST]) -> None:
        """`understood` has the targets of the assignments that were carried out."""
        self._flows = flows
        self._altered: dict[Reach, int] = {}  # the first line that changes each in place
        self.everything: int | None = None  # the line of a call such as exec()
        self.rebound: dict[Variable, int] = {}  # by code other than the plain assignments
        for node, function in flows.nodes:
            if node not in understood:
                self._record(node, function)
        self._trace_back()

    def line_that_alters(self, holder: Holder, levels: int = 0) -> int | None:
        """The first line that changes this value in place, under any name.

        `levels` is how many levels of containers the value has below its top.
        """
        lines = (self._altered.get(Reach(holder, level)) for level in range(levels + 1))
        return min(filter(None, lines), default=self.everything)

    def _record(self, node: ast.AST, function: Function | None) -> None:
        altered: list[ast.expr] = []
        match node:
            case ast.Name(ctx=ast.Store()) | ast.Attribute(ctx=ast.Store()):
                self.rebound.setdefault(self._flows.variable(node, function), node.lineno)
            case ast.alias(name=name, asname=alias):
                self.rebound.setdefault(Variable(None, alias or name), node.lineno)
            case ast.Subscript(ctx=ast.Store() | ast.Del()):
                altered = [node.value]
            case ast.AugAssign() if _may_extend(node):
                altered = [node.target]
            case ast.Attribute(attr=method) if method in _CHANGING_METHODS:
                altered = [node.value]
            case ast.Call() if label(node.func) in _CHANGING_FUNCTIONS:
                altered = node.args[:1]
            case ast.Expr(value=ast.Call(func=callee, args=arguments)):
                # Code from elsewhere whose result is not wanted was called for what it does.
                name = label(callee)
                is_followed = self._flows.functions_named(callee) or name in _CHANGING_METHODS
                only_reads = hasattr(builtins, name) or _READING.search(name)
                if not (is_followed or only_reads):
                    altered = arguments
            case ast.Call(func=ast.Name(id=name)) if name in _ANYTHING_GOES:
                self.everything = node.lineno
        for target in altered:
            for reach in self._flows.reaches(target, function):
                self._altered.setdefault(reach, target.lineno)

    def _trace_back(self) -> None:
        """What is changed under one name is changed for every holder that it came from."""
        waiting = list(reversed(self._altered))  # the first lines are traced first
        while waiting:
            reach = waiting.pop()
            if not isinstance(reach.holder, Variable):
                continue
            for passing in self._flows.passings_to.get(reach.holder, ()):
                if reach.depth < passing.put:  # the container changes, and not this member
                    continue
                depth = reach.depth - passing.put + passing.taken
                for source in self._flows.reaches(passing.value, passing.function, depth):
                    if 0 <= source.depth <= DEEPEST and source not in self._altered:
                        self._altered[source] = self._altered[reach]
                        waiting.append(source)


def _may_extend(step: ast.AugAssign) -> bool:
    """Whether a step such as `table |= extra` may change a list or a dict in place."""
    if isinstance(step.op, ast.BitOr):
        return True
    if isinstance(step.target, ast.Subscript):  # most of these count, as in totals[name] += turns
        value = step.value.left if isinstance(step.value, ast.BinOp) else step.value
        return isinstance(value, ast.List)
    return isinstance(step.op, ast.Add | ast.Mult)
