"""From drafts to a game: the entry wins over its file, and the file over `like`."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any

from ladders.formats.draft import Draft
from ladders.formats.numbering import USUAL_FINISH, nears_the_usual_finish, numbered
from ladders.formats.questions import Question, asking
from ladders.formats.vocabulary import RULE_KEYS
from ladders.game import validation
from ladders.game.board import ROLL_AGAIN, Board, Game, Jumps
from ladders.game.ending import EndlessError, PlayError, sound_machine
from ladders.game.faults import BoardError, Message, Place, abridged, as_messages
from ladders.game.rules import Rules
from ladders.game.validation import WrittenJump

MOST_NOTES = 20


@dataclass(frozen=True)
class Reading:
    game: Game
    notes: list[Message]


def assemble(
    drafts: Sequence[Draft],
    like: Game | None = None,
    *,
    lend_jumps: bool = False,
    changes: Sequence[Mapping[int, int | None]] = (),
    awaits_jumps: bool = False,
) -> Reading:
    """Lay each draft over those before it, and raise BoardError with every fault of the result.

    With `lend_jumps`, the like lends the ladders or the snakes that no draft gives. `awaits_jumps`
    is for a board whose jumps a search has yet to place.
    """
    whole = Draft(drafts[0].origin)
    if like:
        whole.settings = _lent_settings(like)
        if lend_jumps and not _give_both_kinds(drafts):
            _lend_squares(like.board, whole)
    for draft in _with_lists_numbered(drafts, like):
        _lay_over(whole, draft)
    for change in changes:
        place = Place(drafts[-1].origin, "change")
        jumps, faults = validation.changed(whole.all_jumps(), change, place)
        whole.jumps = {"jump": jumps}
        whole.faults += faults
    _ask_what_is_open(whole, like)

    game = _checked_game(whole, awaits_jumps)
    for note in validation.notes(game):
        whole.note(note)
    return Reading(game=game, notes=as_messages(abridged(whole.notes, MOST_NOTES)))


def _with_lists_numbered(drafts: Sequence[Draft], like: Game | None) -> list[Draft]:
    finishes = [draft.settings["finish"] for draft in drafts if "finish" in draft.stated]
    stated = finishes[-1] if finishes else None
    return [numbered(draft, stated, like.board.finish if like else None) for draft in drafts]


def _ask_what_is_open(whole: Draft, like: Game | None) -> None:
    """Add one fault for all the questions that nothing answers. The finish may be one of them."""
    _settle_the_finish(whole)
    unstated = _with_defaults(whole.settings)
    still_open = []
    for question in whole.questions:
        if question.is_of_the_whole_game and whole.may_have_a_chain:
            question = replace(question, settings=[*question.settings, "chains"])
        wanted = question.open_settings(whole.stated | whole.spoilt, unstated, like is not None)
        if wanted or not question.settings:
            still_open.append(replace(question, settings=wanted))
    if not still_open:
        return
    whole.faults.insert(0, asking(still_open, whole.origin, whole.files))
    whole.spoilt.add("rules")  # so that no fault of a game with other rules is told
    if any("finish" in question.settings for question in still_open):
        whole.spoilt.add("finish")


def _settle_the_finish(whole: Draft) -> None:
    """Jumps alone are a board of 100 if they come near that. Any other finish is asked for."""
    highest = whole.highest_square
    if "finish" in whole.spoilt:
        return
    if "finish" not in whole.settings and nears_the_usual_finish(highest):
        whole.settings["finish"] = USUAL_FINISH
        whole.note(f"no finish is given. 100 is assumed, as the highest square named is {highest}.")
    finish = whole.settings.get("finish")
    cells_with_the_start = None if finish is None else finish - whole.settings.get("start", 0) + 1
    if whole.cells not in (None, finish, cells_with_the_start):
        finding = f"it speaks of {whole.cells} cells, which may or may not count the start"
        whole.questions.append(Question(finding, ["finish"], value=whole.cells))
    is_asked = any("finish" in question.settings for question in whole.questions)
    # After a fault, the highest square may be in the part that wasn't read.
    if finish is None and not (is_asked or whole.faults):
        named = f", and the highest square named is {highest}" if highest else ""
        whole.questions.append(Question(f"no finish is given{named}", ["finish"]))


def _checked_game(whole: Draft, awaits_jumps: bool) -> Game:
    start = whole.settings.get("start", 0)
    is_known = whole.spoilt.isdisjoint({"start", "finish"})
    finish = whole.settings.get("finish") if is_known else None
    jumps = _each_once(whole)
    if finish is not None:
        wrong_size = next(validation.size_faults(start, finish), None)
        if wrong_size:
            whole.fault(wrong_size)
            finish = None
    if "start" not in whole.spoilt:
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
            if not (awaits_jumps and isinstance(error, EndlessError)):
                whole.fault(f"with the other jumps, {error}" if whole.faults else str(error))
    if whole.faults:
        raise BoardError(*whole.faults)
    return game


def _give_both_kinds(drafts: Sequence[Draft]) -> bool:
    kinds = {kind for draft in drafts for kind in draft.jumps}
    return "jump" in kinds or kinds == {"ladder", "snake"}


def _lend_squares(board: Board, whole: Draft) -> None:
    """Give the draft this board's jumps and special squares."""
    whole.jumps["jump"] = validation.as_written(board.jumps, Place(whole.origin, "like"))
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
    whole.faults += _faults_of_empty_values(draft, below=whole)
    rules = whole.settings.get("rules", {}) | draft.settings.get("rules", {})
    whole.settings |= draft.settings | {"rules": rules}
    whole.absorb(draft)
    if "finish" in draft.settings:
        whole.cells = None

    def replaced(jump: WrittenJump) -> bool:
        kind = jump.kind
        if kind == "jump":  # it was written with both kinds, so only its direction can tell
            kind = "ladder" if jump.end > jump.source else "snake"
        return "jump" in draft.jumps or kind in draft.jumps

    kept = [jump for jump in whole.all_jumps() if not replaced(jump)]
    if whole.jumps or draft.jumps:
        whole.jumps = {"jump": kept + draft.all_jumps()}


def _faults_of_empty_values(draft: Draft, below: Draft) -> Iterator[Message]:
    """An empty value that can't switch its key off says nothing.

    That is harmless where the key has its default anyway. Elsewhere, its author meant a change.
    """
    defaults, values = _with_defaults({}), _with_defaults(below.settings)
    for key in defaults:
        if key in draft.empty and values[key] != defaults[key]:
            place = Place(draft.origin, f"rules: {key}" if key in RULE_KEYS else key)
            mend = "Name each rule that is to change" if key == "rules" else "Give it a value"
            yield Message(
                place,
                f"this is empty, and it cannot be switched off. {mend}, or delete the key to keep "
                "what the board has from its file or its like.",
            )


def _with_defaults(settings: Mapping[str, Any]) -> dict[str, Any]:
    """The settings with each rule as a key of its own, and the defaults for what they lack."""
    rules = vars(Rules()) | settings.get("rules", {})
    return {"start": 0, "finish": None, **settings, "rules": rules, **rules}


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
