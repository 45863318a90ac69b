"""A pupil's program as the drafts of all its boards."""

from ladders.formats.draft import Draft
from ladders.formats.plain import UnreadableError
from ladders.formats.python.board import BoardName
from ladders.formats.python.variables import Binding
from ladders.game.board import Board
from ladders.game.faults import BoardError, Message, Place, messages_of
from ladders.marking.doubts import doubts_about
from ladders.marking.inventory import Inventory
from ladders.marking.pupil_program import PupilProgram
from ladders.marking.work import Drafts


def program_drafts(program: PupilProgram, handout: Board) -> Drafts:
    found = Inventory(program, handout)
    by_name = {name: _draft_or_fault(program, group) for name, group in found.boards.items()}
    return Drafts(
        # With no board of the handout's size, read it as any other file. That finds either
        # a smaller board or the reason why there is none.
        by_name=by_name or {BoardName(): _draft_or_fault(program, [])},
        only_checked=set(found.only_checked()),
        notes=[_note_on(test) for test in found.short_tests if test.found.jumps],
        doubts=doubts_about(found),
    )


def _draft_or_fault(program: PupilProgram, group: list[Binding]) -> Draft:
    """One unreadable board must not keep the others from being marked."""
    origin = group[0].origin if group else program.source.origin
    try:
        return program.draft_of(group) if group else program.draft()
    except BoardError as error:
        faults = messages_of(error)
    except UnreadableError as error:
        faults = [error.fault_in(origin)]
    return Draft(origin, faults=faults, spoilt={"finish"})


def _note_on(test: Binding) -> Message:
    text = f"{test} has only {len(test.value)} cells, so it is taken as a test, and passed over."
    return Message(Place(test.origin), text, kind="about-variable")
