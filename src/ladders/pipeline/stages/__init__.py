"""The work of each rule is `run` in the module of its name. This table says what each stage is."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from ladders.game.limits import MOST_DIAGRAM_CELLS, MOST_DRAWN_CELLS
from ladders.judging.verdict import Verdict

RunsFor = Literal[
    "the run",
    "a class",  # the run, if it has pupils
    "each board",
    "each design",  # the boards that have one
    "each route",  # the boards that the roll call sends through it
    "each study",
]


class Stage(NamedTuple):
    name: str
    runs_for: RunsFor
    applies: Callable[[Verdict], bool] = lambda _: False  # whether it is on this board's route
    decides_routes: bool = False
    awaits_roll_call: bool = True  # Snakemake sees its jobs only after the checkpoint
    feeds_report: bool = True  # and is not just linked from it
    is_temporary: bool = False  # it makes a part that a later job uses up


def _is_good(verdict: Verdict) -> bool:
    return verdict.game is not None


def _has_page(verdict: Verdict) -> bool:
    return _is_good(verdict) and verdict.has_page


def _is_drawn(verdict: Verdict) -> bool:
    return _has_page(verdict) and verdict.good_game.board.cells <= MOST_DRAWN_CELLS


def _has_diagram(verdict: Verdict) -> bool:
    return _has_page(verdict) and verdict.good_game.board.cells <= MOST_DIAGRAM_CELLS


def _has_trials(verdict: Verdict) -> bool:
    return _has_page(verdict) and bool(verdict.observed)


def _has_an_ordered_party(verdict: Verdict) -> bool:
    return _has_page(verdict) and verdict.ordered_time is not None


def _is_a_pupils(verdict: Verdict) -> bool:
    return verdict.pupil is not None


ROLL_CALL = Stage("roll_call", "the run", decides_routes=True, awaits_roll_call=False)
FEEDBACK = Stage("feedback", "each route", _is_a_pupils, feeds_report=False)
SUMMARY = Stage("summary", "the run")
_IN_ORDER = (
    Stage("design", "each design", decides_routes=True, awaits_roll_call=False),
    Stage("validate", "each board", decides_routes=True, awaits_roll_call=False),
    ROLL_CALL,
    Stage("solve", "each route", _is_good),
    Stage("party", "each route", _has_an_ordered_party, feeds_report=False),
    Stage("shard", "each board", is_temporary=True),
    Stage("simulate", "each route", _is_good),
    Stage("compare", "each route", _is_good),
    Stage("draw", "each route", _is_drawn, feeds_report=False),
    Stage("diagram", "each route", _has_diagram, feeds_report=False),
    Stage("plot_trials", "each route", _has_trials),
    Stage("page", "each route", _has_page, feeds_report=False),
    FEEDBACK,
    Stage("marks", "a class", feeds_report=False),
    Stage("study_part", "each study", awaits_roll_call=False, is_temporary=True),
    Stage("study", "each study", awaits_roll_call=False),
    Stage("plot_study", "each study", awaits_roll_call=False),
    Stage("rerun", "the run", awaits_roll_call=False),
    SUMMARY,
)
STAGES = {stage.name: stage for stage in _IN_ORDER}
BOARD_RULES = tuple(stage.name for stage in _IN_ORDER if stage.runs_for == "each route")
