"""Which variables the rest of a program may change. When in doubt, it may."""

import ast
import builtins
import re
from collections import defaultdict
from collections.abc import Container, Iterator

Function = ast.FunctionDef | ast.AsyncFunctionDef
Scope = ast.Module | ast.ClassDef | Function
Variable = tuple[Function | None, str]  # no function for globals and attributes
# What an expression is of a variable: 0 for the thing itself, 1 for a member, -1 for a list of it.
Reach = tuple[Variable, int]

DEEPEST = 4
_CHANGING_METHODS = {
    *("append", "extend", "insert", "remove", "pop", "popitem", "clear", "sort", "reverse"),
    *("update", "setdefault", "__setitem__", "__delitem__", "__iadd__", "__ior__"),
}
_CHANGING_FUNCTIONS = {"shuffle", "insort", "heapify", "heappush", "heappop", "setitem", "delitem"}
# They hand on the members of their arguments, and some put each in a tuple.
_PASSING_ON = dict.fromkeys(("list", "tuple", "sorted", "reversed", "iter", "values"), 0)
_PASSING_ON |= dict.fromkeys(("enumerate", "zip", "items"), 1)
_READING = re.compile("print|show|display|draw|plot|bar|hist|scatter|log|write|dump|assert|play")
_ANYTHING_GOES = {"exec", "globals", "locals", "vars", "setattr"}


class Changes:
    """Follows values through assignments, loops and calls, without regard to their order."""

    def __init__(self, tree: ast.Module) -> None:
        self._tree = tree
        self._functions = {n.name: n for n in ast.walk(tree) if isinstance(n, Function)}
        self._functions |= {
            node.name: method
            for node in ast.walk(tree)
            if isinstance(node, ast.ClassDef)
            for method in node.body
            if isinstance(method, Function) and method.name == "__init__"
        }
        self._locals = {n: _local_names(n) for n in ast.walk(tree) if isinstance(n, Function)}
        # For each variable: a level that is taken from it, and where that is put.
        self._flows: dict[Variable, set[tuple[int, Reach]]] = defaultdict(set)
        self._altered: dict[Reach, int] = {}  # the first line that changes each in place
        self._everything: int | None = None  # the line of a call such as exec()
        self.rebound: dict[Variable, int] = {}  # by code other than the plain assignments

    def record_all_but(self, understood: Container[ast.AST]) -> None:
        for node, function in _walk(self._tree):
            self._follow(node, function)
            if node not in understood:
                self._record(node, function)

    def locals_of(self, function: Function | None) -> set[str]:
        return self._locals[function] if function else set()

    def variable(self, node: ast.Name | ast.Attribute, function: Function | None) -> Variable:
        if isinstance(node, ast.Attribute):
            return None, node.attr
        if node.id in self.locals_of(function):
            return function, node.id
        return None, node.id

    def line_that_changes(self, variable: Variable, levels: int) -> int | None:
        """`levels` is how many the value has below its top: a list of numbers has none."""
        seen: set[Reach] = set()
        waiting = {(variable, 0)}  # a holder, and how deep in it the value lies
        while waiting:
            holder, depth = waiting.pop()
            seen.add((holder, depth))
            for level in range(levels + 1):
                if line := self._altered.get((holder, depth + level)):
                    return line
            for taken, (target, put) in self._flows[holder]:
                if -levels <= depth - taken <= DEEPEST - put:
                    reach = (target, depth - taken + put)
                    if reach not in seen:
                        waiting.add(reach)
        return self.rebound.get(variable, self._everything)

    def may_change(self, literal: ast.expr) -> bool:
        """Of a list that is written out, wherever it is then handed."""
        return self.line_that_changes(_variable_for(literal), levels=0) is not None

    def _record(self, node: ast.AST, function: Function | None) -> None:
        altered: list[ast.expr] = []
        match node:
            case ast.Name(ctx=ast.Store()) | ast.Attribute(ctx=ast.Store()):
                self.rebound.setdefault(self.variable(node, function), node.lineno)
            case ast.alias(name=name, asname=alias):
                self.rebound.setdefault((None, alias or name), node.lineno)
            case ast.Subscript(ctx=ast.Store() | ast.Del()):
                altered = [node.value]
            case ast.AugAssign(value=ast.List() | ast.Dict() | ast.BinOp(left=ast.List())):
                altered = [node.target]
            case ast.Attribute(attr=method) if method in _CHANGING_METHODS:
                altered = [node.value]
            case ast.Call() if label(node.func) in _CHANGING_FUNCTIONS:
                altered = node.args[:1]
            case ast.Expr(value=ast.Call(func=callee, args=arguments)):
                # Code from elsewhere whose result is not wanted was called for what it does.
                name = label(callee)
                is_followed = name in self._functions or name in _CHANGING_METHODS
                only_reads = hasattr(builtins, name) or _READING.search(name)
                if not (is_followed or only_reads):
                    altered = arguments
            case ast.Call(func=ast.Name(id=name)) if name in _ANYTHING_GOES:
                self._everything = node.lineno
        for target in altered:
            for reach in self._reaches(target, function):
                self._altered.setdefault(reach, target.lineno)

    def _follow(self, node: ast.AST, function: Function | None) -> None:
        def link(value: ast.expr, targets: list[Reach], deeper: int = 0) -> None:
            for source, taken in self._reaches(value, function, deeper):
                self._flows[source].update((taken, target) for target in targets)

        match node:
            case ast.Assign(targets=targets, value=value):
                link(value, [reach for t in targets for reach in self._reaches(t, function)])
            case ast.AnnAssign(value=ast.expr() as value) | ast.NamedExpr(value=value):
                link(value, self._reaches(node.target, function))
            case ast.For(iter=value) | ast.comprehension(iter=value):
                link(value, self._reaches(node.target, function), deeper=1)
            case ast.Return(value=ast.expr() as value):
                link(value, [((function, "return"), 0)])
            case ast.Call(func=ast.Attribute(value=whole, attr="append"), args=[value]):
                link(value, self._reaches(whole, function, deeper=1))
            case ast.Call() if callee := self._functions.get(label(node.func)):
                parameters = [p.arg for p in (*callee.args.posonlyargs, *callee.args.args)]
                parameters = [name for name in parameters if name != "self"]
                passed = list(zip(parameters, node.args, strict=False))
                passed += [(keyword.arg or "", keyword.value) for keyword in node.keywords]
                for name, value in passed:
                    link(value, [((callee, name), 0)])
            case ast.arguments(defaults=defaults):
                for parameter, value in zip(node.args[::-1], defaults[::-1], strict=False):
                    target = ((function, parameter.arg), 0)
                    # A default is worked out outside its function, so its names are not locals.
                    for source, taken in self._reaches(value, None):
                        self._flows[source].add((taken, target))

    def _reaches(self, node: ast.expr, function: Function | None, deeper: int = 0) -> list[Reach]:
        """The variables that this expression may be, be part of, or hold."""
        parts: list[ast.expr] = []
        match node:
            case ast.Name() | ast.Attribute():
                return [(self.variable(node, function), deeper)]
            case ast.Call() if callee := self._functions.get(label(node.func)):
                return [((callee, "return"), deeper)]
            case ast.Call() if label(node.func) in _PASSING_ON:
                wholes = [node.func.value] if isinstance(node.func, ast.Attribute) else node.args
                level = deeper - _PASSING_ON[label(node.func)]
                reaches = [r for whole in wholes for r in self._reaches(whole, function, level)]
                if deeper:
                    return reaches
                # The result is a copy, so a change to its top level doesn't reach the original.
                return [(variable, depth) for variable, depth in reaches if depth != level]
            case ast.Subscript() if not isinstance(node.slice, ast.Slice):
                parts = [node.value]
                deeper += 1
            case ast.List(elts=[ast.Constant(), *rest]) if all(map(_is_constant, rest)):
                return [(_variable_for(node), deeper)]
            case ast.List(elts=parts) | ast.Tuple(elts=parts):
                deeper -= 1
            case ast.Dict(keys=keys, values=values):
                parts = [value for key, value in zip(keys, values, strict=True) if key]
                deeper -= 1
            case ast.BoolOp(values=parts):
                pass
            case ast.IfExp():
                parts = [node.body, node.orelse]
        return [reach for part in parts for reach in self._reaches(part, function, deeper)]


def label(node: ast.expr) -> str:
    """'snakes' for both snakes and self.snakes."""
    return getattr(node, "id", None) or getattr(node, "attr", "")


def arguments_of(call: ast.Call) -> list[ast.expr]:
    """By position, and then by keyword."""
    return [*call.args, *(keyword.value for keyword in call.keywords)]


def _variable_for(literal: ast.expr) -> Variable:
    """A list without a name is followed as if its place in the file were its name."""
    return None, f"{literal.lineno}:{literal.col_offset}"


def _is_constant(node: ast.expr) -> bool:
    return isinstance(node, ast.Constant)


def _walk(tree: ast.Module) -> Iterator[tuple[ast.AST, Function | None]]:
    """Every node, with the function that it is in."""
    waiting: list[tuple[ast.AST, Function | None]] = [(tree, None)]
    while waiting:
        node, function = waiting.pop()
        yield node, function
        inner = node if isinstance(node, Function) else function
        children = [n for n in ast.iter_child_nodes(node) if not isinstance(n, ast.Constant)]
        waiting += [(child, inner) for child in reversed(children)]


def _local_names(function: Function) -> set[str]:
    names, shared = set(), set()
    for node in ast.walk(function):
        match node:
            case ast.arg(arg=name) | ast.Name(id=name, ctx=ast.Store()):
                names.add(name)
            case ast.Global():
                shared.update(node.names)
    return names - shared
