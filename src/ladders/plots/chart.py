"""Axes with fixed margins. Letting matplotlib measure the labels would double a chart's time."""

from collections.abc import Mapping, Sequence

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, LogLocator, MaxNLocator, NullLocator

from ladders.plots.style import WIDTH
from ladders.plots.text import compact, ems, shortened

# In inches: the margins, the height of a line of text, and the font's size.
LEFT, RIGHT, BOTTOM = 0.9, 0.25, 0.58
LINE = 0.23
EM = 10.5 / 72
WIDE_RANGE = 15  # times the lowest value, which is the most that a linear axis shows well
MANY_ROWS = 14  # a chart with more rows repeats its axis at the top


def is_wide(lowest: float, highest: float) -> bool:
    """Whether values of this range need a logarithmic axis."""
    return bool(highest > WIDE_RANGE * lowest)


def panel(figure: Figure, box: tuple[float, float, float, float], x: str = "", y: str = "") -> Axes:
    """`box` is its left, bottom, width and height in inches. `x` and `y` name the axes."""
    left, bottom, width, height = box
    across, up = figure.get_size_inches()
    axes = figure.add_axes((left / across, bottom / up, width / across, height / up))
    axes.set_xlabel(x)
    axes.set_ylabel(y, va="top")
    # A long name is centred on the figure, where the rows' names would push it off the edge.
    centre = 0.5 if ems(x) * EM < width else (across / 2 - left) / width
    axes.xaxis.set_label_coords(centre, -0.33 / height)
    axes.yaxis.set_label_coords((0.04 - left) / width, 0.5)
    return axes


def chart(height: float, x: str, y: str, *, key_lines: int = 0) -> tuple[Figure, Axes]:
    """`height` is that of the plot itself. The key goes above it."""
    figure = Figure(figsize=(WIDTH, BOTTOM + height + 0.15 + LINE * key_lines))
    return figure, panel(figure, (LEFT, BOTTOM, WIDTH - LEFT - RIGHT, height), x, y)


def row_chart(
    names: Sequence[str], x: str, *, key_lines: int = 0, step: float = 0.27
) -> tuple[Figure, Axes]:
    """A row for each name, from the top down."""
    labels = ["\n".join(map(shortened, name.split("\n"))) for name in names]
    left = 0.2 + EM * max(ems(line) for label in labels for line in label.split("\n"))
    height = step * (len(names) + 0.3)
    tall = len(names) > MANY_ROWS
    lines_above = key_lines + 1 if tall else key_lines
    figure = Figure(figsize=(WIDTH, BOTTOM + height + 0.12 + LINE * lines_above))
    axes = panel(figure, (left, BOTTOM, WIDTH - left - RIGHT, height), x)
    axes.set_yticks([])
    axes.set_ylim(len(names) - 0.4, -0.7)
    for row, label in enumerate(labels):
        axes.text(-0.025, row, label, ha="right", va="center", transform=axes.get_yaxis_transform())
    axes.spines["left"].set_visible(False)
    axes.grid(axis="x")
    axes.tick_params(axis="x", top=tall, labeltop=tall)
    return figure, axes


def key(figure: Figure, entries: Mapping[str, Artist], columns: int = 3) -> None:
    figure.legend(entries.values(), entries, loc="upper center", ncols=columns, borderaxespad=0)


def count_axis(axis: Axis, *, log: bool = False, whole: bool = False, ticks: int = 5) -> None:
    """Ticks for a number of turns or games. The axis has its scale already."""
    if log:
        axis.set_major_locator(LogLocator(numticks=ticks + 1))
    else:
        axis.set_major_locator(MaxNLocator(ticks, integer=whole, steps=[1, 2, 5, 10]))
    axis.set_minor_locator(NullLocator())
    axis.set_major_formatter(FuncFormatter(lambda value, _: compact(value)))


def percent_axis(axis: Axis, ticks: int = 5) -> None:
    axis.set_major_locator(MaxNLocator(ticks, steps=[1, 2, 2.5, 5, 10]))
    axis.set_major_formatter(FuncFormatter(lambda value, _: f"{compact(100 * value)}%"))
