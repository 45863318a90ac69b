"""Which states of an edited list a program puts to use."""

import ast
from bisect import bisect_left
from collections import defaultdict

from ladders.formats.python.flows import Scope, label
from ladders.formats.python.variables import Binding, Variables, statements_of

_PLAY_NO_GAME = {"print", "len", "list", "tuple", "dict", "copy", "array", "range"}


class Edits:
    def __init__(self, variables: Variables) -> None:
        self._worked_out = variables.worked_out
        self._uses_in: dict[Scope | None, _Uses] = {}

    def is_used_as_written(self, variable: Binding) -> bool:
        """Whether it is surely put to use before its first change."""
        first_change = variable.edited_on[0] if variable.edited_on else variable.remade_on
        if first_change is None:
            return True
        return self._uses(variable).surely(variable, variable.line + 1, first_change - 1)

    def is_played_between_edits(self, variable: Binding) -> bool:
        """Whether it may be played in a state that is not marked."""
        if not variable.edited_on:
            return False
        since = variable.edited_on[0] if self.is_used_as_written(variable) else variable.line
        return self._uses(variable).perhaps(variable, since, variable.edited_on[-1])

    def is_only_a_step(self, variable: Binding) -> bool:
        """Whether it only goes into the next value of its name, as in `a = a[:3] + …`."""
        if variable.remade_on is None:
            return False
        return not self._uses(variable).perhaps(variable, variable.line, variable.remade_on - 1)

    def _uses(self, variable: Binding) -> "_Uses":
        scope = variable.scope
        if scope not in self._uses_in:
            statements = statements_of(scope) if scope else ()
            self._uses_in[scope] = _Uses(list(statements), self._worked_out)
        return self._uses_in[scope]


class _Uses:
    """The lines on which one module or function uses each name."""

    def __init__(self, statements: list[ast.stmt], worked_out: set[ast.stmt]) -> None:
        self._in_functions: set[str] = set()
        self._mentions: dict[str, list[int]] = defaultdict(list)
        self._calls_with: dict[str, list[int]] = defaultdict(list)
        self._unread: list[int] = []  # the lines that do more than assign or print
        for statement in statements:
            is_worked_out = statement in worked_out
            # To set a cell hands the list to nobody, so an assignment's targets are left out.
            code = getattr(statement, "value", statement) if is_worked_out else statement
            nodes = [node for node in ast.walk(code) if isinstance(node, ast.expr)]
            names = set(map(label, nodes))
            if isinstance(statement, Scope):
                self._in_functions |= names
                continue
            called = {label(node.func) for node in nodes if isinstance(node, ast.Call)}
            could_play = bool(called - _PLAY_NO_GAME)
            for name in names:
                self._mentions[name].append(statement.lineno)
                if could_play:
                    self._calls_with[name].append(statement.lineno)
            if could_play or not (is_worked_out or isinstance(statement, ast.Expr) or not nodes):
                self._unread.append(statement.lineno)

    def surely(self, variable: Binding, first: int, last: int) -> bool:
        """Whether one of these lines hands it to a call that could play a game."""
        return _any_between(self._calls_with[variable.name], first, last)

    def perhaps(self, variable: Binding, first: int, last: int) -> bool:
        """Once other code may know the list, any line that is not worked out may use it."""
        if variable.name not in self._in_functions:
            mention = _first_from(self._mentions[variable.name], variable.line)
            if mention is None:
                return False
            first = max(first, mention)
        return _any_between(self._unread, first, last)


def _any_between(lines: list[int], first: int, last: int) -> bool:
    line = _first_from(lines, first)
    return line is not None and line <= last


def _first_from(lines: list[int], first: int) -> int | None:
    index = bisect_left(lines, first)
    return lines[index] if index < len(lines) else None
