"""Gathering what the stages found out about a board."""

from ladders.analysis.comparison import Comparison
from ladders.analysis.explanation import Explanation
from ladders.analysis.simulated import Simulation
from ladders.exact.solution import Figures
from ladders.pipeline.files import BoardFiles
from ladders.pipeline.job import load
from ladders.pipeline.verdict import Verdict
from ladders.report.result import Analysed, Refused, Result


def load_result(files: BoardFiles) -> Result:
    verdict = load(files.verdict, Verdict)
    listed = (verdict.name, files.folder.name, verdict.like_name, verdict.like)
    if verdict.game is None:
        return Refused(*listed, verdict.faults)
    return Analysed(
        *listed,
        game=verdict.game,
        notes=verdict.notes,
        design=verdict.design,
        exact=load(files.exact, Figures),
        explanation=load(files.explanation, Explanation),
        simulation=load(files.simulation, Simulation),
        comparison=load(files.comparison, Comparison),
    )
