"""Importing this loads numba's kernels and matplotlib's fonts, and at first fills their caches."""

import ladders
from ladders.game.board import Board, Game
from ladders.game.ending import sound_machine
from ladders.plots.latin_font import font_for

_game = Game(Board(finish=9))
_solution = ladders.solve(_game)
sound_machine(_game)
_solution.figures(2)
_tables = _solution.odds, _solution.rules, ladders.simulate(_game, 1)
_fonts = font_for("", size=10), font_for("", size=10, bold=True)
