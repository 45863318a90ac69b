"""The board as a game board: for the page, and on paper."""

import textwrap
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.figure import Figure

from ladders.game.board import Board, Jumps
from ladders.plots.fonts import unprintable
from ladders.plots.grid import Grid
from ladders.plots.pieces import Ends, draw_ladders, draw_snakes
from ladders.plots.style import INK, WIDTH, YELLOW
from ladders.plots.text import Label, Labels, ems, shortened

A4 = (8.27, 11.69)
_RULE_LINE = 0.0165  # of the page's height
_CHEQUER = ("#fff8e1", "#dcedf7")
_ENDS, _MISSED, _AGAIN = "#c9ecd9", "#fbdcc8", "#e3d0f5"
# Where a jump meets a square: clear of the square's number above, and of its tag below.
_ANCHOR = np.array([0.62, 0.5])
# A snake runs down from its head, so the head lies low, and its tag goes above it.
_HEAD = np.array([0.62, 0.2])


class _Tag(NamedTuple):
    text: str
    backing: str  # the colour of the patch behind it


def board_figure(board: Board, before: Jumps | None = None) -> Figure:
    """Draw the board. If `before` is given, mark the jumps that have changed since then."""
    grid = _grid(board)
    figure = Figure(figsize=(WIDTH, grid.height()))
    axes, side = grid.axes(figure, (0, 0, 1, 1))
    _draw(axes, grid, side, board)
    if before is not None:
        _trace_changes(axes, grid, side, board.jumps, before)
    return figure


def printable_figure(board: Board, title: str, rules: Sequence[str]) -> Figure:
    """One A4 page, with margins wide enough for US Letter too."""
    grid = _grid(board)
    figure = Figure(figsize=A4)
    lines = [
        line
        for rule in rules
        for line in textwrap.wrap(rule, 98, initial_indent="• ", subsequent_indent="   ")
    ]
    rules_height = 0.06 + _RULE_LINE * max(len(lines), 7)  # the board gives way to many rules
    axes, side = grid.axes(figure, (0.06, rules_height + 0.01, 0.88, 0.88 - rules_height))
    _draw(axes, grid, side, board)
    printable = "".join(letter for letter in title if not unprintable(letter))
    title = " ".join(printable.split()) or "Snakes and Ladders"
    title = shortened(title, 27)
    figure.text(0.5, 0.915, title, size=17, weight="bold", ha="center")
    for number, line in enumerate(lines):
        height = rules_height - _RULE_LINE * number
        figure.text(0.07, height, line, size=9.5, va="top")
    return figure


def _grid(board: Board) -> Grid:
    squares = range(board.start, board.finish + 1)
    return Grid(squares, list(map(board.as_drawn.place, squares)))


def _draw(axes: Axes, grid: Grid, side: float, board: Board) -> None:
    """`side` is the width of a square in points."""
    colours = _square_colours(board)
    grid.fill(axes, list(colours.values()), INK)
    draw_ladders(axes, _ends(grid, board.ladders), side)
    draw_snakes(axes, _ends(grid, board.snakes), side)

    number_size = grid.number_size(side)
    numbers = {square: _Tag(str(square), colour) for square, colour in colours.items()}
    _write(axes, grid, side, numbers, number_size, height=0.97 - 1.05 * number_size / side)

    effects, tags = _effect_tags(board), _tags(board)
    crowded = {square: tag for square, tag in effects.items() if square in tags}
    tags = effects | tags
    size = min(0.9 * number_size, _size_to_fit(tags, 0.92 * side))
    over_heads = {square: tags.pop(square) for square in board.snakes}
    _write(axes, grid, side, tags, size, height=0.03)
    _write(axes, grid, side, over_heads, size, height=0.42)
    if crowded:  # their usual place is taken, so they go beside the number
        size = _size_to_fit(crowded, 0.54 * side)
        _write(axes, grid, side, crowded, size, height=0.95 - 1.05 * size / side, left=0.44)


def _size_to_fit(tags: Mapping[int, _Tag], width: float) -> float:
    return width / (max(ems(tag.text, bold=True) for tag in tags.values()) + 0.2)


def _square_colours(board: Board) -> dict[int, str]:
    colours = {square: _CHEQUER[square % 2] for square in range(board.start, board.finish + 1)}
    for square in board.miss_turns:
        colours[square] = _MISSED
    for square in board.roll_again:
        colours[square] = _AGAIN
    colours[board.start] = _ENDS
    colours[board.finish] = _ENDS
    return colours


def _effect_tags(board: Board) -> dict[int, _Tag]:
    tags = {}
    for square, turns in board.miss_turns.items():
        tags[square] = _Tag(f"miss {turns}", _MISSED)
    for square in board.roll_again:
        tags[square] = _Tag("again", _AGAIN)
    return tags


def _tags(board: Board) -> dict[int, _Tag]:
    tags = {square: _Tag(f"to {end}", INK) for square, end in board.jumps.items()}
    tags[board.start] = _Tag("START", _ENDS)
    tags[board.finish] = _Tag("FINISH", _ENDS)
    return tags


def _write(
    axes: Axes,
    grid: Grid,
    side: float,
    tags: Mapping[int, _Tag],
    size: float,
    height: float,
    left: float = 0.03,
) -> None:
    """Write each tag in its square, on a patch of its colour, above whatever crosses it."""
    if not tags:
        return
    em = size / side  # the font's size in squares
    patches = []
    labels = []
    for square, tag in tags.items():
        x, y = grid.corner[square] + (left, height)
        wide = (ems(tag.text, bold=True) + 0.2) * em
        high = 1.05 * em
        patches.append([(x, y), (x + wide, y), (x + wide, y + high), (x, y + high)])
        ink = "white" if tag.backing == INK else INK
        labels.append(Label(x + wide / 2, y + 0.16 * em, tag.text, ink))
    backings = [tag.backing for tag in tags.values()]
    axes.add_collection(PolyCollection(patches, fc=backings, lw=0, zorder=5), autolim=False)
    axes.add_artist(Labels(labels, size, bold=True))


def _trace_changes(axes: Axes, grid: Grid, side: float, jumps: Jumps, before: Jumps) -> None:
    """New jumps glow, and those that have gone are dashed."""
    new = dict(jumps.items() - before.items())
    gone = dict(before.items() - jumps.items())
    glow = {"colors": YELLOW, "linewidths": 0.66 * side, "capstyle": "round", "alpha": 0.8}
    axes.add_collection(LineCollection(_ends(grid, new), zorder=2, **glow), autolim=False)
    for source, end in _ends(grid, gone):
        arrow = {"arrowstyle": "-|>", "linestyle": (0, (3, 2)), "color": INK, "linewidth": 1.3}
        axes.annotate("", tuple(end), tuple(source), arrowprops=arrow, zorder=2.5)


def _ends(grid: Grid, jumps: Jumps) -> list[Ends]:
    """The two points of each jump. One from another board is left out if it is off this grid."""
    return [
        (grid.corner[source] + (_HEAD if end < source else _ANCHOR), grid.corner[end] + _ANCHOR)
        for source, end in sorted(jumps.items())
        if source in grid.corner and end in grid.corner
    ]
