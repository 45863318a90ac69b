"""The two-player odds for every pair of squares."""

import numpy as np
from matplotlib import colormaps
from matplotlib.colors import Normalize
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from ladders.analysis.tables import DataFrame
from ladders.game.machine import Ints
from ladders.plots.chart import BOTTOM, LEFT, panel, percent_axis
from ladders.plots.heat_map import KEY_HEIGHT, colour_key
from ladders.plots.style import BAND, INK, WIDTH

SIDE = 3.85  # inches


def odds_figure(odds: DataFrame, squares: DataFrame) -> Figure:
    """Squares where no turn can begin are left off both axes. Grey is a game that may not end."""
    resting = squares.square[squares.rests]
    odds = odds[odds.square.isin(resting) & odds.other_square.isin(resting)]
    shown = np.union1d(odds.square, odds.other_square)
    wins = np.full((len(shown), len(shown)), np.nan)
    wins[shown.searchsorted(odds.other_square), shown.searchsorted(odds.square)] = odds.win
    figure = Figure(figsize=(WIDTH, KEY_HEIGHT + BOTTOM + SIDE + 0.1))
    box = (LEFT, KEY_HEIGHT + BOTTOM, SIDE, SIDE)
    axes = panel(figure, box, "Square of the pawn about to roll", "Square of the other pawn")
    palette = colormaps["RdBu"].with_extremes(bad=BAND)
    ends = (-0.5, max(len(shown), 1) - 0.5)
    if len(shown):
        axes.imshow(palette(wins), origin="lower", extent=(*ends, *ends), interpolation="none")
    axes.plot(ends, ends, color=INK, linewidth=0.5)
    places = _tick_places(shown)
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_ticks(places, map(str, shown[places]))
    key = colour_key(figure, palette, Normalize(0, 1), "Chance that the pawn about to roll wins")
    percent_axis(key.xaxis, ticks=4)
    return figure


def _tick_places(shown: Ints) -> Ints:
    """Where the ticks go: at the round squares, or at the next if a round one is left off."""
    if not len(shown):
        return shown
    locator = MaxNLocator(5, integer=True, steps=[1, 2, 5, 10])
    places = np.unique(shown.searchsorted(locator.tick_values(shown[0], shown[-1])))
    within: Ints = places[places < len(shown)]
    return within
