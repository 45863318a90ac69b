"""A number for each square, as a colour on the board."""

from collections.abc import Mapping

from matplotlib import colormaps
from matplotlib.cm import ScalarMappable
from matplotlib.colors import Normalize
from matplotlib.figure import Figure

from ladders.game.board import Board
from ladders.plots.grid import Grid
from ladders.plots.style import GREY, INK, Style, compact, count_axis, new_figure

KEY_HEIGHT = 0.85  # inches
SMALLEST_WITH_VALUES = 30  # points: a smaller square has room only for its number


def heat_map_figure(board: Board, values: Mapping[int, float], label: str, colours: str) -> Figure:
    """A square without a value stays white. `colours` names a light-to-dark colour map."""
    grid = Grid(board)
    height = grid.height() + KEY_HEIGHT
    figure = new_figure(height, arranged=False)
    axes, side = grid.axes(figure, (0, KEY_HEIGHT / height, 1, 1 - KEY_HEIGHT / height))
    highest = max(values.values())
    palette = colormaps[colours].resampled(40)
    shares = {square: value / highest for square, value in values.items()}
    grid.fill(axes, {s: palette(shares[s]) if s in shares else "white" for s in grid.squares}, GREY)

    size = grid.number_size(side)
    for square in grid.squares:
        x, y = grid.corner(square)
        ink = "white" if shares.get(square, 0) > 0.62 else INK
        arrow = "" if square not in board.jumps else " ↑" if board.jumps[square] > square else " ↓"
        roomy = side >= SMALLEST_WITH_VALUES
        number = f"{square}{arrow * roomy}"
        axes.text(
            x + 0.06, y + 0.94, number, size=size * (0.8 if roomy else 1), va="top", color=ink
        )
        if square in values and roomy:
            text = _short(values[square], highest)
            style: Style = {
                "size": min(size, 1.3 * side / len(text)),
                "weight": "bold",
                "color": ink,
            }
            axes.text(x + 0.5, y + 0.3, text, ha="center", **style)

    key = figure.add_axes((0.15, 0.52 / height, 0.7, 0.16 / height))
    scale = ScalarMappable(Normalize(0, highest), palette)
    figure.colorbar(scale, key, orientation="horizontal", label=label)
    count_axis(key.xaxis, ticks=5)
    return figure


def _short(value: float, highest: float) -> str:
    if highest < 100:
        value *= 1 + 1e-15  # a half rounds upwards, as in the tables
        return f"{value:.2f}" if highest < 10 else f"{value:.1f}"
    return compact(float(f"{value:.3g}") if value >= 1 else round(value, 2))
