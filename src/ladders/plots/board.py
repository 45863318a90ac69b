"""The board as a game board: for the page, and on paper."""

import textwrap
from collections.abc import Iterable

import numpy as np
from matplotlib import font_manager
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.figure import Figure

from ladders.game.board import Board, Jumps
from ladders.game.machine import Floats
from ladders.plots.grid import Grid
from ladders.plots.pieces import draw_ladder, draw_snake
from ladders.plots.style import BLUE, GREEN, INK, PINK, RED, YELLOW, Style, new_figure, shortened

MOST_TRACED = 5  # new jumps; with more, only the squares where they start are marked
A4 = (8.27, 11.69)
_CHEQUER = ("#fff8e1", "#dcedf7")
_ENDS, _MISSED = "#c9ecd9", "#fbdcc8"
_SNAKES = (GREEN, RED, BLUE, PINK)


def board_figure(board: Board, before: Jumps | None = None) -> Figure:
    """With `before`, the jumps that have changed since then are marked."""
    grid = Grid(board)
    figure = new_figure(grid.height(), arranged=False)
    axes, side = grid.axes(figure, (0, 0, 1, 1))
    new = {} if before is None else dict(board.jumps.items() - before.items())
    if before is not None and len(new) <= MOST_TRACED:
        _draw(axes, grid, side)
        _trace_changes(axes, grid, side, before)
    else:
        _draw(axes, grid, side, marked=new)
    return figure


def printable_figure(board: Board, title: str, rules: str) -> Figure:
    """One A4 page, with margins wide enough for US Letter too."""
    grid = Grid(board)
    figure = new_figure(A4[1], A4[0], arranged=False)
    axes, side = grid.axes(figure, (0.06, 0.2, 0.88, 0.69))
    _draw(axes, grid, side)
    font = font_manager.get_font(font_manager.findfont("DejaVu Sans"))
    if not all(font.get_char_index(ord(letter)) for letter in title):
        title = "Snakes and Ladders"  # a PDF has no browser to find a font for other scripts
    figure.text(0.5, 0.915, shortened(title, 48), size=17, weight="bold", ha="center")
    text = "\n".join(textwrap.wrap(rules, 96, max_lines=8, placeholder=" …"))
    figure.text(0.5, 0.18, text, size=9.5, ha="center", va="top", linespacing=1.4)
    return figure


def _draw(axes: Axes, grid: Grid, side: float, marked: Iterable[int] = ()) -> None:
    board = grid.board
    colours = {square: _CHEQUER[square % 2] for square in grid.squares}
    colours |= dict.fromkeys(board.miss_turns, _MISSED) | {board.start: _ENDS, board.finish: _ENDS}
    colours |= dict.fromkeys(marked, YELLOW)
    grid.fill(axes, colours)
    for foot, top in board.ladders.items():
        draw_ladder(axes, _anchor(grid, foot), _anchor(grid, top), side)
    for index, (head, tail) in enumerate(board.snakes.items()):
        colour = _SNAKES[index % len(_SNAKES)]
        draw_snake(axes, _anchor(grid, head), _anchor(grid, tail), colour, side)

    # Each number lies on a patch of its square's colour, above whatever crosses the square.
    size = grid.number_size(side)
    patches = []
    for square in grid.squares:
        x, y = grid.corner(square) + np.array([0.03, 0.97])
        wide, high = (0.7 * len(str(square)) + 0.2) * size / side, 1.15 * size / side
        patches.append([(x, y), (x + wide, y), (x + wide, y - high), (x, y - high)])
        style: Style = {"size": size, "weight": "bold", "ha": "center", "va": "center_baseline"}
        axes.text(x + wide / 2, y - high / 2, str(square), zorder=6, **style)
    fills = list(colours.values())
    axes.add_collection(PolyCollection(patches, facecolors=fills, linewidths=0, zorder=5))

    words = {square: f"miss {turns}" for square, turns in board.miss_turns.items()}
    for square, word in (words | {board.start: "START", board.finish: "FINISH"}).items():
        x, y = grid.corner(square) + np.array([0.5, 0.06])
        backing = {"facecolor": colours[square], "linewidth": 0, "pad": 0.5}
        style = {"size": 0.19 * side, "weight": "bold", "ha": "center", "va": "bottom"}
        axes.text(x, y, word, zorder=6, bbox=backing, **style)


def _trace_changes(axes: Axes, grid: Grid, side: float, before: Jumps) -> None:
    """New jumps glow, and those that have gone are dashed."""

    def lines(jumps: Jumps, others: Jumps) -> list[list[Floats]]:
        changed = sorted(jumps.items() - others.items())
        on_grid = (jump for jump in changed if all(square in grid.squares for square in jump))
        return [[_anchor(grid, square) for square in jump] for jump in on_grid]

    new, gone = lines(grid.board.jumps, before), lines(before, grid.board.jumps)
    glow = {"colors": YELLOW, "linewidths": 0.66 * side, "capstyle": "round", "alpha": 0.8}
    axes.add_collection(LineCollection(new, zorder=2, **glow))
    for source, end in gone:
        arrow = {"arrowstyle": "-|>", "linestyle": (0, (3, 2)), "color": INK, "linewidth": 1.3}
        axes.annotate("", tuple(end), tuple(source), arrowprops=arrow, zorder=2.5)


def _anchor(grid: Grid, square: int) -> Floats:
    """Below and right of the centre, clear of the number."""
    anchor: Floats = grid.corner(square) + np.array([0.56, 0.42])
    return anchor
