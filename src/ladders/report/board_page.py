"""A board's own page and pictures."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from matplotlib.figure import Figure

from ladders.analysis import effects
from ladders.formats.write import special_cells
from ladders.plots.board import MOST_TRACED, board_figure, printable_figure
from ladders.plots.effects import MOST_BARS, die_figure, jumps_figure
from ladders.plots.grid import MOST_SIDE, can_draw
from ladders.plots.heat_map import heat_map_figure
from ladders.plots.simulated import game_figure, histogram_figure, law_figure, running_mean_figure
from ladders.plots.style import blank, pdf, svg
from ladders.plots.transitions import transitions_figure
from ladders.report.render import page
from ladders.report.result import Analysed
from ladders.report.words import rules_in_words

MOST_LISTED_CELLS = 1_001


DRAWN_BY = {
    "draw": ("board", "visits", "turns-left"),
    "diagram": ("transitions",),
    "page": ("jumps", "die", "lengths", "running-mean", "one-game"),
}


def pictures(result: Analysed, rule: str) -> dict[str, bytes]:
    """The content of each picture that this rule makes, by its path in the board's folder."""
    game, drawings = result.game, dict(_figures(result))
    files = {f"figures/{name}.svg": svg(drawings.get(name, blank)()) for name in DRAWN_BY[rule]}
    if rule == "draw":
        printable = printable_figure(game.board, game.title or result.name, rules_in_words(game))
        files["board.pdf"] = pdf(printable)
    return files


def board_page(result: Analysed, folder: Path, seconds_per_turn: float) -> str:
    board = result.game.board
    names = [f"figures/{name}.svg" for name, _ in _figures(result)] + ["board.pdf"] * can_draw(
        board
    )
    files = {name: (folder / name).read_bytes() for name in names}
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
    return page("board.md", context, files)


def _figures(result: Analysed) -> Iterator[tuple[str, Callable[[], Figure]]]:
    """Each figure that there is something to draw for."""
    board, exact, why = result.game.board, result.exact, result.explanation
    tally, comparison = result.simulation.tally, result.comparison
    if can_draw(board):
        before = result.like.board.jumps if result.design and result.like else None
        yield "board", partial(board_figure, board, before)
    if can_draw(board) and why.traffic:
        yield (
            "visits",
            partial(heat_map_figure, board, why.traffic.visits, "Visits per game", "Oranges"),
        )
        left = why.traffic.turns_left
        yield "turns-left", partial(heat_map_figure, board, left, "Expected turns left", "Blues")
    if why.arrows:
        yield "transitions", partial(transitions_figure, board, why.arrows)
    if why.jumps and any(jump.change is not None for jump in why.jumps):
        yield "jumps", partial(jumps_figure, why.jumps)
    if means := {sides: o.mean for sides, o in (why.die_sizes or {}).items() if o.mean}:
        rules = result.game.rules
        yield "die", partial(die_figure, means, rules.sides if rules.dice_count == 1 else None)
    if comparison.histogram:
        yield "lengths", partial(histogram_figure, comparison.histogram, tally.games)
    elif comparison.curve:
        yield "lengths", partial(law_figure, comparison.curve)
    if tally.games and exact.mean and exact.sd is not None:
        yield "running-mean", partial(running_mean_figure, tally.running, exact.mean, exact.sd)
        yield "one-game", partial(game_figure, result.simulation.first_game)
