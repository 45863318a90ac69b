"""How the mean answers to the jumps and to the die."""

from collections.abc import Mapping, Sequence

from matplotlib.figure import Figure
from matplotlib.patches import Patch

from ladders.analysis.effects import JumpEffect
from ladders.plots.style import BLUE, INK, RED, count_axis, name_rows, new_figure

MOST_BARS = 24
_COLOURS = {"ladder": BLUE, "snake": RED}


def jumps_figure(effects: Sequence[JumpEffect]) -> Figure:
    shown = [effect for effect in effects if effect.change is not None][:MOST_BARS]
    figure = new_figure(1.2 + 0.22 * len(shown))
    axes = figure.subplots()
    colours = [_COLOURS[effect.kind] for effect in shown]
    axes.barh(range(len(shown)), [effect.change or 0 for effect in shown], 0.7, color=colours)
    axes.axvline(0, color=INK, linewidth=0.8)
    name_rows(axes, [f"{effect.kind} {effect.source}→{effect.end}" for effect in shown])
    axes.set_xlabel("Change in the mean without it (turns)")
    axes.use_sticky_edges = False
    count_axis(axes.xaxis)
    keys = [Patch(color=colour, label=kind.title()) for kind, colour in _COLOURS.items()]
    figure.legend(handles=keys, loc="outside upper center", ncols=2)
    return figure


def die_figure(means: Mapping[int, float], own_sides: int | None) -> Figure:
    figure = new_figure(2.8)
    axes = figure.subplots()
    axes.plot(list(means), list(means.values()), "o", color=BLUE, markersize=5)
    if own_sides and own_sides in means:
        axes.plot(own_sides, means[own_sides], "D", color=RED, label="This board's die")
        figure.legend(loc="outside upper center")
    wide = max(means.values()) > 30 * min(means.values())
    axes.set(xlabel="Sides of the die", xticks=range(2, 21, 2), xlim=(1, 21))
    axes.set_ylabel("Mean length (turns" + (",\nlogarithmic scale)" if wide else ")"))
    if wide:
        axes.set_yscale("log")
    else:
        axes.set_ylim(0, 1.1 * max(means.values()))
    axes.grid(axis="y")
    count_axis(axes.yaxis, log=wide, ticks=6)
    return figure
