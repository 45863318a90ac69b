"""Every board of a pupil's program, and each place that could hold one more.

A board must come from somewhere: numbers in the file, another file, the keyboard, or code. Only
where each of those is ruled out is the file accounted for.
"""

import ast
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from ladders.formats.draft import Draft
from ladders.formats.plain import members_of
from ladders.formats.python.board import BoardName, Boards, Program
from ladders.formats.python.halves import HALF, goes_one_way
from ladders.formats.python.variables import Binding, with_their_sources
from ladders.game.board import Board
from ladders.game.faults import BoardError, Message, Place, messages_of
from ladders.marking import outside
from ladders.marking.building import Building
from ladders.marking.prose import Prose
from ladders.marking.squares import HIGHEST_FACE, Squares
from ladders.marking.written import Literal, is_about, written_out

MOST_FEET = 20
UNNAMED = "list"  # stands in for the name of a list that is in no variable
BY_CODE = "code may make or change a board, and the file is never run."
FROM_OUTSIDE = "a board may come from another file or from the keyboard."
IN_PROSE = "a comment or a text holds numbers that could be another board."
UNREAD = "these numbers could be squares of a board that was not marked."
NO_JUMP = "a jump to 0 or onto itself may stand for no jump."


class HandIn(NamedTuple):
    drafts: dict[BoardName, Draft]
    notes: list[Message]
    doubts: list[Message]  # why it may hold a board that has no draft


def hand_in(program: Program, handout: Board) -> HandIn:
    return _Marking(program, handout).hand_in()


class _Marking:
    def __init__(self, program: Program, handout: Board) -> None:
        self._program = program
        self._source = program.source
        self._handout = handout
        self._cells = handout.cells
        self._literals = list(written_out(self._source.tree, self._cells))
        self._tests = [v for v in program.all_variables if self._is_test(v) and _fits_itself(v)]

    def hand_in(self) -> HandIn:
        named = {
            name: group
            for name, group in self._program.boards().items()
            if not any(map(self._is_no_board, group))
        }
        found = _without_helpers(named | self._unnamed(named))
        boards = {name: group for name, group in found.items() if not self._is_half(group)}
        halves = [group[0] for name, group in found.items() if name not in boards]
        in_order = sorted(boards.items(), key=lambda board: board[1][0].line)
        return HandIn(
            drafts={name: self._draft_or_fault(group) for name, group in in_order},
            notes=[self._note_on(test) for test in self._tests if test.found.jumps],
            doubts=self._doubts([v for group in boards.values() for v in group], halves),
        )

    def _is_test(self, variable: Binding) -> bool:
        return variable.found.last_cell is not None and 2 * len(variable.value) < self._cells

    def _is_no_board(self, variable: Binding) -> bool:
        is_only_a_step = variable.is_remade and not variable.is_used_as_written
        return is_only_a_step or self._is_test(variable) or self._holds_boards(variable.value)

    def _holds_boards(self, value: object) -> bool:
        inner = [member for member in members_of(value) if isinstance(member, list | dict)]
        return any(is_about(m, self._cells) or self._holds_boards(m) for m in inner)

    def _is_half(self, group: list[Binding]) -> bool:
        if goes_one_way(self._handout.jumps.items()):
            return False
        return len(group) == 1 and goes_one_way(_jumps_of(group[0]))

    def _unnamed(self, named: Boards) -> Boards:
        """The lists that are played as they are written, and that no variable stands for."""
        spoilt = {
            node
            for variable in self._program.all_variables
            if is_about(variable.value, self._cells) and _counts_only_as_changed(variable)
            for node in ast.walk(variable.parts[0])
        }
        known = {_key(v.value) for group in named.values() for v in group if not v.unknown_from}
        fresh: dict[str, Literal] = {}
        for literal in self._literals:
            is_changed = literal.node in spoilt or self._program.variables.line_that_alters(
                literal.node, literal.cells
            )
            if not is_changed and _key(literal.cells) not in known and any(literal.cells):
                fresh.setdefault(_key(literal.cells), literal)
        return self._with_names(list(fresh.values()), {name.label for name in named})

    def _with_names(self, literals: list[Literal], taken: set[str]) -> Boards:
        """By its key in a dict, or else by its line. No two get the same."""
        keys = Counter(literal.key for literal in literals)
        on_line = Counter(literal.node.lineno for literal in literals)
        seen: Counter[int] = Counter()
        boards = {}
        for node, cells, key in literals:
            line = node.lineno
            seen[line] += 1
            where = self._source.where(line)
            if key and keys[key] == 1 and key not in taken:
                name = BoardName(label=key, variable=UNNAMED)
            elif on_line[line] > 1:
                name = BoardName(label=f"{key or UNNAMED} {seen[line]} ({where})", variable=UNNAMED)
            elif key or self._source.cell_starts:
                name = BoardName(label=f"{key or UNNAMED} ({where})", variable=UNNAMED)
            else:
                name = BoardName(label=f"{UNNAMED} ({where})", variable=UNNAMED, unnamed_on=line)
            unnamed = Binding(self._source, UNNAMED, line, shared=True, value=cells, parts=[node])
            if unnamed.found.jumps:
                boards[name] = [unnamed]
        return boards

    def _draft_or_fault(self, group: list[Binding]) -> Draft:
        """One unreadable board must not keep the others from being marked."""
        try:
            return self._program.draft_of(group)
        except BoardError as error:
            return Draft(self._source.origin, faults=messages_of(error), spoilt={"finish"})

    def _note_on(self, test: Binding) -> Message:
        text = (
            f"{test} has only {len(test.value)} cells, so it is taken as a test, and passed over."
        )
        return Message(Place(self._source.origin), text, kind="about-variable")

    def _doubts(self, boards: list[Binding], halves: list[Binding]) -> list[Message]:
        """The first line for each reason. That is enough to make the teacher open the file."""
        source = self._source
        doubts = self._program.doubts
        marked = [variable for variable in boards if not variable.unknown_from]
        used = with_their_sources(marked + self._tests)
        nodes = self._nodes_of(used, marked)
        building = Building(source.tree, self._program.all_variables, self._cells)
        squares = Squares(self._handout, self._program.all_variables)
        lines_for: dict[str, Sequence[int | None]] = {
            HALF: [half.line for half in halves if half not in used],
            BY_CODE: [
                *building.lines(nodes),
                *self._lines_that_change(boards),
                doubts.possible_jump_in_an_if,
            ],
            FROM_OUTSIDE: [
                *outside.lines_that_fetch(source.tree),
                *source.running,
                *(own.line for own in doubts.own_imports.values()),
            ],
            UNREAD: list(squares.lines(source.tree, nodes)),
            IN_PROSE: self._lines_of_prose(marked),
            NO_JUMP: [variable.line for variable in marked if _has_a_blank_jump(variable)],
        }
        reasons: dict[int, str] = {}
        for reason, lines in lines_for.items():
            if first := min(filter(None, lines), default=None):
                reasons.setdefault(first, reason)
        return source.unparsed + [source.message(line, reasons[line]) for line in sorted(reasons)]

    def _nodes_of(self, used: set[Binding], marked: list[Binding]) -> set[ast.AST]:
        """What is written of these variables, and any list that only repeats a marked board."""
        known = {_key(variable.value) for variable in marked}
        repeats = {literal.node for literal in self._literals if _key(literal.cells) in known}
        return repeats | {part for variable in used for part in variable.parts}

    def _lines_that_change(self, boards: list[Binding]) -> list[int | None]:
        lists = [v for v in self._program.all_variables if is_about(v.value, self._cells)]
        filled = [variable for variable in lists if any(variable.value)]
        return [v.unknown_from or v.edited_after_use for v in boards + filled]

    def _lines_of_prose(self, marked: list[Binding]) -> list[int | None]:
        """Numbers are accounted for if they are a marked list, or jumps of a marked board."""
        lists = {_key(variable.value) for variable in marked}
        jumps = set(self._handout.jumps.items())
        jumps.update(jump for variable in marked for jump in _jumps_of(variable))
        prose = Prose(self._source)
        lines: list[int | None] = []
        for line, jump in prose.jumps():
            is_on_the_board = min(jump) > 0 and HIGHEST_FACE < max(jump) <= self._handout.finish
            if is_on_the_board and jump not in jumps:
                lines.append(line)
        for line, row in prose.rows():
            pairs = set(zip(row[::2], row[1::2], strict=False))
            if _key(row) not in lists and not pairs <= jumps:
                lines.append(line)
        return lines


def _key(value: object) -> str:
    """A list cannot be put in a set, but its text can."""
    is_flat = isinstance(value, list) and all(type(cell) is int for cell in value)
    return repr(value) if is_flat else ""


def _jumps_of(variable: Binding) -> list[tuple[int, int]]:
    return [(jump.source, jump.end) for jump in variable.found.jumps]


def _fits_itself(test: Binding) -> bool:
    """A short list whose jumps leave it is more likely one row of a board."""
    return all(end < len(test.value) for _, end in _jumps_of(test))


def _counts_only_as_changed(variable: Binding) -> bool:
    if variable.unknown_from:
        return True
    return bool(variable.edited_on or variable.is_remade) and not variable.is_used_as_written


def _has_a_blank_jump(variable: Binding) -> bool:
    is_table = variable.found.last_cell is None
    return is_table and any(end in (0, source) for source, end in _jumps_of(variable))


def _without_helpers(boards: Boards) -> Boards:
    """Beside a list of cells, a blank list or a list of the ladders' feet is only a helper."""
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
