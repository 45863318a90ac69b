"""A design for a playing time. The search steers by a quick guide, and the true minutes decide.

To time every candidate would take hours where pawns meet, or where the law of the rolls is needed.
So only the board that a search ends on is timed. If it misses, the aim is corrected by the ratio
of the guide to its true minutes, and the search goes on from that board.
"""

import math
from collections.abc import Callable
from typing import NamedTuple

from ladders.analysis.party import SimulatedParty
from ladders.analysis.timing import Company, Timing, timing
from ladders.design.brief import Layout
from ladders.design.scoring import Guide, Scorer
from ladders.design.target import DEADLINE_USED, MEETING_WITHIN, MINUTES_WITHIN, Target
from ladders.exact.solution import Solution
from ladders.game.board import Game
from ladders.game.machine import compile_game
from ladders.game.pace import Pace

MOST_AIMS = 8
ROOM = 0.98  # of a deadline


class Span(NamedTuple):
    """The minutes that will do."""

    least: float = 0
    most: float = math.inf

    def miss(self, minutes: float | None) -> float:
        """How far these minutes lie outside, as the logarithm of a ratio."""
        if minutes is None or minutes == math.inf:
            return math.inf
        if minutes < self.least:
            return math.log(self.least / minutes)
        return math.log(minutes / self.most) if minutes > self.most else 0

    def times(self, ratio: float) -> "Span":
        return Span(self.least * ratio, self.most * ratio)


class Aim(NamedTuple):
    mean: Span
    p95: Span

    def miss(self, guide: Guide) -> float:
        return self.mean.miss(guide.mean) + self.p95.miss(guide.p95)


GuidedSearch = Callable[[Target, Aim, Layout], tuple[Layout, bool]]


class Attempt(NamedTuple):
    layout: Layout
    time: Timing
    miss: float  # 0 if it is all that was wished for
    is_met: bool  # a deadline is met once it is kept. To use the time is only a wish.


def for_playing_time(game: Game, target: Target, scorer: Scorer, search: GuidedSearch) -> Attempt:
    """The first layout that is on target, or else the nearest. One that meets it goes first."""
    wanted = aim = _aim_for(target, MINUTES_WITHIN)
    layout: Layout = ()
    tried: list[Attempt] = []
    for _ in range(MOST_AIMS):
        layout, is_on_aim = search(target, aim, layout)
        attempt = _timed(game, layout, target)
        tried.append(attempt)
        time = attempt.time
        if not attempt.miss or time.minutes is None or _guide_is_true(game, target):
            break
        if len(tried) > 1 and not is_on_aim:  # only the first aim may be out of reach by mistake
            break
        guide = scorer.guide(layout, target)
        aim = wanted._replace(mean=wanted.mean.times(guide.mean / time.minutes))
        if time.p95:
            aim = aim._replace(p95=_with_room(wanted.p95).times(guide.p95 / time.p95))
    return min(tried, key=lambda each: (not each.is_met, each.miss))


def _aim_for(target: Target, mean_within: float) -> Aim:
    mean = p95 = Span()
    if target.minutes:
        mean = Span(1 - mean_within, 1 + mean_within).times(target.minutes)
    if target.p95_minutes:
        p95 = _span_for(target.p95_minutes, target.pace)
        if target.minutes:  # with a mean to meet, the games may end as early as they like
            p95 = p95._replace(least=0)
    return Aim(mean=mean, p95=p95)


def _span_for(deadline: float, pace: Pace) -> Span:
    """The percentiles that keep a deadline and use most of it."""
    one_roll = pace.seconds / 60
    most = pace.count_within(deadline)
    enough = math.ceil(DEADLINE_USED * deadline / one_roll - 1e-9)
    least = min(enough, most)
    # A percentile is a whole number of rolls. Half a roll each way absorbs the rounding.
    rolls = Span(least=max(least - 0.5, 0), most=most + 0.5)
    return rolls.times(one_roll)


def _with_room(p95: Span) -> Span:
    """A narrower span to aim for, as the guide's ratio moves from one layout to the next."""
    if not p95.least:
        return Span(most=ROOM * p95.most)
    quarter = (p95.most - p95.least) / 4
    return Span(p95.least + quarter, p95.most - quarter)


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
        attempt = _judged(game, layout, target, time)
        if not attempt.is_met:
            return attempt
    company = Company(target.players, target.pace)
    time = company.timing(candidate, Solution(compile_game(candidate)))  # as its page will have it
    return _judged(game, layout, target, time)


def _judged(game: Game, layout: Layout, target: Target, time: Timing) -> Attempt:
    miss = _miss(game, target, time)
    is_met = miss == 0
    if target.is_a_deadline_alone and time.p95 is not None:
        is_met = time.p95 <= _aim_for(target, MINUTES_WITHIN).p95.most
    return Attempt(layout=layout, time=time, miss=miss, is_met=is_met)


def _miss(game: Game, target: Target, time: Timing) -> float:
    """How far the true minutes are from the target. A simulated mean counts at its worst."""
    if time.minutes is None:
        return math.inf
    wanted = _aim_for(target, MEETING_WITHIN if _pawns_meet(game, target) else MINUTES_WITHIN)
    margin = time.margin or 0
    miss = max(wanted.mean.miss(time.minutes - margin), wanted.mean.miss(time.minutes + margin))
    if target.p95_minutes:
        miss += wanted.p95.miss(time.p95)
    return miss
