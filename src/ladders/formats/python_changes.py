"""Which variables the rest of a program may change. When in doubt, it may."""

import ast
import re
from collections import defaultdict
from collections.abc import Container, Iterator

Function = ast.FunctionDef | ast.AsyncFunctionDef
Scope = ast.Module | ast.ClassDef | Function
Variable = tuple[Function | None, str]  # no function for globals and attributes

_CHANGING_METHODS = {
    *("append", "extend", "insert", "remove", "pop", "popitem", "clear", "sort", "reverse"),
    *("update", "setdefault", "__setitem__", "__delitem__", "__iadd__", "__ior__"),
}
_CHANGING_FUNCTIONS = {"shuffle", "insort", "heapify", "heappush", "heappop", "setitem", "delitem"}
_SHOWING = re.compile("print|show|display|draw|plot|log|write|dump|assert|play")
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
        self._flows_to: dict[Variable, set[Variable]] = defaultdict(set)
        self._altered: dict[Variable, int] = {}
        self.rebound: dict[Variable, int] = {}  # by code other than the plain assignments
        self._everything: int | None = None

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
        return function if node.id in self.locals_of(function) else None, node.id

    def line_that_changes(self, variable: Variable) -> int | None:
        seen, waiting = set(), [variable]
        while waiting:
            seen.add(holder := waiting.pop())
            if holder in self._altered:
                return self._altered[holder]
            waiting += self._flows_to[holder] - seen
        return self.rebound.get(variable, self._everything)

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
                if label(callee) not in self._functions and not _only_reads(label(callee)):
                    altered = arguments
            case ast.Call(func=ast.Name(id=name)) if name in _ANYTHING_GOES:
                self._everything = node.lineno
        for target in altered:
            for variable in self._holders(target, function):
                self._altered.setdefault(variable, target.lineno)

    def _follow(self, node: ast.AST, function: Function | None) -> None:
        match node:
            case ast.Assign(targets=targets, value=value):
                for target in targets:
                    self._link(value, function, self._holders(target, function))
            case ast.AnnAssign(value=ast.expr() as value) | ast.NamedExpr(value=value):
                self._link(value, function, self._holders(node.target, function))
            case ast.For(iter=value) | ast.comprehension(iter=value):
                self._link(value, function, self._holders(node.target, function))
            case ast.Return(value=ast.expr() as value):
                self._link(value, function, [(function, "return")])
            case ast.Call() if callee := self._functions.get(label(node.func)):
                parameters = [p.arg for p in (*callee.args.posonlyargs, *callee.args.args)]
                passed = zip((p for p in parameters if p != "self"), node.args, strict=False)
                for name, value in [*passed, *((k.arg, k.value) for k in node.keywords)]:
                    self._link(value, function, [(callee, name or "")])
            case ast.arguments(defaults=defaults):
                for parameter, value in zip(node.args[::-1], defaults[::-1], strict=False):
                    self._link(value, None, [(function, parameter.arg)])

    def _link(self, value: ast.expr, function: Function | None, targets: list[Variable]) -> None:
        for source in self._holders(value, function):
            self._flows_to[source].update(targets)

    def _holders(self, node: ast.expr, function: Function | None) -> list[Variable]:
        """The variables whose list or dict this expression may be, or be part of."""
        parts: list[ast.expr] = []
        match node:
            case ast.Name() | ast.Attribute():
                return [self.variable(node, function)]
            case ast.Call() if callee := self._functions.get(label(node.func)):
                return [(callee, "return")]
            case ast.Subscript() if not isinstance(node.slice, ast.Slice):
                parts = [node.value]
            case ast.List(elts=parts) | ast.Tuple(elts=parts) | ast.BoolOp(values=parts):
                pass
            case ast.Dict(keys=keys, values=values):
                parts = [value for key, value in zip(keys, values, strict=True) if key]
            case ast.IfExp():
                parts = [node.body, node.orelse]
        return [variable for part in parts for variable in self._holders(part, function)]


def _only_reads(function: str) -> bool:
    """Whether it leaves its arguments alone, going by its name."""
    return function in ("update", "extend") or bool(_SHOWING.search(function))


def label(node: ast.expr) -> str:
    """'snakes' for both snakes and self.snakes."""
    return getattr(node, "id", None) or getattr(node, "attr", "")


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
