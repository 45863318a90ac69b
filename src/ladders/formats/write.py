"""A game as the data of a board file."""

from fractions import Fraction
from typing import Any

import yaml

from ladders.game.board import Board, Game
from ladders.game.rules import Rules

_ALWAYS_WRITTEN = ("start", "ladders", "snakes")
_ONLY_WHERE_ON = ("one_die_from", "ladder_chance", "snake_chance", "meet")


def board_data(game: Game) -> dict[str, Any]:
    """The game as the keys of a board file. Optional keys that hold nothing are left out."""
    board = game.board
    data = {
        "title": game.title,
        "source": game.source,
        "start": board.start,
        "finish": board.finish,
        "columns": board.columns,
        "ladders": board.ladders,
        "snakes": board.snakes,
        "miss_turns": dict(board.miss_turns),
        "roll_again": board.roll_again,
        "checklist": dict(game.checklist),
        "rules": rules_data(game.rules),
    }
    return {key: value for key, value in data.items() if value or key in _ALWAYS_WRITTEN}


def data_with_every_rule(game: Game) -> dict[str, Any]:
    """The same with the rarer rules too, so that no like can switch them on."""
    rules = {rule: _written(rule, value) for rule, value in vars(game.rules).items()}
    return board_data(game) | {"rules": rules}


def rules_data(rules: Rules) -> dict[str, Any]:
    """The usual rules are spelt out, and the rarer ones only where they are on."""
    off = vars(Rules())
    return {
        rule: _written(rule, value)
        for rule, value in vars(rules).items()
        if rule not in _ONLY_WHERE_ON or value != off[rule]
    }


def rule_cell(rule: str, value: Any) -> object:
    """A rule's value for a table's cell: as in a board file, with a list or a mapping as text."""
    written = _written(rule, value)
    return str(written) if isinstance(written, list | dict) else written


def _written(rule: str, value: Any) -> Any:
    if isinstance(value, Fraction):
        # A decimal where that is exact, since a spreadsheet would take 1/2 for a date.
        is_short_decimal = 10**6 % value.denominator == 0
        return float(value) if is_short_decimal else str(value)
    if rule == "die":
        return _die(Rules(die=value))
    if isinstance(value, tuple):
        return list(value)
    return value


def board_yaml(game: Game) -> str:
    dumper = getattr(yaml, "CSafeDumper", yaml.SafeDumper)
    style: dict[str, Any] = {"default_flow_style": None, "sort_keys": False, "allow_unicode": True}
    return str(yaml.dump(board_data(game), Dumper=dumper, width=100, **style))


def special_cells(board: Board) -> list[int] | None:
    """The worksheet's form, in which 0 marks a plain cell. None if it cannot hold this board."""
    if 0 in board.jumps.values():
        return None
    return [board.jumps.get(cell, 0) for cell in range(board.finish + 1)]


def _die(rules: Rules) -> int | list[int] | dict[int, int]:
    """The die in its shortest form: its sides, its faces, or its faces with their weights."""
    if rules.sides:
        return rules.sides
    weights = dict(rules.die)
    is_fair = set(weights.values()) == {1}
    return list(weights) if is_fair else weights
