"""All boards side by side."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from ladders.analysis.curves import Curve
from ladders.plots.style import (
    BLUE,
    GREY,
    INK,
    PALETTE,
    RED,
    Style,
    count_axis,
    letters_wide,
    name_rows,
    new_figure,
    percent_axis,
    shortened,
)

WIDE_RANGE = 15  # boards that differ by more than this factor need a logarithmic axis
_DASHES = ("-", "--", "-.")


@dataclass(frozen=True)
class Series:
    name: str
    curve: Curve
    mean: float
    simulated_mean: float | None


def distributions_figure(boards: Sequence[Series]) -> Figure:
    """A ridge for each board, since curves drawn over each other hide the boards that are alike."""
    figure = new_figure(1.2 + len(boards) * (0.45 if len(boards) <= len(PALETTE) else 0.27))
    axes = figure.subplots()
    for row, (board, colour) in enumerate(zip(boards, _colours(boards), strict=True)):
        chance = np.array(board.curve.chance)
        ridge = row + 0.35 - 0.85 * chance / chance.max()
        style: Style = {"step": "mid", "facecolor": (colour, 0.55), "edgecolor": colour}
        axes.fill_between(board.curve.turns, row + 0.35, ridge, **style)
    name_rows(axes, [board.name for board in boards])
    _turns_axis(axes, boards, "Length of the game")
    axes.set_ylabel("Chance (each scaled to its peak)" if len(boards) > 4 else "Chance")
    return figure


def finished_figure(boards: Sequence[Series]) -> Figure:
    figure = new_figure(4.3)
    axes = figure.subplots()
    keys: list[tuple[Line2D, str]] = []
    unnamed = []
    furthest = 3 * max(board.curve.turns[-1] for board in boards)
    few = len(boards) <= len(PALETTE)
    for index, (board, colour) in enumerate(zip(boards, _colours(boards), strict=True)):
        turns, finished = board.curve.turns, board.curve.finished
        turns, finished = [0, *turns], [0, *finished]
        if finished[-1] > 0.999:  # it is at the top for good
            turns, finished = [*turns, furthest], [*finished, finished[-1]]
        if colour == GREY:
            unnamed += axes.plot(turns, finished, color=GREY, linewidth=0.7, alpha=0.6, zorder=1.5)
        else:
            dashes = _DASHES[index % len(_DASHES)] if few else "-"
            (line,) = axes.plot(turns, finished, color=colour, linewidth=1.8, linestyle=dashes)
            why = "" if few else " (quickest)" if colour == BLUE else " (slowest)"
            keys.append((line, shortened(board.name) + why))
    keys += [(line, f"The {len(unnamed)} boards between") for line in unnamed[:1]]
    _turns_axis(axes, boards, "Time played")
    axes.set(ylabel="Chance of having finished", ylim=(0, 1.02))
    percent_axis(axes.yaxis)
    axes.grid()
    widest = max(letters_wide(label) for _, label in keys)
    columns = 3 if widest <= 18 else 2 if widest <= 28 else 1
    figure.legend(*zip(*keys, strict=True), loc="outside upper center", ncols=columns)
    return figure


def means_figure(boards: Sequence[Series]) -> Figure:
    figure = new_figure(1.5 + 0.27 * len(boards))
    axes = figure.subplots()
    rows, colours = range(len(boards)), _colours(boards)
    p5, p25, p75, p95 = np.array([board.curve.spread for board in boards]).T
    axes.hlines(rows, p5, p95, colors=colours, linewidth=1.5)
    axes.hlines(rows, p25, p75, colors=colours, linewidth=8)
    means = [board.mean for board in boards]
    simulated = [board.simulated_mean or np.nan for board in boards]
    keys = {
        "Exact mean": axes.plot(means, rows, "o", color="white", mec=INK, markersize=10)[0],
        "Simulated mean": axes.plot(simulated, rows, "x", color=INK, markersize=4.5)[0],
        "The middle half of games": Line2D([], [], color=GREY, linewidth=8, solid_capstyle="butt"),
        "The middle 9 games in 10": Line2D([], [], color=GREY, linewidth=1.5),
    }
    name_rows(axes, [board.name for board in boards])
    _turns_axis(axes, boards, "Length of the game")
    figure.legend(keys.values(), keys, loc="outside upper center", ncols=2)
    return figure


def _colours(boards: Sequence[Series]) -> list[str]:
    """A colour each while they last. With more boards, only the quickest and the slowest."""
    if len(boards) <= len(PALETTE):
        return list(PALETTE[: len(boards)])
    colours = [GREY] * len(boards)
    means = [board.mean for board in boards]
    colours[means.index(min(means))], colours[means.index(max(means))] = BLUE, RED
    return colours


def _turns_axis(axes: Axes, boards: Sequence[Series], label: str) -> None:
    ends = [max(board.curve.spread[-1], board.mean) for board in boards]
    log = max(ends) > WIDE_RANGE * min(ends)
    if log:
        axes.set(xscale="log", xlim=(1, 3 * max(ends)))
    else:
        axes.set_xlim(0, 1.25 * max(ends) + 1)
    axes.set_xlabel(f"{label} (turns{', logarithmic scale' * log})")
    count_axis(axes.xaxis, log=log, whole=True)
