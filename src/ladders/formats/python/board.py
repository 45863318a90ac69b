"""A Python program as the draft of a board."""

import ast
import re
from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from ladders.formats.draft import Draft, recognise
from ladders.formats.plain import Keyed, UnreadableError, shown
from ladders.formats.python import choice
from ladders.formats.python.doubts import Doubts, OwnImport
from ladders.formats.python.flows import label
from ladders.formats.python.halves import half_of
from ladders.formats.python.pawns import Pawns
from ladders.formats.python.settings import could_be_setting, settings
from ladders.formats.python.source import Source
from ladders.formats.python.variables import Binding, Variables, whole_numbers, with_their_sources
from ladders.formats.shapes import FirstCell, Found
from ladders.formats.vocabulary import JUMP_KEYS, key_for, kind_in
from ladders.game.faults import BoardError, listed

TWO_LINES = "ladders = {3: 22} and snakes = {17: 4}"


class BoardName(NamedTuple):
    """What one board of a hand-in goes by."""

    label: str = ""  # as a table shows it: 'long', 'long (line 3)' or 'ladders and snakes'
    variable: str = ""  # the first of the variables that hold it
    unnamed_on: str = ""  # the line of a list that has no name to tell it by


Boards = dict[BoardName, list[Binding]]  # the variables that hold each


class Program:
    def __init__(self, source: Source, cells: int | None = None) -> None:
        """A list of so many `cells` is known to begin at cell 0, however it is indexed."""
        self.source = source
        self._cells = cells
        self.doubts = Doubts(source.tree)
        self.variables = Variables(source)
        self.all_variables = self.variables.bindings
        current = [v for v in self.all_variables if not v.superseded]
        self._variables = choice.with_parallel_lists_joined(current)
        self._candidates = list(filter(choice.is_candidate, self._variables))

    def draft(self, variable: str | None = None) -> Draft:
        """Of the board of this name, or else of the one board that the program has."""
        if variable:
            return self.draft_of(self._picked(variable))
        in_ifs = self.doubts.jumps_in_ifs
        if in_ifs and not any(map(choice.is_surely_a_board, self._candidates)):
            raise self._fault(
                in_ifs[0].line,
                "no board was found, and jumps in if-statements are not read. "
                f"Write them out, as in {TWO_LINES}",
            )
        chosen = choice.the_board(self._candidates, self._variables, self.source.tree)
        if not chosen:
            raise self._why_there_is_no_board()
        draft = self.draft_of(chosen)
        where = self.source.where
        for v in chosen:
            if v.replaces:
                draft.note(
                    f"{v.name} is set on {where(v.replaces)} and again on {where(v.line)}. "
                    "The last one counts."
                )
        used = with_their_sources(chosen)
        if others := [other for other in self._candidates if other not in used]:
            draft.note(f"the board is {listed(chosen)}. Not used: {listed(others)}.")
        for fault in self.source.unparsed:
            draft.note(f"a cell was left out. See {fault.place.part}: {fault.text}")
        return draft

    def boards(self) -> Boards:
        """Every board that has a name, also where that name gets another value later."""
        current = [v for v in self._candidates if v.value or v.unknown_from]
        earlier = [
            v for v in self.all_variables if v.superseded and v.value and choice.is_candidate(v)
        ]
        groups = choice.every_board(current + earlier, self.source.tree)
        groups = [group for group in groups if any(v.value for v in group)]
        uses = Counter(map(_names_in, groups))
        return {_name_of(group, is_repeated=uses[_names_in(group)] > 1): group for group in groups}

    def _why_there_is_no_board(self) -> BoardError | UnreadableError:
        if self.source.unparsed:
            return BoardError(*self.source.unparsed)
        if imports := list(self.doubts.own_imports.values()):
            return self._imported(imports[0])
        filled_in = self.doubts.names_with_cells_set()
        for variable in self._variables:
            if variable.name in filled_in and variable.unknown_from:
                return self._computed(variable.name, variable.unknown_from)
        return UnreadableError(
            f"no board was found. Write one as special_cells = [0, 4, 0, 0, 0], or as {TWO_LINES}",
            kind="no-board",
        )

    def _picked(self, wanted: str) -> list[Binding]:
        """By its name, where the last value counts, or as 'name (line 3)' or 'name:3'."""
        boards = {name.label: group for name, group in self.boards().items()}
        wanted = re.sub(r":(\d+)$", r" (line \1)", wanted)
        current = [v for v in self._variables if v.name == wanted]
        if current and not kind_in(wanted):  # ladders or snakes alone are only half of a board
            return [max(current, key=lambda v: (v in self._candidates, v.shared, v.line))]
        for name, group in reversed(boards.items()):
            if wanted == name or wanted in _ways_to_call(group):
                return group
        mend = f"Pick {listed(boards, 'or')}" if boards else f"Write a board, as in {TWO_LINES}"
        raise UnreadableError(f"variable: it has no {shown(wanted)}. {mend}")

    def draft_of(self, chosen: list[Binding]) -> Draft:
        in_function = any(not variable.shared for variable in chosen)
        beside = [variable for variable in self._settings if variable.shared or in_function]
        board = list(map(self._jumps_of, chosen))
        data, notes_on_settings = settings(beside, board, self.doubts)
        notes = []
        for variable, jumps in zip(chosen, board, strict=True):
            self._refuse_if_in_doubt(variable)
            if call := self.doubts.stranger_given(variable.name):
                stranger = f"{label(call.func)} ({self.source.where(call.lineno)})"
                notes.append(
                    f"{variable.name} is handed to {stranger}, from another file. "
                    "It is read as if that doesn't change it."
                )
            _add(variable, jumps, data, is_half=len(chosen) > 1)
        if jump := next((jump for jump in self.doubts.jumps_in_ifs if jump.is_sure), None):
            where = self.source.where(jump.line)
            notes.append(f"{where} looks like a jump in an if-statement. Those are not read.")
        draft = recognise(data, chosen[0].origin)
        draft.is_program = True
        draft.limits = set(self._limits)
        for note in notes_on_settings:
            draft.note(note, kind="about-variable")
        for note in notes:
            draft.note(note)
        return draft

    @cached_property
    def pawns(self) -> Pawns:
        return Pawns(self.variables.flows)

    def _jumps_of(self, variable: Binding) -> Found:
        """A list begins where the program's pawn finds its first square."""
        found = variable.found
        if found.first_cell is None or len(variable.value) == self._cells:
            return found
        # A look-up may be of this list under another name, but not of another list that has one.
        seats = [
            seat
            for seat in self.pawns.boards
            if label(seat.value) == variable.name or label(seat.value) not in self._written
        ]
        if not seats:
            return found
        seat = max(seats, key=lambda each: each.counts_from_one)
        shown_by = f"{self.source.where(seat.value.lineno)} indexes it so"
        return variable.read(FirstCell(1 if seat.counts_from_one else 0, shown_by))

    @cached_property
    def _written(self) -> set[str]:
        """The names of the lists and tables that are written out, and not just named again."""
        return {
            v.name
            for v in self.all_variables
            if isinstance(v.value, list | dict) and not isinstance(v.parts[0], ast.Name)
        }

    def _refuse_if_in_doubt(self, variable: Binding) -> None:
        if choice.is_one_end(variable):
            raise UnreadableError(
                f"{variable} has one end of each jump. Write both, as in {{3: 22}}"
            )
        if variable.value is None and variable.name in self.doubts.own_imports:
            raise self._imported(self.doubts.own_imports[variable.name])
        if variable.unknown_from:
            raise self._computed(variable.name, variable.unknown_from)
        if line := self.doubts.line_that_adds(variable.name):
            raise self._fault(
                line,
                f"the values of {variable.name} are used as distances. Write the "
                f"square where each jump ends, as in {TWO_LINES}",
            )

    def _imported(self, own: OwnImport) -> BoardError:
        return self._fault(
            own.line,
            f"the board may be in {own.module}, which is imported here, and imports are not "
            "followed. Give the file that writes the board out",
        )

    def _computed(self, name: str, line: int) -> BoardError:
        return self._fault(
            line,
            f"code computes or changes {name}, and the file is never run. Write the finished board "
            f"out, as in {name} = {{3: 22}} or [0, 4, 0, 0, 0], or set single cells that exist",
        )

    def _fault(self, line: int, problem: str) -> BoardError:
        return BoardError(self.source.message(line, f"{problem}."))

    @cached_property
    def _settings(self) -> list[Binding]:
        return [v for v in self._variables if could_be_setting(v) and not choice.is_candidate(v)]

    @cached_property
    def _limits(self) -> set[int]:
        """The whole numbers that the code compares with."""
        constants = {v.name: v.value for v in self._variables}
        return set(whole_numbers(self.doubts.compared, constants))


def _names_in(group: list[Binding]) -> str:
    return " and ".join(variable.name for variable in group)


def _ways_to_call(group: list[Binding]) -> Iterator[str]:
    """In a notebook, a bare line is counted through all the cells."""
    yield f"{_names_in(group)} (line {group[0].line})"
    for variable in group:
        yield variable.name
        yield str(variable)
        yield f"{variable.name} (line {variable.line})"


def _name_of(group: list[Binding], *, is_repeated: bool) -> BoardName:
    """The line tells apart the boards that have the same name."""
    first = group[0]
    names = _names_in(group)
    if not is_repeated:
        return BoardName(label=names, variable=first.name)
    return BoardName(label=f"{names} ({first.source.where(first.line)})", variable=first.name)


def _add(variable: Binding, found: Found, data: Keyed, *, is_half: bool) -> None:
    name, value = variable.name, variable.value
    if key_for(name) in JUMP_KEYS:
        data.add(name, found)
    elif isinstance(value, dict) and any(map(key_for, value)):
        data.add("board", value)
    else:
        kind = half_of(variable) if is_half else kind_in(name)
        data.add(f"{kind or 'jump'}s", found)
