"""A playing time for pawns that meet, whose every candidate would need a simulation."""

import math
from collections.abc import Callable
from dataclasses import replace

from ladders.analysis.meeting import simulated_from_start
from ladders.analysis.players import minutes, p95_of, party
from ladders.design.brief import Layout
from ladders.design.scoring import PlayingTime, Scorer
from ladders.design.target import MEETING_WITHIN, Target
from ladders.exact.solution import Solution
from ladders.game.board import Game
from ladders.game.machine import compile_game

MOST_AIMS = 8
SharedSearch = Callable[[Target, Layout], tuple[Layout, bool]]


def for_pawns_that_meet(
    game: Game, target: Target, scorer: Scorer, search: SharedSearch
) -> tuple[Layout, PlayingTime, bool]:
    """The nearest layout found, its time, and whether that meets the target.

    `search` designs for pawns that share. Each search goes on from the last layout, so what
    meeting adds to that one is a good guess at what it adds to the next.
    """
    assert target.minutes
    aim = target
    layout: Layout = ()
    tried: list[tuple[Layout, PlayingTime]] = []
    for _ in range(MOST_AIMS):
        layout, on_aim = search(aim, layout)
        candidate = game.with_board(jumps=dict(layout))
        time = _time(candidate, target, quickly=True)
        if _is_met(target, time):
            time = _time(candidate, target, quickly=False)  # as the board's page will have it
            if _is_met(target, time):
                return layout, time, True
        tried.append((layout, time))
        # The first aim is only a guess, and may be out of reach where the target is not.
        if time.mean == math.inf or (len(tried) > 1 and not on_aim):
            break
        shared = scorer.minutes(layout, target)
        aim = replace(target, minutes=target.minutes * shared.mean / time.mean)
        if target.p95_minutes:
            room = 1 - MEETING_WITHIN  # the ratio moves a little from one layout to the next
            aim = replace(aim, p95_minutes=room * target.p95_minutes * shared.p95 / time.p95)
    wanted = target.minutes
    layout, time = min(tried, key=lambda each: abs(each[1].mean - wanted))
    return layout, time, False


def _time(game: Game, target: Target, *, quickly: bool) -> PlayingTime:
    """An exact solve, where there is one, can take seconds."""
    alone = Solution(compile_game(game))
    if quickly:
        at = simulated_from_start(game, target.players)
    else:
        at = party(game, alone, target.players)
    seconds = target.pace.seconds_for_a_turn(alone.rolls_per_turn)
    p95, _ = p95_of(game, at)
    return PlayingTime(
        mean=minutes(at.mean_total_turns, seconds) or math.inf,
        p95=minutes(p95, seconds) or math.inf,
        margin=minutes(at.margin_total_turns, seconds),
    )


def _is_met(target: Target, time: PlayingTime) -> bool:
    assert target.minutes
    off = abs(time.mean - target.minutes) + (time.margin or 0)
    return off <= MEETING_WITHIN * target.minutes and time.p95 <= (target.p95_minutes or math.inf)
