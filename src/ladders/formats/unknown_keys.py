"""What is wrong with a key that a board file doesn't have, and what to write instead."""

from typing import Any

from ladders.formats.house_rules import advice_within
from ladders.formats.numbers import is_number
from ladders.formats.spelling import Form, to_write
from ladders.formats.suspects import could_hold_jumps
from ladders.formats.vocabulary import (
    BOARD_KEYS,
    RULE_KEYS,
    kind_in,
    nearest,
    normal,
    role_in,
    rule_for,
    words,
)
from ladders.game.faults import listed

_GUESSED_RULES = [key for key in RULE_KEYS if key != "meet"]  # too many words resemble that one
_SINGLE_VALUED = {"title", "source", "columns", "start", "finish"}
_RULE_WORDS = {"exact", "overshoot", "bounce", "again"}
_CONFIG_KEYS = ("like", "change", "design", "observed")


def fault_of_unknown_key(label: object, value: object, form: Form) -> str | None:
    """What is wrong with this key.

    It is harmless, and gives None, if it resembles none of ours and could hold no jumps.
    """
    meant = nearest(label, (*BOARD_KEYS, "chutes", "special_cells"))
    if is_number(label):
        return "a number stands alone. Give a jump its end, or write 10000 for 10,000."
    if normal(label) in ("tile", "tiles") and is_number(value):
        finish = to_write({"finish": _as_number(value)}, form)
        return f"unknown key. If that is the last square, write {finish} in its place."
    if meant in _SINGLE_VALUED and (_are_records(value) or could_hold_jumps(value)):
        board = to_write({"finish": 30, "jumps": {3: 22, 17: 4}}, form)
        return (
            "unknown key, which could hold a board in a form that is not read. "
            f"Give just the finish and the jumps, as in {board}."
        )
    if meant:
        return f"unknown key. Did you mean {meant}?"
    if fault := _as_a_rule(label, value, form):
        return fault
    if isinstance(value, list) and could_hold_jumps(value) and _are_squares(value):
        return (
            "unknown key. Squares can have miss_turns or roll_again. Other kinds of "
            "square are not supported: remove it, to solve the game without them."
        )
    if _belongs_in_the_config(label, value):
        return "this key belongs in the board's entry in the config. Move it there."
    if could_hold_jumps(value) or (kind_in(label) and role_in(label)):
        return (
            "unknown key, which could hold jumps or another board. "
            "Call it ladders, snakes or jumps, or remove it."
        )
    return None


def _as_a_rule(label: object, value: object, form: Form) -> str | None:
    if normal(label) == "dice":
        number = _as_number(value)
        sides = number if isinstance(number, int) and number > 3 else 8
        count = number if isinstance(number, int) and number <= 3 else 2
        return (
            f"in its place, write {to_write({'die': sides}, form)} for a die with {sides} sides, "
            f"or {to_write({'dice_count': count}, form)} for the number of dice."
        )
    if not rule_for(label) and (advice := advice_within(label, value, form)):
        return f"this looks like a rule, so replace it. {advice}."
    if rule := rule_for(label) or nearest(label, _GUESSED_RULES):
        setting = to_write({rule: _as_number(value)}, form)
        return f"this is a rule, or looks like one. In its place, write {setting}."
    if _RULE_WORDS.intersection(words(label)):
        rules = listed(RULE_KEYS, "or", most=20)
        example = to_write({"overshoot": "stay"}, form)
        return f"this looks like a rule. In its place, use {rules}, as in {example}."
    return None


def _as_number(value: object) -> object:
    """The YAML reader keeps numbers as text."""
    return int(value) if isinstance(value, str) and value.isdecimal() and len(value) < 9 else value


def _are_records(value: object) -> bool:
    return isinstance(value, list) and any(isinstance(member, dict) for member in value[:20])


def _belongs_in_the_config(label: object, value: object) -> bool:
    if normal(label) == "design":  # as mere text, it describes the board's look
        return isinstance(value, dict)
    return normal(label) in _CONFIG_KEYS


def _are_squares(values: list[Any]) -> bool:
    """Whether these are squares, and not a list of cells, whose plain ones repeat or begin at 0."""
    numbers = [str(value) for value in values]
    are_distinct = len(set(numbers)) == len(numbers)
    return all(map(str.isdecimal, numbers)) and are_distinct and "0" not in numbers
