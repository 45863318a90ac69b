"""Importing this loads numba's kernels and matplotlib's fonts, and at first fills their caches."""

import ladders
from ladders.game.board import Board, Game
from ladders.game.ending import sound_machine
from ladders.plots.fonts import own_font

_game = Game(Board(finish=9))
_solution = ladders.solve(_game)
sound_machine(_game)
_solution.figures(2)
_tables = _solution.odds, _solution.rules, ladders.simulate(_game, 1)
_fonts = own_font(bold=False), own_font(bold=True)
