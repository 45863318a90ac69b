"""Where a program hands its values on: to names, parameters, containers and callers.

The order of the statements is ignored, and an attribute is known by its last name alone.
"""

import ast
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

Function = ast.FunctionDef | ast.AsyncFunctionDef
Scope = ast.Module | ast.ClassDef | Function

DEEPEST = 4  # lists within lists are followed no further
RETURNED = "return"  # a function's result is followed as a variable of this name
# They hand on the members of their arguments. Some put each in a tuple, which is one level more.
_PASSING_ON = dict.fromkeys(("list", "tuple", "sorted", "reversed", "iter", "values", "copy"), 0)
_PASSING_ON |= dict.fromkeys(("enumerate", "zip", "items"), 1)


class Variable(NamedTuple):
    function: Function | None  # None for globals and attributes
    name: str


Holder = Variable | ast.expr  # a value is held by variables, and first by the code that makes it


class Reach(NamedTuple):
    holder: Holder
    depth: int  # 0 for its value, 1 for a member of that, -1 for a list that has it as a member


class Passing(NamedTuple):
    """A variable gets a value."""

    value: ast.expr
    function: Function | None  # in which the value is written
    target: Variable
    taken: int = 0  # 1 if it is the value's members that are passed, as in a loop
    put: int = 0  # 1 if it becomes a member of the target, as with append


class Flows:
    def __init__(self, tree: ast.Module, *, slices_are_views: bool = False) -> None:
        """A slice of a list is a copy, but that of an array shares its cells."""
        self.nodes = list(_walk(tree))  # each with the function that it is in
        self._slices_are_views = slices_are_views
        self._outer = {node: within for node, within in self.nodes if isinstance(node, Function)}
        self._locals: dict[Function | None, set[str]] = defaultdict(set)
        self._globals: dict[Function | None, set[str]] = defaultdict(set)
        self._find_names()
        self._functions: dict[str, list[Function]] = defaultdict(list)
        self._class_of: dict[Function, str] = {}  # for each method
        for node, _ in self.nodes:
            if isinstance(node, Function):
                self._functions[node.name].append(node)
            elif isinstance(node, ast.ClassDef):
                methods = [method for method in node.body if isinstance(method, Function)]
                self._class_of |= dict.fromkeys(methods, node.name)
                self._functions[node.name] += [m for m in methods if m.name == "__init__"]

    def _find_names(self) -> None:
        borrowed = []
        for node, function in self.nodes:
            match node:
                case ast.arg(arg=name) | ast.Name(id=name, ctx=ast.Store()):
                    self._locals[function].add(name)
                case ast.Global():
                    self._globals[function].update(node.names)
                case ast.Nonlocal():
                    borrowed.append((function, node.names))
        for function, names in borrowed:
            self._locals[function].difference_update(names)

    def owner_of(self, name: str, function: Function | None) -> Function | None:
        """The function whose variable this name means: that one, or one around it. Else None."""
        while function and name not in self._globals[function]:
            if name in self._locals[function]:
                return function
            function = self._outer[function]
        return None

    def variable(self, node: ast.Name | ast.Attribute, function: Function | None) -> Variable:
        if isinstance(node, ast.Name):
            return Variable(self.owner_of(node.id, function), node.id)
        return Variable(None, node.attr)

    def functions_named(self, node: ast.expr) -> list[Function]:
        """The program's own functions that this name may mean."""
        return self._functions.get(label(node), [])

    def parameters_of(self, function: Function, called_as: ast.expr) -> list[Variable]:
        """The parameters that such a call gives by position. Python fills in `self` and `cls`."""
        names = [each.arg for each in (*function.args.posonlyargs, *function.args.args)]
        marks = set(map(label, function.decorator_list))
        owner = self._class_of.get(function)
        on_its_class = isinstance(called_as, ast.Attribute) and label(called_as.value) == owner
        is_bound = "classmethod" in marks or not ("staticmethod" in marks or on_its_class)
        if owner and is_bound:
            names = names[1:]
        return [Variable(function, name) for name in names]

    @cached_property
    def also_set_elsewhere(self) -> set[ast.expr]:
        """The targets that another function sets too, as with `global` or `self.`."""
        targets = defaultdict(list)
        setters = defaultdict(set)
        for node, function in self.nodes:
            if isinstance(node, ast.Name | ast.Attribute) and isinstance(node.ctx, ast.Store):
                key = (type(node), self.variable(node, function))  # `self.cells` is not `cells`
                targets[key].append(node)
                setters[key].add(function)
        return {node for key, nodes in targets.items() if len(setters[key]) > 1 for node in nodes}

    @cached_property
    def passings(self) -> list[Passing]:
        return [each for node, within in self.nodes for each in self._passings_by(node, within)]

    @cached_property
    def passings_to(self) -> dict[Variable, list[Passing]]:
        """For each variable that gets a value, the places where it does."""
        by_target: dict[Variable, list[Passing]] = {}
        for passing in self.passings:
            by_target.setdefault(passing.target, []).append(passing)
        return by_target

    def reaches(self, node: ast.expr, function: Function | None, depth: int = 0) -> list[Reach]:
        """The holders of what lies so deep in this expression's value."""
        if isinstance(node, ast.Name | ast.Attribute):
            return [Reach(self.variable(node, function), depth)]
        if isinstance(node, ast.Call) and (callees := self.functions_named(node.func)):
            return [Reach(Variable(callee, RETURNED), depth) for callee in callees]
        parts = self._parts_of(node, depth)
        if parts is None:
            return [Reach(node, depth)]
        reaches = [reach for part, level in parts for reach in self.reaches(part, function, level)]
        if depth == 0 and not self._only_selects(node):
            return [Reach(node, 0), *reaches]
        return reaches

    def _only_selects(self, node: ast.expr) -> bool:
        """Whether its value is one that was there before, and not a new container."""
        if isinstance(node, ast.Subscript):
            return not isinstance(node.slice, ast.Slice) or self._slices_are_views
        return isinstance(node, ast.BoolOp | ast.IfExp | ast.NamedExpr)

    def _parts_of(self, node: ast.expr, depth: int) -> list[tuple[ast.expr, int]] | None:
        """The parts that the value is put together from, each with the depth in it."""
        match node:
            case ast.BoolOp(values=choices):
                return [(choice, depth) for choice in choices]
            case ast.IfExp():
                return [(node.body, depth), (node.orelse, depth)]
            case ast.NamedExpr(value=value):
                return [(value, depth)]
            case ast.Subscript(value=whole, slice=ast.Slice()) if self._slices_are_views:
                return [(whole, depth)]
            case ast.Subscript(value=whole, slice=ast.Slice()):
                return _members_shared_with([whole], depth)
            case ast.Subscript(value=whole):
                return [(whole, depth + 1)]
            case ast.List(elts=members) | ast.Tuple(elts=members) | ast.Set(elts=members):
                unpacked = [member.value for member in members if isinstance(member, ast.Starred)]
                single = [m for m in members if not isinstance(m, ast.Constant | ast.Starred)]
                return [(m, depth - 1) for m in single] + _members_shared_with(unpacked, depth)
            case ast.Dict(keys=keys, values=values):
                unpacked = [value for key, value in zip(keys, values, strict=True) if not key]
                single = [value for key, value in zip(keys, values, strict=True) if key]
                return [(m, depth - 1) for m in single] + _members_shared_with(unpacked, depth)
            case ast.ListComp(elt=member) | ast.GeneratorExp(elt=member):
                return [(member, depth - 1)]
            case ast.DictComp(value=member):
                return [(member, depth - 1)]
            case ast.BinOp(op=ast.Add()):
                return _members_shared_with([node.left, node.right], depth)
            case ast.BinOp(op=ast.Mult(), left=ast.List() as repeated):
                return _members_shared_with([repeated], depth)
            case ast.Call() if label(node.func) in _PASSING_ON:
                wholes = node.args
                if isinstance(node.func, ast.Attribute) and not wholes:
                    wholes = [node.func.value]
                added = _PASSING_ON[label(node.func)]
                return _members_shared_with(wholes, depth - added)
        return None

    def _passings_by(self, node: ast.AST, function: Function | None) -> Iterator[Passing]:
        if isinstance(node, ast.Call):  # a class's own method may be called append or update too
            yield from self._arguments(node, function)
        match node:
            case ast.Assign(targets=targets, value=value):
                for target in targets:
                    yield from self._assigned(value, target, function)
            case ast.AnnAssign(value=ast.expr() as value) | ast.NamedExpr(value=value):
                yield from self._assigned(value, node.target, function)
            case ast.AugAssign(target=target):
                result = ast.copy_location(ast.BinOp(target, node.op, node.value), node)
                yield from self._assigned(result, target, function)
            case ast.For(iter=value) | ast.comprehension(iter=value):
                yield from self._assigned(value, node.target, function, taken=1)
            case ast.Return(value=ast.expr() as value):
                yield Passing(value, function, Variable(function, RETURNED))
            case ast.Yield() | ast.YieldFrom():
                yield Passing(node, function, Variable(function, RETURNED))
            case ast.Call(func=ast.Attribute(value=whole, attr="append"), args=[value]):
                yield from self._assigned(value, whole, function, put=1)
            case ast.Call(func=ast.Attribute(value=whole, attr="extend" | "update"), args=[value]):
                yield from self._assigned(value, whole, function, taken=1, put=1)
            case ast.arguments(args=parameters, defaults=defaults):
                for parameter, value in zip(parameters[::-1], defaults[::-1], strict=False):
                    # A default is worked out outside its function, so its names are not locals.
                    yield Passing(value, None, Variable(function, parameter.arg))

    def _assigned(
        self,
        value: ast.expr,
        target: ast.expr,
        function: Function | None,
        *,
        taken: int = 0,
        put: int = 0,
    ) -> Iterator[Passing]:
        match target, value:
            case ast.Name() | ast.Attribute() as name, _:
                yield Passing(value, function, self.variable(name, function), taken, put)
            case ast.Subscript(value=whole), _:
                yield from self._assigned(value, whole, function, taken=taken, put=put + 1)
            case ast.Starred(value=rest), _:
                yield from self._assigned(value, rest, function, taken=taken, put=put + 1)
            case ast.Tuple(elts=names), ast.Tuple(elts=values) if (
                len(names) == len(values) and not taken
            ):
                for one, its_value in zip(names, values, strict=True):
                    yield from self._assigned(its_value, one, function)
            case ast.Tuple(elts=names) | ast.List(elts=names), _:
                for one in names:
                    yield from self._assigned(value, one, function, taken=taken + 1)

    def _arguments(self, call: ast.Call, function: Function | None) -> Iterator[Passing]:
        for callee in self.functions_named(call.func):
            parameters = self.parameters_of(callee, called_as=call.func)
            for parameter, value in zip(parameters, call.args, strict=False):
                yield Passing(value, function, parameter)
            if rest := callee.args.vararg:
                for value in call.args[len(parameters) :]:
                    yield Passing(value, function, Variable(callee, rest.arg), put=1)
            for keyword in call.keywords:
                yield Passing(keyword.value, function, Variable(callee, keyword.arg or ""))
        if not self.functions_named(call.func):
            yield from self._applied(arguments_of(call), function)

    def _applied(self, given: list[ast.expr], function: Function | None) -> Iterator[Passing]:
        """What a function is given through map(average, boards) or max(boards, key=average)."""
        names = [each for each in given if isinstance(each, ast.Name)]
        callees = [(callee, name) for name in names for callee in self.functions_named(name)]
        wholes = [each for each in given if not self.functions_named(each)]
        for callee, name in callees:
            for parameter in self.parameters_of(callee, called_as=name)[:1]:
                yield from (Passing(whole, function, parameter, taken=1) for whole in wholes)


def label(node: ast.expr) -> str:
    """'snakes' for both snakes and self.snakes."""
    return getattr(node, "id", None) or getattr(node, "attr", "")


def spelling(node: ast.expr) -> str:
    """'snakes' or 'self.snakes', as it is written."""
    if isinstance(node, ast.Attribute):
        return f"{spelling(node.value)}.{node.attr}"
    return label(node)


def arguments_of(call: ast.Call) -> list[ast.expr]:
    """The call's arguments: first those by position, and then those by keyword."""
    return [*call.args, *(keyword.value for keyword in call.keywords)]


def _members_shared_with(wholes: list[ast.expr], depth: int) -> list[tuple[ast.expr, int]]:
    """A copy has the members of its original, but a change to its top level is its own."""
    return [(whole, depth) for whole in wholes] if depth > 0 else []


def _walk(tree: ast.Module) -> Iterator[tuple[ast.AST, Function | None]]:
    """Every node but the constants, with the function that it is in."""
    waiting: list[tuple[ast.AST, Function | None]] = [(tree, None)]
    while waiting:
        node, function = waiting.pop()
        yield node, function
        inner = node if isinstance(node, Function) else function
        children = [n for n in ast.iter_child_nodes(node) if not isinstance(n, ast.Constant)]
        waiting += [(child, inner) for child in reversed(children)]
