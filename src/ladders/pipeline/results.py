"""Gathering what the stages found out about a board."""

from ladders.analysis.comparison import Comparison
from ladders.analysis.explanation import Explanation
from ladders.analysis.simulated import Simulation
from ladders.exact.solution import Figures
from ladders.pipeline.files import BoardFiles
from ladders.pipeline.store import load
from ladders.pipeline.verdict import Verdict
from ladders.report.result import Analysed, Refused, Result


def load_result(files: BoardFiles) -> Result:
    verdict = load(files.verdict, Verdict)
    if verdict.game is None:
        return Refused(
            verdict.name, files.folder.name, verdict.like_name, verdict.like, verdict.faults
        )
    return load_analysed(files)


def load_analysed(files: BoardFiles) -> Analysed:
    verdict = load(files.verdict, Verdict)
    return Analysed(
        *(verdict.name, files.folder.name, verdict.like_name, verdict.like),
        game=verdict.good_game,
        notes=verdict.notes,
        design=verdict.design,
        exact=load(files.exact, Figures),
        explanation=load(files.explanation, Explanation),
        simulation=load(files.simulation, Simulation),
        comparison=load(files.comparison, Comparison),
    )
