"""The simulated games beside the exact law."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.figure import Figure

from ladders.analysis.curves import Curve, Histogram
from ladders.analysis.trials import Z_95
from ladders.plots.style import (
    BLUE,
    GREY,
    INK,
    RED,
    SKY,
    Style,
    count_axis,
    new_figure,
    percent_axis,
)
from ladders.simulation.replay import Move

BAND = "#cfd6dd"


def histogram_figure(histogram: Histogram, games: int) -> Figure:
    """The two laws lie on top of each other, so their difference gets a panel of its own."""
    edges, exact, simulated = map(np.array, (histogram.edges, histogram.exact, histogram.simulated))
    width = round(edges[1] - edges[0])
    figure = new_figure(4.5)
    top, bottom = figure.subplots(2, sharex=True, height_ratios=(2.2, 1))
    top.stairs(simulated, edges, fill=True, color=SKY, label="Simulated")
    top.stairs(exact, edges, color=INK, linewidth=1.2, label="Exact")
    top.set_ylabel("Share of games" + (f"\nin {width:,} turns" if width > 1 else ""))

    noise = Z_95 * np.sqrt(exact * (1 - exact) / games)
    bottom.stairs(noise, edges, baseline=-noise, fill=True, color=BAND, label="Range of luck (95%)")
    bottom.plot((edges[1:] + edges[:-1]) / 2, simulated - exact, ".", color=BLUE, markersize=4)
    bottom.set(xlabel="Length of the game (turns)", ylabel="Simulated\nless exact")
    bottom.set_xlim(edges[0], edges[-1])
    percent_axis(top.yaxis)
    percent_axis(bottom.yaxis, ticks=3)
    count_axis(bottom.xaxis, whole=True)
    figure.legend(loc="outside upper center", ncols=3)
    return figure


def law_figure(curve: Curve) -> Figure:
    """The exact law alone, where no games were played."""
    figure = new_figure(3.2)
    axes = figure.subplots()
    axes.fill_between(curve.turns, curve.chance, step="mid", facecolor=SKY, edgecolor=INK)
    axes.set(xlabel="Length of the game (turns)", ylabel="Exact chance")
    axes.set(xlim=(0, 2 * curve.spread[-1]), ylim=(0, 1.05 * max(curve.chance)))
    count_axis(axes.xaxis, whole=True, ticks=5)
    percent_axis(axes.yaxis)
    return figure


def running_mean_figure(running: Mapping[int, float], mean: float, sd: float) -> Figure:
    first = 10 if max(running) >= 100 else 1
    games, means = np.array([point for point in running.items() if point[0] >= first]).T
    margin = Z_95 * sd / np.sqrt(games)
    figure = new_figure(3.3)
    axes = figure.subplots()
    axes.plot(
        games, means, color=BLUE, marker="." * (len(games) < 10), label="Mean so far", zorder=3
    )
    axes.axhline(mean, color=INK, linewidth=1, linestyle="--", label="Exact mean")
    band = (np.maximum(mean - margin, 0), mean + margin)
    axes.fill_between(games, *band, color=BAND, linewidth=0, label="Range of luck (95%)")
    axes.set(xscale="log", xlabel="Games played (logarithmic scale)", ylabel="Mean length (turns)")
    axes.set_xlim(first, max(games[-1], 10))
    count_axis(axes.xaxis, log=True, ticks=10)
    count_axis(axes.yaxis)
    figure.legend(loc="outside upper center", ncols=3)
    return figure


def game_figure(moves: Sequence[Move]) -> Figure:
    figure = new_figure(3.2)
    axes = figure.subplots()
    steps: list[tuple[float, float]] = []
    jumps: dict[str, list[tuple[float, float]]] = {"Ladder": [], "Snake": []}
    gap = (np.nan, np.nan)
    for roll, move in enumerate(moves, 1):
        landed = move.after if move.landed is None else move.landed
        steps += [(roll - 1, move.before), (roll, landed), gap]
        if landed != move.after:
            kind = "Ladder" if move.after > landed else "Snake"
            jumps[kind] += [(roll, landed), (roll, move.after), gap]
    axes.plot(*zip(*steps, strict=True), color=GREY, marker=".", markersize=4, label="Roll")
    for (kind, points), colour, tip in zip(jumps.items(), (BLUE, RED), "^v", strict=True):
        if points:
            style: Style = {"color": colour, "linewidth": 2, "marker": tip, "markevery": (1, 3)}
            axes.plot(*zip(*points, strict=True), label=kind, **style)
    axes.grid(axis="y")
    axes.set(xlabel="Rolls made", ylabel="Square")
    count_axis(axes.xaxis, whole=True)
    count_axis(axes.yaxis, whole=True)
    figure.legend(loc="outside upper center", ncols=3)
    return figure
