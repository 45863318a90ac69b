"""What all figures share: colours, type, axes, and how they are saved."""

import io
import warnings
from collections.abc import Sequence
from typing import Any
from unicodedata import east_asian_width

import matplotlib
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, LogLocator, MaxNLocator, NullLocator

Style = dict[str, Any]  # keywords for matplotlib

WIDTH = 6.6  # inches: text stays legible when a phone shrinks the figure to fit
INK, GREY, FAINT = "#1f2933", "#7b8794", "#e4e7eb"
# Okabe and Ito's palette, which colour-blind readers can tell apart.
BLUE, RED, GREEN, ORANGE = "#0072b2", "#d55e00", "#009e73", "#e69f00"
PINK, SKY, YELLOW = "#cc79a7", "#56b4e9", "#f0e442"
# For the boards of a comparison: those, and five from Paul Tol's muted palette, also safe.
PALETTE = (
    BLUE,
    RED,
    GREEN,
    ORANGE,
    PINK,
    SKY,
    INK,
    "#999933",
    "#882255",
    "#332288",
    "#44aa99",
    "#ddcc77",
)

_STYLE = {
    "axes.axisbelow": True,
    "axes.edgecolor": GREY,
    "axes.labelcolor": INK,
    "axes.spines.right": False,
    "axes.spines.top": False,
    "font.sans-serif": ["DejaVu Sans", "Verdana", "Arial"],
    "font.size": 10,
    "grid.color": FAINT,
    "legend.frameon": False,
    "svg.fonttype": "none",  # the browser sets the text, so names in any script show
    "svg.hashsalt": "ladders",  # the same figure gives the same bytes
    "text.color": INK,
    "text.parse_math": False,  # a $ in a name is a dollar
    "xtick.color": GREY,
    "xtick.labelcolor": INK,
    "ytick.color": GREY,
    "ytick.labelcolor": INK,
}


def new_figure(height: float, width: float = WIDTH, *, arranged: bool = True) -> Figure:
    """`arranged` makes room for the labels. A drawing without axes is quicker without it."""
    matplotlib.rcdefaults()
    matplotlib.rcParams.update(_STYLE)  # type: ignore[arg-type]
    return Figure(figsize=(width, height), layout="constrained" if arranged else None)


def blank() -> Figure:
    """In the place of a figure whose table is empty. No page shows it."""
    figure = new_figure(0.5, arranged=False)
    figure.text(0.5, 0.5, "There is nothing to draw here.", ha="center", va="center")
    return figure


def svg(figure: Figure) -> bytes:
    return _saved(figure, "svg", {"Date": None, "Creator": None, "Format": None, "Type": None})


def pdf(figure: Figure) -> bytes:
    return _saved(figure, "pdf", {"CreationDate": None})


def _saved(figure: Figure, form: str, metadata: dict[str, None]) -> bytes:
    content = io.BytesIO()
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph|Matplotlib currently does not support")
        figure.savefig(content, format=form, metadata=metadata)
    return content.getvalue()


def compact(value: float) -> str:
    """0.5, 20, 1,500, 30k, 2M or 1e15: short enough to stand under a tick."""
    return _abbreviated(value).replace("e+", "e").replace("-", "−")


def _abbreviated(value: float) -> str:
    for size, letter in ((1e15, ""), (1e12, "T"), (1e9, "B"), (1e6, "M"), (1e3, "k")):
        if abs(value) >= max(size, 1e4):
            return f"{value / size:.5g}{letter}" if letter else f"{value:.3g}"
    return f"{value:,.6g}"


def count_axis(axis: Axis, *, log: bool = False, whole: bool = False, ticks: int = 7) -> None:
    """Ticks for a number of turns or games. The axis has its scale already."""
    steps = [1, 2, 5, 10]
    locator = LogLocator(numticks=ticks) if log else MaxNLocator(ticks, integer=whole, steps=steps)
    axis.set_major_locator(locator)
    axis.set_minor_locator(NullLocator())
    axis.set_major_formatter(FuncFormatter(lambda value, _: compact(value)))


def percent_axis(axis: Axis, ticks: int = 5) -> None:
    axis.set_major_locator(MaxNLocator(ticks, steps=[1, 2, 2.5, 5, 10]))
    axis.set_major_formatter(FuncFormatter(lambda value, _: f"{compact(100 * value)}%"))


def name_rows(axes: Axes, names: Sequence[str]) -> None:
    """One row for each name, from the top down."""
    axes.set_yticks(range(len(names)), [shortened(name) for name in names])
    axes.set_ylim(len(names) - 0.4, -0.7)
    axes.tick_params(axis="y", length=0)
    axes.spines["left"].set_visible(False)
    axes.grid(axis="x")
    if len(names) > 14:  # too tall to look down to the axis
        axes.tick_params(axis="x", top=True, labeltop=True)


def letters_wide(text: str) -> float:
    """Roughly, in average letters: capitals are wider, and so are East Asian scripts."""
    return sum(1.8 if east_asian_width(c) in "WF" else 1.3 if c.isupper() else 1 for c in text)


def shortened(name: str, most: int = 24) -> str:
    """Both ends are kept, since names that begin alike differ at the end."""
    if letters_wide(name) <= most:
        return name
    kept = int(len(name) * (most - 1) / letters_wide(name))
    return f"{name[: kept - kept // 3]}…{name[len(name) - kept // 3 :]}"
