"""A file that is no program and gives no board may be private, as a letter or a list of grades is.

It is named in the results, and is neither quoted nor packed. That holds for a file in a pupil's
folder, and for one that lies among the hand-ins.
"""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from ladders.formats.encoding import read_bytes
from ladders.formats.plain import UnreadableError, printable
from ladders.formats.read import NO_BOARD
from ladders.formats.suffixes import MARKUP, TEXTS, WORKBOOKS, can_hold_a_board
from ladders.game.faults import BoardError, Message, Place
from ladders.marking.hand_in import unread
from ladders.marking.numbers import FEW
from ladders.marking.work import HandIn, Work

MAY_HOLD_A_BOARD = "it may hold a board, but none could be read. 'ladders check' on it says why"
PLAIN_TEXTS = (*TEXTS, *MARKUP, ".md")


def may_be_private(hand_in: HandIn) -> bool:
    if any(map(_is_a_board, hand_in.works)):
        return False
    return any(map(_was_opened_as_data, hand_in.files))


def withheld(hand_in: HandIn) -> HandIn:
    """The same hand-in with a fault that quotes nothing, and with its doubt if it had one."""
    files = hand_in.files
    if not any(map(can_hold_a_board, files)):  # it is refused by its suffix, which quotes nothing
        return replace(hand_in, is_withheld=True)
    place = Place(" and ".join(printable(str(file)) for file in files))
    # A repeat of the run finds an empty file in its place, and only a text can be empty.
    if hand_in.doubts or any(file.suffix.lower() in WORKBOOKS for file in files):
        fault = Message(place, f"{MAY_HOLD_A_BOARD}.")
    else:
        fault = Message(place, f"{NO_BOARD}.", "no-board")
    return replace(unread(files, BoardError(fault)), is_withheld=True)


def _is_a_board(work: Work) -> bool:
    """Many jumps make a board even if the file has a slip."""
    return work.jumps_found >= (1 if work.was_read else FEW)


def _was_opened_as_data(file: Path) -> bool:
    if file.suffix.lower() in (*PLAIN_TEXTS, *WORKBOOKS):
        with suppress(UnreadableError):
            return bool(read_bytes(file))
    return False
