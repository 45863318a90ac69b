"""Compare all boards, and write the report."""

from collections.abc import Mapping, Sequence

from ladders.analysis.rows import CurvePoint, PlayingTime
from ladders.analysis.tables import COMBINED, table
from ladders.game.faults import listed
from ladders.game.pace import Pace
from ladders.output.files import BoardFiles, RunFiles, StudyFiles
from ladders.output.store import load, write
from ladders.pipeline.csv_files import read_study, write_combined, write_table
from ladders.pipeline.figures import write_figure
from ladders.pipeline.receipts import versions
from ladders.pipeline.results import load_result
from ladders.plots.comparison import (
    distributions_figure,
    finished_figure,
    means_figure,
    playing_time_figure,
)
from ladders.plots.fonts import unprintable
from ladders.report.closing import closing_text
from ladders.report.render import markdown, page
from ladders.report.result import Analysed, Result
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
    results = [load_result(each, pace) for each in files_of.values()]
    studied = [_study(StudyFiles(files.root, folder)) for folder in studies]
    summary = Summary(results, studied, pace, [*notes, *_font_notes(results, studied, formats)])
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
    times = [table(PlayingTime, board.playing_time) for board in summary.drawn]
    write_figure(
        files.figure("playing-time"),
        formats,
        lambda boards: playing_time_figure(boards, int(settings["players"]), *times),
        drawn if summary.timed else drawn[:0],
    )

    context = {"run": summary, "settings": settings, "versions": versions(), "pace": pace}
    write(files.report_text, markdown("summary.md", context))
    write(files.report, page("summary.md", context, files.root))
    write(files.closing, closing_text(summary, int(settings["players"])))
    write(files.failures, "\n".join(summary.errors))


def _study(files: StudyFiles) -> Study:
    return Study(files.folder.name, load(files.verdict, StudyVerdict), read_study(files.variants))


def _font_notes(
    results: Sequence[Result], studies: Sequence[Study], formats: Sequence[str]
) -> list[str]:
    """One line, if a PNG or a PDF has letters that no font can set."""
    boards = [board for board in results if isinstance(board, Analysed)]
    texts = [board.game.title or board.name for board in boards if board.is_printed]
    if formats:
        texts += [board.name for board in boards]
        texts += [
            name for study in studies if "board" in study.keys for name in study.verdict.likes
        ]
    letters = unprintable("".join(texts))
    if not letters:
        return []
    return [
        f"no installed font has {listed(letters)}, so the PNG and PDF files cannot show that. "
        "Install a font that does, and run again with --forceall."
    ]
