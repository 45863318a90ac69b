"""The zigzag of numbered squares under every picture of a board. A square is 1 unit wide."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.figure import Figure
from matplotlib.typing import ColorType

from ladders.game.board import Board
from ladders.game.machine import Floats
from ladders.plots.style import INK, WIDTH, Style

MOST_SIDE = 25  # squares; with more, their numbers are not legible
LARGEST_SQUARE = 1.0  # inches
_CORNERS = np.array([(0, 0), (1, 0), (1, 1), (0, 1)])


def can_draw(board: Board) -> bool:
    return board.cells <= MOST_SIDE**2 + 1


class Grid:
    def __init__(self, board: Board) -> None:
        if not board.cells / MOST_SIDE <= board.width <= MOST_SIDE:
            board = replace(board, columns=None)
        self.board = board
        self.squares = range(board.start, board.finish + 1)
        self._bottom = board.place(board.start)[1]
        self.columns, self.rows = board.width, board.place(board.finish)[1] - self._bottom + 1

    def corner(self, square: int) -> Floats:
        column, row = self.board.place(square)
        return np.array([column, row - self._bottom], np.float64)

    def height(self) -> float:
        """In inches, for a figure of the usual width."""
        return self.rows * min(WIDTH / self.columns, LARGEST_SQUARE, 1.5 * WIDTH / self.rows)

    def axes(self, figure: Figure, box: tuple[float, float, float, float]) -> tuple[Axes, float]:
        """Axes that the grid just fills, and the side of a square in points."""
        axes = figure.add_axes(box, aspect="equal")
        axes.set_axis_off()
        axes.set(xlim=(-0.03, self.columns + 0.03), ylim=(-0.03, self.rows + 0.03))
        width, height = figure.get_size_inches() * box[2:]
        return axes, float(72 * min(width / self.columns, height / self.rows))

    def fill(self, axes: Axes, colours: Mapping[int, ColorType], edge: str = INK) -> None:
        squares = [self.corner(square) + _CORNERS for square in colours]
        style: Style = {"edgecolors": edge, "linewidths": 0.7, "zorder": 1}
        axes.add_collection(PolyCollection(squares, facecolors=list(colours.values()), **style))

    def number_size(self, side: float) -> float:
        """In points: as large as leaves room for the longest number."""
        return min(max(0.23 * side, 6.5), 1.35 * side / len(str(self.board.finish)), 15)
