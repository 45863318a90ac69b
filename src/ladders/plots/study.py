"""A study's table: lines for a number, a map for two, bars for kinds, and a panel for the rest."""

import textwrap
from itertools import count

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.colors import LogNorm, Normalize, SymLogNorm
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch

from ladders.analysis.study_findings import MOST_BARS, MOST_PANELS, Shape, groups, shape_of
from ladders.analysis.tables import DataFrame
from ladders.game.words import KEY_NAMES, capitalised, choices_in_words
from ladders.plots.chart import BOTTOM, LEFT, LINE, RIGHT, count_axis, key, panel
from ladders.plots.heat_map import KEY_HEIGHT, colour_key
from ladders.plots.style import BLUE, GREY, INK, PALETTE, WIDTH
from ladders.plots.text import compact, shortened

_MEASURES = {"mean": "Mean length (turns)", "minutes": "Mean time (minutes)"}
_MARKERS = "osD^vP*"


def study_figure(table: DataFrame) -> Figure:
    shape = shape_of(table)
    parts = groups(table, shape.panels)[:MOST_PANELS]
    values = table[shape.measure]
    wide = bool(values.max() > 15 * values.min())
    bars = min(len(parts[0][1]), MOST_BARS)
    plot = {"bars": 0.5 * bars + 0.1, "lines": 2.4 if len(parts) < 3 else 1.6, "map": 3.6}[
        shape.form
    ]
    titles = [textwrap.wrap(capitalised(choices_in_words(where)), 40) for where, _ in parts]
    each = BOTTOM + plot + 0.15 + LINE * max(map(len, titles))
    lines = groups(table, shape.colour) if shape.colour else []
    has_gaps = shape.form == "map" and bool(values.isna().any())
    foot = KEY_HEIGHT * (shape.form == "map")
    figure = Figure(figsize=(WIDTH, foot + each * len(parts) + LINE * (len(lines) + has_gaps)))

    measure = _MEASURES[shape.measure].replace(")", ", logarithmic)" if wide else ")")
    for index, (_, part) in enumerate(reversed(parts)):
        left = 0.3 if shape.form == "bars" else LEFT
        box = (left, foot + each * index + BOTTOM, WIDTH - left - RIGHT, plot)
        if shape.form == "map":
            axes = panel(figure, box, KEY_NAMES[shape.axes[1]], KEY_NAMES[shape.axes[0]])
            _map(figure, axes, shape, table, part, with_key=index == 0)
        elif shape.form == "lines":
            axes = panel(figure, box, KEY_NAMES[shape.axes[0]], measure)
            _lines(axes, shape, part)
            if wide:
                axes.set(yscale="log", ylim=(values.min() / 1.3, 1.3 * values.max()))
            else:
                axes.set_ylim(0, 1.08 * values.max())
            count_axis(axes.yaxis, log=wide)
        else:
            axes = panel(figure, box, _MEASURES[shape.measure])
            _bars(axes, shape, part.head(bars), values.max())
        axes.set_title("\n".join(titles[-1 - index]), size=10.5, weight="bold")
    entries = {
        capitalised(choices_in_words(where)): Line2D([], [], color=colour, marker=marker, ms=4)
        for (where, _), colour, marker in zip(lines, PALETTE, _MARKERS, strict=False)
    }
    if entries or has_gaps:
        key(figure, entries or {"No such game, or it cannot end": Patch(color=GREY)}, columns=1)
    return figure


def _lines(axes: Axes, shape: Shape, table: DataFrame) -> None:
    for (_, line), colour, marker in zip(
        groups(table, shape.colour), PALETTE, _MARKERS, strict=False
    ):
        points = line.sort_values(shape.axes[0])[[shape.axes[0], shape.measure]].to_numpy(float).T
        axes.plot(*points, color=colour, marker=marker, ms=4 if len(line) <= 40 else 1.5, lw=1.4)
    axes.grid(axis="y")
    count_axis(axes.xaxis, whole=True)


def _bars(axes: Axes, shape: Shape, table: DataFrame, longest: float) -> None:
    """Each name stands above its bar, as it may be a whole phrase."""
    values = table[shape.measure].to_numpy()
    axes.barh(np.arange(len(table)) + 0.2, np.nan_to_num(values), 0.36, color=BLUE)
    for row, (choice, status) in enumerate(zip(table[shape.axes[0]], table.status, strict=True)):
        name = shortened(capitalised(choices_in_words({shape.axes[0]: choice})), 23)
        result = (
            compact(float(f"{values[row]:.4g}")) if values[row] > 0 else status.replace("ok", "–")
        )
        axes.text(0.01, row - 0.08, f"{name}: {result}", transform=axes.get_yaxis_transform())
    axes.set(ylim=(len(table) - 0.45, -0.5), xlim=(0, 1.03 * longest), yticks=[])
    count_axis(axes.xaxis)


def _map(
    figure: Figure, axes: Axes, shape: Shape, table: DataFrame, part: DataFrame, *, with_key: bool
) -> None:
    scale: Normalize
    if shape.measure == "mean":
        measure, label, palette = "difference", "Change in the mean (turns)", colormaps["RdBu_r"]
        sizes = table.difference.abs()
        reach = float(sizes.max() or 1)
        # A few extreme variants would otherwise leave all the others white.
        scale = SymLogNorm(
            max(float(sizes.quantile(0.1)), reach / 1e4), linscale=0.3, vmin=-reach, vmax=reach
        )
    else:
        measure, label, palette = "minutes", _MEASURES["minutes"], colormaps["viridis"]
        scale = LogNorm(table.minutes.min(), table.minutes.max() * (1 + 1e-9))
    grid = part.pivot(index=shape.axes[0], columns=shape.axes[1], values=measure)
    colours = palette.with_extremes(bad=GREY)(scale(np.ma.masked_invalid(grid.to_numpy(float))))
    axes.imshow(colours, origin="lower", aspect="auto", interpolation="none")
    for axis, ticks in ((axes.xaxis, grid.columns), (axes.yaxis, grid.index)):
        step = next(n * 10**k for k in count() for n in (1, 2, 5) if len(ticks) <= 11 * n * 10**k)
        places = [at for at, tick in enumerate(ticks) if tick % step == 0][:11] or [
            0,
            len(ticks) - 1,
        ]
        axis.set_ticks(places, [compact(int(ticks[at])) for at in places])
    if shape.axes[0].startswith("jump") and shape.axes[1].startswith("jump"):
        below, above = ("Ladders", "Snakes")[:: 1 if shape.axes[0] == "jump_from" else -1]
        backing = {"facecolor": "white", "edgecolor": INK, "linewidth": 0.5, "pad": 2}
        if set(grid.index) & set(grid.columns):  # the map has both kinds
            axes.text(0.97, 0.03, below, ha="right", transform=axes.transAxes, bbox=backing)
            axes.text(0.03, 0.97, above, va="top", transform=axes.transAxes, bbox=backing)
    if with_key:
        colour_key(figure, palette, scale, label)
