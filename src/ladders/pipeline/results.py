"""Gathering what the stages found out about a board."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from ladders.analysis.tables import ROW_OF, Tables
from ladders.analysis.tally import Simulation
from ladders.exact.solution import Figures
from ladders.game.pace import Pace
from ladders.judging.verdict import Verdict
from ladders.output.files import BoardFiles
from ladders.output.store import load
from ladders.pipeline.csv_files import read_rows
from ladders.report.result import Analysed, Refused, Result


class _SavedTables(Tables):
    """A board's tables, each read from its file when it is first asked for."""

    def __init__(self, path_of: Callable[[str], Path]) -> None:
        self._path_of = path_of

    def __getattr__(self, name: str) -> list[Any]:
        if name not in ROW_OF:
            raise AttributeError(name)
        rows = read_rows(self._path_of(name))
        setattr(self, name, rows)
        return rows


def load_result(files: BoardFiles, pace: Pace) -> Result:
    verdict = load(files.verdict, Verdict)
    if verdict.game is None:
        return Refused(files.folder.name, verdict)
    return load_analysed(files, verdict, pace, files.table)


def load_analysed(
    files: BoardFiles, verdict: Verdict, pace: Pace, path_of: Callable[[str], Path]
) -> Analysed:
    """`path_of` gives the file of each table."""
    return Analysed(
        folder=files.folder.name,
        verdict=verdict,
        tables=_SavedTables(path_of),
        null_reasons=load(files.exact, Figures).null_reasons,
        simulation=load(files.simulation, Simulation),
        pace=pace,
    )
