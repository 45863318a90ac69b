"""Saving a figure of saved tables."""

from collections.abc import Callable
from pathlib import Path

from matplotlib.figure import Figure

from ladders.analysis.tables import DataFrame
from ladders.pipeline.store import write
from ladders.plots.style import blank, rendered


def write_figure(path: Path, draw: Callable[..., Figure], *tables: DataFrame) -> None:
    """A declared output must exist, so with an empty first table the figure says that."""
    write(path, rendered(blank if tables[0].empty else lambda: draw(*tables)))
