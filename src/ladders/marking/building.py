"""The code that could put a board together, from another board or by chance."""

import ast
from collections.abc import Container, Iterator, Sequence

from ladders.formats.plain import members_of
from ladders.formats.python.flows import Function, label
from ladders.formats.python.variables import Binding
from ladders.marking.squares import HIGHEST_FACE

_REARRANGING = {"shuffle", "sample", "permutation", "insert", "reverse", "rotate", "concatenate"}
_EDITING = {"update", "setdefault", "pop", "remove", "discard", "put", "where", "chain"}
_DRAWING_LOTS = {"randint", "randrange", "integers", "choice", "choices"}
_MAKING_A_TALLY = {"Counter", "defaultdict", "zeros", "eye", "identity", "ones", "empty"}


class Building:
    def __init__(self, tree: ast.Module, variables: Sequence[Binding], cells: int) -> None:
        self._nodes = list(ast.walk(tree))
        self._functions = {node.name for node in self._nodes if isinstance(node, Function)}
        self._blank = _names_of_all(variables, {v for v in variables if _is_blank(v)})
        self._short = _names_of_all(variables, {v for v in variables if _is_short(v, cells)})
        self._large = {v.name for v in variables if _is_beyond_a_die(v.value)}

    def lines(self, marked: Container[ast.AST]) -> Iterator[int]:
        for node in self._nodes:
            if isinstance(node, ast.expr | ast.stmt) and self._builds(node, marked):
                yield node.lineno

    def _builds(self, node: ast.AST, marked: Container[ast.AST]) -> bool:
        match node:
            case ast.Assign() | ast.AugAssign() | ast.Delete():
                cells = [cell for cell in _cells_set_by(node) if cell not in marked]
                value = getattr(node, "value", None)
                return not all(self._is_bookkeeping(cell, value) for cell in cells)
            case ast.BinOp(op=ast.Add()):
                return _is_slice(node.left) or _is_slice(node.right)
            case ast.List(elts=members) | ast.Tuple(elts=members):
                return any(isinstance(m, ast.Starred) and _is_slice(m.value) for m in members)
            case ast.ListComp(elt=cell) | ast.GeneratorExp(elt=cell) | ast.SetComp(elt=cell):
                return _could_be_cell(cell)
            case ast.DictComp(key=source, value=end):
                return _could_be_cell(end) or _is_moved(source) or _is_moved(end)
            case ast.Call(func=ast.Attribute(attr="append" | "add"), args=[cell]):
                is_plain_cell = isinstance(cell, ast.Constant) and cell.value == 0
                return is_plain_cell or _could_be_cell(cell)
            case ast.Call() if label(node.func) in _DRAWING_LOTS:
                return any(map(self._reaches_beyond_a_die, node.args[:2]))
            case ast.Call() if label(node.func) in _EDITING:
                return bool(node.args)
            case ast.Call():
                return label(node.func) in _REARRANGING
        return False

    def _is_bookkeeping(self, cell: ast.Subscript, value: ast.expr | None) -> bool:
        """As in `pawns[player] = square`, `counts[rolls] += 1` or `means[name] = average(b)`."""
        name = label(cell.value)
        if name in self._short or _is_text(cell.slice) or _is_fraction(value):
            return True
        match value:
            case ast.Constant(value=1) | ast.BinOp(op=ast.Add(), right=ast.Constant(value=1)):
                return name in self._blank and not _is_moved(cell.slice)
            case ast.Call():
                return name in self._blank and label(value.func) in self._functions
        return False

    def _reaches_beyond_a_die(self, bound: ast.expr) -> bool:
        """Such a draw picks a square, and not a roll."""
        for part in ast.walk(bound):
            if isinstance(part, ast.Constant) and _is_beyond_a_die(part.value):
                return True
            if isinstance(part, ast.Name) and (part.id == "len" or part.id in self._large):
                return True
        return False


def _names_of_all(variables: Sequence[Binding], chosen: set[Binding]) -> set[str]:
    """The names that only these variables have. Two functions may each have a `b`."""
    others = {v.name for v in variables if v not in chosen}
    return {v.name for v in chosen} - others


def _is_blank(variable: Binding) -> bool:
    match variable.parts:
        case [ast.Call(func=maker), *_] if label(maker) in _MAKING_A_TALLY:
            return True
        case [ast.BinOp(left=ast.List(elts=[ast.Constant(value=0)])), *_]:
            return True
    return isinstance(variable.value, list | dict) and not any(members_of(variable.value))


def _is_short(variable: Binding, cells: int) -> bool:
    """Too short to be a board, and not a table of jumps."""
    value = variable.value
    if isinstance(value, dict):
        return bool(value) and all(isinstance(key, str) or key <= HIGHEST_FACE for key in value)
    is_flat = isinstance(value, list) and not any(isinstance(m, list | dict) for m in value)
    return is_flat and 0 < 2 * len(value) < cells


def _is_beyond_a_die(value: object) -> bool:
    """A die may be rolled as randrange(1, 7)."""
    return type(value) is int and value > HIGHEST_FACE + 1


def _cells_set_by(statement: ast.stmt) -> Iterator[ast.Subscript]:
    for node in ast.walk(statement):
        if isinstance(node, ast.Subscript) and not isinstance(node.ctx, ast.Load):
            yield node


def _could_be_cell(node: ast.expr) -> bool:
    """As in `20 if cell == 3 else 0`, `jumps.get(cell, 0)` or `(foot + 1, top + 1)`."""
    match node:
        case ast.IfExp(body=ast.Constant(value=1), orelse=ast.Constant(value=0)):
            return False
        case ast.IfExp():
            return not (_is_text(node.body) or _is_text(node.orelse))
        case ast.Tuple(elts=[source, end]):
            return _is_moved(source) or _is_moved(end)
    return isinstance(node, ast.Call) and label(node.func) == "get"


def _is_moved(node: ast.expr) -> bool:
    is_sum = isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add | ast.Sub)
    return is_sum or isinstance(node, ast.IfExp)


def _is_slice(node: ast.expr) -> bool:
    return isinstance(node, ast.Subscript) and isinstance(node.slice, ast.Slice)


def _is_text(node: ast.expr) -> bool:
    is_plain = isinstance(node, ast.Constant) and isinstance(node.value, str)
    return is_plain or isinstance(node, ast.JoinedStr)


def _is_fraction(node: ast.expr | None) -> bool:
    """A chance or a mean, which is no square."""
    if not isinstance(node, ast.BinOp):
        return False
    return isinstance(node.op, ast.Div) or _is_fraction(node.right)
