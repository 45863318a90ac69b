"""A design for a playing time. The search steers by a quick guide, and the true minutes decide.

To time every candidate would take hours where pawns meet, or where the law of the rolls is needed.
So only the board that a search ends on is timed. If it misses, the aim is corrected by the ratio
of the guide to its true minutes, and the search goes on from that board.
"""

import math
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from ladders.analysis.party import SimulatedParty
from ladders.analysis.timing import Company, Timing, timing
from ladders.design.brief import Layout
from ladders.design.scoring import Scorer
from ladders.design.target import MEETING_WITHIN, MINUTES_WITHIN, Target
from ladders.exact.solution import Solution
from ladders.game.board import Game
from ladders.game.machine import compile_game

MOST_AIMS = 8
ROOM = 0.98  # of the percentile that is aimed for, as the ratio moves from one layout to the next

GuidedSearch = Callable[[Target, Layout], tuple[Layout, bool]]


class Attempt(NamedTuple):
    layout: Layout
    time: Timing
    is_met: bool


def for_playing_time(game: Game, target: Target, scorer: Scorer, search: GuidedSearch) -> Attempt:
    """The first layout that meets the target, or else the nearest that was found."""
    wanted = target.minutes
    assert wanted
    aim = target
    layout: Layout = ()
    tried: list[Attempt] = []
    for _ in range(MOST_AIMS):
        layout, is_on_aim = search(aim, layout)
        attempt = _timed(game, layout, target)
        if attempt.is_met:
            return attempt
        tried.append(attempt)
        time = attempt.time
        if time.minutes is None or _guide_is_true(game, target):
            break
        if len(tried) > 1 and not is_on_aim:  # only the first aim may be out of reach by mistake
            break
        guide = scorer.guide(layout, target)
        aim = replace(target, minutes=wanted * guide.mean / time.minutes)
        if target.p95_minutes and time.p95:
            aim = replace(aim, p95_minutes=ROOM * target.p95_minutes * guide.p95 / time.p95)
    return min(tried, key=lambda each: abs((each.time.minutes or math.inf) - wanted))


def _pawns_meet(game: Game, target: Target) -> bool:
    return game.rules.pawns_meet and target.players > 1


def _guide_is_true(game: Game, target: Target) -> bool:
    needs_law_of_rolls = bool(target.p95_minutes) and target.pace.unit_in(game) == "roll"
    return not (_pawns_meet(game, target) or needs_law_of_rolls)


def _timed(game: Game, layout: Layout, target: Target) -> Attempt:
    candidate = game.with_board(jumps=dict(layout))
    if _pawns_meet(game, target):
        # An exact solve can take seconds, so a simulation first turns away what clearly misses.
        time = timing(SimulatedParty(candidate, [game.board.start] * target.players), target.pace)
        if not _meets(game, target, time):
            return Attempt(layout, time, is_met=False)
    company = Company(target.players, target.pace)
    time = company.timing(candidate, Solution(compile_game(candidate)))  # as its page will have it
    return Attempt(layout, time, is_met=_meets(game, target, time))


def _meets(game: Game, target: Target, time: Timing) -> bool:
    assert target.minutes
    if time.minutes is None:
        return False
    within = MEETING_WITHIN if _pawns_meet(game, target) else MINUTES_WITHIN
    if abs(time.minutes - target.minutes) + (time.margin or 0) > within * target.minutes:
        return False
    return (time.p95 or math.inf) <= (target.p95_minutes or math.inf)
