"""A hand-in that is no program: its one board, and why it may hold another."""

import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from ladders.formats.draft import Draft, joined
from ladders.formats.encoding import decode, read_bytes
from ladders.formats.plain import printable
from ladders.formats.python.board import HIGHEST_FACE, BoardName
from ladders.formats.read import draft_of
from ladders.formats.suffixes import WORKBOOKS
from ladders.formats.tables import workbook
from ladders.formats.vocabulary import kind_in, words
from ladders.game.board import Board
from ladders.game.faults import BoardError, Message, Place, holds_no_board, messages_of
from ladders.marking.doubts import HALF
from ladders.marking.inventory import goes_one_way
from ladders.marking.numbers import FEW
from ladders.marking.work import Drafts


def plain_drafts(paths: Sequence[Path], handout: Board) -> Drafts:
    """The one board that these files hold between them."""
    try:
        draft = joined([draft_of(path, None) for path in paths])
    except BoardError as error:
        if len(paths) > 1 or not holds_no_board(error):
            raise
        # Its numbers must still be accounted for.
        draft = Draft(printable(str(paths[0])), faults=messages_of(error), spoilt={"finish"})
    by_name = {BoardName(): draft}
    if any(fault.kind != "no-board" for fault in draft.faults):
        return Drafts(by_name=by_name, doubts=list(draft.faults))
    doubt = _doubt_about(draft, "\n".join(map(_text_of, paths)), handout)
    jumps = {(jump.source, jump.end) for jump in draft.all_jumps()}
    if doubt and doubt.kind == "two-boards" and len(jumps) > len(handout.jumps):
        draft.faults.append(doubt)  # figures for the two together would be of a board nobody made
    return Drafts(by_name=by_name, doubts=[doubt] if doubt else [])


def _text_of(path: Path) -> str:
    content = read_bytes(path)
    if path.suffix.lower() not in WORKBOOKS:
        return decode(content)
    sheets = workbook.read_workbook(content).sheets
    return "\n".join(" ".join(row.cells) for rows in sheets.values() for row in rows)


def _doubt_about(draft: Draft, text: str, handout: Board) -> Message | None:
    """The first reason, if there is any. That is enough to make the teacher open the file."""
    return (
        _repeated_heading(draft, text)
        or _repeated_jump(draft)
        or _unused_numbers(draft, text, handout)
        or _half_a_board(draft, handout)
    )


def _repeated_heading(draft: Draft, text: str) -> Message | None:
    if not draft.is_table:  # a key that is given twice is a fault already
        return None
    seen = set()
    for line in text.split("\n"):
        heading = _heading_of(line)
        if heading in seen:
            return _twice(f"a heading for {heading}", Place(draft.origin, quote=line))
        if heading:
            seen.add(heading)
    return None


def _heading_of(line: str) -> str | None:
    """The 'ladders' of 'My ladders' or of 'Ladders: 3->20'. A lone 'Ladder: 3->20' is a row."""
    opening, *after_each_number = re.split(r"\d+", line)
    is_a_count = len(after_each_number) == 1
    is_a_row = after_each_number and ":" not in opening
    if is_a_count or is_a_row:
        return None
    kinds = [word for word in words(opening) if kind_in(word) and word.endswith("s")]
    return kinds[0] if len(kinds) == 1 else None


def _repeated_jump(draft: Draft) -> Message | None:
    seen = set()
    for jump in draft.all_jumps():
        if jump.source in seen:
            return _twice(f"a jump from {jump.source}", jump.place)
        seen.add(jump.source)
    return None


def _twice(what: str, place: Place) -> Message:
    text = f"{what} stands twice, so the file may hold two boards. Give each its own file."
    return Message(place, text, "two-boards")


def _unused_numbers(draft: Draft, text: str, handout: Board) -> Message | None:
    """A doubt if enough numbers are in no board, such as in a comment or an ignored column."""
    jumps = draft.all_jumps()
    sources = {jump.source for jump in jumps}
    unused = Counter(map(int, re.findall(r"\d{1,18}", text)))
    unused.subtract(sources)
    unused.subtract(jump.end for jump in jumps)
    squares = range(HIGHEST_FACE + 1, handout.finish)
    # A table with a row for each cell names every plain cell too, and all of them equally often.
    plain = [square for square in squares if square not in sources]
    times_listed = min((unused[square] for square in plain), default=0)
    for square in plain:
        unused[square] -= times_listed
    if sum(max(unused[square], 0) for square in squares) < FEW:
        return None
    return Message(Place(draft.origin), "it has numbers that are in no board that was marked.")


def _half_a_board(draft: Draft, handout: Board) -> Message | None:
    jumps = [(jump.source, jump.end) for jump in draft.all_jumps()]
    if goes_one_way(jumps) and not goes_one_way(handout.jumps.items()):
        return Message(Place(draft.origin), HALF)
    return None
