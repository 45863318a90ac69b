"""A board's own page."""

import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path

from ladders.analysis import effects
from ladders.analysis.rows import Odds, OwingOdds
from ladders.formats.write import special_cells
from ladders.game.board import Board
from ladders.game.limits import MOST_DRAWN_CELLS
from ladders.marking.work import is_handout
from ladders.plots.effects import MOST_BARS
from ladders.plots.fonts import unprintable
from ladders.report.landings import landings
from ladders.report.render import page
from ladders.report.result import Analysed


def board_page(
    result: Analysed, folder: Path, formats: Sequence[str], moved: Mapping[Path, Path]
) -> str:
    """`folder` has the board's figures. `moved` has the tables that it reads in others' places."""
    game = result.verdict.good_game
    context = {
        "board": result,
        "pace": result.pace,
        "formats": formats,
        "moved": {_link(usual, folder): _link(path, folder) for usual, path in moved.items()},
        "is_drawn": game.board.cells <= MOST_DRAWN_CELLS,
        "special_cells": special_cells(game.board) if is_handout(result.verdict.like) else None,
        "unprintable": unprintable(game.title or result.name),
        "wins": _wins(game.board, result.tables.odds, result.tables.owing_odds),
        "landings": json.dumps(landings(game) if result.tables.odds else {}),
        "most_drawn": MOST_DRAWN_CELLS - 1,
        "most_bars": MOST_BARS,
        "most_jumps": effects.MOST_JUMPS,
        "most_transitions": effects.MOST_TRANSITIONS,
    }
    return page("board.md", context, folder)


def _link(path: Path, folder: Path) -> str:
    return path.relative_to(folder).as_posix()


def _wins(board: Board, odds: Sequence[Odds], owing_odds: Sequence[OwingOdds]) -> str:
    """For the page's script, as JSON: the chance of the pawn that rolls, in tenths of a percent.

    The key is the other pawn's square and the turns that it owes, as in "50 1". It has a list with
    an entry for each square from the start on, which is null if the game may never end.
    """
    wins: dict[str, list[int | None]] = defaultdict(lambda: [None] * (board.cells - 1))
    plain = [OwingOdds(other_owed=0, **row._asdict()) for row in odds]
    for row in (*plain, *owing_odds):
        other = f"{row.other_square} {row.other_owed}"
        wins[other][row.square - board.start] = round(1000 * row.win)
    return json.dumps(wins, separators=(",", ":"))
