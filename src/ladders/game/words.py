"""A game and its moves in plain sentences, shared by the pages, the printed board and the CLI."""

import re
from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from typing import Any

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
# A study's keys: in a sentence, and on an axis or over a column.
_KEYS = {
    "die": ("the die", "Sides of the die"),
    "dice_count": ("the number of dice", "Dice in a roll"),
    "players": ("the number of players", "Players"),
    "jump_from": ("", "Square where the jump starts"),
    "jump_to": ("", "Square where the jump ends"),
    "overshoot": ("the rule at the finish", "At the finish"),
    "chains": ("whether jumps chain", "Jumps"),
    "again_on": ("extra rolls", "Extra rolls"),
    "third_again": ("the third extra roll", "Third extra roll"),
    "enter_on": ("the rolls needed to begin", "To begin"),
    "one_die_from": ("where one die takes over", "First square with one die"),
    "ladder_chance": ("the chance to climb a ladder", "Ladders"),
    "snake_chance": ("the chance that a snake bites", "Snakes"),
    "meet": ("how pawns meet", "Meeting"),
    "board": ("the board", "Board"),
}
KEY_NAMES = {key: axis for key, (_, axis) in _KEYS.items()}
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
    called = title[0].lower() + title[1:] if re.match(r"(The|An?) ", title) else f"“{title}”"
    name_shows = set(re.findall(r"\w+", name.lower())) <= set(re.findall(r"\w+", title.lower()))
    return called if name_shows else f"{called} ({name})"


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def keys_in_words(keys: Iterable[str]) -> str:
    return listed(
        dict.fromkeys("one more jump" if "jump" in key else _KEYS[key][0] for key in keys)
    )


def choices_in_words(values: Mapping[str, Any], keys: Iterable[str] | None = None) -> str:
    """A study's variant, to follow 'with'."""
    return listed(_choice(key, values[key]) for key in (values if keys is None else keys))


def _choice(key: str, value: Any) -> str:
    rolls = listed(re.findall(r"\d+|double", str(value)), "or")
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
            return f"one die from square {int(value)}" if rolls else "all the dice to the end"
        case "ladder_chance" | "snake_chance":
            return f"{key.partition('_')[0]}s that work {_how_often(Fraction(str(value)))}"
        case "jump_from":
            return f"a jump from {value}"
        case "jump_to":
            return f"its end on {int(value)}" if rolls else "that jump removed"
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
    dice = "one die" if rules.dice_count == 1 else f"{rules.dice_count} dice"
    if rules.sides:
        kind = f" with {counted(rules.sides, 'side')}" * (rules.die != USUAL_DIE)
    elif all(weight == 1 for _, weight in rules.die):
        kind = f" with the faces {listed(face for face, _ in rules.die)}"
    else:
        kind = (
            f" with the faces {listed(f'{face} (weight {weight})' for face, weight in rules.die)}"
        )
    return f"{dice}{kind}{', add them up' * (rules.dice_count > 1)}"


def _any_of(rolls: tuple[object, ...]) -> str:
    numbers = listed((roll for roll in rolls if roll != "doubles"), "or")
    return " or ".join(
        ["doubles"] * ("doubles" in rolls) + [f"a roll of {numbers}"] * bool(numbers)
    )


def _how_often(chance: Fraction) -> str:
    return (
        f"{counted(chance.numerator, 'time')} in {chance.denominator:,}" if chance < 1 else "always"
    )


def jumps_in_words(jumps: Jumps, most: int = 60) -> str:
    return listed((f"{source}→{end}" for source, end in jumps.items()), most=most) or "none"


def move_in_words(move: Move) -> str:
    if move.landed is None:
        parts = [f"{'stays on' if move.after == move.before else 'goes back to'} {move.after}"]
    else:
        parts = [f"{'bounces back' if move.bounced else 'moves'} to {move.landed}"]
    for source, end in move.jumps:
        parts.append(f"{'climbs a ladder' if end > source else 'slides down a snake'} to {end}")
    if move.failed:
        parts.append(
            "fails to climb the ladder" if move.failed[1] > move.after else "escapes the snake"
        )
    if move.finishes:
        parts.append("finishes")
    elif move.turns != 1:
        parts.append(f"misses {counted(move.turns - 1, 'turn')}" if move.turns else "rolls again")
    return listed(parts)
