"""The transition diagram of a small board, after Figure 2 of Swathi and Challa (2016)."""

import math
from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Circle, Polygon

from ladders.analysis.squares import Arrow
from ladders.game.board import Board
from ladders.plots.style import BLUE, GREY, INK, RED, WIDTH, new_figure

RADIUS = 0.33
MOST_LABELLED = 30  # arrows


def transitions_figure(board: Board, arrows: Sequence[Arrow]) -> Figure:
    """The squares stand in a row, with the rolls arching above them and the jumps below."""
    above = max((_rise(arrow.source, arrow.target) for arrow in arrows), default=1) + 0.7
    below = max((_rise(*jump) for jump in board.jumps.items()), default=0) + 0.6
    unit = min(WIDTH / board.cells, 0.8)
    height = (above + below) * unit + 0.4
    figure = new_figure(height, arranged=False)
    axes = figure.add_axes((0, 0.4 / height, 1, 1 - 0.4 / height), aspect="equal")
    axes.set(xlim=(board.start - 0.5, board.finish + 0.5), ylim=(-below, above))
    axes.set_axis_off()

    for square in range(board.start, board.finish + 1):
        fill = "#c9ecd9" if square in (board.start, board.finish) else "white"
        axes.add_patch(Circle((square, 0), RADIUS, facecolor=fill, edgecolor=INK, zorder=3))
        size = min(12, 60 * unit / max(len(str(board.finish)), 2.2))
        axes.text(square, 0, str(square), size=size, ha="center", va="center_baseline", zorder=4)
    for arrow in arrows:
        _arch(axes, arrow.source, arrow.target, 1, GREY, 1.0)
        if len(arrows) <= MOST_LABELLED:
            first, *rest = arrow.rolls
            label = f"{first}…{rest[-1]}" if len(rest) > 1 else ",".join(map(str, arrow.rolls))
            top = ((arrow.source + arrow.target) / 2, RADIUS + _rise(arrow.source, arrow.target))
            backing = {"facecolor": "white", "linewidth": 0, "pad": 0.6}
            axes.text(*top, label, size=8, ha="center", va="center", bbox=backing)
    for source, end in board.jumps.items():
        _arch(axes, source, end, -1, BLUE if end > source else RED, 2.0)

    keys = {"A roll": GREY, "A ladder": BLUE, "A snake": RED}
    lines = [Line2D([], [], color=colour, linewidth=2) for colour in keys.values()]
    figure.legend(lines, keys, loc="lower center", ncols=3)
    return figure


def _rise(source: int, target: int) -> float:
    """Moves back arch a little higher, so that they don't hide the same move forward."""
    return 0.38 * math.pow(abs(target - source), 0.9) + (0.3 if target <= source else 0)


def _arch(axes: Axes, source: int, target: int, way: int, colour: str, width: float) -> None:
    part = np.linspace(0, 1, 400)
    lean = 0.1 if target >= source else -0.1
    x = source + lean + (target - source - 2 * lean) * (part + (1 - np.cos(np.pi * part)) / 2) / 2
    if source == target:
        x += 0.12 * np.sin(2 * np.pi * part)
    y = way * (RADIUS - 0.02 + _rise(source, target) * np.sin(np.pi * part))
    tip = np.array([x[-1], y[-1]])
    shaft = np.flatnonzero(np.hypot(x - x[-1], y - y[-1]) > 0.08 + 0.05 * width)[-1]
    axes.plot(x[: shaft + 2], y[: shaft + 2], color=colour, linewidth=width, solid_capstyle="butt")
    back = np.array([x[shaft], y[shaft]]) - tip
    wing = 0.4 * back[::-1] * (-1, 1)
    axes.add_patch(Polygon([tip, tip + back + wing, tip + back - wing], color=colour, zorder=2))
