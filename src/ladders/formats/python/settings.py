"""Which of a Python program's constants are settings of its board.

A program has many uses for names such as `size` and `target`, so those must also look the part.
"""

from collections.abc import Sequence

from ladders.formats.plain import Keyed
from ladders.formats.python.doubts import Doubts
from ladders.formats.python.variables import Binding
from ladders.formats.shapes import Found
from ladders.formats.vocabulary import JUMP_KEYS, key_for, normal, rule_for
from ladders.game.rules import MEETS

_VAGUE = {"size", "board_size", "squares", "last", "end", "goal", "target", "win", "start"}
# Programs use these for things of their own, so they count only where the code never reads them.
_OWN_NAMES = {"roll_again", "one_die_from", "ladder_chance", "snake_chance", "meet"}
# Any other setting is a whole number.
_TYPE_OF = {"rules": dict, "checklist": dict, "miss_turns": dict, "title": str, "source": str}


def could_be_setting(variable: Binding) -> bool:
    """By its name."""
    key = key_for(variable.name)
    return bool(key or rule_for(variable.name)) and key not in JUMP_KEYS


def settings(
    variables: Sequence[Binding], board: Sequence[Found], doubts: Doubts
) -> tuple[Keyed, list[str]]:
    """The settings as plain data, and a note for each rule taken and each name passed over."""
    data = Keyed()
    rules = Keyed()
    notes = []
    for variable in variables:
        key, rule = key_for(variable.name), rule_for(variable.name)
        if (key or rule) in _OWN_NAMES and not _is_declared(variable, doubts):
            if not _is_flag(variable):  # a flag is plainly the program's own, and needs no note
                notes.append(_passed_over(variable))
        elif rule and _is_rule(variable, rule, doubts):
            rules.add(rule, variable.value)
            notes.append(f"{variable} is taken as the rule {rule}.")
        elif key and _is_setting(variable, key, board, doubts):
            data.add(variable.name, variable.value)
        else:
            notes.append(_passed_over(variable))
    if rules:
        data.add("rules", rules)
    return data, notes


def _passed_over(variable: Binding) -> str:
    return f"{variable} is not taken as a setting of the board."


def _is_flag(variable: Binding) -> bool:
    return not variable.value or variable.value is True


def _is_declared(variable: Binding, doubts: Doubts) -> bool:
    """It has a plain value that the code never reads, so it was written for us."""
    return not (_is_flag(variable) or variable.unknown_from or doubts.is_used(variable.name))


def _is_rule(variable: Binding, rule: str, doubts: Doubts) -> bool:
    value = variable.value
    if variable.unknown_from:
        return False
    if normal(variable.name) == "die":
        return False  # that name more often holds the last roll than the number of sides
    if normal(variable.name) == "sides" and not doubts.could_be_die(variable.name):
        return False  # a shape has sides too
    if rule == "die":
        return value > 1 if type(value) is int else _are_numbers(value)
    if rule == "meet":
        return value in MEETS
    if rule.endswith("chance"):
        return isinstance(value, float | str)
    rolls = [roll for roll in value if roll != "doubles"] if isinstance(value, list) else value
    return isinstance(value, int | str) or _are_numbers(rolls)


def _are_numbers(value: object) -> bool:
    return isinstance(value, list) and all(type(member) is int for member in value)


def _is_setting(variable: Binding, key: str, board: Sequence[Found], doubts: Doubts) -> bool:
    value = variable.value
    if key == "roll_again":
        return _are_numbers(value)
    if variable.unknown_from or not isinstance(value, _TYPE_OF.get(key, int)):
        return False
    if normal(variable.name) not in _VAGUE:
        return True
    if any(found.last_cell for found in board):  # a list of cells gives its own start and finish
        return False
    if key == "start":
        return value in (0, 1)
    highest = max((max(j.source, j.end) for found in board for j in found.jumps), default=0)
    squares = variable.value
    too_small = highest > 2 * squares  # it may be the side of the board
    too_large = squares >= 200 and highest <= 100  # it may be pixels, or a number of games
    return not (too_small or too_large) and doubts.could_be_limit(variable.name)
