"""The boards that a pupil made, out of all that one file holds."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from ladders.formats.draft import Draft, joined
from ladders.formats.encoding import decode, read_bytes
from ladders.formats.numbering import beginning_at
from ladders.formats.python.board import BoardName
from ladders.formats.python.source import Source
from ladders.formats.read import draft_of, naming, source_in
from ladders.formats.suffixes import PROGRAMS, TEXTS
from ladders.game.board import Board, Game
from ladders.game.faults import BoardError, Message, Place, holds_no_board, messages_of
from ladders.marking.plain_file import plain_drafts
from ladders.marking.program import program_drafts
from ladders.marking.pupil_program import PupilProgram
from ladders.marking.work import Drafts, HandIn, Make, Work, own_boards


def read_hand_in(paths: Sequence[Path], variable: str | None, handout: Game, make: Make) -> HandIn:
    """Read a pupil's files.

    A program gives each board of about the handout's size. Other files give one board between them.
    """
    try:
        if variable:
            # The user may have added a line, as in 'long (line 3)'.
            name = BoardName(label=variable, variable=variable.partition(" ")[0])
            drafts = Drafts(by_name={name: joined([_picked(p, variable, handout) for p in paths])})
        elif len(paths) == 1 and (source := source_of(paths[0])):
            with naming(paths[0]):
                drafts = program_drafts(PupilProgram(source, handout.board.cells), handout.board)
        else:
            drafts = plain_drafts(paths, handout.board)
    except BoardError as error:
        return unread(paths, error, variable)
    return with_games(paths, drafts, handout, make)


def _picked(path: Path, variable: str, handout: Game) -> Draft:
    source = source_of(path) if path.suffix.lower() in PROGRAMS else None
    if source is None:
        return draft_of(path, variable)  # which says that it has no variables
    with naming(path):
        return PupilProgram(source, handout.board.cells).draft(variable)


def source_of(path: Path) -> Source | None:
    """Parse the file, or return None if it is no program."""
    suffix = path.suffix.lower()
    if suffix not in (*PROGRAMS, *TEXTS):
        return None
    with naming(path) as origin:
        return source_in(decode(read_bytes(path)), suffix, origin)


def unread(paths: Sequence[Path], error: BoardError, variable: str | None = None) -> HandIn:
    """A hand-in that could not be read. It gets a doubt, unless it is known to hold no board."""
    faults = messages_of(error)
    doubts = [] if holds_no_board(error) else faults
    work = Work(name=BoardName(label=variable or ""), faults=faults)
    return HandIn(files=paths, works=[work], doubts=doubts)


def with_games(paths: Sequence[Path], drafts: Drafts, handout: Game, make: Make) -> HandIn:
    works = []
    unreadable = []
    for name, draft in drafts.by_name.items():
        work = _work(name, _as_on_the_handout(draft), handout, make)
        is_test = name in drafts.only_checked and work.was_read and not work.is_valid_for(handout)
        works.append(replace(work, is_test=is_test))
        unreadable += [fault for fault in draft.faults if fault.kind != "no-board"]
    return HandIn(
        files=paths, works=own_boards(works), notes=drafts.notes, doubts=drafts.doubts or unreadable
    )


def _as_on_the_handout(draft: Draft) -> Draft:
    """The handout's numbering and rules answer whatever the file leaves in doubt."""
    notes = []
    for question in draft.questions:
        outcome = " The handout's rules and size apply." if question.settings else ""
        notes.append(Message(Place(draft.origin), f"{question.finding}.{outcome}"))
    return beginning_at(0, replace(draft, questions=[], notes=draft.notes + notes))


def _work(name: BoardName, draft: Draft, handout: Game, make: Make) -> Work:
    """One board of the hand-in, with the game that this draft gives or else with its faults."""
    work = Work(
        name=name,
        origin=draft.origin,
        is_handout=_is_a_copy(draft, handout.board),
        was_read=not draft.faults,
        jumps_found=len(draft.all_jumps()),
    )
    try:
        reading = make(draft)
    except BoardError as error:
        start = draft.settings.get("start", handout.board.start)
        own = _too_short(draft, handout) or _off_the_end(draft, handout)
        return replace(work, faults=own or _from_the_start(draft, start) or messages_of(error))
    if faults := _from_the_start(draft, reading.game.board.start):
        return replace(work, faults=faults)
    return replace(work, game=reading.game, notes=reading.notes)


def _is_a_copy(draft: Draft, handout: Board) -> bool:
    """Whether the pupil wrote the handout's board, whatever an entry or an option lays over it."""
    start = draft.settings.get("start", handout.start)
    finish = draft.settings.get("finish", handout.finish)
    jumps = {(jump.source, jump.end) for jump in draft.all_jumps()}
    is_same = (start, finish, jumps) == (handout.start, handout.finish, set(handout.jumps.items()))
    return is_same and not draft.faults


def _too_short(draft: Draft, handout: Game) -> list[Message]:
    """The fault of a list that lacks cells.

    Its jumps may leave the board, but moving them is the wrong mend.
    """
    finish, cells = handout.board.finish, handout.board.cells
    lacking = finish - draft.settings.get("finish", finish)
    if lacking <= 0 or draft.faults:
        return []
    text = (
        f"the list has {cells - lacking} cells, and needs {cells}. "
        "Add a 0 for each plain cell that is missing."
    )
    return [Message(Place(draft.origin), text)]


def _from_the_start(draft: Draft, start: int) -> list[Message]:
    """The fault of a jump that no pawn takes, which must not count towards the checklist."""
    return [
        jump.message(f"{jump} begins on the start, where no jump may. Move it or remove it.")
        for jump in draft.all_jumps()
        if jump.source == start
    ]


def _off_the_end(draft: Draft, handout: Game) -> list[Message]:
    """The faults of jumps that leave the board.

    The usual advice is a higher finish, but with that the pupil would earn nothing.
    """
    start, finish = handout.board.start, handout.board.finish
    own_finish = draft.settings.get("finish", finish)
    return [
        jump.message(f"{jump} is off the board. Use squares {start} to {finish}.")
        for jump in draft.all_jumps()
        if max(jump.source, jump.end) > own_finish
    ]
