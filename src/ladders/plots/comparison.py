"""All boards side by side. There is one of the `curves` for each row of `summary`."""

import math
from collections.abc import Sequence

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from ladders.analysis.tables import DataFrame
from ladders.game.machine import Floats
from ladders.plots.chart import chart, count_axis, is_wide, key, row_chart
from ladders.plots.playing_time import chance_axis, finished_line, minutes_axis, minutes_label
from ladders.plots.style import BLUE, GREY, INK, PALETTE, RED
from ladders.plots.text import shortened
from ladders.text import counted

TIED_WITHIN = 0.005  # turns
_EXTREMES = {BLUE: "fewest turns", RED: "most turns"}
_INVISIBLE = "\u200b"  # a space of no width
_DASHES = ("-", "--", "-.")


def means_figure(summary: DataFrame) -> Figure:
    label = _label(summary, "Length of the game")
    figure, axes = row_chart(summary.board.tolist(), label, key_lines=2)
    rows = range(len(summary))
    colours = _colours(summary)
    axes.hlines(rows, summary.p5, summary.p95, colors=colours, linewidth=1.5)
    axes.hlines(rows, summary.p25, summary.p75, colors=colours, linewidth=8)
    (exact,) = axes.plot(summary["mean"], rows, "o", color="white", mec=INK, ms=10)
    (simulated,) = axes.plot(summary.simulated_mean, rows, "x", color=INK, ms=4.5)
    entries = {
        "Exact mean": exact,
        "Simulated mean": simulated,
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
    wide = _is_wide(summary)
    ridges = [_ridge(curve, row, logarithmic=wide) for row, curve in enumerate(curves)]
    colours = _colours(summary)
    fills = [(colour, 0.55) for colour in colours]
    axes.add_collection(PolyCollection(ridges, fc=fills, ec=colours))
    _turns_axis(axes, summary)
    key(
        figure,
        {"Within a row, higher is likelier. Each row has its own scale.": Line2D([], [], lw=0)},
    )
    return figure


def _ridge(curve: DataFrame, row: int, *, logarithmic: bool) -> Floats:
    """The outline of one board's chances, as steps that stand on its row."""
    turns, chance, _ = curve.to_numpy().T
    if logarithmic:
        # Later turns are narrower on this axis. Dividing by the width keeps the areas true.
        chance = chance / np.log1p(1 / (turns - 0.5))
    midpoints = (turns[1:] + turns[:-1]) / 2
    edges = np.concatenate([turns[:1] - 0.5, midpoints, turns[-1:] + 0.5])
    heights = np.concatenate([[0], np.repeat(chance / chance.max(), 2), [0]])
    return np.column_stack([np.repeat(edges, 2), row + 0.35 - 0.85 * heights])


def finished_figure(summary: DataFrame, *curves: DataFrame) -> Figure:
    """The share of games that one pawn alone has finished by each turn."""
    lines = [finished_line(curve.turns, curve.finished) for curve in curves]
    figure, axes = _rising_lines(summary, lines, _label(summary, "Time played"), "having finished")
    _turns_axis(axes, summary)
    return figure


def playing_time_figure(summary: DataFrame, players: int, *times: DataFrame) -> Figure:
    """The share of a party's games that are over by each minute.

    A board whose table is empty has no line.
    """
    lines = [finished_line(time.minutes, time.finished) for time in times]
    label = minutes_label(times, f"Time played by {counted(players, 'player')}")
    figure, axes = _rising_lines(summary, lines, label, "the game being over")
    minutes_axis(axes, times)
    return figure


def _rising_lines(
    summary: DataFrame, lines: Sequence[Floats], x_label: str, chance_of: str
) -> tuple[Figure, Axes]:
    """The first board of each colour gets a bold line and a name. The others are thin and grey."""
    few = len(summary) <= len(PALETTE)
    colours = _colours(summary)
    key_lines = math.ceil(len(summary) / 2) if few else 4
    figure, axes = chart(2.6, x_label, f"Chance of {chance_of}", key_lines=key_lines)
    entries: dict[str, Artist] = {}
    unnamed = []
    for index, points in enumerate(lines):
        colour = colours[index]
        if not len(points):
            continue
        if colour == GREY or colour in colours[:index]:
            unnamed.append(points)
            continue
        name = shortened(summary.board.iloc[index], 13)
        if not few and colour in _EXTREMES:
            name = _name_of_extreme(name, colour, tied=colours.count(colour) - 1)
        if name in entries:  # two names were shortened alike, and each needs its own entry
            name += _INVISIBLE * index
        dashes = _DASHES[index % len(_DASHES)] if few else "-"
        (line,) = axes.plot(*points.T, color=colour, lw=1.8, ls=dashes)
        entries[name] = line
    if unnamed:
        others = LineCollection(unnamed, color=GREY, linewidth=0.7, alpha=0.6, zorder=1.5)
        axes.add_collection(others)
        if GREY in colours:
            entries[counted(colours.count(GREY), "other board")] = others
    chance_axis(axes)
    key(figure, entries, columns=2 if few else 1)
    return figure, axes


def _name_of_extreme(name: str, colour: str, tied: int) -> str:
    if tied:
        name += f" and {tied} more"
    return f"{name} ({_EXTREMES[colour]})"


def _colours(summary: DataFrame) -> list[str]:
    """A colour each while they last. With more boards, the first, the quickest and the slowest."""
    if len(summary) <= len(PALETTE):
        return list(PALETTE[: len(summary)])
    means = summary["mean"].to_numpy()
    quickest, slowest = means.min(), means.max()
    colours = []
    for row, mean in enumerate(means):
        if abs(mean - quickest) < TIED_WITHIN:
            colours.append(BLUE)
        elif abs(mean - slowest) < TIED_WITHIN:
            colours.append(RED)
        elif row == 0:
            colours.append(INK)
        else:
            colours.append(GREY)
    return colours


def _ends(summary: DataFrame) -> Floats:
    """For each board, how far the axis must reach."""
    return summary[["p95", "mean"]].max(axis=1).to_numpy()


def _is_wide(summary: DataFrame) -> bool:
    ends = _ends(summary)
    return is_wide(ends.min(), ends.max())


def _label(summary: DataFrame, what: str) -> str:
    unit = "turns, logarithmic scale" if _is_wide(summary) else "turns"
    return f"{what} ({unit})"


def _turns_axis(axes: Axes, summary: DataFrame) -> None:
    wide = _is_wide(summary)
    longest = _ends(summary).max()
    if wide:
        left = 0.5 if summary.shortest.min() < 2 else 1
        axes.set(xscale="log", xlim=(left, 3 * longest))
    else:
        axes.set_xlim(0, 1.25 * longest + 1)
    count_axis(axes.xaxis, log=wide, whole=True)
