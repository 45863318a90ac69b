"""The numbers in a program's code that could be squares, and lie in no board that was marked."""

import ast
import re
from collections.abc import Container, Iterable, Iterator, Sequence
from itertools import pairwise

from ladders.formats.python.flows import arguments_of, label
from ladders.formats.python.variables import Binding, whole_numbers
from ladders.game.board import Board

HIGHEST_FACE = 6  # numbers up to this are everywhere, and make no board by themselves
FEW = 8  # fewer numbers together may be a colour, a date or a result
_ARITHMETIC = {"range", "arange", "linspace", "randint", "randrange", "round", "min", "max", "pow"}
_DRAWING = re.compile(
    r"(sub)?plots?|barh?|hist(ogram)?|scatter|figure|text|annotate|legend|[a-z_]*(ticks|lim|lines?)"
    r"|figsize|bins|font|(pen|fill)?colou?r|goto|circle|rect|create_(oval|rectangle|text)"
    r"|percentile|reshape"
)


class Squares:
    def __init__(self, handout: Board, variables: Sequence[Binding]) -> None:
        self._finish = handout.finish
        # Every program that checks a board names these, as it names the finish.
        self._counts = {len(handout.ladders), len(handout.snakes)}
        self._constants = {
            v.name: v.value for v in variables if type(v.value) is int and not v.unknown_from
        }

    def lines(self, tree: ast.Module, marked: Container[ast.AST]) -> Iterator[int]:
        waiting: list[ast.AST] = [tree]
        only_shown: set[ast.AST] = set()
        while waiting:
            node = waiting.pop()
            if node in marked:
                continue
            only_shown.update(_only_shown_by(node))
            if node not in only_shown:
                for part in self._held_by(node):
                    if part not in marked and self._is_square(part):
                        yield part.lineno
            waiting += ast.iter_child_nodes(node)

    def _held_by(self, node: ast.AST) -> list[ast.expr]:
        """The parts of this node, if it is a place where squares are kept or looked for."""
        match node:
            case ast.List(elts=members) | ast.Tuple(elts=members) | ast.Set(elts=members):
                return [] if self._are_no_squares(members) else members
            case ast.Dict(keys=keys, values=values):
                members = [*filter(None, keys), *values]
                return [] if self._are_no_squares(members) else members
            case ast.Slice(lower=lower, upper=upper):
                return list(filter(None, (lower, upper)))
            case ast.Subscript(slice=square) | ast.MatchValue(value=square):
                return [square]
            case ast.Assign(targets=[ast.Subscript()], value=end):
                return [end]
            case ast.Compare(left=one, ops=[ast.Eq() | ast.NotEq()], comparators=[other]):
                return [one, other]
            case ast.IfExp(body=one, orelse=other):
                return [one, other]
            case ast.If(test=ast.Compare(ops=[ast.Eq()]), body=body) | ast.match_case(body=body):
                moves = [s for s in body if isinstance(s, ast.Assign | ast.AugAssign | ast.Return)]
                return [move.value for move in moves if move.value]
            case ast.Call() if label(node.func) not in _ARITHMETIC:  # as in Ladder(3, 20)
                given = arguments_of(node)
                small = [number for number in self._numbers(given) if number <= self._finish]
                return given if len(small) > 1 else []
        return []

    def _are_no_squares(self, members: list[ast.expr]) -> bool:
        numbers = self._numbers(members)
        if len(numbers) < FEW and max(numbers, default=0) > self._finish:
            return True  # a colour, or some counts of games
        if len(numbers) < len(members):
            return False
        is_small = 2 * len(numbers) <= self._finish
        is_a_test = is_small and 0 in numbers and max(numbers) < len(numbers)
        return is_a_test or is_a_scale(numbers)

    def _is_square(self, node: ast.expr) -> bool:
        numbers = set(self._numbers([node])) - self._counts
        return any(HIGHEST_FACE < number < self._finish for number in numbers)

    def _numbers(self, nodes: Iterable[ast.expr]) -> list[int]:
        return whole_numbers(nodes, self._constants)


def is_a_scale(numbers: list[int]) -> bool:
    """As in 10, 20, 30, 40: the marks of an axis, or the faces of a die."""
    steps = {after - before for before, after in pairwise(numbers)}
    return len(numbers) > 3 and len(steps) == 1


def _only_shown_by(node: ast.AST) -> list[ast.AST]:
    """The nodes whose numbers go to the screen, and so into no board."""
    match node:
        case ast.Call() if _DRAWING.fullmatch(label(node.func)):
            return [node, *arguments_of(node)]
        case ast.keyword(arg=str(name)) if _DRAWING.fullmatch(name):
            return [node.value]
        case ast.Call(func=ast.Name(id="print")):
            return [node, *_look_ups_in(node.args)]
        case ast.FormattedValue(value=part) | ast.For(iter=part):
            return _look_ups_in([part])
    return []


def _look_ups_in(parts: list[ast.expr]) -> list[ast.AST]:
    """Each lengths[20] or lengths[:20], with what stands in its brackets."""
    subscripts = [part for part in parts if isinstance(part, ast.Subscript)]
    return [*subscripts, *(subscript.slice for subscript in subscripts)]
