"""The lines of a pupil's program that may hold or make a board that was not marked."""

import ast
from collections.abc import Iterable

from ladders.formats.python.source import Source
from ladders.formats.python.variables import Binding, with_their_sources
from ladders.game.faults import Message
from ladders.marking import numbers
from ladders.marking.data_files import DataFiles
from ladders.marking.inventory import Inventory, is_worked_out, jumps_of

HALF = "this table has only ladders or only snakes, so it may be half of a board."
BY_CODE = "code makes or changes a board here, and the file is never run."
BETWEEN_EDITS = "from here on, a board is played between edits. Those states are not marked."
UNSURE_NAME = "the files may give this name another value, so its copies and edits are not read."
IN_AN_IF = "this looks like a jump in an if-statement, and those are not read."
FROM_A_FILE = "a board may come from another file here."
IN_PROSE = "this comment or text has numbers that could be another board."
UNMARKED = "these numbers could be a board that was not marked."
NO_JUMP = "a jump to 0 or onto itself may stand for no jump."
_OF_A_COMPUTED_BOARD = (BY_CODE, BETWEEN_EDITS, UNSURE_NAME, IN_AN_IF)


def doubts_about(found: Inventory) -> list[Message]:
    """The program's doubts in the order of the file, with one reason for each line."""
    program, handout = found.program, found.handout
    source = program.source
    marked = list(filter(is_worked_out, found.boards.values()))
    known = numbers.Known(handout, map(jumps_of, marked))
    in_boards = [variable for group in found.boards.values() for variable in group]
    read = with_their_sources(in_boards + found.short_tests)
    unmarked = [played for played in found.played.named - read if not played.unknown_from]
    inner_squares = range(handout.start + 1, handout.finish)
    in_ifs = [j.line for j in program.doubts.jumps_in_ifs if known.lacks((j.source, j.end))]
    in_ifs += program.pawns.lines_that_single_out(inner_squares)
    unsure = [played for played in found.played.named if played.name in source.unsure_names]

    lines_for: dict[str, Iterable[int | None]] = {
        FROM_A_FILE: [
            *DataFiles(program).lines_that_read,
            *source.running,
            *(own.line for own in program.doubts.own_imports.values()),
        ],
        UNSURE_NAME: [played.line for played in unsure] if found.played.unread else [],
        BY_CODE: found.played.unread,
        BETWEEN_EDITS: [
            v.edited_on[0] for v in found.played.named if found.edits.is_played_between_edits(v)
        ],
        IN_AN_IF: [min(in_ifs, default=None)],
        HALF: [half.line for half in found.halves if half not in read],
        UNMARKED: [
            *(played.line for played in unmarked if found.could_be_board(played)),
            *numbers.lines_in_code(source.tree, _code_of(read), known),
        ],
        IN_PROSE: numbers.lines_in_prose(source, known),
        NO_JUMP: [v.line for group in marked for v in group if _has_a_blank_jump(v)],
    }
    reasons: dict[int, str] = {}
    for reason, lines in lines_for.items():
        for line in filter(None, lines):
            reasons.setdefault(line, reason)
    return source.unparsed + [_doubt(source, line, reasons[line]) for line in sorted(reasons)]


def _doubt(source: Source, line: int, reason: str) -> Message:
    return source.message(line, reason, "computed" if reason in _OF_A_COMPUTED_BOARD else "other")


def _code_of(variables: Iterable[Binding]) -> set[ast.AST]:
    return {part for variable in variables for part in variable.parts}


def _has_a_blank_jump(variable: Binding) -> bool:
    is_table = variable.found.last_cell is None
    return is_table and any(end in (0, source) for source, end in jumps_of([variable]))
