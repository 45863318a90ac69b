"""Gather the verdicts, and say which rules each board goes through."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from ladders.judging.verdict import Verdict
from ladders.output.files import BoardFiles, RunFiles
from ladders.output.store import load, save
from ladders.pipeline.stages import BOARD_RULES, STAGES


@dataclass(frozen=True)
class Routes:
    stages: dict[str, list[str]] = field(default_factory=dict)  # by each board's folder
    game_digests: dict[str, str] = field(default_factory=dict)  # of what bears on play
    errors: list[str] = field(default_factory=list)
    has_class: bool = False


def run(files: RunFiles, boards: Sequence[str]) -> None:
    routes = Routes()
    has_class = False
    for folder in boards:
        verdict = load(BoardFiles(files.root, folder).verdict, Verdict)
        routes.stages[folder] = [rule for rule in BOARD_RULES if STAGES[rule].applies(verdict)]
        has_class = has_class or verdict.pupil is not None
        routes.errors.extend(f"{verdict.name}: {fault}" for fault in verdict.faults)
        routes.game_digests[folder] = verdict.game_digest
    save(files.routes, replace(routes, has_class=has_class))
