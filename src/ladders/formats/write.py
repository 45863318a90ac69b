"""A game as the data of a board file."""

from fractions import Fraction
from typing import Any

import yaml

from ladders.game.board import Board, Game
from ladders.game.rules import Rules

_ONLY_WHERE_ON = ("one_die_from", "ladder_chance", "snake_chance", "meet")


def board_data(game: Game) -> dict[str, Any]:
    """Optional keys that hold nothing are left out."""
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
    return {key: data[key] for key in data if data[key] or key in ("start", "ladders", "snakes")}


def rules_data(rules: Rules) -> dict[str, Any]:
    """The usual rules are spelt out, and the rarer ones only where they are on."""
    off = vars(Rules())
    shown = {k: v for k, v in vars(rules).items() if k not in _ONLY_WHERE_ON or v != off[k]}
    return {rule: _written(rule, value) for rule, value in shown.items()}


def rule_cell(rule: str, value: Any) -> object:
    """For a table: as a board file has it, with a list or a mapping as its text."""
    written = _written(rule, value)
    return str(written) if isinstance(written, list | dict) else written


def _written(rule: str, value: Any) -> Any:
    if isinstance(value, Fraction):  # a spreadsheet would take 1/2 for a date
        return float(value) if 10**6 % value.denominator == 0 else str(value)
    return (
        _die(Rules(die=value))
        if rule == "die"
        else list(value)
        if isinstance(value, tuple)
        else value
    )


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
    weights = dict(rules.die)
    return rules.sides or (list(weights) if set(weights.values()) == {1} else weights)
