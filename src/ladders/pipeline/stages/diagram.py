"""Draw the transition diagram of a tiny board."""

from collections.abc import Sequence

from ladders.output.files import BoardFiles
from ladders.pipeline.csv_files import read_table
from ladders.pipeline.figures import write_figure
from ladders.plots.transitions import transitions_figure


def run(files: BoardFiles, formats: Sequence[str]) -> None:
    transitions = read_table(files.table("transitions"))
    write_figure(files.figure("transitions"), formats, transitions_figure, transitions)
