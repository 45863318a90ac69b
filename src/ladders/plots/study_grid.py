"""A study with many panels of lines, as a grid of small ones. Each row has one scale."""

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
from ladders.plots.chart import BOTTOM, LINE, count_axis, key, panel
from ladders.plots.style import PALETTE, WIDTH
from ladders.plots.text import shortened

FEWEST_IN_GRID = 4
MARKERS = "osD^vP*"
_LEFT, _GAP, _HEIGHT, _TITLE_LINE = 0.85, 0.14, 1.05, 0.16  # inches
_UNITS = {"mean": "turns", "minutes": "minutes"}

Panel = tuple[dict[str, Any], DataFrame]  # the values that its variants share, and their rows
Line = tuple[Floats, Floats]


def grid_figure(
    table: DataFrame, shape: Shape, panels: Sequence[Panel], entries: Mapping[str, Artist]
) -> Figure:
    """Lines would lie on top of each other in so little room, so each is shown less the first."""
    colours = [where for where, _ in groups(table, shape.colour)]
    lines = [lines_of(shape, part) for _, part in panels]
    unit = _UNITS[shape.measure]
    if shape.colour:
        lines = [[(x, y - own[0][1]) for x, y in own] for own in lines]
        label = f"{unit.title()} more than with {choices_in_words(colours[0])}"
    else:
        label = f"Mean length ({unit})"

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
        _draw(axes, own)
        axes.set_ylim(_limits(lines[row * columns : (row + 1) * columns]))
        axes.tick_params(labelleft=column == 0, labelbottom=number + columns >= len(panels))
        axes.set_title("\n".join(title), size=9, pad=3)
    figure.supxlabel(KEY_NAMES[shape.axes[0]], size=10.5)
    label = textwrap.fill(label, int(11 * plots))
    figure.supylabel(label, size=10.5, x=0.01, y=0.5 * plots / figure.get_figheight())
    if entries:
        key(figure, entries, columns=1)
    return figure


def lines_of(shape: Shape, part: DataFrame) -> list[Line]:
    """One for each colour, in their order. A grid has every combination, so they share their x."""
    found = [line.sort_values(shape.axes[0]) for _, line in groups(part, shape.colour)]
    return [
        (line[shape.axes[0]].to_numpy(float), line[shape.measure].to_numpy(float)) for line in found
    ]


def _limits(row: Sequence[Sequence[Line]]) -> tuple[float, float]:
    """They take in 0, and every line of a row of panels."""
    heights = np.concatenate([y for lines in row for _, y in lines])
    low, high = np.nanmin(heights, initial=0), np.nanmax(heights, initial=0)
    room = 0.08 * (high - low) or 1
    return low - room, high + room


def _draw(axes: Axes, lines: Sequence[Line]) -> None:
    for (x, y), colour, marker in zip(lines, PALETTE, MARKERS, strict=False):
        axes.plot(x, y, color=colour, marker=marker, ms=3.5 if len(x) <= 12 else 0, lw=1.3)
    axes.grid(axis="y")
    count_axis(axes.xaxis, whole=True, ticks=4)
    count_axis(axes.yaxis, ticks=3)


def _title(where: Mapping[str, Any], letters: int) -> list[str]:
    lines = []
    for name, value in where.items():
        if name == "board":
            lines.append(shortened(f"“{value}”", letters / 2))
        else:
            lines += textwrap.wrap(capitalised(choices_in_words({name: value})), letters)
    return lines
