"""Draw a study. It is a rule of its own, so that another format solves nothing again."""

from collections.abc import Sequence

from ladders.analysis.study_findings import can_be_drawn
from ladders.output.files import StudyFiles
from ladders.pipeline.csv_files import read_study
from ladders.pipeline.figures import write_figure
from ladders.plots.study import study_figure


def run(files: StudyFiles, formats: Sequence[str]) -> None:
    table = read_study(files.variants)
    write_figure(files.picture, formats, study_figure, table if can_be_drawn(table) else table[:0])
