"""Draw a study. It is a rule of its own, so that another format solves nothing again."""

from collections.abc import Sequence

from ladders.analysis.study_findings import shape_of
from ladders.pipeline.csv_files import read_study
from ladders.pipeline.figures import write_figure
from ladders.pipeline.files import StudyFiles
from ladders.plots.study import study_figure


def run(files: StudyFiles, formats: Sequence[str]) -> None:
    table = read_study(files.variants)
    has_figures = not table.empty and table[shape_of(table).measure].notna().any()
    write_figure(files.picture, formats, study_figure, table if has_figures else table[:0])
