"""A board's own page."""

from pathlib import Path

from ladders.analysis import effects
from ladders.formats.write import special_cells
from ladders.game.limits import MOST_DRAWN_CELLS
from ladders.plots.board import unprintable
from ladders.plots.effects import MOST_BARS
from ladders.report.render import page
from ladders.report.result import Result


def board_page(result: Result, folder: Path, seconds_per_turn: float) -> str:
    """`folder` has the board's figures."""
    game = result.verdict.good_game
    context = {
        "board": result,
        "seconds_per_turn": seconds_per_turn,
        "is_drawn": game.board.cells <= MOST_DRAWN_CELLS,
        "special_cells": result.verdict.design and special_cells(game.board),
        "unprintable": unprintable(game.title or result.name),
        "most_drawn": MOST_DRAWN_CELLS - 1,
        "most_bars": MOST_BARS,
        "most_jumps": effects.MOST_JUMPS,
        "most_transitions": effects.MOST_TRANSITIONS,
    }
    return page("board.md", context, folder)
