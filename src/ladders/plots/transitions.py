"""The transition diagram of a small board, after Figure 2 of Swathi and Challa (2016)."""

import math

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Circle, Polygon

from ladders.analysis.tables import DataFrame
from ladders.plots.chart import key
from ladders.plots.effects import KIND_COLOURS
from ladders.plots.pieces import quarter_turn
from ladders.plots.style import GREY, INK, WIDTH

RADIUS = 0.33
MOST_LABELLED = 30  # with more arrows than this, their labels would overlap
_ABOVE, _BELOW = 1, -1


def transitions_figure(transitions: DataFrame) -> Figure:
    """The squares stand in a row, with the rolls arching above them and the jumps below."""
    arrows = list(transitions.itertuples(index=False))
    rolls = [(source, to, shown) for source, to, kind, shown in arrows if kind == "roll"]
    jumps = [(source, to, kind) for source, to, kind, _ in arrows if kind != "roll"]
    squares = range(transitions.from_square.min(), transitions.to_square.max() + 1)
    above = max(_rise(source, to) for source, to, _ in rolls) + 0.7
    below = max((_rise(source, to) for source, to, _ in jumps), default=0) + 0.6
    unit = min(WIDTH / len(squares), 0.8)
    height = (above + below) * unit + 0.35
    figure = Figure(figsize=(WIDTH, height))
    axes = figure.add_axes((0, 0, 1, 1 - 0.35 / height), aspect="equal")
    axes.set(xlim=(squares[0] - 0.5, squares[-1] + 0.5), ylim=(-below, above))
    axes.set_axis_off()

    digits = len(str(squares[-1]))
    size = min(12, 60 * unit / max(digits, 2.2))
    for square in squares:
        fill = "#c9ecd9" if square in (squares[0], squares[-1]) else "white"
        axes.add_patch(Circle((square, 0), RADIUS, facecolor=fill, edgecolor=INK, zorder=3))
        axes.text(square, 0, str(square), size=size, ha="center", va="center_baseline", zorder=4)
    for source, to, shown in rolls:
        _arch(axes, source, to, way=_ABOVE, colour=GREY, width=1.0)
        if len(rolls) <= MOST_LABELLED:
            _label_arch(axes, source, to, shown.split())
    for source, to, kind in jumps:
        _arch(axes, source, to, way=_BELOW, colour=KIND_COLOURS[kind], width=2.0)

    kinds = {"roll": GREY} | KIND_COLOURS
    key(figure, {f"A {kind}": Line2D([], [], color=colour, lw=2) for kind, colour in kinds.items()})
    return figure


def _label_arch(axes: Axes, source: int, target: int, rolls: list[str]) -> None:
    """Write the rolls that make this move at the top of its arch."""
    label = f"{rolls[0]}…{rolls[-1]}" if len(rolls) > 2 else ",".join(rolls)
    x = (source + target) / 2
    y = RADIUS + _rise(source, target)
    backing = {"facecolor": "white", "linewidth": 0, "pad": 0.4}
    axes.text(x, y, label, size=9.5, ha="center", va="center", bbox=backing)


def _rise(source: int, target: int) -> float:
    """The height of an arch, in squares."""
    rise = 0.38 * math.pow(abs(target - source), 0.9)
    if target <= source:
        rise += 0.3  # so that a move back doesn't hide the same move forward
    return rise


def _arch(axes: Axes, source: int, target: int, way: int, colour: str, width: float) -> None:
    part = np.linspace(0, 1, 400)
    lean = 0.1 if target >= source else -0.1  # arrows leave and arrive a little off centre
    span = target - source - 2 * lean
    eased = (1 - np.cos(np.pi * part)) / 2  # slow at both ends, which makes them steep
    x = source + lean + span * (part + eased) / 2
    if source == target:  # open it into a loop
        x += 0.12 * np.sin(2 * np.pi * part)
    y = way * (RADIUS - 0.02 + _rise(source, target) * np.sin(np.pi * part))
    tip = np.array([x[-1], y[-1]])
    # The line stops at the last of its points that the arrow's head doesn't cover.
    head_length = 0.08 + 0.05 * width
    shaft = np.flatnonzero(np.hypot(x - x[-1], y - y[-1]) > head_length)[-1]
    axes.plot(x[: shaft + 2], y[: shaft + 2], color=colour, linewidth=width, solid_capstyle="butt")
    back = np.array([x[shaft], y[shaft]]) - tip
    wing = 0.4 * quarter_turn(back)
    axes.add_patch(Polygon([tip, tip + back + wing, tip + back - wing], color=colour, zorder=2))
