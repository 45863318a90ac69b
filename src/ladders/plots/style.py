"""What all figures share: colours, type, and how they are saved."""

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import matplotlib.style
from matplotlib.figure import Figure

from ladders.plots.fonts import add_fallbacks, is_true_type

Style = dict[str, Any]  # keywords for matplotlib

WIDTH = 5.0  # inches: on a phone, text of 10 points is still 10 pixels high
PRINT_DPI = 300
INK, GREY, FAINT, BAND = "#1f2933", "#7b8794", "#e4e7eb", "#cfd6dd"
# Okabe and Ito's palette, which colour-blind readers can tell apart.
BLUE, RED, GREEN, ORANGE = "#0072b2", "#d55e00", "#009e73", "#e69f00"
PINK, SKY, YELLOW = "#cc79a7", "#56b4e9", "#f0e442"
# For the boards of a comparison: those, and five from Paul Tol's muted palette, also safe.
PALETTE: tuple[str, ...] = (BLUE, RED, GREEN, ORANGE, PINK, SKY, INK)
PALETTE += ("#999933", "#882255", "#332288", "#44aa99", "#ddcc77")

_STYLE = {
    "axes.axisbelow": True,
    "axes.edgecolor": GREY,
    "axes.labelcolor": INK,
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.titley": 1.0,  # fixed, or matplotlib measures every label to place it
    "font.sans-serif": ["DejaVu Sans", "Verdana", "Arial"],
    "font.size": 10.5,
    "grid.color": FAINT,
    "legend.columnspacing": 1.2,
    "legend.frameon": False,
    "legend.handlelength": 1.6,
    "legend.handletextpad": 0.5,
    "pdf.fonttype": 42,  # TrueType, as many journals refuse the default, Type 3
    "svg.fonttype": "none",  # the browser sets the text, so names in any script show
    "svg.hashsalt": "ladders",  # the same figure gives the same bytes
    "text.color": INK,
    "text.parse_math": False,  # a $ in a name is a dollar
    "xtick.color": GREY,
    "xtick.labelcolor": INK,
    "ytick.color": GREY,
    "ytick.labelcolor": INK,
}
# Metadata to leave out, so that the same figure gives the same bytes on any day.
_UNDATED: dict[str, dict[str, None]] = {
    "svg": {"Date": None, "Creator": None, "Format": None, "Type": None},
    "pdf": {"CreationDate": None},
    "png": {},
}


@contextmanager
def styled() -> Iterator[None]:
    """Our style for a while, whatever the caller's own is."""
    with matplotlib.style.context(["default", _STYLE]), warnings.catch_warnings():
        # Our font lacks some scripts. fonts.py finds others, and a run says if there are none.
        warnings.filterwarnings("ignore", "Glyph|Matplotlib currently does not support")
        yield


def rendered(figure: Figure, form: str, *, cropped: bool = False) -> bytes:
    fallbacks = [] if form == "svg" else add_fallbacks(figure)
    content = io.BytesIO()
    with styled():
        if not all(map(is_true_type, fallbacks)):
            # matplotlib would embed such a font as TrueType, and readers would leave its text out.
            matplotlib.rcParams["pdf.fonttype"] = 3
        figure.savefig(
            content,
            format=form,
            metadata=_UNDATED[form],
            dpi=PRINT_DPI,
            bbox_inches="tight" if cropped else None,
            pad_inches=0.03,
        )
    return content.getvalue()


def blank() -> Figure:
    """The stand-in for a figure whose table is empty. No page shows it."""
    figure = Figure(figsize=(WIDTH, 0.5))
    figure.text(0.5, 0.5, "There is nothing to draw here.", ha="center", va="center")
    return figure
