"""All boards side by side. There is one of the `curves` for each row of `summary`."""

import math

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from ladders.analysis.tables import DataFrame
from ladders.game.machine import Floats
from ladders.plots.chart import chart, count_axis, key, percent_axis, row_chart
from ladders.plots.style import BLUE, GREY, INK, PALETTE, RED
from ladders.plots.text import shortened
from ladders.text import counted

WIDE_RANGE = 15  # boards that differ by more than this factor need a logarithmic axis
_EXTREMES = {BLUE: "quickest", RED: "slowest"}
_DASHES = ("-", "--", "-.")


def means_figure(summary: DataFrame) -> Figure:
    label = _label(summary, "Length of the game")
    figure, axes = row_chart(summary.board.tolist(), label, key_lines=2)
    rows, colours = range(len(summary)), _colours(summary)
    axes.hlines(rows, summary.p5, summary.p95, colors=colours, linewidth=1.5)
    axes.hlines(rows, summary.p25, summary.p75, colors=colours, linewidth=8)
    entries = {
        "Exact mean": axes.plot(summary["mean"], rows, "o", color="white", mec=INK, ms=10)[0],
        "Simulated mean": axes.plot(summary.simulated_mean, rows, "x", color=INK, ms=4.5)[0],
        "The middle half of games": Line2D([], [], color=GREY, linewidth=8, solid_capstyle="butt"),
        "The middle 9 games in 10": Line2D([], [], color=GREY, linewidth=1.5),
    }
    _turns_axis(axes, summary)
    key(figure, entries, columns=2)
    return figure


def distributions_figure(summary: DataFrame, *curves: DataFrame) -> Figure:
    """A ridge for each board, since curves drawn over each other hide the boards that are alike."""
    step = 0.45 if len(summary) <= len(PALETTE) else 0.27
    label = _label(summary, "Length of the game")
    figure, axes = row_chart(summary.board.tolist(), label, key_lines=1, step=step)
    ridges = []
    for row, (turns, chance, _) in enumerate(curve.to_numpy().T for curve in curves):
        if _is_wide(summary):  # a turn takes ever less of this axis: draw the chance per step of it
            chance = chance / np.log1p(1 / (turns - 0.5))
        edges = np.concatenate([turns[:1] - 0.5, (turns[1:] + turns[:-1]) / 2, turns[-1:] + 0.5])
        heights = np.concatenate([[0], np.repeat(chance / chance.max(), 2), [0]])
        ridges.append(np.column_stack([np.repeat(edges, 2), row + 0.35 - 0.85 * heights]))
    colours = _colours(summary)
    axes.add_collection(
        PolyCollection(ridges, fc=[(colour, 0.55) for colour in colours], ec=colours)
    )
    _turns_axis(axes, summary)
    key(figure, {"The higher the shape, the likelier that length": Line2D([], [], lw=0)})
    return figure


def finished_figure(summary: DataFrame, *curves: DataFrame) -> Figure:
    few, colours = len(summary) <= len(PALETTE), _colours(summary)
    key_lines = math.ceil(len(summary) / 2) if few else 4
    label = _label(summary, "Time played")
    figure, axes = chart(2.8, label, "Chance of having finished", key_lines=key_lines)
    entries: dict[str, Artist] = {}
    between, furthest = [], 3 * max(curve.turns.max() for curve in curves)
    for index, (turns, _, finished) in enumerate(curve.to_numpy().T for curve in curves):
        points = [(0, 0), *zip(turns, finished, strict=True)]
        points += [(furthest, finished[-1])] * int(finished[-1] > 0.999)  # at the top for good
        colour = colours[index]
        if colour == GREY or colours.index(colour) < index:
            between.append(points)
            continue
        dashes = _DASHES[index % len(_DASHES)] if few else "-"
        name = shortened(summary.board.iloc[index], 13)
        if not few and colour in _EXTREMES:
            alike = colours.count(colour) - 1
            name += f" and {alike} more" * bool(alike) + f" ({_EXTREMES[colour]})"
        name += "\u200b" * index * (name in entries)  # two names may be shortened alike
        entries[name] = axes.plot(*zip(*points, strict=True), color=colour, lw=1.8, ls=dashes)[0]
    if between:
        lines = LineCollection(between, color=GREY, linewidth=0.7, alpha=0.6, zorder=1.5)
        axes.add_collection(lines)
        entries |= {counted(colours.count(GREY), "other board"): lines} if GREY in colours else {}
    _turns_axis(axes, summary)
    axes.set_ylim(0, 1.02)
    percent_axis(axes.yaxis)
    axes.grid()
    key(figure, entries, columns=2 if few else 1)
    return figure


def _colours(summary: DataFrame) -> list[str]:
    """A colour each while they last. With more boards, the first, the quickest and the slowest."""
    if len(summary) <= len(PALETTE):
        return list(PALETTE[: len(summary)])
    means = summary["mean"].to_numpy()
    tied = [abs(means - extreme) < 0.005 for extreme in (means.min(), means.max())]
    return list(map(str, np.select(tied, [BLUE, RED], [INK] + [GREY] * (len(means) - 1))))


def _ends(summary: DataFrame) -> Floats:
    return summary[["p95", "mean"]].max(axis=1).to_numpy()


def _is_wide(summary: DataFrame) -> bool:
    return bool(_ends(summary).max() > WIDE_RANGE * _ends(summary).min())


def _label(summary: DataFrame, what: str) -> str:
    return f"{what} (turns{', logarithmic scale' * _is_wide(summary)})"


def _turns_axis(axes: Axes, summary: DataFrame) -> None:
    if wide := _is_wide(summary):
        axes.set(
            xscale="log", xlim=(0.5 if summary.shortest.min() < 2 else 1, 3 * _ends(summary).max())
        )
    else:
        axes.set_xlim(0, 1.25 * _ends(summary).max() + 1)
    count_axis(axes.xaxis, log=wide, whole=True)
