"""A game and its moves in plain sentences, shared by the pages, the printed board and the CLI."""

import re
from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from typing import Any, NamedTuple

from ladders.game.board import Game, Jumps
from ladders.game.faults import listed
from ladders.game.machine import Move
from ladders.game.rules import USUAL_DIE, Rules
from ladders.text import counted

_OVERSHOOT = {
    "finish": "A roll past {finish} also finishes.",
    "stay": "You must land exactly on {finish}: a roll past it is not moved.",
    "bounce": "You must land exactly on {finish}: a roll past it walks back by the excess.",
}
AT_THE_FINISH = {  # the same in short, for a table or a figure
    "finish": "a roll past the end finishes",
    "stay": "an exact landing is needed",
    "bounce": "a roll past the end bounces back",
}
_MEET = {
    "bump": "Land on another pawn, and it goes back to the start.",
    "swap": "Land on another pawn, and it goes to the square that you came from.",
    "block": "If your move would end on another pawn, stay where you are.",
}
_THIRD_AGAIN = {
    "play": "",
    "skip": " A third such roll in one turn is not moved, and ends the turn.",
    "undo": " A third such roll in one turn sends you back to where the turn began.",
    "restart": " A third such roll in one turn sends you back to the start.",
}


class _Wording(NamedTuple):
    in_sentence: str
    on_axis: str  # or over a column


# The keys that a study can vary. The two ends of a jump are one thing in a sentence.
_KEYS = {
    "die": _Wording("the die", "Sides of the die"),
    "dice_count": _Wording("the number of dice", "Dice in a roll"),
    "players": _Wording("the number of players", "Players"),
    "jump_from": _Wording("one more jump", "Square where the jump starts"),
    "jump_to": _Wording("one more jump", "Square where the jump ends"),
    "overshoot": _Wording("the rule at the finish", "At the finish"),
    "chains": _Wording("whether jumps chain", "Jumps"),
    "again_on": _Wording("extra rolls", "Extra rolls"),
    "third_again": _Wording("the third extra roll", "Third extra roll"),
    "enter_on": _Wording("the rolls needed to begin", "To begin"),
    "one_die_from": _Wording("where one die takes over", "First square with one die"),
    "ladder_chance": _Wording("the chance to climb a ladder", "Ladders"),
    "snake_chance": _Wording("the chance that a snake bites", "Snakes"),
    "meet": _Wording("how pawns meet", "Meeting"),
    "board": _Wording("the board", "Board"),
}
KEY_NAMES = {key: wording.on_axis for key, wording in _KEYS.items()}
_CHOICES = {
    "finish": "no need to land exactly",
    "stay": "an exact landing",
    "bounce": "a bounce back from the end",
    "play": "a third extra roll played",
    "skip": "a third extra roll lost",
    "undo": "a third extra roll undoing the turn",
    "restart": "a third extra roll restarting",
    "share": "pawns that share a square",
    "bump": "pawns that bump",
    "swap": "pawns that swap",
    "block": "pawns that block",
    "True": "chained jumps",
    "False": "one jump at a time",
}


def board_in_words(name: str, title: str) -> str:
    """For the middle of a sentence. Tables and figures have the name, so it must show."""
    if not title:
        return f"the board “{name}”"
    has_article = re.match(r"(The|An?) ", title)
    called = title[0].lower() + title[1:] if has_article else f"“{title}”"
    name_shows = _words_of(name) <= _words_of(title)
    return called if name_shows else f"{called} ({name})"


def _words_of(text: str) -> set[str]:
    return set(re.findall(r"\w+", text.lower()))


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def keys_in_words(keys: Iterable[str]) -> str:
    phrases = [_KEYS[key].in_sentence for key in keys]
    return listed(dict.fromkeys(phrases))  # each once, in order


def choices_in_words(values: Mapping[str, Any], keys: Iterable[str] | None = None) -> str:
    """A study's variant, to follow 'with'."""
    if keys is None:
        keys = values.keys()
    return listed(_choice(key, values[key]) for key in keys)


def _choice(key: str, value: Any) -> str:
    # The value is a cell of a study's table. A cell with no number in it means "none".
    numbers = re.findall(r"\d+|double", str(value))
    rolls = listed(numbers, "or")
    match key:
        case "overshoot" | "third_again" | "chains" | "meet":
            return _CHOICES[str(value)]
        case "board":
            return board_in_words(value, "")
        case "die":
            return f"a die of {value} sides" if str(value).isdecimal() else f"the die {value}"
        case "dice_count":
            return "1 die" if value == 1 else f"{value} dice"
        case "again_on":
            return f"another roll after a {rolls}" if rolls else "no extra rolls"
        case "enter_on":
            return f"a {rolls} needed to begin" if rolls else "any roll to begin"
        case "one_die_from":
            return f"one die from square {int(value)}" if numbers else "all the dice to the end"
        case "ladder_chance":
            return f"ladders that work {_how_often(Fraction(str(value)))}"
        case "snake_chance":
            return f"snakes that work {_how_often(Fraction(str(value)))}"
        case "jump_from":
            return f"a jump from {value}"
        case "jump_to":
            return f"its end on {int(value)}" if numbers else "that jump removed"
    return counted(value, "player")


def rules_in_words(game: Game) -> str:
    return " ".join(_rules(game))


def _rules(game: Game) -> Iterator[str]:
    board, rules = game.board, game.rules
    yield f"Begin on {board.start}, and race to {board.finish}. Roll {_dice(rules)} and move on."
    if rules.one_die_from is not None and rules.dice_count > 1:
        yield f"From square {rules.one_die_from} on, roll only one die."
    if rules.enter_on:
        yield f"You need {_any_of(rules.enter_on)} to leave the start."
    if board.jumps:
        yield "Land on the foot of a ladder to climb it, and on the head of a snake to slide down."
    for kind, chance in (("ladder", rules.ladder_chance), ("snake", rules.snake_chance)):
        if chance < 1:
            yield f"A {kind} works only {_how_often(chance)}; otherwise stay where you landed."
    if rules.chains:
        yield "If that brings you to the start of another, take that one too."
    elif board.chained:
        yield "Take only one in a move, even if it ends where another starts."
    yield _OVERSHOOT[rules.overshoot].format(finish=board.finish)
    if rules.again_on:
        yield f"After {_any_of(rules.again_on)}, roll again.{_THIRD_AGAIN[rules.third_again]}"
    if board.miss_turns:
        costs = (f"{counted(n, 'turn')} on {square}" for square, n in board.miss_turns.items())
        yield f"You miss {listed(costs)}."
    if board.roll_again:
        yield f"If your move ends on {listed(board.roll_again, 'or')}, roll again."
    if rules.pawns_meet:
        yield _MEET[rules.meet]


def _dice(rules: Rules) -> str:
    if rules.dice_count == 1:
        return f"one die{_faces(rules)}"
    return f"{rules.dice_count} dice{_faces(rules)}, add them up"


def _faces(rules: Rules) -> str:
    """What to add after "die" or "dice". The usual die needs no description."""
    if rules.die == USUAL_DIE:
        return ""
    if rules.sides:
        return f" with {counted(rules.sides, 'side')}"
    if all(weight == 1 for _, weight in rules.die):
        faces = [str(face) for face, _ in rules.die]
    else:
        faces = [f"{face} (weight {weight})" for face, weight in rules.die]
    return f" with the faces {listed(faces)}"


def _any_of(rolls: tuple[object, ...]) -> str:
    ways = []
    if "doubles" in rolls:
        ways.append("doubles")
    numbers = [roll for roll in rolls if roll != "doubles"]
    if numbers:
        ways.append(f"a roll of {listed(numbers, 'or')}")
    return " or ".join(ways)


def _how_often(chance: Fraction) -> str:
    if chance >= 1:
        return "always"
    return f"{counted(chance.numerator, 'time')} in {chance.denominator:,}"


def jumps_in_words(jumps: Jumps, most: int = 60) -> str:
    return listed((f"{source}→{end}" for source, end in jumps.items()), most=most) or "none"


def move_in_words(move: Move) -> str:
    parts = [_step_in_words(move)]
    for source, end in move.jumps:
        verb = "climbs a ladder" if end > source else "slides down a snake"
        parts.append(f"{verb} to {end}")
    if move.failed:
        source, end = move.failed
        parts.append("fails to climb the ladder" if end > source else "escapes the snake")
    if move.finishes:
        parts.append("finishes")
    elif move.turns == 0:
        parts.append("rolls again")
    elif move.turns > 1:
        parts.append(f"misses {counted(move.turns - 1, 'turn')}")
    return listed(parts)


def _step_in_words(move: Move) -> str:
    """What the roll itself does, before any jump."""
    if move.landed is None:
        verb = "stays on" if move.after == move.before else "goes back to"
        return f"{verb} {move.after}"
    verb = "bounces back" if move.bounced else "moves"
    return f"{verb} to {move.landed}"
