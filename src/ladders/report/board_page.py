"""A board's own page and pictures."""

from collections.abc import Iterator

from matplotlib.figure import Figure

from ladders.analysis import effects
from ladders.formats.write import special_cells
from ladders.plots.board import MOST_TRACED, board_figure, printable_figure
from ladders.plots.effects import MOST_BARS, die_figure, jumps_figure
from ladders.plots.grid import MOST_SIDE, can_draw
from ladders.plots.heat_map import heat_map_figure
from ladders.plots.simulated import game_figure, histogram_figure, law_figure, running_mean_figure
from ladders.plots.style import pdf, svg
from ladders.plots.transitions import transitions_figure
from ladders.report.render import page
from ladders.report.result import Analysed
from ladders.report.words import rules_in_words

MOST_LISTED_CELLS = 1_001


def board_files(result: Analysed, seconds_per_turn: float) -> dict[str, bytes]:
    """The content of each file, by its path in the board's folder."""
    game, board = result.game, result.game.board
    files = {f"figures/{name}.svg": svg(figure) for name, figure in _figures(result)}
    if can_draw(board):
        printable = printable_figure(board, game.title or result.name, rules_in_words(game))
        files["board.pdf"] = pdf(printable)
    context = {
        "board": result,
        "files": files,
        "minutes_per_turn": seconds_per_turn / 60,
        "special_cells": special_cells(board) if board.cells <= MOST_LISTED_CELLS else None,
        "most_drawn": MOST_SIDE**2,
        "most_traced": MOST_TRACED,
        "most_bars": MOST_BARS,
        "most_jumps": effects.MOST_JUMPS,
        "most_transitions": effects.MOST_TRANSITIONS,
    }
    return files | {"report.html": page("board.md", context, files).encode()}


def _figures(result: Analysed) -> Iterator[tuple[str, Figure]]:
    """Each figure that there is something to draw for."""
    board, exact, why = result.game.board, result.exact, result.explanation
    tally, comparison = result.simulation.tally, result.comparison
    if can_draw(board):
        before = result.like.board.jumps if result.design and result.like else None
        yield "board", board_figure(board, before)
    if can_draw(board) and why.traffic:
        yield "visits", heat_map_figure(board, why.traffic.visits, "Visits per game", "Oranges")
        left = why.traffic.turns_left
        yield "turns-left", heat_map_figure(board, left, "Expected turns left", "Blues")
    if why.arrows:
        yield "transitions", transitions_figure(board, why.arrows)
    if why.jumps and any(jump.change is not None for jump in why.jumps):
        yield "jumps", jumps_figure(why.jumps)
    if means := {sides: o.mean for sides, o in (why.die_sizes or {}).items() if o.mean}:
        rules = result.game.rules
        yield "die", die_figure(means, rules.sides if rules.dice_count == 1 else None)
    if comparison.histogram:
        yield "lengths", histogram_figure(comparison.histogram, tally.games)
    elif comparison.curve:
        yield "lengths", law_figure(comparison.curve)
    if tally.games and exact.mean and exact.sd is not None:
        yield "running-mean", running_mean_figure(tally.running, exact.mean, exact.sd)
        yield "one-game", game_figure(result.simulation.first_game)
