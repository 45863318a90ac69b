"""A study's table: lines for a number, a map for two, bars for kinds, and a panel for the rest."""

import textwrap
from collections.abc import Sequence
from itertools import count
from typing import Any, NamedTuple

import numpy as np
from matplotlib import colormaps
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.colors import Colormap, LogNorm, Normalize, SymLogNorm
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch

from ladders.analysis.study_findings import (
    JUMP_KEYS,
    MOST_BARS,
    MOST_PANELS,
    Shape,
    groups,
    shape_of,
)
from ladders.analysis.tables import DataFrame
from ladders.game.words import KEY_NAMES, capitalised, choices_in_words
from ladders.plots.chart import BOTTOM, LEFT, LINE, RIGHT, count_axis, is_wide, key, panel
from ladders.plots.heat_map import KEY_HEIGHT, colour_key
from ladders.plots.study_grid import (
    FEWEST_IN_GRID,
    MARKERS,
    grid_figure,
    line_style,
    lines_of,
    measure_axis,
    measure_label,
    span_the_key,
)
from ladders.plots.style import BLUE, GREY, INK, PALETTE, WIDTH
from ladders.plots.text import compact, shortened

MOST_TICKS = 11  # along a side of a map

Box = tuple[float, float, float, float]  # left, bottom, width and height, in inches


class _Colouring(NamedTuple):
    """How the cells of a map get their colours. All panels share it."""

    column: str
    label: str
    palette: Colormap
    scale: Normalize


def study_figure(table: DataFrame) -> Figure:
    """The panels stand one above another, with the key on top and a map's colours at the foot."""
    shape = shape_of(table)
    panels = groups(table, shape.panels)[:MOST_PANELS]
    if shape.form == "lines" and len(panels) >= FEWEST_IN_GRID:
        return grid_figure(table, shape, panels, _key_entries(shape, table))
    parts = [part for _, part in panels]
    titles = [textwrap.wrap(capitalised(choices_in_words(where)), 40) for where, _ in panels]
    entries = _key_entries(shape, table)
    bars = min(len(parts[0]), MOST_BARS)

    plot_height = _plot_height(shape, len(parts), bars)
    title_lines = max(len(title) for title in titles)
    panel_height = BOTTOM + plot_height + 0.15 + LINE * title_lines
    foot = KEY_HEIGHT if shape.form == "map" else 0
    left = 0.3 if shape.form == "bars" else LEFT
    key_lines = len(groups(table, shape.colour)) if shape.colour else len(entries)
    figure = Figure(figsize=(WIDTH, foot + panel_height * len(parts) + LINE * key_lines))

    bottom_up = zip(reversed(parts), reversed(titles), strict=True)
    for level, (part, title) in enumerate(bottom_up):
        box = (left, foot + panel_height * level + BOTTOM, WIDTH - left - RIGHT, plot_height)
        if shape.form == "map":
            colouring = _colouring(shape, table)
            axes = _map(figure, box, shape, part, colouring)
            if level == 0:
                colour_key(figure, colouring.palette, colouring.scale, colouring.label)
        elif shape.form == "lines":
            axes = _lines(figure, box, shape, part, table)
        else:
            axes = _bars(figure, box, shape, part.head(bars), table[shape.measure].max())
        axes.set_title("\n".join(title), size=10.5, weight="bold")
    if entries:
        key(figure, entries, columns=1)
    return figure


def _plot_height(shape: Shape, panels: int, bars: int) -> float:
    """The height of one plot in inches, without its axis and its title."""
    if shape.form == "bars":
        return 0.5 * bars + 0.1
    if shape.form == "lines":
        return 2.4 if panels < 3 else 1.6
    return 3.6


def _key_entries(shape: Shape, table: DataFrame) -> dict[str, Artist]:
    entries: dict[str, Artist] = {}
    if shape.colour:
        lines = groups(table, shape.colour)
        for (where, _), colour, marker in zip(lines, PALETTE, MARKERS, strict=False):
            name = capitalised(choices_in_words(where))
            entries[name] = Line2D([], [], color=colour, marker=marker, ms=4, ls=line_style(shape))
    elif shape.form == "map" and table[shape.measure].isna().any():
        entries["No such game, or it cannot end"] = Patch(color=GREY)
    return entries


def _lines(figure: Figure, box: Box, shape: Shape, part: DataFrame, table: DataFrame) -> Axes:
    """Draw `part`. The whole `table` sets the scale, so that panels can be compared."""
    varied = shape.axes[0]
    lowest = table[shape.measure].min()
    highest = table[shape.measure].max()
    wide = is_wide(lowest, highest)
    axes = panel(figure, box, KEY_NAMES[varied], measure_label(shape.measure, logarithmic=wide))
    style = line_style(shape)
    for (x, y), colour, marker in zip(lines_of(shape, part), PALETTE, MARKERS, strict=False):
        marker_size = 4 if len(x) <= 40 or style == "none" else 1.5
        axes.plot(x, y, color=colour, marker=marker, ms=marker_size, lw=1.4, ls=style)
    axes.grid(axis="y")
    count_axis(axes.xaxis, whole=True)
    span_the_key(axes, table[varied].to_numpy(float))
    measure_axis(axes, lowest, highest)
    return axes


def _bars(figure: Figure, box: Box, shape: Shape, part: DataFrame, longest: float) -> Axes:
    """Each name stands above its bar, as it may be a whole phrase."""
    varied = shape.axes[0]
    values = part[shape.measure].to_numpy()
    axes = panel(figure, box, measure_label(shape.measure))
    axes.barh(np.arange(len(part)) + 0.2, np.nan_to_num(values), 0.36, color=BLUE)
    for row, (choice, status) in enumerate(zip(part[varied], part.status, strict=True)):
        name = shortened(capitalised(choices_in_words({varied: choice})), 23)
        result = _result(values[row], status)
        axes.text(0.01, row - 0.08, f"{name}: {result}", transform=axes.get_yaxis_transform())
    axes.set(ylim=(len(part) - 0.45, -0.5), xlim=(0, 1.03 * longest), yticks=[])
    count_axis(axes.xaxis)
    return axes


def _result(value: float, status: str) -> str:
    """A bar's value to three digits, or why it has none."""
    if value > 0:
        return compact(float(f"{value:.3g}"))
    return "–" if status == "ok" else status


def _colouring(shape: Shape, table: DataFrame) -> _Colouring:
    if shape.measure == "minutes":
        highest = table.minutes.max() * (1 + 1e-9)  # above the lowest, even if all are equal
        return _Colouring(
            column="minutes",
            label=measure_label("minutes"),
            palette=colormaps["viridis"],
            scale=LogNorm(table.minutes.min(), highest),
        )
    sizes = table.difference.abs()
    reach = float(sizes.max() or 1)
    # On a linear scale, a few extreme variants would leave all the others white.
    linear_within = max(float(sizes.quantile(0.1)), reach / 1e4)
    return _Colouring(
        column="difference",
        label="Change in one player's mean (turns)",
        palette=colormaps["RdBu_r"],
        scale=SymLogNorm(linear_within, linscale=0.3, vmin=-reach, vmax=reach),
    )


def _map(figure: Figure, box: Box, shape: Shape, part: DataFrame, colouring: _Colouring) -> Axes:
    up, across = shape.axes
    axes = panel(figure, box, KEY_NAMES[across], KEY_NAMES[up])
    grid = part.pivot(index=up, columns=across, values=colouring.column)
    values = np.ma.masked_invalid(grid.to_numpy(float))
    palette = colouring.palette.with_extremes(bad=GREY)
    colours = palette(colouring.scale(values))
    axes.imshow(colours, origin="lower", aspect="auto", interpolation="none")
    _map_ticks(axes.xaxis, grid.columns.tolist())
    _map_ticks(axes.yaxis, grid.index.tolist())
    is_of_jumps = {up, across} == JUMP_KEYS
    crosses_diagonal = bool(set(grid.index) & set(grid.columns))
    if is_of_jumps and crosses_diagonal:
        _name_the_halves(axes, up)
    return axes


def _map_ticks(axis: Axis, values: Sequence[Any]) -> None:
    """Mark the cells whose values are round, or the first and the last if none is."""
    round_steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    step = next(step for step in round_steps if len(values) <= MOST_TICKS * step)
    places = [place for place, value in enumerate(values) if value % step == 0][:MOST_TICKS]
    if not places:
        places = [0, len(values) - 1]
    axis.set_ticks(places, [compact(int(values[place])) for place in places])


def _name_the_halves(axes: Axes, up: str) -> None:
    """A map of jumps has ladders on one side of its diagonal, and snakes on the other."""
    if up == "jump_from":
        below, above = "Ladders", "Snakes"
    else:
        below, above = "Snakes", "Ladders"
    backing = {"facecolor": "white", "edgecolor": INK, "linewidth": 0.5, "pad": 2}
    axes.text(0.97, 0.03, below, ha="right", transform=axes.transAxes, bbox=backing)
    axes.text(0.03, 0.97, above, va="top", transform=axes.transAxes, bbox=backing)
