"""Saving a chart: as SVG, and beside that in each format that the config asks for."""

from collections.abc import Callable, Sequence
from pathlib import Path

from matplotlib.figure import Figure

from ladders.analysis.tables import DataFrame
from ladders.output.store import write
from ladders.plots.style import blank, rendered, styled


def write_figure(
    svg: Path, formats: Sequence[str], draw: Callable[..., Figure], *tables: DataFrame
) -> None:
    """Draw and save a chart.

    A declared output must exist, so if the first table is empty, the figure says that there is
    nothing to draw.
    """
    with styled():
        figure = blank() if tables and tables[0].empty else draw(*tables)
    for form in ("svg", *formats):
        write(svg.with_suffix(f".{form}"), rendered(figure, form, cropped=form == "pdf"))
