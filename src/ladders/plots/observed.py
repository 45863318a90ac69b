"""Someone else's trials and ours, against what each overshoot rule allows."""

import textwrap

import numpy as np
from matplotlib.artist import Artist
from matplotlib.figure import Figure

from ladders.analysis.tables import DataFrame
from ladders.game.words import AT_THE_FINISH, capitalised
from ladders.plots.chart import count_axis, key, row_chart
from ladders.plots.style import BAND, BLUE, GREY, RED


def observed_figure(rules: DataFrame, theirs: DataFrame, ours: DataFrame) -> Figure:
    """A row of dots for each set of trials, and below them a row of bands for each rule."""
    sets = [("Observed", theirs, RED)]
    if len(ours):
        sets.append(("Simulated here", ours, BLUE))
    names = [f"{name},\n{trials.games.mode()[0]:,} games each" for name, trials, _ in sets]
    for overshoot in rules.overshoot:
        names.append(textwrap.fill(capitalised(AT_THE_FINISH[overshoot]), 16))
    figure, axes = row_chart(names, "Average length of a game (turns)", key_lines=3, step=0.48)
    for row, (_, trials, colour) in enumerate(sets):
        # Spread up and down in order of size, so that equal averages don't hide each other.
        lift = 0.2 * ((np.arange(len(trials)) + 1) % 3 - 1)
        axes.plot(np.sort(trials.average), row + lift, "o", color=colour, markersize=5, alpha=0.85)

    def band(margin: str, colour: str, width: float) -> Artist:
        ends = (rules["mean"] - rules[margin], rules["mean"] + rules[margin])
        return axes.hlines(np.arange(len(sets), len(names)), *ends, colors=colour, linewidth=width)

    average = axes.axvline(rules.observed_mean.iloc[0], color=RED, zorder=3)
    entries = {
        "Where one trial should fall, 19 times in 20": band("trial_margin", BAND, 17),
        "The average of all observed games": average,
        "Where that should fall, if the rule fits": band("pooled_margin", GREY, 7),
    }
    count_axis(axes.xaxis)
    key(figure, entries, columns=1)
    return figure
