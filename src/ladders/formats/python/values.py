"""The values that a program's plain assignments give, worked out from its syntax tree.

Nothing is run. What is not a literal, or one of a few ways to fill a list, has no known value.
"""

import ast
import operator
from collections import ChainMap
from collections.abc import Iterable, Mapping, MutableMapping
from typing import Any, cast

from ladders.formats.plain import Keyed, all_pairs
from ladders.formats.python.flows import spelling

MOST_VALUES = 10_000_000  # that the whole program may build
_ARITHMETIC = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.FloorDiv: operator.floordiv,
    ast.Pow: operator.pow,
}


class UnknownError(Exception):
    """Only running the program would tell this value."""


class Array(list[Any]):
    """One of numpy's. Its slices, sums and products are not a list's, so they are unknown."""


class Evaluator:
    def __init__(self) -> None:
        self._allowance = MOST_VALUES

    def value(self, node: ast.expr | None, names: Mapping[str, object]) -> Any:
        """A name whose value is not known has an UnknownError in its place, or is left out."""
        self._spend(1)
        match node:
            case ast.Constant(value=int() | float() | str() | None as constant):
                return _modest(constant)
            case ast.Name() | ast.Attribute(value=ast.Name()) if (name := spelling(node)) in names:
                if not isinstance(names[name], UnknownError):
                    return names[name]
            case ast.List(elts=members) | ast.Tuple(elts=members):
                return [self.value(member, names) for member in members]
            case ast.Dict(keys=keys, values=values):
                return self._mapping(zip(keys, values, strict=True), names)
            case ast.UnaryOp(op=ast.USub(), operand=operand):
                return -self.whole(operand, names)
            case ast.BinOp(left=left, op=sign, right=right):
                return self._combine(self.value(left, names), sign, self.value(right, names))
            case ast.Subscript(value=whole, slice=ast.Slice(lower=None, upper=None, step=None)):
                return self._copy(_no_array(self.value(whole, names)))
            case ast.Call(func=ast.Attribute(value=whole, attr="copy"), args=[]):
                original = self.value(whole, names)
                copy = self._copy(original)
                return Array(copy) if isinstance(original, Array) else copy
            case ast.Call(func=ast.Attribute(attr="array"), args=[whole]):
                if isinstance(cells := self._copy(self.value(whole, names)), list):
                    return Array(cells)
            case ast.Call(func=ast.Name(id=function), args=arguments, keywords=[]):
                return self._call(function, [self.value(each, names) for each in arguments])
            case ast.ListComp(
                elt=member,
                generators=[ast.comprehension(target=ast.Name(id=name), iter=source, ifs=[])],
            ):
                return self._comprehension(member, name, self.value(source, names), names)
        raise UnknownError

    def whole(self, node: ast.expr, names: Mapping[str, object]) -> int:
        if type(number := self.value(node, names)) is not int:
            raise UnknownError
        return number

    def _comprehension(
        self, member: ast.expr, name: str, items: object, names: Mapping[str, object]
    ) -> list[Any]:
        """[member for name in items]"""
        if not isinstance(items, list):
            raise UnknownError
        counter: dict[str, object] = {}
        scope = ChainMap(counter, cast(MutableMapping[str, object], names))
        values = []
        for item in items:
            counter[name] = item
            values.append(self.value(member, scope))
        return values

    def _mapping(
        self, pairs: Iterable[tuple[ast.expr | None, ast.expr]], names: Mapping[str, object]
    ) -> Keyed:
        """A key that is written twice is remembered, as it is likely a slip."""
        mapping, written = Keyed(), Keyed()
        for key_node, value_node in pairs:
            value = self.value(value_node, names)
            if key_node is None and isinstance(value, dict):  # **other
                mapping.lay_over(written)
                mapping.lay_over(self._copy(value))
                written = Keyed()
                continue
            key = self.value(key_node, names)
            if not isinstance(key, int | str):
                raise UnknownError
            written.add(key, value)
        mapping.lay_over(written)
        return mapping

    def _combine(self, left: Any, sign: ast.operator, right: Any) -> Any:
        match _no_array(left), sign, _no_array(right):
            case (list(), ast.Mult(), int()) | (int(), ast.Mult(), list()):
                members, times = (left, right) if isinstance(left, list) else (right, left)
                self._spend(len(members) * max(times, 0))
                return members * times
            case list(), ast.Add(), list():
                return self._copy(left) + self._copy(right)
            case dict(), ast.BitOr(), dict():
                merged = self._copy(left)
                merged.lay_over(self._copy(right))
                return merged
            case int(), ast.Pow(), int() if not 0 <= right <= 8:
                raise UnknownError
            case int(), _, int() if type(sign) in _ARITHMETIC:
                if right == 0 and isinstance(sign, ast.FloorDiv):
                    raise UnknownError
                return _modest(_ARITHMETIC[type(sign)](left, right))
        raise UnknownError

    def _call(self, function: str, arguments: list[Any]) -> Any:
        match function, arguments:
            case "range", [int()] | [int(), int()]:
                self._spend(sum(abs(bound) for bound in arguments))
                return list(range(*arguments))
            case "zip", [list() as firsts, list() as seconds] if len(firsts) == len(seconds):
                self._spend(3 * len(firsts))
                return [list(pair) for pair in zip(firsts, seconds, strict=True)]
            case "dict", [list() as pairs] if all(map(_is_pair, pairs)):
                return Keyed(self._copy(pairs))
            case "len", [list() | dict() as whole]:
                return len(whole)
            case ("list" | "tuple", [list() as whole]) | ("dict", [dict() as whole]):
                return self._copy(whole)
            case "list", []:
                return []
            case "dict", []:
                return Keyed()
        raise UnknownError

    def _copy(self, whole: object) -> Any:
        if not isinstance(whole, list | dict):
            raise UnknownError
        self._spend(len(whole))
        return list(whole) if isinstance(whole, list) else Keyed(all_pairs(whole))

    def _spend(self, values: int) -> None:
        """Count values before they are built, so that no program can fill the memory."""
        if values > self._allowance:
            raise UnknownError
        self._allowance -= values


def _no_array(value: object) -> Any:
    if isinstance(value, Array):
        raise UnknownError
    return value


def _is_pair(value: object) -> bool:
    return isinstance(value, list) and len(value) == 2 and isinstance(value[0], int | str)


def _modest(value: object) -> Any:
    """The value, unless it is a number so large that arithmetic on it could be slow."""
    if isinstance(value, int) and value.bit_length() > 62:
        raise UnknownError
    return value
