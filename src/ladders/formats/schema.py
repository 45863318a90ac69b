"""The model of a board file. It checks each setting, and generates the schema for editors."""

import math
from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationInfo, WithJsonSchema
from pydantic_core import ErrorDetails

from ladders.formats.blanks import MEANING, instead, meaning_of
from ladders.formats.numbers import NoNumberError, is_number, number, whole
from ladders.formats.plain import UnreadableError, all_pairs, one_line, shown
from ladders.formats.rule_words import settings_named
from ladders.formats.vocabulary import nearest, normal
from ladders.game.faults import listed
from ladders.game.limits import MAX_COLUMNS, MAX_DICE, MAX_FACE, MAX_MISSED_TURNS, MAX_SQUARES
from ladders.game.rules import Meet, Overshoot, Rules, ThirdAgain, Weights, fair_die
from ladders.text import uncapitalised


def _text(value: object) -> str:
    if isinstance(value, dict | list):
        raise UnreadableError(f"this is {shown(value)}. Write text, in quotes if it has a colon")
    return one_line(str(value))


def _flag(value: object) -> bool:
    if normal(value) in ("true", "yes", "on", "1"):
        return True
    if normal(value) in ("false", "no", "off", "0"):
        return False
    raise UnreadableError(f"{shown(value)} is neither true nor false. Write one of those")


def _rolls(value: object) -> tuple[int, ...]:
    given = value if isinstance(value, list) else [value]
    return tuple(sorted({whole(roll) for roll in given}))


def _rolls_or_doubles(value: object) -> tuple[object, ...]:
    given = value if isinstance(value, list) else [value]
    rolls = [roll for roll in given if normal(roll) not in ("doubles", "double")]
    if len(rolls) < len(given):
        return ("doubles", *_rolls(rolls))
    return _rolls(rolls)


def _start(value: object) -> int:
    start = whole(value)
    if start < 0:
        raise UnreadableError(
            f"squares are numbered from 0 up. To keep your game, add {-start} to the start, to the "
            "finish and to both ends of every jump"
        )
    return start


def _chance(value: object, info: ValidationInfo) -> Fraction:
    if is_null(value) or (is_number(value) and number(value) == 0):
        jumps = "ladders" if info.field_name == "ladder_chance" else "snakes"
        raise UnreadableError(
            f"{shown(value)} is no chance. If the {jumps} always work, write 1. If they never do, "
            f"delete this, and take them off the board, as {jumps}: {{}} in its entry does"
        )
    chance = number(value)
    if not 0 < chance <= 1:
        raise UnreadableError(f"{shown(value)} is no chance. Write above 0 and up to 1, as in 1/2")
    return chance


def _numbered(value: object) -> dict[int, Any]:
    if not isinstance(value, dict):
        raise UnreadableError(f"this is {shown(value)}. Write a mapping, such as {{19: 1}}")
    numbered = [(whole(key), member) for key, member in all_pairs(value)]
    uses = Counter(key for key, _ in numbered)
    if twice := [key for key, count in uses.items() if count > 1]:
        raise UnreadableError(f"{listed(twice)} is given twice. Keep one")
    return dict(sorted(numbered))


def _die(value: object) -> Weights:
    if not isinstance(value, dict | list):
        sides = whole(value)
        if not 1 <= sides <= MAX_FACE:
            raise UnreadableError(f"a die cannot have {sides:,} sides. Use 1 to {MAX_FACE:,}")
        return fair_die(sides)
    if isinstance(value, list):
        weights = {face: Fraction(count) for face, count in Counter(map(whole, value)).items()}
    else:
        weights = {face: number(weight) for face, weight in _numbered(value).items()}
    if outside := [face for face in weights if not 0 <= face <= MAX_FACE]:
        raise UnreadableError(f"a die cannot show {listed(outside)}. Use 0 to {MAX_FACE:,}")
    if not any(weights.values()) or min(weights.values()) < 0:
        raise UnreadableError("a die needs a face, and no weight below 0. Write 6, or {1: 2, 2: 1}")
    # The largest unit of which every weight is a whole multiple.
    unit = Fraction(
        math.gcd(*(weight.numerator for weight in weights.values())),
        math.lcm(*(weight.denominator for weight in weights.values())),
    )
    return tuple((face, int(weight / unit)) for face, weight in sorted(weights.items()) if weight)


def _mapping_of(values: dict[str, Any]) -> dict[str, Any]:
    return {"type": "object", "additionalProperties": values}


_INTEGER = {"type": "integer", "minimum": 0}
_SIDES = {"type": "integer", "minimum": 1, "maximum": MAX_FACE}
_FACES = {"type": "array", "items": _INTEGER | {"maximum": MAX_FACE}, "minItems": 1}

WHOLE = BeforeValidator(whole)
NUMBERED = BeforeValidator(_numbered)
Flag = Annotated[bool, BeforeValidator(_flag)]
Text = Annotated[str, BeforeValidator(_text)]
Count = Annotated[int, Field(ge=0), WHOLE]
MissedTurns = Annotated[int, Field(ge=0, le=MAX_MISSED_TURNS), WHOLE]
Rolls = Annotated[tuple[int, ...], BeforeValidator(_rolls, json_schema_input_type=int | list[int])]
_Again = int | Literal["doubles"]
RollsOrDoubles = Annotated[
    tuple[_Again, ...],
    BeforeValidator(_rolls_or_doubles, json_schema_input_type=_Again | list[_Again]),
]
Chance = Annotated[
    Fraction,
    BeforeValidator(_chance),
    WithJsonSchema(
        {"type": ["number", "string"], "exclusiveMinimum": 0, "maximum": 1, "pattern": r"\d"}
    ),
]
Die = Annotated[
    Weights,
    BeforeValidator(_die),
    WithJsonSchema(
        {"anyOf": [_SIDES, _FACES, _mapping_of({"type": ["number", "string"], "minimum": 0})]}
    ),
]
Change = Annotated[dict[int, Count | None], NUMBERED]
# Jumps come in many shapes, which shapes.py reads. Editors are told of the usual one.
JumpData = Annotated[Any, WithJsonSchema({"anyOf": [_mapping_of(_INTEGER), {"type": "array"}]})]


# What each setting becomes when null switches it off. The others cannot be off.
RULES_OFF = {
    rule: value
    for rule, value in vars(Rules()).items()
    if rule not in ("overshoot", "die", "dice_count", "ladder_chance", "snake_chance")
}
KEYS_OFF: dict[str, object] = {
    "title": "",
    "source": "",
    "columns": None,
    "miss_turns": {},
    "roll_again": (),
    "checklist": {},
}


def is_null(value: object) -> bool:
    """Whether the value of a rule switches it off."""
    return value is None or (isinstance(value, str) and normal(value) in ("none", "null"))


class Strict(BaseModel):
    """A model that takes no unknown key. Each attribute's docstring describes it to editors."""

    model_config = ConfigDict(extra="forbid", use_attribute_docstrings=True, defer_build=True)


def _with_none(schema: dict[str, Any]) -> None:
    for rule in RULES_OFF:
        schema["properties"][rule]["anyOf"].append({"const": "none"})


class RulesKeys(Strict):
    """House rules. Each one left out comes from `like`, or else is the default.

    With null or none, a rule is switched off, if it can be off.
    """

    model_config = ConfigDict(json_schema_extra=_with_none)

    overshoot: Annotated[Overshoot, BeforeValidator(normal)] | None = None
    """What a roll past the finish does. Default: finish."""
    die: Die | None = None
    """A number of sides, a list of faces, or {face: weight}. Default: 6."""
    dice_count: Annotated[int, Field(ge=1, le=MAX_DICE), WHOLE] | None = None
    """How many dice are added up for a roll. Default: 1."""
    chains: Flag | None = None
    """Whether a jump that ends on the start of another takes that one too. Default: false."""
    again_on: RollsOrDoubles | None = None
    """The rolls, or doubles, that earn another roll in the same turn."""
    third_again: Annotated[ThirdAgain, BeforeValidator(normal)] | None = None
    """What a turn's third roll from again_on does. Default: play."""
    enter_on: Rolls | None = None
    """The only rolls that move a pawn off the start."""
    one_die_from: Count | None = None
    """On this square and beyond, a pawn rolls a single die."""
    ladder_chance: Chance | None = None
    """The chance that a ladder is climbed, such as 1/2. Default: 1."""
    snake_chance: Chance | None = None
    """The chance that a snake bites. Default: 1."""
    meet: Annotated[Meet, BeforeValidator(normal)] | None = None
    """What happens when a pawn lands on another. Default: share."""


class ChecklistKeys(Strict):
    """What the board should have. A board that misses an item is analysed, and marked."""

    cells: Count | None = None
    ladders: Count | None = None
    snakes: Count | None = None
    up: Count | None = None
    """The squares that all ladders climb, added up."""
    down: Count | None = None
    """The squares that all snakes drop, added up."""


class BoardFile(Strict):
    """A board of Snakes and Ladders, and its rules."""

    title: Text | None = None
    source: Text | None = None
    """A credit for the board."""
    columns: Annotated[int, Field(ge=1, le=MAX_COLUMNS), WHOLE] | None = None
    """Squares in a row of the drawing."""
    start: Annotated[int, Field(ge=0, le=MAX_SQUARES), BeforeValidator(_start)] | None = None
    """The square where the pawn begins. Default: 0."""
    finish: Count | None = None
    """The last square."""
    ladders: JumpData = None
    """{foot: top}"""
    snakes: JumpData = None
    """{head: tail}"""
    chutes: JumpData = None
    """Another name for snakes."""
    jumps: JumpData = None
    """{from: to}, for both kinds."""
    miss_turns: Annotated[dict[int, MissedTurns], NUMBERED] | None = None
    """{square: turns missed}"""
    roll_again: Rolls | None = None
    """The squares that give another roll in the same turn."""
    checklist: ChecklistKeys | None = None
    rules: RulesKeys | None = None


def complaint(error: ErrorDetails, known_keys: Iterable[str]) -> str:
    """What pydantic found wrong with a value, and the mend. `known_keys` are those beside it."""
    found = shown(error["input"])
    limits = error.get("ctx", {})
    key = str(error["loc"][0])
    match error["type"]:
        case "value_error" if isinstance(limits["error"], NoNumberError) and key in MEANING:
            return f"{limits['error'].finding}. Write {uncapitalised(meaning_of(key))}"
        case "value_error":
            return f"{limits['error']}.".replace("?.", "?")  # a question needs no full stop
        case "extra_forbidden":
            return unknown_key(error["loc"][-1], list(known_keys))
        case "missing":
            return "this key is missing. Add it."
        case "literal_error":
            return f"{found} is not a choice here. Write {limits['expected']}."
        case "greater_than_equal":
            return f"{found} is too small. Use {limits['ge']:,} or more."
        case "greater_than":
            return f"{found} is too small. Use more than {limits['gt']:g}."
        case "less_than_equal":
            return f"{found} is over the limit. Use {limits['le']:,} or less."
        case "model_type" | "dict_type":
            return f"found {found}, where keys belong. Write {{key: value, …}}."
        case "list_type":
            return f"found {found}, where a list belongs. Begin each item's line with '- '."
    return f"{found} cannot be used. {error['msg']}."


def unknown_key(key: object, known: list[str]) -> str:
    if normal(key) == "dice" and "dice_count" in known:
        return "unknown key. Call it dice_count if it counts the dice, or die if it counts sides."
    if "overshoot" in known and (settings := settings_named(key)):
        return f"unknown key. {instead(settings)}"
    if meant := nearest(key, known):
        return f"unknown key. Did you mean {meant}?"
    if str(key).isdecimal():
        return "unknown key. Between { and }, write a number without commas: 10000."
    return f"unknown key. Use {listed(known, 'or', most=20)}."
