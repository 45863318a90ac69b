"""The zigzag of numbered squares under every picture of a board. A square is 1 unit wide."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.figure import Figure
from matplotlib.typing import ColorType

from ladders.game.machine import Floats
from ladders.plots.style import WIDTH

LARGEST_SQUARE = 0.9  # inches
_CORNERS = np.array([(0, 0), (1, 0), (1, 1), (0, 1)])


class Grid:
    def __init__(self, squares: Sequence[int], places: Sequence[tuple[int, int]]) -> None:
        """`places` has the column and the row of each square."""
        corners = np.array(places, np.float64)
        corners -= corners.min(axis=0)
        self.corner: dict[int, Floats] = dict(zip(squares, corners, strict=True))
        self.columns, self.rows = corners.max(axis=0) + 1

    def height(self) -> float:
        """The grid's height in inches, in a figure of the usual width."""
        tallest = 1.5 * WIDTH
        side = min(WIDTH / self.columns, LARGEST_SQUARE, tallest / self.rows)
        return float(self.rows * side)

    def axes(self, figure: Figure, box: tuple[float, float, float, float]) -> tuple[Axes, float]:
        """Axes that the grid just fills, and the side of a square in points."""
        axes = figure.add_axes(box, aspect="equal")
        axes.set_axis_off()
        axes.set(xlim=(-0.03, self.columns + 0.03), ylim=(-0.03, self.rows + 0.03))
        width, height = figure.get_size_inches() * box[2:]
        return axes, float(72 * min(width / self.columns, height / self.rows))

    def fill(self, axes: Axes, colours: Sequence[ColorType], edge: str) -> None:
        squares = [corner + _CORNERS for corner in self.corner.values()]
        axes.add_collection(PolyCollection(squares, fc=colours, ec=edge, lw=0.6), autolim=False)

    def number_size(self, side: float) -> float:
        """The largest size, in points, that leaves room for the longest number."""
        digits = len(str(max(self.corner)))
        legible = max(0.27 * side, 5.5)
        fitting = 1.2 * side / digits
        return min(legible, fitting, 14)
