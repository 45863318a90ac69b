"""The simulated games beside the exact law."""

import numpy as np
from matplotlib.artist import Artist
from matplotlib.figure import Figure

from ladders.analysis.tables import DataFrame
from ladders.game.machine import Floats
from ladders.plots.chart import BOTTOM, LEFT, RIGHT, chart, count_axis, key, panel, percent_axis
from ladders.plots.effects import KIND_COLOURS
from ladders.plots.style import BAND, BLUE, GREY, INK, SKY, WIDTH

LUCK = "Range of luck (95%)"


def histogram_figure(histogram: DataFrame) -> Figure:
    """The two laws lie on top of each other, so their difference gets a panel of its own."""
    first, last, exact, simulated, margin = histogram.to_numpy().T
    edges = np.append(first[0] - 0.5, last + 0.5)
    turns_per_bar = round(last[0] - first[0] + 1)
    share = "Share of games"
    if turns_per_bar > 1:
        share += f", by {turns_per_bar:,} turns"
    figure = Figure(figsize=(WIDTH, 4.1))
    left = LEFT + 0.15
    width = WIDTH - left - RIGHT
    top = panel(figure, (left, BOTTOM + 1.15, width, 2.0), y=share)
    bottom = panel(figure, (left, BOTTOM, width, 0.95), "Length of the game (turns)", "Difference")

    def steps(heights: Floats) -> Floats:
        """Each value twice: for the left and the right edge of its bar."""
        return np.repeat(heights, 2)

    turns = steps(edges)[1:-1]
    entries = {
        "Simulated": top.fill_between(turns, steps(simulated), color=SKY, linewidth=0),
        "Exact": top.plot(turns, steps(exact), color=INK, linewidth=1.2)[0],
        LUCK: bottom.fill_between(turns, steps(-margin), steps(margin), color=BAND, linewidth=0),
    }
    bottom.plot((first + last) / 2, simulated - exact, ".", color=BLUE, markersize=4)
    top.set(xlim=(edges[0], edges[-1]), ylim=(0, None), xticks=[])
    bottom.set_xlim(edges[0], edges[-1])
    percent_axis(top.yaxis, ticks=4)
    percent_axis(bottom.yaxis, ticks=3)
    count_axis(bottom.xaxis, whole=True)
    key(figure, entries)
    return figure


def law_figure(curve: DataFrame) -> Figure:
    """The exact law alone, where no games were played."""
    figure, axes = chart(2.4, "Length of the game (turns)", "Exact chance")
    axes.fill_between(curve.turns, curve.probability, step="mid", facecolor=SKY, edgecolor=INK)
    usual = curve.turns[curve.finished >= 0.95].min()
    axes.set(xlim=(0, 2 * usual), ylim=(0, 1.05 * curve.probability.max()))
    count_axis(axes.xaxis, whole=True, ticks=4)
    count_axis(axes.yaxis)
    return figure


def running_mean_figure(running: DataFrame) -> Figure:
    games, so_far, mean, margin = running.to_numpy().T
    x_label = "Games played (logarithmic scale)"
    figure, axes = chart(2.2, x_label, "Mean length (turns)", key_lines=1)
    marker = "." if len(games) < 10 else ""  # a line through so few points might not show
    lowest = np.maximum(mean - margin, 0)
    entries = {
        "So far": axes.plot(games, so_far, color=BLUE, marker=marker, zorder=3)[0],
        "Exact": axes.axhline(mean[0], color=INK, linewidth=1, linestyle="--"),
        LUCK: axes.fill_between(games, lowest, mean + margin, color=BAND, lw=0),
    }
    axes.set(xscale="log", xlim=(games[0], max(games[-1], 10)))
    count_axis(axes.xaxis, log=True, ticks=7)
    count_axis(axes.yaxis)
    key(figure, entries)
    return figure


def game_figure(moves: DataFrame) -> Figure:
    figure, axes = chart(2.2, "Rolls made", "Square", key_lines=1)
    before = moves.from_square.to_numpy()
    after = moves.to_square.to_numpy()
    landed = moves.landed.fillna(moves.to_square).to_numpy(float)
    rolls = np.arange(1, len(moves) + 1, dtype=float)

    def strokes(starts: Floats, ends: Floats) -> Floats:
        """Each start and its end, then a NaN, at which matplotlib lifts the pen."""
        return np.column_stack([starts, ends, np.full(len(ends), np.nan)]).ravel()

    x = strokes(rolls - 1, rolls)
    y = strokes(before, landed)
    entries: dict[str, Artist] = {"Roll": axes.plot(x, y, color=GREY, marker=".", ms=4)[0]}
    each_end = (1, 3)  # the second of every three points
    for kind, taken, tip in (("ladder", after > landed, "^"), ("snake", after < landed, "v")):
        if taken.any():
            x = strokes(rolls[taken], rolls[taken])
            y = strokes(landed[taken], after[taken])
            (line,) = axes.plot(
                x, y, color=KIND_COLOURS[kind], lw=2, marker=tip, markevery=each_end
            )
            entries[kind.title()] = line
    axes.grid(axis="y")
    count_axis(axes.xaxis, whole=True)
    count_axis(axes.yaxis, whole=True)
    key(figure, entries)
    return figure
