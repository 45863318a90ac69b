"""A Python program as the draft of a board, or of each board that a pupil has put in it."""

import ast
import re
from collections import Counter
from typing import Any, NamedTuple

from ladders.formats.draft import Draft, recognise
from ladders.formats.plain import Keyed, UnreadableError, members_of, shown
from ladders.formats.python import choice, written
from ladders.formats.python.changes import label
from ladders.formats.python.doubts import Doubts
from ladders.formats.python.settings import settings
from ladders.formats.python.variables import Binding, bindings, parse
from ladders.formats.vocabulary import JUMP_KEYS, key_for, kind_in
from ladders.game.faults import Message, Place, listed

TWO_LINES = "ladders = {3: 22} and snakes = {17: 4}"
MOST_FEET = 20
UNNAMED = "list"  # stands in for the name of a list that is in no variable
BY_CODE = "code may make or change a board, and the file is never run"
IN_PROSE = "a comment or a text holds a long list of numbers"
UNREAD = "these numbers could not be read as a board"


class BoardName(NamedTuple):
    """What one board of a hand-in goes by."""

    label: str = ""  # as a table shows it: 'long', 'long (line 3)' or 'ladders and snakes'
    variable: str = ""  # the first of the variables that hold it
    unnamed_on: int | None = None  # the line of a list that has no name to tell it by


class HandIn(NamedTuple):
    drafts: dict[BoardName, Draft]
    notes: list[Message]
    doubts: dict[int, str]  # by line: why it may hold a board that has no draft


class Program:
    def __init__(self, source: str, origin: str) -> None:
        # A notebook's commands, such as %matplotlib, are not Python, so they become comments.
        self._source = re.sub(r"(?m)^(?=[%!]+\w)", "# ", source)
        self._origin = origin
        self._tree = parse(self._source)
        self._doubts = Doubts(self._tree)
        self._all = bindings(self._tree, origin)
        current = [v for v in self._all if not v.superseded]
        self._variables = choice.with_parallel_lists_joined(current)
        self._candidates = list(filter(choice.is_candidate, self._variables))

    def draft(self, variable: str | None = None) -> Draft:
        """Of the board of this name, or else of the one board that the program has."""
        if variable:
            return self._draft_of(self._picked(variable))
        line = self._doubts.jumps_in_ifs(surely=False)
        if line and not any(map(choice.is_surely_a_board, self._candidates)):
            raise UnreadableError(
                "no board was found, and jumps in if-statements are not read. "
                f"Write them out, as in {TWO_LINES}",
                line=line,
            )
        chosen = choice.the_board(self._candidates, self._variables)
        if not chosen:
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
            if value in lists and value not in known:
                unnamed = Binding(self._origin, name=UNNAMED, line=line, shared=True, value=value)
                if unnamed.found.jumps:
                    _add_unnamed(unnamed, boards)
                    known.append(value)

        in_order = sorted(_without_helpers(boards).items(), key=lambda board: board[1][0].line)
        drafts = {name: self._draft_or_fault(group) for name, group in in_order}
        unread = {line: UNREAD for line, value in literals if value not in known and any(value)}
        doubts = self._unmarked(cells, known) | unread
        return HandIn(drafts=drafts, notes=self._notes_on_tests(cells), doubts=doubts)

    def _draft_or_fault(self, group: list[Binding]) -> Draft:
        """One unreadable board must not keep the others from being marked."""
        try:
            return self._draft_of(group)
        except UnreadableError as error:
            return Draft(self._origin, faults=[error.fault_in(self._origin)], spoilt={"finish"})

    def _notes_on_tests(self, cells: int) -> list[Message]:
        notes = []
        for variable in self._all:
            if _is_test(variable, cells) and variable.found.jumps:
                text = (
                    f"{variable} has only {len(variable.value)} cells, so it is taken as a test, "
                    "and passed over."
                )
                notes.append(Message(Place(self._origin), text, kind="about-variable"))
        return notes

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
        if lines := [line for line in coded if line]:
            doubts[min(lines)] = BY_CODE
        return doubts

    def _boards(self) -> dict[BoardName, list[Binding]]:
        current = [v for v in self._candidates if v.value or v.unknown_from]
        earlier = [v for v in self._all if v.superseded and v.value and choice.is_candidate(v)]
        groups = choice.every_board(current + earlier)
        groups = [group for group in groups if any(v.value for v in group)]
        uses = Counter(map(_names_in, groups))
        return {_name_of(group, is_repeated=uses[_names_in(group)] > 1): group for group in groups}

    def _picked(self, wanted: str) -> list[Binding]:
        """By its name, where the last value counts, or as 'name (line 3)' or 'name:3'."""
        boards = {name.label: group for name, group in self._boards().items()}
        wanted = re.sub(r":(\d+)$", r" (line \1)", wanted)
        current = [v for v in self._variables if v.name == wanted]
        if current and not kind_in(wanted):  # ladders or snakes alone are only half of a board
            return [max(current, key=lambda v: (v in self._candidates, v.shared, v.line))]
        for name, group in reversed(boards.items()):
            if wanted == name or any(wanted in (str(v), v.name) for v in group):
                return group
        mend = f"Pick {listed(boards, 'or')}" if boards else f"Write a board, as in {TWO_LINES}"
        raise UnreadableError(f"variable: it has no {shown(wanted)}. {mend}")

    def _draft_of(self, chosen: list[Binding]) -> Draft:
        in_function = any(not variable.shared for variable in chosen)
        beside = [
            v for v in self._variables if v not in self._candidates and (v.shared or in_function)
        ]
        board = [variable.found for variable in chosen]
        data, notes_on_settings = settings(beside, board, self._doubts)
        notes = []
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
        draft.is_program = True
        draft.limits = self._limits()
        for note in notes_on_settings:
            draft.note(note, kind="about-variable")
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
                f"code computes or changes {variable.name}, and the "
                f"file is never run. Write the finished board out, as in {variable.name} = "
                "{3: 22} or [0, 4, 0, 0, 0], or set single cells that exist",
                line=variable.unknown_from,
            )
        if line := self._doubts.line_that_adds(variable.name):
            raise UnreadableError(
                f"the values of {variable.name} are used as distances. Write the "
                f"square where each jump ends, as in {TWO_LINES}",
                line=line,
            )

    def _limits(self) -> set[int]:
        """The whole numbers that the code compares with, written out or by name."""
        constants = {v.name: v.value for v in self._variables}
        limits = set()
        for node in self._doubts.compared:
            value = node.value if isinstance(node, ast.Constant) else constants.get(label(node))
            if type(value) is int:
                limits.add(value)
        return limits


def _names_in(group: list[Binding]) -> str:
    return " and ".join(variable.name for variable in group)


def _name_of(group: list[Binding], *, is_repeated: bool) -> BoardName:
    """The line tells apart the boards that have the same name."""
    first = group[0]
    names = _names_in(group)
    if not is_repeated:
        return BoardName(label=names, variable=first.name)
    says_nothing = re.fullmatch(r"list\d*", names)  # the pupil called it list, or list2
    return BoardName(
        label=f"{names} (line {first.line})",
        variable=first.name,
        unnamed_on=first.line if says_nothing else None,
    )


def _add_unnamed(unnamed: Binding, boards: dict[BoardName, list[Binding]]) -> None:
    if any(name.label == str(unnamed) for name in boards):  # it is not the first on its line
        unnamed.name = f"{UNNAMED} {len(boards) + 1}"
    name = BoardName(label=str(unnamed), variable=UNNAMED, unnamed_on=unnamed.line)
    boards[name] = [unnamed]


def _without_helpers(boards: dict[BoardName, list[Binding]]) -> dict[BoardName, list[Binding]]:
    """Beside a list of cells, a blank list or a list of the ladders' feet is only a helper."""
    firsts = [group[0].found for group in boards.values()]
    if not any(found.last_cell and found.jumps for found in firsts):
        return boards
    return {name: group for name, group in boards.items() if not any(map(_is_helper, group))}


def _add(variable: Binding, data: Keyed) -> None:
    name, value = variable.name, variable.value
    if key_for(name) in JUMP_KEYS:
        data.add(name, variable.found)
    elif isinstance(value, dict) and any(map(key_for, value)):
        data.add("board", value)
    else:
        data.add(f"{kind_in(name) or 'jump'}s", variable.found)


def _holds_any(value: object, lists: list[list[int]]) -> bool:
    inner = [member for member in members_of(value) if isinstance(member, list | dict)]
    return any(member in lists or _holds_any(member, lists) for member in inner)


def _is_helper(variable: Binding) -> bool:
    if not variable.found.faults:
        return not variable.found.jumps
    # A long list with faults is more likely a board that went wrong.
    is_long_list = isinstance(variable.value, list) and len(variable.value) > MOST_FEET
    return not is_long_list


def _is_test(variable: Binding, cells: int) -> bool:
    return variable.found.last_cell is not None and 2 * len(variable.value) < cells
