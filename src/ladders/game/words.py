"""Names, rules and jumps as phrases, shared by the pages, the figures and the commands."""

import re
from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Any, NamedTuple

from ladders.game.board import Jumps
from ladders.game.faults import listed
from ladders.text import counted

AT_THE_FINISH = {
    "finish": "a roll past the end finishes",
    "stay": "an exact landing is needed",
    "bounce": "a roll past the end bounces back",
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
    "jump_removed": _Wording("which jump is removed", ""),  # where every jump_to is null
    "jump_changed": _Wording("one jump more or fewer", ""),  # where some are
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
    "restart": "a third extra roll sending the pawn to the start",
    "share": "pawns that share a square",
    "bump": "pawns that bump",
    "swap": "pawns that swap",
    "block": "pawns that block",
    "True": "chained jumps",
    "False": "one jump at a time",
}


def board_in_words(name: str, title: str) -> str:
    """What to call a board in the middle of a sentence.

    Its name must show, since tables and figures go by that.
    """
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
    chosen = list(values if keys is None else keys)
    phrases = {key: _choice(key, values[key]) for key in chosen}
    if "jump_from" in phrases and "jump_to" in phrases:
        del phrases["jump_to"]
        phrases["jump_from"] = _jump_in_words(values["jump_from"], values["jump_to"])
    return listed(phrases.values())


def is_removal(jump_to: object) -> bool:
    """Whether this cell of a study's table is empty, which removes the jump."""
    return not re.search(r"\d", str(jump_to))


def _jump_in_words(source: int, end: Any) -> str:
    if is_removal(end):
        return f"the jump from {source} removed"
    return f"a jump from {source} to {int(end)}"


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
            return f"ladders that work {how_often(Fraction(str(value)))}"
        case "snake_chance":
            return f"snakes that work {how_often(Fraction(str(value)))}"
        case "jump_from":
            return f"a jump from {value}"
        case "jump_to":
            return "the jump removed" if is_removal(value) else f"a jump to {int(value)}"
    return counted(value, "player")


def how_often(chance: Fraction) -> str:
    if chance >= 1:
        return "always"
    return f"{counted(chance.numerator, 'time')} in {chance.denominator:,}"


def jumps_in_words(jumps: Jumps, most: int = 60) -> str:
    return listed((f"{source}→{end}" for source, end in jumps.items()), most=most) or "none"
