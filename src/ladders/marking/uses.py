"""Where the statements of one module or function put a variable to use."""

import ast
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable

from ladders.formats.python.flows import Scope, label
from ladders.formats.python.variables import Binding, statements_of

_PLAY_NO_GAME = {"print", "len", "list", "tuple", "dict", "copy", "array", "range"}


class Edits:
    """Which states of an edited list a program puts to use."""

    def __init__(self) -> None:
        self._uses_in: dict[Scope | None, _Uses] = {}

    def is_used_as_written(self, variable: Binding) -> bool:
        """Whether it is put to use before its first change."""
        first_change = variable.edited_on[0] if variable.edited_on else variable.remade_on
        if first_change is None:
            return True
        return self._uses(variable).surely_between(variable.name, variable.line, first_change)

    def is_played_between_edits(self, variable: Binding) -> bool:
        """Whether it may be played in a state that is not marked."""
        if not variable.edited_on:
            return False
        since = variable.edited_on[0] if self.is_used_as_written(variable) else variable.line
        return self._uses(variable).perhaps_between(variable.name, since, variable.edited_on[-1])

    def _uses(self, variable: Binding) -> "_Uses":
        scope = variable.scope
        if scope not in self._uses_in:
            self._uses_in[scope] = _Uses(statements_of(scope) if scope else ())
        return self._uses_in[scope]


class _Uses:
    """A use is a call that could play a game. It tells which state of an edited list counts."""

    def __init__(self, statements: Iterable[ast.stmt]) -> None:
        self._calls: list[int] = []
        self._naming: dict[str, list[int]] = defaultdict(list)
        self._in_functions: set[str] = set()
        for statement in statements:
            nodes = [node for node in ast.walk(statement) if isinstance(node, ast.expr)]
            names = set(map(label, nodes))
            called = {label(node.func) for node in nodes if isinstance(node, ast.Call)}
            if isinstance(statement, Scope):
                self._in_functions |= names
            elif called - _PLAY_NO_GAME:
                self._calls.append(statement.lineno)
                for name in names:
                    self._naming[name].append(statement.lineno)

    def surely_between(self, name: str, after: int, before: int) -> bool:
        return _any_between(self._naming[name], after, before)

    def perhaps_between(self, name: str, after: int, before: int) -> bool:
        """A function that knows the name can use the list without being handed it."""
        lines = self._calls if name in self._in_functions else self._naming[name]
        return _any_between(lines, after, before)


def _any_between(lines: list[int], after: int, before: int) -> bool:
    following = bisect_right(lines, after)
    return following < len(lines) and lines[following] < before
