"""A pupil's marks in words: what is wrong with a board, and what to do next."""

from collections.abc import Sequence

from ladders.analysis.against_like import BONUS_TURNS
from ladders.formats.plain import one_line
from ladders.game.board import Check
from ladders.game.faults import Message, listed
from ladders.game.words import capitalised
from ladders.marking.marks import Marked, Pupil
from ladders.text import counted, decimals_for_bonus

MOST_POINTERS = 3  # that is enough to make the teacher open the hand-in
LONGEST_QUOTE = 40
ONLY_THE_HANDOUT = "No board for the bonus was found, only the handout."
NO_OTHER_MARKED = "No board but the handout could be marked."
WRITE_IT_OUT = "To be sure of your mark, write each board out in full, as a list."


def called(board: Marked) -> str:
    name = board.work.name
    if board.work.is_handout:
        return "the handout"
    if name.unnamed_on:
        return f"the {name.variable} on {name.unnamed_on}"
    return f"the board “{name.label}”" if name.label else "the board"


def problems(pupil: Pupil, board: Marked) -> list[str]:
    """Why the board earns no bonus."""
    name = capitalised(called(board))
    if board.work.is_handout:
        return [NO_OTHER_MARKED if pupil.doubts else ONLY_THE_HANDOUT]
    if not board.is_attempt:
        return [f"{name} is taken as a test, as it is not valid and no game is played on it."]
    if board.mark is None:
        if board.work.variable:
            return [f"In {called(board)}, {fault}" for fault in board.work.faults]
        return list(map(_as_a_sentence, board.work.faults))
    if unmet := [item for item in board.checks if not item.met]:
        return [f"{name} misses the checklist. {_to_meet_all(unmet)}"]
    if board.mark.fair_difference is None:
        return [f"On {called(board)}, a game may never end under the handout's rules."]
    if board.bonus:
        return []
    if against := _against_its_name(board):
        return [against]
    found = f"only {_gap(board)} {board.way} than" if board.way else "as long as"
    needed = f"The bonus needs a difference of {BONUS_TURNS} turn or more."
    return [f"{name} is {found} the handout. {needed}"]


def is_spare(pupil: Pupil, board: Marked) -> bool:
    """Whether it earns nothing, and no bonus is lost by that."""
    return board.is_attempt and not board.bonus and board not in _to_work_on(pupil)


def pointers(pupil: Pupil) -> list[str]:
    """Where to look by hand, each in words that can follow 'Look at'."""
    if not pupil.needs_a_look:
        return []
    shown = list(map(_pointer, pupil.doubts[:MOST_POINTERS]))
    if others := len(pupil.doubts) - len(shown):
        shown[-1] += (
            f" There {'is' if others == 1 else 'are'} {counted(others, 'more such place')}."
        )
    return shown


def for_the_teacher(pupil: Pupil) -> list[str]:
    """What stands between the pupil and each bonus that is not earned yet."""
    return [f"Look at {place}" for place in pointers(pupil)] + _steps(pupil)


def for_the_pupil(pupil: Pupil) -> list[str]:
    """The same for the pupil, who can mend a slip of syntax without the teacher."""
    if not pupil.needs_a_look:
        return _steps(pupil)
    steps = [
        f"Look at {place}" if doubt.kind == "syntax" else f"Ask your teacher to look at {place}"
        for doubt, place in zip(pupil.doubts, pointers(pupil), strict=False)
    ]
    steps += _steps(pupil)
    if any(doubt.kind == "computed" for doubt in pupil.doubts):
        steps.append(WRITE_IT_OUT)
    return steps


def result(pupil: Pupil, way: str) -> str:
    """What the sign for this bonus means, for the pupil."""
    if pupil.earns(way):
        return "bonus earned."
    if not pupil.doubts:
        return "no bonus yet."
    if all(doubt.kind == "syntax" for doubt in pupil.doubts):
        return "mend your program, and hand it in again."
    return "your teacher needs to look."


def good_to_know(pupil: Pupil) -> list[str]:
    """The notes for the pupil's own page."""
    return list(map(_as_a_sentence, pupil.notes))


def _as_a_sentence(message: Message) -> str:
    """Give it a capital, unless it opens with the name of a file or a variable."""
    opens_with_a_name = message.place.origin or message.kind == "about-variable"
    return str(message) if opens_with_a_name else capitalised(str(message))


def remark(pupil: Pupil) -> str:
    """What summary.csv says of the hand-in. Its row is for the first board."""
    first, *others = pupil.boards
    if not first.is_attempt:
        return problems(pupil, first)[0]
    if not others:
        return ""
    names = [
        board.work.variable if board.mark else f"{board.work.variable} (an error)"
        for board in others
    ]
    return f"This is {first.work.variable}. The hand-in also holds {listed(names)}."


def _to_work_on(pupil: Pupil) -> list[Marked]:
    """The boards that may have been meant for a bonus that is not earned."""
    if not pupil.wanted:
        return []
    aimed = [board for board in pupil.attempts if board.aim in (None, *pupil.wanted)]
    if {board.aim for board in aimed}.issuperset(pupil.wanted):
        return aimed
    # A mean shows only which way a board went, and not which way it was meant to go.
    return [b for b in pupil.attempts if b in aimed or not (b.bonus or b.named_way)]


def _steps(pupil: Pupil) -> list[str]:
    boards = _to_work_on(pupil)
    if pupil.doubts:  # they say all that can be said of what was not read
        return [step for b in boards if b.work.was_read for step in _to_mend(pupil, b)]
    steps = [step for board in boards for step in _to_mend(pupil, board)]
    if not all(board.mark for board in boards):  # it is not known which way these go
        return steps
    untried = [way for way in pupil.wanted if way not in {board.aim for board in boards}]
    if any(not board.named_way for board in boards):
        return steps + [_must_also_be(way) for way in untried]
    if untried:
        kinds = " and a ".join(f"{way} board" for way in untried)
        steps.append(f"For the bonus, add a {kinds}: none was found.")
    return steps


def _must_also_be(way: str) -> str:
    return (
        f"For the {way} bonus, a board must be at least {BONUS_TURNS} turn {way} than the handout, "
        "and none is yet."
    )


def _to_mend(pupil: Pupil, board: Marked) -> list[str]:
    """Why it misses the bonus that it tries for, which may not be the one that it earns."""
    return problems(pupil, board) or list(filter(None, [_against_its_name(board)]))


def _against_its_name(board: Marked) -> str | None:
    """What to say of a board that is called longer and is shorter, or the reverse."""
    if board.way is None or board.aim == board.way:
        return None
    return (
        f"{capitalised(called(board))} is in fact {_gap(board)} {board.way} than the handout. "
        f"For the {board.aim} bonus, make it at least {BONUS_TURNS} turn {board.aim}."
    )


def _gap(board: Marked) -> str:
    gap = (board.mark.fair_difference if board.mark else None) or 0
    return counted(abs(gap), "turn", decimals_for_bonus(gap))


def _pointer(doubt: Message) -> str:
    origin, part, line_text = doubt.place
    quote = one_line(line_text[: 10 * LONGEST_QUOTE])
    place = ", ".join(filter(None, (origin, part)))
    if len(quote) > LONGEST_QUOTE:
        quote = f"{quote[:LONGEST_QUOTE].rstrip()}…"
    return f"{place}, “{quote}”: {doubt.text}" if quote else f"{place}: {doubt.text}"


def _to_meet_all(unmet: Sequence[Check]) -> str:
    """What to mend.

    A wrong number of cells comes first and alone, since it shifts every later jump, and the rest
    may be right already.
    """
    for item in unmet:
        if item.item == "cells" and len(unmet) > 1:
            return f"{_to_meet(item)} Mend that first, as it can shift the jumps."
    return " ".join(map(_to_meet, unmet))


def _to_meet(item: Check) -> str:
    if item.item not in ("up", "down"):
        found = counted(item.found, item.item.removesuffix("s"))
        return f"It has {found}, and needs {item.wanted}."
    pieces = "ladders must climb" if item.item == "up" else "snakes must drop"
    gap = counted(abs(item.wanted - item.found), "square")
    direction = "more" if item.found < item.wanted else "less"
    return f"Its {pieces} {gap} {direction} in all ({item.wanted}, not {item.found})."
