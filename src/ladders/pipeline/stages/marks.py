"""Write a class's marks."""

from collections.abc import Sequence

from ladders.judging.verdict import Verdict
from ladders.output.files import BoardFiles, RunFiles
from ladders.output.store import load, write
from ladders.pipeline.csv_files import write_table
from ladders.report.marks import marks_table
from ladders.report.workbook import marks_workbook


def run(files: RunFiles, boards: Sequence[str]) -> None:
    verdicts = (load(BoardFiles(files.root, folder).verdict, Verdict) for folder in boards)
    pupils = [verdict.pupil for verdict in verdicts if verdict.pupil]
    write_table(files.marks, marks_table(pupils))
    write(files.workbook, marks_workbook(pupils))
