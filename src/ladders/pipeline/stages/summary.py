"""Compare all boards, and write the report."""

from collections.abc import Mapping, Sequence

from ladders.analysis.rows import CurvePoint
from ladders.analysis.tables import COMBINED, table
from ladders.game.pace import Pace
from ladders.pipeline.csv_files import read_study, write_combined, write_table
from ladders.pipeline.figures import write_figure
from ladders.pipeline.files import BoardFiles, RunFiles, StudyFiles
from ladders.pipeline.receipts import versions
from ladders.pipeline.results import load_result
from ladders.pipeline.store import load, write
from ladders.plots.comparison import distributions_figure, finished_figure, means_figure
from ladders.report.closing import closing_text
from ladders.report.render import markdown, page
from ladders.report.study import Study, StudyVerdict
from ladders.report.summary import Summary


def run(
    files: RunFiles,
    boards: Sequence[str],
    studies: Sequence[str],
    notes: Sequence[str],
    settings: Mapping[str, float],
    pace: Pace,
    formats: Sequence[str],
) -> None:
    files_of = {folder: BoardFiles(files.root, folder) for folder in boards}
    summary = Summary(
        [load_result(each, pace) for each in files_of.values()],
        [_study(StudyFiles(files.root, folder)) for folder in studies],
        pace,
        notes,
    )
    write_table(files.summary, summary.table)
    for name in COMBINED:
        tables = ((board.name, files_of[board.folder].table(name)) for board in summary.analysed)
        write_combined(files.table(name), tables)

    numbers = ["mean", "simulated_mean", "shortest", "p5", "p25", "p75", "p95"]
    curves = {b.name: table(CurvePoint, b.tables.curve) for b in summary.drawn}
    drawn = summary.table[summary.table.board.isin(curves)].astype(dict.fromkeys(numbers, float))
    write_figure(files.figure("means"), formats, means_figure, drawn)
    write_figure(
        files.figure("distributions"), formats, distributions_figure, drawn, *curves.values()
    )
    write_figure(files.figure("finished"), formats, finished_figure, drawn, *curves.values())

    context = {"run": summary, "settings": settings, "versions": versions(), "pace": pace}
    write(files.report_text, markdown("summary.md", context))
    write(files.report, page("summary.md", context, files.root))
    write(files.closing, closing_text(summary, int(settings["players"])))
    write(files.failures, "\n".join(summary.errors))


def _study(files: StudyFiles) -> Study:
    return Study(files.folder.name, load(files.verdict, StudyVerdict), read_study(files.variants))
