"""A Python file's constants whose names say that they may be settings of its board."""

from collections.abc import Iterable, Iterator, Sequence

from ladders.formats.found import FoundJumps
from ladders.formats.hints import Said
from ladders.formats.plain import Keyed
from ladders.formats.python.variables import Binding
from ladders.formats.questions import Question
from ladders.formats.vocabulary import BOARD_KEYS, JUMP_KEYS, RULE_KEYS, key_for, normal, rule_for
from ladders.game.rules import MEETS

PYTHON_START = "start_square"  # as `start` has so many other uses in a program
OUR_KEYS = {*BOARD_KEYS, *RULE_KEYS, PYTHON_START}
# Python files have many other uses for these names.
VAGUE = {"size", "board_size", "squares", "last", "end", "goal", "target", "win", "sides"}
# Code that reads one of these keys of ours is likely to mean something of its own by it.
AMBIGUOUS = {"roll_again", "one_die_from", "ladder_chance", "snake_chance", "meet"}
# Any other setting is a whole number.
_TYPE_OF = {"rules": dict, "checklist": dict, "miss_turns": dict, "title": str, "source": str}


def setting_for(variable: Binding) -> str | None:
    """The key or the rule that its name stands for."""
    key = key_for(variable.name)
    return None if key in JUMP_KEYS else key or rule_for(variable.name)


def has_fitting_value(variable: Binding) -> bool:
    """Whether it is a constant of the type that its setting has."""
    setting, value = setting_for(variable), variable.value
    if variable.unknown_from:
        return False
    match setting:
        case "die":
            return value > 1 if type(value) is int else _are_numbers(value)
        case "again_on" if value is None:
            return True
        case "meet":
            return value in MEETS
        case "ladder_chance" | "snake_chance":
            return isinstance(value, float | str)
        case "roll_again":
            return bool(value) and _are_numbers(value)
        case "one_die_from":
            return type(value) is int and value > 0
        case rule if rule in RULE_KEYS:
            rolls = [r for r in value if r != "doubles"] if isinstance(value, list) else value
            return isinstance(value, int | str) or _are_numbers(rolls)
    return isinstance(value, _TYPE_OF.get(setting or "", int)) and not isinstance(value, bool)


def could_be_the_finish(squares: int, board: Sequence[FoundJumps]) -> bool:
    """Whether the number fits the board, and is not its side, pixels or a number of games."""
    highest = max((max(j.source, j.end) for found in board for j in found.jumps), default=0)
    too_small = highest > 2 * squares
    too_large = squares >= 200 and highest <= 100
    return not (too_small or too_large)


def as_keys(variables: Iterable[Binding]) -> Keyed:
    """These variables as the keys of a board file."""
    keys, rules = Keyed(), Keyed()
    for variable in variables:
        if rule := rule_for(variable.name):
            rules.add(rule, variable.value)
        else:
            is_start = normal(variable.name) == PYTHON_START
            keys.add("start" if is_start else variable.name, variable.value)
    if rules:
        keys.add("rules", rules)
    return keys


def question_about(variable: Binding, board: Sequence[FoundJumps]) -> Iterator[Question]:
    """Ask about a constant that looks like a setting, but was not taken as one."""
    setting = setting_for(variable)
    finding = f"{said_by(variable)} may be the"
    if setting in ("size", "cells", "finish"):
        is_sure = setting == "finish" and normal(variable.name) not in VAGUE
        if any(found.last_cell for found in board) and not is_sure:
            return  # a list of cells tells its own size
        is_of_the_board = setting != "cells" and normal(variable.name) != "size"  # or of anything
        if is_of_the_board and could_be_the_finish(variable.value, board):
            yield Question(f"{finding} finish", ["finish"], value=variable.value)
        else:
            yield Question(f"{finding} board's size", ["finish"], like_answers=True)
    elif setting in (*RULE_KEYS, "start", "roll_again", "miss_turns"):
        yield Question(f"{finding} setting {setting}", [setting], value=variable.value)


def said_by(variable: Binding) -> Said:
    place = variable.source.where(variable.line)
    line = variable.source.lines[variable.line - 1]
    return Said(variable.name, variable.value, place=place, line=line)


def _are_numbers(value: object) -> bool:
    return isinstance(value, list) and all(type(member) is int for member in value)
