"""Gather a study's parts into its table, and draw it."""

from ladders.analysis.rows import Variant
from ladders.analysis.study_findings import shape_of
from ladders.game.faults import BoardError
from ladders.pipeline.config.entry import StudyEntry
from ladders.pipeline.csv_files import read_study
from ladders.pipeline.figures import write_figure
from ladders.pipeline.files import StudyFiles
from ladders.pipeline.store import save, write
from ladders.plots.study import study_figure
from ladders.report.study import StudyVerdict


def run(files: StudyFiles, entry: StudyEntry, players: int, seconds_per_turn: float) -> None:
    print(f"minutes are for {players} players, at {seconds_per_turn:g} seconds a turn")
    try:
        save(files.verdict, StudyVerdict(entry.name, entry.games(), []))
    except BoardError as error:
        save(files.verdict, StudyVerdict(entry.name, {}, error.faults))
    text = ",".join([*entry.grid, *Variant._fields]) + "\n"
    for part in range(entry.parts):
        _header, _, rows = files.part(part).read_text("utf-8").partition("\n")
        text += rows
    write(files.variants, text)
    table = read_study(files.variants)
    has_figures = not table.empty and table[shape_of(table).measure].notna().any()
    write_figure(files.picture, study_figure, table if has_figures else table[:0])
