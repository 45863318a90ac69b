"""Every board that a pupil's file holds, and why it may hold one more."""

from collections.abc import Sequence
from pathlib import Path

from ladders.formats.draft import Draft, joined
from ladders.formats.encoding import decode, read_bytes
from ladders.formats.plain import printable
from ladders.formats.python.board import BoardName
from ladders.formats.read import PROGRAMS, TEXTS, draft_of, naming, program_in
from ladders.formats.tables import workbook
from ladders.game.board import Board
from ladders.game.faults import BoardError, holds_no_board
from ladders.marking.leftovers import doubt_about
from ladders.marking.program import HandIn, hand_in

MOST_FAULTS = 3  # a table that is misread has one in every row


def read_every_draft(paths: Sequence[Path], variable: str | None, handout: Board) -> HandIn:
    """Of a program, each board of about the handout's size. Other files hold one between them."""
    if variable:
        draft = joined([draft_of(path, variable) for path in paths])
        # The user may have added a line, as in 'long (line 3)'.
        name = BoardName(label=variable, variable=variable.partition(" ")[0])
        return HandIn(drafts={name: draft}, notes=[], doubts=[])

    suffix = paths[0].suffix.lower()
    if len(paths) == 1 and suffix in (*PROGRAMS, *TEXTS):
        with naming(paths[0]) as origin:
            if program := program_in(_text_of(paths[0]), suffix, origin):
                return hand_in(program, handout)
    return _only_draft(paths, handout)


def _only_draft(paths: Sequence[Path], handout: Board) -> HandIn:
    try:
        draft = joined([draft_of(path, None) for path in paths])
        drafts = {BoardName(): draft}
    except BoardError as error:
        if len(paths) > 1 or not holds_no_board(error):
            raise
        draft = Draft(printable(str(paths[0])))  # its numbers must still be accounted for
        drafts = {}
    if draft.faults:
        return HandIn(drafts=drafts, notes=[], doubts=draft.faults[:MOST_FAULTS])
    doubt = doubt_about(draft, "\n".join(map(_text_of, paths)), handout)
    jumps = {(jump.source, jump.end) for jump in draft.all_jumps()}
    if doubt and doubt.kind == "two-boards" and len(jumps) > len(handout.jumps):
        draft.faults.append(doubt)  # figures for the two together would be of a board nobody made
    return HandIn(drafts=drafts, notes=[], doubts=[doubt] if doubt else [])


def _text_of(path: Path) -> str:
    content = read_bytes(path)
    if path.suffix.lower() not in workbook.SUFFIXES:
        return decode(content)
    sheets = workbook.read_workbook(content).sheets
    return "\n".join(" ".join(row.cells) for rows in sheets.values() for row in rows)
