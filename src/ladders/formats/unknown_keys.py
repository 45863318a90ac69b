"""What is wrong with a key that a board file doesn't have, and what to write instead."""

from itertools import islice
from typing import Any

from ladders.formats.blanks import instead
from ladders.formats.found import UNWRAP
from ladders.formats.numbers import is_number
from ladders.formats.plain import members_of
from ladders.formats.rule_words import heads_rules, settings_under, switched_on
from ladders.formats.suspects import could_hold_jumps, has_board_keys
from ladders.formats.vocabulary import (
    BOARD_KEYS,
    RULE_KEYS,
    kind_in,
    nearest,
    normal,
    role_in,
    rule_for,
)

_GUESSED_RULES = [key for key in RULE_KEYS if key != "meet"]  # too many words resemble that one
_SINGLE_VALUED = {"title", "source", "columns", "start", "finish"}
_CONFIG_KEYS = ("like", "change", "design", "observed")


def fault_of_unknown_key(label: object, value: object) -> str | None:
    """What is wrong with this key.

    It is harmless, and gives None, if it resembles none of ours and could hold no jumps.
    """
    meant = nearest(label, (*BOARD_KEYS, "chutes"))
    if is_number(label):
        return "a number stands alone. Give a jump its end, or write 10000 for 10,000."
    if _wraps_a_board(value):
        return f"unknown key, with a board under it. {UNWRAP}."
    if normal(label) in ("tile", "tiles") and is_number(value):
        return "unknown key. If that is the last square, call it finish."
    if meant in _SINGLE_VALUED and (_are_records(value) or could_hold_jumps(value)):
        return (
            "unknown key, which could hold a board in a form that is not read. "
            "Write its jumps under the key jumps, and its last square under finish."
        )
    if meant:
        return f"unknown key. Did you mean {meant}?"
    if settings := _settings_meant(label, value):
        return f"this looks like a rule. {instead(settings)}"
    if heads_rules(label) and any(switched_on(value)):
        return "these look like rules. Put ours under rules. Any others are not supported."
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


def _settings_meant(label: object, value: object) -> list[str]:
    if normal(label) == "dice":
        return ["die", "dice_count"]
    if rule := rule_for(label):
        return [rule]
    if settings := settings_under(label, value):
        return settings
    rule = nearest(label, _GUESSED_RULES)
    return [rule] if rule else []


def _wraps_a_board(value: object) -> bool:
    return has_board_keys(value) or any(map(_wraps_a_board, islice(members_of(value), 20)))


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
