"""Gather the verdicts, and say which rules each board goes through."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from ladders.game.limits import MOST_DIAGRAM_CELLS, MOST_DRAWN_CELLS
from ladders.judging.verdict import Verdict
from ladders.pipeline.files import BoardFiles, RunFiles
from ladders.pipeline.store import load, save

BOARD_RULES = ("solve", "simulate", "compare", "page", "draw", "diagram", "plot_trials", "feedback")


@dataclass(frozen=True)
class Routes:
    stages: dict[str, list[str]] = field(default_factory=dict)  # by each board's folder
    game_digests: dict[str, str] = field(default_factory=dict)  # of what bears on play
    errors: list[str] = field(default_factory=list)

    @property
    def has_class(self) -> bool:
        return any("feedback" in stages for stages in self.stages.values())


def run(files: RunFiles, boards: Sequence[str]) -> None:
    routes = Routes()
    for folder in boards:
        verdict = load(BoardFiles(files.root, folder).verdict, Verdict)
        routes.stages[folder] = [rule for rule in BOARD_RULES if _applies(rule, verdict)]
        routes.errors.extend(f"{verdict.name}: {fault}" for fault in verdict.faults)
        routes.game_digests[folder] = verdict.game_digest
    save(files.routes, routes)


def _applies(rule: str, verdict: Verdict) -> bool:
    if rule == "feedback":
        return verdict.pupil is not None
    if verdict.game is None:
        return False
    if rule in ("page", "draw", "diagram", "plot_trials") and not verdict.has_page:
        return False
    cells = verdict.game.board.cells
    optional = {
        "draw": cells <= MOST_DRAWN_CELLS,
        "diagram": cells <= MOST_DIAGRAM_CELLS,
        "plot_trials": bool(verdict.observed),
    }
    return optional.get(rule, True)
