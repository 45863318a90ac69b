"""A Python program as the draft of a board, or of each board that a pupil has put in it."""

import ast
import re
from collections import Counter
from typing import Any, NamedTuple

from ladders.formats.draft import Draft, recognise
from ladders.formats.plain import Keyed, UnreadableError, shown
from ladders.formats.python import choice, written
from ladders.formats.python.changes import label
from ladders.formats.python.doubts import Doubts
from ladders.formats.python.settings import settings
from ladders.formats.python.variables import Binding, bindings, parse
from ladders.formats.vocabulary import JUMP_KEYS, key_for, kind_in
from ladders.game.faults import listed

TWO_LINES = "ladders = {3: 22} and snakes = {17: 4}"
MOST_FEET = 20
BY_CODE = "code may make or change a board, and the file is never run"
IN_PROSE = "a comment or a text holds a long list of numbers"
UNREAD = "these numbers could not be read as a board"


class HandIn(NamedTuple):
    drafts: dict[str, Draft]  # by name
    notes: list[str]
    doubts: dict[int, str]  # by line: why it may hold a board that has no draft


class Program:
    def __init__(self, source: str, origin: str) -> None:
        self._source = re.sub(r"(?m)^(?=[%!]+\w)", "# ", source)  # a notebook's commands
        self._tree = tree = parse(self._source)
        self._origin, self._doubts = origin, Doubts(tree)
        self._all = bindings(tree, origin)
        self._variables = choice.with_parallel_lists_joined(
            [v for v in self._all if not v.superseded]
        )
        self._candidates = list(filter(choice.is_candidate, self._variables))

    def draft(self, variable: str | None = None) -> Draft:
        """Of the board of this name, or else of the one board that the program has."""
        if variable:
            return self._draft_of(self._picked(variable))
        line = self._doubts.jumps_in_ifs(surely=False)
        if (
            line
            and not any(map(choice.is_named_for_a_board, self._candidates))
            and not any(v.found.last_cell for v in self._candidates)
        ):
            raise UnreadableError(
                f"line {line}: no board was found, and jumps in if-statements are not read. "
                f"Write them out, as in {TWO_LINES}"
            )
        if not (chosen := choice.the_board(self._candidates, self._variables)):
            raise UnreadableError(
                f"no board was found. Write one as special_cells = [0, 4, 0, 0, 0], "
                f"or as {TWO_LINES}"
            )
        draft = self._draft_of(chosen)
        for v in chosen:
            if v.replaces:
                draft.note(
                    f"{v.name} is set on line {v.replaces} and again on line {v.line}. "
                    "The last one counts."
                )
        if others := [other for other in self._candidates if other not in chosen]:
            draft.note(f"the board is {listed(chosen)}. Not used: {listed(others)}.")
        return draft

    def hand_in(self, cells: int) -> HandIn:
        """Every board of about this many cells, wherever it is written."""
        literals = list(written.written_out(self._tree, cells))
        lists = [value for _, value in literals if written.is_about(cells, value)]
        boards = {
            name: group
            for name, group in self._boards().items()
            if not (_is_test(group[0], cells) or _holds_any(group[0].value, lists))
        }
        known = [v.value for group in boards.values() for v in group if not v.unknown_from]
        for line, value in literals:
            unnamed = Binding(self._origin, "list", line, True, None, value)
            if value in lists and value not in known and unnamed.found.jumps:
                if str(unnamed) in boards:  # a second one on this line
                    unnamed.name = f"list {len(boards) + 1}"
                boards[str(unnamed)] = [unnamed]
                known.append(value)
        if any(group[0].found.last_cell and group[0].found.jumps for group in boards.values()):
            # Beside a list of cells, a blank list or a list of the ladders' feet is a helper.
            boards = {
                name: group for name, group in boards.items() if not any(map(_is_helper, group))
            }
        drafts = {}
        for name, group in sorted(boards.items(), key=lambda board: board[1][0].line):
            try:
                drafts[name] = self._draft_of(group)
            except UnreadableError as error:
                drafts[name] = Draft(
                    self._origin, faults=[f"{self._origin}: {error}."], spoilt={"finish"}
                )
        tests = (v for v in self._all if _is_test(v, cells) and v.found.jumps)
        notes = [
            f"{self._origin}: {v} has only {len(v.value)} cells, so it is taken as a test, "
            "and passed over."
            for v in tests
        ]
        unread = {line: UNREAD for line, value in literals if value not in known and any(value)}
        return HandIn(drafts, notes, self._unmarked(cells, known) | unread)

    def _unmarked(self, cells: int, known: list[Any]) -> dict[int, str]:
        """The lines that may hold a board of which nothing is known, and why."""
        long = [v for v in self._all if written.is_about(cells, v.value)]
        plain = {v.name for v in self._all if v.value is not None}
        plain -= {v.name for v in self._all if v.value is None and v.unknown_from}
        coded = [
            *(v.unknown_from for v in long),
            *written.lines_that_build(self._tree, plain),
            *written.lines_that_edit_again(self._tree, {v.name for v in long}),
            self._doubts.jumps_in_ifs(surely=False),
            self._doubts.own_import,
        ]
        in_prose = written.lists_in_prose(self._source, self._tree)
        doubts = {line: IN_PROSE for line, numbers in in_prose if numbers not in known}
        return doubts | {min(lines): BY_CODE} if (lines := list(filter(None, coded))) else doubts

    def _boards(self) -> dict[str, list[Binding]]:
        earlier = [v for v in self._all if v.superseded and v.value and choice.is_candidate(v)]
        groups = choice.every_board(
            [v for v in self._candidates if v.value or v.unknown_from] + earlier
        )
        groups = [group for group in groups if any(v.value for v in group)]
        names = [" and ".join(v.name for v in group) for group in groups]
        repeated = {name for name, count in Counter(names).items() if count > 1}
        return {
            f"{name} (line {group[0].line})" if name in repeated else name: group
            for name, group in zip(names, groups, strict=True)
        }

    def _picked(self, wanted: str) -> list[Binding]:
        """By its name, where the last value counts, or as 'name (line 3)' or 'name:3'."""
        boards = self._boards()
        wanted = re.sub(r":(\d+)$", r" (line \1)", wanted)
        if current := [v for v in self._variables if v.name == wanted and not kind_in(wanted)]:
            return [max(current, key=lambda v: (v in self._candidates, v.shared, v.line))]
        for name, group in reversed(boards.items()):
            if wanted in (name, *map(str, group), *(v.name for v in group)):
                return group
        mend = f"Pick {listed(boards, 'or')}" if boards else f"Write a board, as in {TWO_LINES}"
        raise UnreadableError(f"variable: it has no {shown(wanted)}. {mend}")

    def _draft_of(self, chosen: list[Binding]) -> Draft:
        in_function = any(not variable.shared for variable in chosen)
        beside = [
            v for v in self._variables if v not in self._candidates and (v.shared or in_function)
        ]
        data, notes = settings(beside, [variable.found for variable in chosen], self._doubts)
        for variable in chosen:
            self._refuse_if_in_doubt(variable)
            if stranger := self._doubts.stranger_given(variable.name):
                notes.append(
                    f"{variable.name} is handed to {stranger}, from another file. "
                    "It is read as if that doesn't change it."
                )
            _add(variable, data)
        if line := self._doubts.jumps_in_ifs(surely=True):
            notes.append(f"line {line} looks like a jump in an if-statement. Those are not read.")
        draft = recognise(data, self._origin)
        draft.is_program, draft.limits = True, self._limits()
        for note in notes:
            draft.note(note)
        return draft

    def _refuse_if_in_doubt(self, variable: Binding) -> None:
        if choice.is_one_end(variable):
            raise UnreadableError(
                f"{variable} has one end of each jump. Write both, as in {{3: 22}}"
            )
        if variable.unknown_from:
            raise UnreadableError(
                f"line {variable.unknown_from}: code computes or changes {variable.name}, and the "
                f"file is never run. Write the finished board out, as in {variable.name} = "
                "{3: 22} or [0, 4, 0, 0, 0], or set single cells that exist"
            )
        if line := self._doubts.line_that_adds(variable.name):
            raise UnreadableError(
                f"line {line}: the values of {variable.name} are used as distances. Write the "
                f"square where each jump ends, as in {TWO_LINES}"
            )

    def _limits(self) -> set[int]:
        constants = {v.name: v.value for v in self._variables}
        values = (
            n.value if isinstance(n, ast.Constant) else constants.get(label(n))
            for n in self._doubts.compared
        )
        return {value for value in values if type(value) is int}


def _add(variable: Binding, data: Keyed) -> None:
    name, value = variable.name, variable.value
    if key_for(name) in JUMP_KEYS:
        data.add(name, variable.found)
    elif isinstance(value, dict) and any(map(key_for, value)):
        data.add("board", value)
    else:
        data.add(f"{kind_in(name) or 'jump'}s", variable.found)


def _holds_any(value: object, lists: list[list[int]]) -> bool:
    members = list(value.values()) if isinstance(value, dict) else value
    inner = [m for m in members if isinstance(m, list | dict)] if isinstance(members, list) else []
    return any(member in lists or _holds_any(member, lists) for member in inner)


def _is_helper(variable: Binding) -> bool:
    found = variable.found
    is_long_list = isinstance(variable.value, list) and len(variable.value) > MOST_FEET
    return not is_long_list if found.faults else not found.jumps


def _is_test(variable: Binding, cells: int) -> bool:
    return variable.found.last_cell is not None and 2 * len(variable.value) < cells
