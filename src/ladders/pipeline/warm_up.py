"""Fill the caches of numba and matplotlib, so that the first run is as quick as any other."""

import importlib
import os

import ladders
from ladders.game.board import Board, Game

if __name__ == "__main__":
    os.environ["MPLBACKEND"] = "agg"  # a notebook's would not load here
    importlib.import_module("matplotlib.font_manager")  # which builds the list of fonts
    game = Game(Board(finish=9))
    solution = ladders.solve(game)
    _ = solution.median, solution.rolls_from, ladders.simulate(game, games=1)
