"""Draw the observed trials beside ours."""

from collections.abc import Sequence

from ladders.output.files import BoardFiles
from ladders.pipeline.csv_files import read_table
from ladders.pipeline.figures import write_figure
from ladders.plots.observed import observed_figure


def run(files: BoardFiles, formats: Sequence[str]) -> None:
    rules, *trials = map(read_table, files.tables("observed", "observed_trials", "trials"))
    write_figure(
        files.figure("observed"), formats, observed_figure, rules.dropna(subset="mean"), *trials
    )
