"""Fill the caches of numba and matplotlib, so that the first run is as quick as any other."""

import matplotlib.font_manager  # noqa: F401 (importing it builds the list of fonts)

import ladders
from ladders.game.board import Board, Game

if __name__ == "__main__":
    game = Game(Board(finish=9))
    solution = ladders.solve(game)
    _ = solution.median, solution.rolls_from, ladders.simulate(game, games=1)
