"""From drafts to a game: the entry wins over its file, and the file over `like`."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from ladders.formats.draft import IF_FROM_ONE, Draft
from ladders.game import validation
from ladders.game.board import ROLL_AGAIN, Board, Game, Jumps
from ladders.game.ending import EndlessError, PlayError, sound_machine
from ladders.game.faults import BoardError, Message, Place, abridged, as_messages
from ladders.game.rules import Rules
from ladders.game.validation import WrittenJump

USUAL_FINISH = 100
MOST_NOTES = 20


@dataclass(frozen=True)
class Reading:
    game: Game
    notes: list[Message]
    rules_assumed: bool  # it is a program, whose code may play by other rules


def assemble(
    drafts: Sequence[Draft],
    like: Game | None = None,
    *,
    lend_jumps: bool = False,
    changes: Sequence[Mapping[int, int | None]] = (),
    designed: bool = False,
) -> Reading:
    """Lay each draft over those before it, and raise BoardError with every fault of the result."""
    whole = Draft(drafts[0].origin)
    if like:
        whole.settings = _lent_settings(like)
        if lend_jumps and not any(draft.jumps for draft in drafts):
            _lend_squares(like.board, whole)
    for draft in drafts:
        _lay_over(whole, draft)
    for change in changes:
        _apply(change, whole, Place(drafts[-1].origin, "change"))

    _refuse_a_list_from_one(whole)
    game = _checked_game(whole, designed)
    is_hand_in = bool(like and like.checklist)  # the handout's list shows how to count
    if whole.assumed_cells and _is_round(whole.assumed_cells) and not is_hand_in:
        whole.note(
            f"the list has {whole.assumed_cells:,} entries, and the first is taken as cell 0, so "
            f"that the last is {whole.assumed_cells - 1:,}. {IF_FROM_ONE}."
        )
    for note in validation.notes(game):
        whole.note(note)
    notes = as_messages(abridged(whole.notes, MOST_NOTES))
    rules_assumed = whole.is_program and "overshoot" not in whole.settings["rules"]
    if rules_assumed:
        notes.insert(0, _note_of_assumed_rules(whole.origin, game.board.start))
    return Reading(game=game, notes=notes, rules_assumed=rules_assumed)


def _refuse_a_list_from_one(whole: Draft) -> None:
    """Such a jump may be a slip instead. To move it would give a wrong board that is accepted."""
    cells = whole.assumed_cells
    if cells is None:
        return
    for jump in whole.all_jumps():
        if jump.source == 0:
            sign = f"its first entry is a jump, to {jump.end}"
        elif jump.end == cells:
            sign = f"a jump ends on {cells}, one past its last cell"
        else:
            continue
        problem = (
            f"a list is read from cell 0, but this one may count from square 1, as {sign}. "
            f"{IF_FROM_ONE}. If not, jumps must start on 1 to {cells - 2} and end by {cells - 1}."
        )
        raise BoardError(*whole.faults, jump.message(problem))


def _is_round(cells: int) -> bool:
    """As the squares of a printed board are, which have no cell 0 among them."""
    return cells >= 16 and (cells % 10 == 0 or math.isqrt(cells) ** 2 == cells)


def _checked_game(whole: Draft, designed: bool) -> Game:
    start = whole.settings.get("start", 0)
    finish = _finish(whole)
    jumps = _each_once(whole)
    if finish is not None:
        wrong_size = next(validation.size_faults(start, finish), None)
        if wrong_size:
            whole.fault(wrong_size)
            finish = None
    whole.faults += validation.jump_faults(jumps, start, finish)
    if finish is None:
        raise BoardError(*whole.faults)
    missed = whole.settings.get("miss_turns", {})
    again = whole.settings.get("roll_again", ())
    for fault in validation.effect_faults(missed, again, start, finish):
        whole.fault(fault)

    game = _game(whole.settings, start, finish, validation.sound_jumps(jumps, start, finish))
    if "rules" not in whole.spoilt:
        try:
            sound_machine(game)
        except PlayError as error:
            # A board to be designed has no jumps yet, and they may give its game an end.
            if not (designed and isinstance(error, EndlessError)):
                whole.fault(f"with the other jumps, {error}" if whole.faults else str(error))
    if whole.faults:
        raise BoardError(*whole.faults)
    return game


def _note_of_assumed_rules(origin: str, start: int) -> Message:
    return Message(
        Place(origin),
        f"a program's code is not read, so the start ({start}) and the rules are "
        "assumed: a roll past the end finishes. If it plays otherwise, set them in the file "
        "(start_square = 1, overshoot = 'stay') or in its entry "
        "(start: 1, rules: {overshoot: stay}).",
    )


def _lend_squares(board: Board, whole: Draft) -> None:
    """Give the draft this board's jumps and special squares."""
    place = Place(whole.origin, "like")
    lent = [WrittenJump(source, end, "jump", place) for source, end in board.jumps.items()]
    whole.jumps["jump"] = lent
    whole.settings |= {"miss_turns": board.miss_turns, "roll_again": board.roll_again}


def _each_once(whole: Draft) -> list[WrittenJump]:
    jumps: dict[tuple[int, int], WrittenJump] = {}
    for jump in whole.all_jumps():
        ends = (jump.source, jump.end)
        first = jumps.setdefault(ends, jump)
        if first is jump:
            continue
        if {first.kind, jump.kind} == {"ladder", "snake"}:
            # One of the two is wrong. Keep that one, so that it is reported.
            wrong_kind = "snake" if jump.end > jump.source else "ladder"
            if jump.kind == wrong_kind:
                jumps[ends] = jump
        else:
            whole.notes.append(jump.message(f"{jump} is written twice, and counts once."))
    return list(jumps.values())


def _lent_settings(like: Game) -> dict[str, Any]:
    board = like.board
    sizes = {"start": board.start, "finish": board.finish, "columns": board.columns}
    return sizes | {"rules": asdict(like.rules), "checklist": like.checklist}


def _lay_over(whole: Draft, draft: Draft) -> None:
    rules = whole.settings.get("rules", {}) | draft.settings.get("rules", {})
    whole.settings |= draft.settings | {"rules": rules}
    if "jump" in draft.jumps:  # they replace any list that came before
        whole.assumed_cells = None
    whole.absorb(draft)
    if "finish" in draft.settings:
        whole.cells = None

    def replaced(jump: WrittenJump) -> bool:
        kind = "ladder" if jump.end > jump.source else "snake"
        return "jump" in draft.jumps or kind in draft.jumps

    kept = [jump for jump in whole.all_jumps() if not replaced(jump)]
    if whole.jumps or draft.jumps:
        whole.jumps = {"jump": kept + draft.all_jumps()}


def _apply(change: Mapping[int, int | None], whole: Draft, place: Place) -> None:
    if not change:
        return
    jumps = whole.jumps.get("jump", [])
    sources = {jump.source for jump in jumps}
    whole.jumps["jump"] = [jump for jump in jumps if jump.source not in change]
    for source, end in change.items():
        if end is not None:
            whole.jumps["jump"].append(WrittenJump(source, end, "jump", place))
        elif source not in sources:
            problem = f"no jump starts on {source}. Name one that is there."
            whole.faults.append(Message(place, problem))


def _finish(whole: Draft) -> int | None:
    """The finish, or None after a fault that says why it is not known."""
    if "start" in whole.spoilt or "finish" in whole.spoilt:
        return None
    finish: int | None = whole.settings.get("finish")
    if finish is None:
        finish = _assumed_finish(whole)
    if finish is None:
        return None
    cells_with_the_start = finish - whole.settings.get("start", 0) + 1
    if whole.cells not in (None, finish, cells_with_the_start):
        whole.fault(
            f"it speaks of {whole.cells} cells, which doesn't fit a finish on {finish}. "
            f"Give the finish itself, as in 'finish: {whole.cells}'."
        )
        return None
    return finish


def _assumed_finish(whole: Draft) -> int | None:
    """100, if the jumps come near it and nothing speaks against it."""
    highest = whole.highest_square
    nears_the_usual = highest > USUAL_FINISH - 10
    # A program that compares with 120, and never with 100, is likely to race to there.
    rivals = [n for n in whole.limits if max(highest, USUAL_FINISH) < n <= 2 * USUAL_FINISH]
    compares_with_the_usual = USUAL_FINISH in whole.limits or USUAL_FINISH + 1 in whole.limits
    if nears_the_usual and rivals and not compares_with_the_usual:
        whole.fault(
            f"no finish is given, and the code compares with {min(rivals)}. "
            f"If that is it, add the line finish = {min(rivals)}."
        )
        return None
    if nears_the_usual and highest <= USUAL_FINISH:
        whole.note(f"no finish is given. 100 is assumed, as the highest square named is {highest}.")
        return USUAL_FINISH
    # After another fault, say nothing: the highest square may be in the part that wasn't read.
    if not whole.faults:
        named = f", and the highest square named is {highest}" if highest else ""
        whole.fault(
            f"no finish is given{named}. Add it, as 'finish: {max(highest + 1, 30)}' in the "
            "file or its config entry ('finish = …' in Python, a row 'finish,…' in a table)."
        )
    return None


def _game(settings: dict[str, Any], start: int, finish: int, jumps: Jumps) -> Game:
    missed = settings.get("miss_turns", {})
    again = dict.fromkeys(settings.get("roll_again", ()), ROLL_AGAIN)
    effects = {
        square: effect
        for square, effect in sorted((missed | again).items())
        if effect and start <= square < finish
    }
    board = Board(
        start=start, finish=finish, jumps=jumps, effects=effects, columns=settings.get("columns")
    )
    return Game(
        board=board,
        rules=Rules(**settings["rules"]),
        checklist=settings.get("checklist", {}),
        title=settings.get("title", ""),
        source=settings.get("source", ""),
    )
