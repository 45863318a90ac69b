"""A game as the data of a board file."""

from dataclasses import asdict
from typing import Any

import yaml

from ladders.game.board import Board, Game
from ladders.game.rules import Rules


def board_data(game: Game) -> dict[str, Any]:
    """Every rule is spelt out. Optional keys that hold nothing are left out."""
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
        "checklist": dict(game.checklist),
        "rules": rules_data(game.rules),
    }
    return {key: data[key] for key in data if data[key] or key in ("start", "ladders", "snakes")}


def rules_data(rules: Rules) -> dict[str, Any]:
    rolls = {"again_on": list(rules.again_on), "enter_on": list(rules.enter_on)}
    return asdict(rules) | {"die": _die(rules)} | rolls


def rule_cell(rule: str, value: Any) -> object:
    """For a table: as a board file has it, with a list or a mapping as its text."""
    written = rules_data(Rules(**{rule: value}))[rule]
    return str(written) if isinstance(written, list | dict) else written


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
