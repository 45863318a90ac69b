"""The chance that a game is over by each minute, from rows of the table `playing_time`."""

import math
from collections.abc import Sequence

import numpy as np
from matplotlib import colormaps
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from ladders.analysis.tables import DataFrame
from ladders.game.machine import Floats
from ladders.plots.chart import chart, count_axis, is_wide, key, percent_axis
from ladders.plots.style import RED
from ladders.text import counted

MOST_NAMED = 6  # lines in the key
_DASHES = ("-", "--", "-.", ":")


def parties_figure(playing_time: DataFrame) -> Figure:
    """A line for each size of party, which is the darker the more play.

    If pawns meet, one more line shows the largest party as if its pawns could share a square.
    """
    sizes = playing_time.players.unique().tolist()
    times = [playing_time[playing_time.players == size] for size in sizes]
    named = set(np.linspace(0, len(sizes) - 1, MOST_NAMED).round().astype(int).tolist())
    sharing = times[-1].dropna(subset="share_finished")
    key_size = len(named) + 1 if len(sharing) else len(named)
    columns = 2 if len(sharing) or key_size == 4 else 3
    label = minutes_label(times, "Time played")
    key_lines = math.ceil(key_size / columns)
    figure, axes = chart(2.1, label, "Chance that it is over", key_lines=key_lines)
    colours = colormaps["viridis"](np.linspace(0, 0.8, len(sizes))[::-1])
    entries: dict[str, Artist] = {}
    for index, time in enumerate(times):
        points = finished_line(time.minutes, time.finished)
        (line,) = axes.plot(*points.T, color=colours[index], lw=0.6)
        if index in named:
            line.set(linewidth=1.8, linestyle=_DASHES[(len(sizes) - 1 - index) % len(_DASHES)])
            entries[counted(sizes[index], "player")] = line
    if len(sharing):
        points = finished_line(sharing.minutes, sharing.share_finished)
        (line,) = axes.plot(*points.T, color=RED, lw=1.4, marker="o", ms=3.5, markevery=0.1)
        entries[f"{sizes[-1]} who share squares"] = line
    minutes_axis(axes, times)
    chance_axis(axes)
    key(figure, entries, columns)
    return figure


def finished_line(lengths: ArrayLike, finished: ArrayLike) -> Floats:
    """The points from the origin on. A line that has reached the top runs on along it."""
    points = np.column_stack([lengths, finished]).astype(np.float64)
    if not len(points):
        return points
    last, share = points[-1]
    onwards = [[min(1e6 * last, 1e305), share]] if share > 0.998 else []
    return np.vstack([[0.0, 0.0], points, *onwards])


def minutes_label(times: Sequence[DataFrame], what: str) -> str:
    unit = "minutes, logarithmic scale" if _is_wide(times) else "minutes"
    return f"{what} ({unit})"


def minutes_axis(axes: Axes, times: Sequence[DataFrame]) -> None:
    longest = max(_ends(times))
    if _is_wide(times):
        axes.set(xscale="log", xlim=(1, 2 * longest))
    else:
        axes.set_xlim(0, 1.1 * longest)
    count_axis(axes.xaxis, log=_is_wide(times), whole=True, ticks=6)


def chance_axis(axes: Axes) -> None:
    axes.set_ylim(0, 1.02)
    percent_axis(axes.yaxis)
    axes.grid()


def _ends(times: Sequence[DataFrame]) -> list[float]:
    """For each line, the minute by which 99 games in 100 are over."""
    columns = ((time["minutes"].to_numpy(), time["finished"].to_numpy()) for time in times)
    return [float(minutes[finished >= 0.99].min()) for minutes, finished in columns if len(minutes)]


def _is_wide(times: Sequence[DataFrame]) -> bool:
    ends = _ends(times)
    return is_wide(min(ends), max(ends))
