"""How the mean answers to the jumps and to the die."""

from matplotlib.figure import Figure
from matplotlib.patches import Patch

from ladders.analysis.tables import DataFrame
from ladders.plots.chart import chart, count_axis, key, row_chart
from ladders.plots.style import BLUE, INK, RED

MOST_BARS = 24
KIND_COLOURS = {"ladder": BLUE, "snake": RED}


def jumps_figure(jumps: DataFrame, players: int) -> Figure:
    """The bars are in the party's minutes if all of those are known, and else in turns."""
    if jumps.change_minutes.notna().all():
        changes, unit = jumps.change_minutes, f"minutes for {players}"
    else:
        changes, unit = jumps.change, "turns for one"
    shown = jumps.loc[changes.abs().nlargest(MOST_BARS).index]
    names = [f"{jump.kind} {jump.from_square}→{jump.to_square}" for jump in shown.itertuples()]
    figure, axes = row_chart(names, f"Change without it ({unit})", key_lines=1, step=0.22)
    colours = shown.kind.map(KIND_COLOURS).tolist()
    axes.hlines(range(len(shown)), 0, changes[shown.index].to_numpy(), colors=colours, linewidth=11)
    axes.axvline(0, color=INK, linewidth=0.8)
    count_axis(axes.xaxis, ticks=8)  # enough for some on the shorter side of 0
    key(figure, {kind.title(): Patch(color=colour) for kind, colour in KIND_COLOURS.items()})
    return figure


def die_figure(dice: DataFrame) -> Figure:
    means = dice["mean"]
    own = dice[dice.own]  # the row of the board's own die, if it is among them
    wide = bool(means.max() > 30 * means.min())
    label = "Turns for one (logarithmic)" if wide else "Turns for one"
    figure, axes = chart(2.1, "Sides of the die", label, key_lines=len(own))
    axes.plot(dice.sides.to_numpy(), means.to_numpy(), "o", color=BLUE, markersize=5)
    if len(own):
        (mark,) = axes.plot(own.sides, own["mean"], "D", color=RED)
        key(figure, {"This board's die": mark})
    axes.set(xticks=[2, 6, 10, 15, 20], xlim=(1, 21))
    if wide:
        axes.set_yscale("log")
    else:
        axes.set_ylim(0, 1.1 * means.max())
    axes.grid(axis="y")
    count_axis(axes.yaxis, log=wide)
    return figure
