"""What a pupil's program holds: its boards, its halves of boards and its tests."""

import ast
from collections.abc import Iterable, Iterator, Sequence

from ladders.formats.plain import members_of
from ladders.formats.python.board import HIGHEST_FACE, BoardName, Boards
from ladders.formats.python.variables import Binding
from ladders.game.board import Board
from ladders.marking.numbers import JumpPair
from ladders.marking.played import Trace, parameters_given
from ladders.marking.pupil_program import PupilProgram
from ladders.marking.unnamed import is_about, with_names, written_out
from ladders.marking.uses import Edits

MOST_FEET = 20


class Inventory:
    def __init__(self, program: PupilProgram, handout: Board) -> None:
        self.program, self.handout = program, handout
        self.edits = Edits(program.variables)
        self.short_tests = [v for v in program.all_variables if self._is_short(v) and _fits(v)]
        named = {
            name: group
            for name, group in program.boards().items()
            if not any(map(self._is_no_board, group))
        }
        written = self._unchanged_lists()

        known = [v for group in named.values() for v in group if v.found.jumps] + written
        names = [board.variable for board in known if board.variable]
        self._parameters = parameters_given(program.variables, known)
        self.played = Trace(program.variables, [*program.pawns.boards, *self._parameters, *names])

        named = {name: group for name, group in named.items() if not self._is_a_tally(group)}
        worked_out = filter(self.could_be_board, self.played.unnamed)
        fresh = _without_repeats([*written, *worked_out], named)
        taken = {name.label for name in named}
        found = _without_helpers(named | with_names(fresh, program.source, taken))
        self.halves = [group[0] for group in found.values() if self._is_half(group)]
        in_order = sorted(found.items(), key=lambda board: board[1][0].line)
        self.boards = {name: group for name, group in in_order if not self._is_half(group)}

    def could_be_board(self, played: Binding) -> bool:
        """Whether it could be a board, and is no short test, blank list or table of players."""
        value = played.value
        if not isinstance(value, list | dict):
            return False
        is_flat = isinstance(value, list) and all(type(cell) is int for cell in value)
        if is_flat and 2 * len(value) < self.handout.cells:
            return False
        highest = max((max(jump) for jump in jumps_of([played])), default=0)
        return bool(played.found.faults) or highest > HIGHEST_FACE

    def only_checked(self) -> Iterator[BoardName]:
        """The boards that go to the pupil's functions and to no pawn, where pawns have others."""
        variables = self.program.variables
        for_pawns = Trace(variables, self.program.pawns.boards)
        moved_on = _boards_in(for_pawns)
        if for_pawns.unread or not moved_on:
            return
        passed = _boards_in(Trace(variables, self._parameters))
        for name, group in self.boards.items():
            tables = {_identity([variable]) for variable in group}
            if tables <= passed and not tables <= moved_on and _identity(group) not in moved_on:
                yield name

    def _is_short(self, variable: Binding) -> bool:
        is_a_list = variable.found.last_cell is not None
        return is_a_list and 2 * len(variable.value) < self.handout.cells

    def _is_no_board(self, variable: Binding) -> bool:
        is_a_step = self.edits.is_only_a_step(variable)
        return is_a_step or self._is_short(variable) or self._holds_boards(variable.value)

    def _holds_boards(self, value: object) -> bool:
        inner = [member for member in members_of(value) if isinstance(member, list | dict)]
        return any(is_about(m, self.handout.cells) or self._holds_boards(m) for m in inner)

    def _is_a_tally(self, group: list[Binding]) -> bool:
        """A blank list that code fills is a board only if it is played."""
        is_filled = not is_worked_out(group)
        return is_filled and not jumps_of(group) and self.played.named.isdisjoint(group)

    def _is_half(self, group: list[Binding]) -> bool:
        if goes_one_way(self.handout.jumps.items()):
            return False
        return len(group) == 1 and goes_one_way(jumps_of(group))

    def _unchanged_lists(self) -> list[Binding]:
        spoilt = {
            node
            for variable in self.program.all_variables
            if is_about(variable.value, self.handout.cells)
            and (variable.unknown_from or not self.edits.is_used_as_written(variable))
            for node in ast.walk(variable.parts[0])
        }
        unchanged = []
        for each in written_out(self.program.source, self.handout.cells):
            (node,) = each.parts
            is_changed = node in spoilt or self.program.variables.line_that_alters(node, each.value)
            if each.found.jumps and not is_changed:
                unchanged.append(each)
        return unchanged


def jumps_of(group: Iterable[Binding]) -> frozenset[JumpPair]:
    return frozenset((jump.source, jump.end) for variable in group for jump in variable.found.jumps)


def goes_one_way(jumps: Iterable[JumpPair]) -> bool:
    """Whether there are only ladders, or only snakes."""
    return len({end > source for source, end in jumps}) == 1


def is_worked_out(group: Iterable[Binding]) -> bool:
    return not any(variable.unknown_from for variable in group)


def _without_repeats(boards: Sequence[Binding], named: Boards) -> list[Binding]:
    """These boards, without any that repeats a named board, a named table or an earlier one."""
    known = list(filter(is_worked_out, named.values()))
    seen = {_identity(group) for group in known}
    seen |= {_identity([variable]) for group in known for variable in group}
    fresh = []
    for board in sorted(boards, key=lambda each: (each.line, each.parts[0].col_offset)):
        if _identity([board]) not in seen:
            seen.add(_identity([board]))
            fresh.append(board)
    return fresh


def _identity(group: list[Binding]) -> object:
    """A key that is the same for two boards with the same jumps and as many cells."""
    return jumps_of(group), group[0].found.last_cell


def _boards_in(trace: Trace) -> set[object]:
    return {_identity([each]) for each in (*trace.named, *trace.unnamed)}


def _fits(test: Binding) -> bool:
    """A short list whose jumps leave it is more likely one row of a board."""
    return all(end < len(test.value) for _, end in jumps_of([test]))


def _without_helpers(boards: Boards) -> Boards:
    """Drop the lists that only help to build a board, such as a blank one or the ladders' feet.

    This applies only if there is a list of cells.
    """
    firsts = [group[0].found for group in boards.values()]
    if not any(found.last_cell and found.jumps for found in firsts):
        return boards
    return {name: group for name, group in boards.items() if not any(map(_is_helper, group))}


def _is_helper(variable: Binding) -> bool:
    if not variable.found.faults:
        return not variable.found.jumps
    # A long list with faults is more likely a board that went wrong.
    is_long_list = isinstance(variable.value, list) and len(variable.value) > MOST_FEET
    return not is_long_list
