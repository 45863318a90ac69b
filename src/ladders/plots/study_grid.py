"""A study with many panels of lines, as a grid of small ones. All have one scale."""

import math
import textwrap
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ladders.analysis.study_findings import Shape, groups
from ladders.analysis.tables import DataFrame
from ladders.game.machine import Floats
from ladders.game.words import KEY_NAMES, capitalised, choices_in_words
from ladders.plots.chart import BOTTOM, LINE, count_axis, is_wide, key, panel
from ladders.plots.style import PALETTE, WIDTH
from ladders.plots.text import shortened

FEWEST_IN_GRID = 4
MARKERS = "osD^vP*"
_LEFT, _GAP, _HEIGHT, _TITLE_LINE = 0.85, 0.14, 1.3, 0.16  # inches
_MEASURES = {"mean": ("One player's mean", "turns"), "minutes": ("Mean time", "minutes")}

Panel = tuple[dict[str, Any], DataFrame]  # the values that its variants share, and their rows
Curve = tuple[Floats, Floats]


def grid_figure(
    table: DataFrame, shape: Shape, panels: Sequence[Panel], entries: Mapping[str, Artist]
) -> Figure:
    lines = [lines_of(shape, part) for _, part in panels]
    lowest, highest = table[shape.measure].min(), table[shape.measure].max()
    wide = is_wide(lowest, highest)

    columns = 2 if len(panels) == FEWEST_IN_GRID else 3
    rows = math.ceil(len(panels) / columns)
    width = (WIDTH - _LEFT) / columns - _GAP
    titles = [_title(where, letters=int(14 * width)) for where, _ in panels]
    pitch = _HEIGHT + 0.22 + _TITLE_LINE * max(map(len, titles))
    plots = BOTTOM + rows * pitch
    figure = Figure(figsize=(WIDTH, plots + LINE * len(entries)))
    for number, (own, title) in enumerate(zip(lines, titles, strict=True)):
        row, column = divmod(number, columns)
        left, bottom = _LEFT + column * (width + _GAP), BOTTOM + (rows - 1 - row) * pitch
        axes = panel(figure, (left, bottom, width, _HEIGHT))
        _draw(axes, own, line_style(shape))
        span_the_key(axes, table[shape.axes[0]].to_numpy(float))
        measure_axis(axes, lowest, highest, ticks=4)
        axes.tick_params(labelleft=column == 0, labelbottom=number + columns >= len(panels))
        axes.set_title("\n".join(title), size=9, pad=3)
    figure.supxlabel(KEY_NAMES[shape.axes[0]], size=10.5)
    label = textwrap.fill(measure_label(shape.measure, logarithmic=wide), int(11 * plots))
    figure.supylabel(label, size=10.5, x=0.01, y=0.5 * plots / figure.get_figheight())
    if entries:
        key(figure, entries, columns=1)
    return figure


def lines_of(shape: Shape, part: DataFrame) -> list[Curve]:
    """One for each colour, in their order. A grid has every combination, so they share their x."""
    found = [line.sort_values(shape.axes[0]) for _, line in groups(part, shape.colour)]
    return [
        (line[shape.axes[0]].to_numpy(float), line[shape.measure].to_numpy(float)) for line in found
    ]


def line_style(shape: Shape) -> str:
    """Jumps from different squares have nothing to do with each other, so no line joins them."""
    return "none" if shape.axes[0] == "jump_from" else "solid"


def measure_label(measure: str, *, logarithmic: bool = False) -> str:
    name, unit = _MEASURES[measure]
    return f"{name} ({unit}, logarithmic)" if logarithmic else f"{name} ({unit})"


def measure_axis(axes: Axes, lowest: float, highest: float, ticks: int = 5) -> None:
    """Scale the axis to the values of the whole study, so that its panels can be compared."""
    wide = is_wide(lowest, highest)
    if wide:
        axes.set(yscale="log", ylim=(lowest / 1.3, 1.3 * highest))
    else:
        axes.set_ylim(0, 1.08 * highest)
    count_axis(axes.yaxis, log=wide, ticks=ticks)


def span_the_key(axes: Axes, values: Floats) -> None:
    """Every value that was tried, also where this panel has no figure for some."""
    room = 0.06 * np.ptp(values)
    axes.set_xlim(values.min() - room, values.max() + room)


def _draw(axes: Axes, lines: Sequence[Curve], style: str) -> None:
    for (x, y), colour, marker in zip(lines, PALETTE, MARKERS, strict=False):
        marker_size = 3.5 if len(x) <= 12 or style == "none" else 0
        axes.plot(x, y, color=colour, marker=marker, ms=marker_size, lw=1.3, ls=style)
    axes.grid(axis="y")
    count_axis(axes.xaxis, whole=True, ticks=4)


def _title(where: Mapping[str, Any], letters: int) -> list[str]:
    lines = []
    for name, value in where.items():
        if name == "board":
            lines.append(shortened(f"“{value}”", letters / 2))
        else:
            lines += textwrap.wrap(capitalised(choices_in_words({name: value})), letters)
    return lines
