"""The two-player odds for every pair of squares."""

import numpy as np
from matplotlib import colormaps
from matplotlib.colors import Normalize
from matplotlib.figure import Figure

from ladders.analysis.tables import DataFrame
from ladders.plots.chart import BOTTOM, LEFT, count_axis, panel, percent_axis
from ladders.plots.heat_map import KEY_HEIGHT, colour_key
from ladders.plots.style import BAND, INK, WIDTH

SIDE = 3.85  # inches


def odds_figure(odds: DataFrame, squares: DataFrame) -> Figure:
    """A square is grey if no turn can begin there, or a game from there may not end."""
    first, last = odds.square.min(), odds.square.max()
    count = last - first + 1
    wins = np.full((count, count), np.nan)
    rests = squares.square[squares.rests]
    odds = odds[odds.square.isin(rests) & odds.other_square.isin(rests)]
    wins[odds.other_square - first, odds.square - first] = odds.win
    figure = Figure(figsize=(WIDTH, KEY_HEIGHT + BOTTOM + SIDE + 0.1))
    box = (LEFT, KEY_HEIGHT + BOTTOM, SIDE, SIDE)
    axes = panel(figure, box, "Square of the pawn about to roll", "Square of the other pawn")
    palette = colormaps["RdBu"].with_extremes(bad=BAND)
    ends = (first - 0.5, last + 0.5)
    axes.imshow(palette(wins), origin="lower", extent=(*ends, *ends), interpolation="none")
    axes.plot(ends, ends, color=INK, linewidth=0.5)
    count_axis(axes.xaxis, whole=True)
    count_axis(axes.yaxis, whole=True)
    key = colour_key(figure, palette, Normalize(0, 1), "Chance that the pawn about to roll wins")
    percent_axis(key.xaxis, ticks=4)
    return figure
