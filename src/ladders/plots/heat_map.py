"""A number for each square, as a colour on the board."""

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.colors import Colormap, Normalize
from matplotlib.figure import Figure
from matplotlib.typing import ColorType

from ladders.analysis.tables import DataFrame
from ladders.game.machine import Floats
from ladders.plots.chart import count_axis, panel
from ladders.plots.grid import Grid
from ladders.plots.style import GREY, INK, WIDTH
from ladders.plots.text import Label, Labels, compact, ems

KEY_HEIGHT = 0.85  # inches
SMALLEST_WITH_VALUES = 27  # points: a smaller square has room only for its number
_ARROWS = {"ladder": "↑", "snake": "↓"}


def visits_figure(squares: DataFrame, jumps: DataFrame) -> Figure:
    visits = squares.visits.where(squares.visits > 0).to_numpy()
    return _heat_map(squares, jumps, visits, "Visits per game", colormaps["Oranges"])


def turns_left_figure(squares: DataFrame, jumps: DataFrame) -> Figure:
    left = squares.turns_left.where(squares.rests).to_numpy()
    return _heat_map(squares, jumps, left, "Expected turns left", colormaps["Blues"])


def colour_key(figure: Figure, palette: Colormap, scale: Normalize, label: str) -> Axes:
    """Draw the key to the colours along the foot of the figure."""
    axes = panel(figure, (0.75, 0.56, WIDTH - 1.5, 0.14), label)
    linear = type(scale) is Normalize  # the logarithmic scales are its subclasses
    low, high = (scale.vmin or 0, scale.vmax or 0) if linear else (0, 1)
    strip = [palette(np.linspace(0, 1, 64))]
    axes.imshow(strip, extent=(low, high, 0, 1), aspect="auto", interpolation="none")
    axes.yaxis.set_visible(False)
    axes.spines["left"].set_visible(False)
    if linear:
        count_axis(axes.xaxis, ticks=4)
    else:
        # The strip runs from 0 to 1. Round values are marked at about even steps along it.
        values = [scale.inverse(at) for at in (0.02, 0.25, 0.5, 0.75, 0.98)]
        two_digits = [float(f"{value:.2g}") for value in values]
        marks = [round(value, 9) for value in two_digits]  # so that next to nothing shows as 0
        axes.set_xticks([float(scale(mark)) for mark in marks], map(compact, marks))
        axes.set_xlim(0, 1)
    return axes


def _heat_map(
    squares: DataFrame, jumps: DataFrame, values: Floats, label: str, palette: Colormap
) -> Figure:
    """A square without a value stays white."""
    grid = Grid(squares.square.tolist(), list(zip(squares.column, squares.row, strict=True)))
    height = grid.height() + KEY_HEIGHT
    figure = Figure(figsize=(WIDTH, height))
    axes, side = grid.axes(figure, (0, KEY_HEIGHT / height, 1, 1 - KEY_HEIGHT / height))
    highest = float(np.nanmax(values))
    roomy = side >= SMALLEST_WITH_VALUES
    colours: list[ColorType] = list(map(tuple, palette(values / highest)))
    grid.fill(axes, colours, GREY)

    arrows = {jump.from_square: _ARROWS[str(jump.kind)] for jump in jumps.itertuples()}
    size = grid.number_size(side)
    numbers = []
    shown = []
    for (square, (x, y)), value in zip(grid.corner.items(), values, strict=True):
        ink = "white" if value > 0.62 * highest else INK
        number = str(square)
        if roomy and square in arrows:
            number += arrows[square]
        numbers.append(Label(x + 0.06, y + 0.94 - 0.7 * size / side, number, ink))
        if roomy and not np.isnan(value):
            shown.append(Label(x + 0.5, y + 0.2, _short(value, highest), ink))
    axes.add_artist(Labels(numbers, 0.9 * size, centred=False))
    widest = max((ems(label.text, bold=True) for label in shown), default=1)
    axes.add_artist(Labels(shown, min(1.1 * size, 0.9 * side / widest), bold=True))
    colour_key(figure, palette, Normalize(0, highest), label)
    return figure


def _short(value: float, highest: float) -> str:
    if highest < 100:
        value *= 1 + 1e-15  # a half rounds upwards, as in the tables
        return f"{value:.2f}" if highest < 10 else f"{value:.1f}"
    rounded = float(f"{value:.3g}") if value >= 1 else round(value, 2)
    return compact(rounded)
