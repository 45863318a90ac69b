"""A board's own page."""

import json
from collections.abc import Sequence
from pathlib import Path

from ladders.analysis import effects
from ladders.analysis.rows import Odds
from ladders.formats.write import special_cells
from ladders.game.board import Board
from ladders.game.limits import MOST_DRAWN_CELLS
from ladders.marking.work import is_handout
from ladders.plots.board import unprintable
from ladders.plots.effects import MOST_BARS
from ladders.report.landings import landings
from ladders.report.render import page
from ladders.report.result import Analysed


def board_page(result: Analysed, folder: Path, formats: Sequence[str]) -> str:
    """`folder` has the board's figures."""
    game = result.verdict.good_game
    context = {
        "board": result,
        "pace": result.pace,
        "formats": formats,
        "is_drawn": game.board.cells <= MOST_DRAWN_CELLS,
        "special_cells": special_cells(game.board) if is_handout(result.verdict.like) else None,
        "unprintable": unprintable(game.title or result.name),
        "wins_by_square": _wins_by_square(game.board, result.tables.odds),
        "landings": json.dumps(landings(game) if result.tables.odds else {}),
        "most_drawn": MOST_DRAWN_CELLS - 1,
        "most_bars": MOST_BARS,
        "most_jumps": effects.MOST_JUMPS,
        "most_transitions": effects.MOST_TRANSITIONS,
    }
    return page("board.md", context, folder)


def _wins_by_square(board: Board, odds: Sequence[Odds]) -> str:
    """For the page's script: a JSON matrix of tenths of a percent."""
    squares = range(board.start, board.finish) if odds else ()
    wins = {(row.square, row.other_square): round(1000 * row.win) for row in odds}
    return json.dumps([[wins.get((a, b)) for b in squares] for a in squares], separators=(",", ":"))
