"""Gather the verdicts, and say which rules each board goes through."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass

from ladders.game.limits import MOST_DIAGRAM_CELLS, MOST_DRAWN_CELLS
from ladders.pipeline.files import BoardFiles, RunFiles
from ladders.pipeline.store import load, save
from ladders.report.verdict import Verdict

BOARD_RULES = ("solve", "simulate", "compare", "page", "draw", "diagram", "plot_trials", "feedback")


@dataclass(frozen=True)
class Roll:
    rules: dict[str, list[str]]  # by folder
    games: dict[str, str]  # a digest of what bears on play


def run(files: RunFiles, boards: Sequence[str]) -> None:
    roll = Roll({}, {})
    for folder in boards:
        verdict = load(BoardFiles(files.root, folder).verdict, Verdict)
        roll.rules[folder] = [rule for rule in BOARD_RULES if _applies(rule, verdict)]
        played = verdict.game and verdict.game.as_played()
        roll.games[folder] = hashlib.sha256(repr(played).encode()).hexdigest()[:16]
    save(files.roll, roll)


def _applies(rule: str, verdict: Verdict) -> bool:
    if rule == "feedback":
        return verdict.pupil is not None
    if verdict.game is None:
        return False
    cells = verdict.game.board.cells
    optional = {
        "draw": cells <= MOST_DRAWN_CELLS,
        "diagram": cells <= MOST_DIAGRAM_CELLS,
        "plot_trials": bool(verdict.observed),
    }
    return optional.get(rule, True)
