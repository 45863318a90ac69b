"""What is worth saying about a table. A tie, the end of a range or a tiny change is no finding."""

import math
from collections.abc import Callable, Collection, Iterable, Sequence
from itertools import groupby
from typing import NamedTuple, Protocol, TypeVar

from ladders.analysis.effects import change
from ladders.analysis.rows import (
    ChecklistItem,
    Die,
    Difference,
    HeadStart,
    HouseRule,
    Jump,
    MeetingEffect,
    Odds,
    Seat,
    Square,
)
from ladders.analysis.timing import margin_between


class _HasMean(Protocol):
    @property
    def mean(self) -> float | None: ...


Thing = TypeVar("Thing")
Timed = TypeVar("Timed", bound=_HasMean)

NOTICEABLE = 0.1  # turns
NOTICEABLE_MINUTES = 0.05
MOST_TIED = 3  # that can be named as sharing first place


def leaders(things: Iterable[Thing], score: Callable[[Thing], float], decimals: int) -> list[Thing]:
    """Those with the highest score as a reader sees it. None if it is shared by many, or by all."""
    scored = [(round(score(thing), decimals), thing) for thing in things]
    best = max((points for points, _ in scored), default=0)
    first = [thing for points, thing in scored if points == best]
    all_tie = len(scored) > 1 and len(first) == len(scored)
    return [] if all_tie or len(first) > MOST_TIED else first


def quickest(rows: Iterable[Timed]) -> list[Timed]:
    return leaders((row for row in rows if row.mean), lambda row: -(row.mean or 0), 2)


class JumpFindings(NamedTuple):
    ranked: list[Jump]  # by the size of their effect, after those that the game cannot do without
    best_ladders: list[Jump]
    costliest_snakes: list[Jump]
    backfiring: list[Jump]
    needed: list[Jump]

    @property
    def has_effects(self) -> bool:
        """Whether the effect of any jump is known."""
        return any(jump.change is not None for jump in self.ranked)


def turns_added(jump: Jump) -> float:
    """By having the jump. The table's change is that of removing it."""
    return -float(jump.change or 0)


def backfires(jump: Jump) -> bool:
    """A ladder that lengthens the game, or a snake that shortens it, by enough to show."""
    if jump.kind == "ladder":
        return turns_added(jump) >= 0.005
    return turns_added(jump) <= -0.005


def about_jumps(jumps: Sequence[Jump]) -> JumpFindings:
    ranked = sorted(jumps, key=lambda jump: (jump.change is not None, -abs(turns_added(jump))))
    noticed = [jump for jump in ranked if abs(turns_added(jump)) >= NOTICEABLE]
    ladders = [jump for jump in noticed if jump.kind == "ladder" and not backfires(jump)]
    snakes = [jump for jump in noticed if jump.kind == "snake" and not backfires(jump)]
    return JumpFindings(
        ranked=ranked,
        best_ladders=leaders(ladders, lambda jump: -turns_added(jump), 2) or ladders[:MOST_TIED],
        costliest_snakes=leaders(snakes, turns_added, 2) or snakes[:MOST_TIED],
        backfiring=list(filter(backfires, noticed)),
        needed=[jump for jump in jumps if jump.ends is False],
    )


def busiest(squares: Sequence[Square]) -> list[Square]:
    """On the way, so neither the start nor the finish."""
    return leaders((row for row in squares[1:-1] if row.visits), lambda row: row.visits, 2)


def worst_to_stand_on(squares: Sequence[Square]) -> list[Square]:
    return leaders((row for row in squares[:-1] if row.rests), lambda row: row.turns_left or 0, 1)


class RuleFindings(NamedTuple):
    own: HouseRule  # the game as it is played
    ranked: list[HouseRule]  # that and the others, by their minutes
    quickening: list[HouseRule]  # the one that shortens the game most, or those that tie
    slowing: list[HouseRule]


def about_rules(rules: Sequence[HouseRule]) -> RuleFindings:
    own = next(rule for rule in rules if rule.own)
    others = [rule for rule in rules if not rule.own]
    ranked = sorted([own, *others], key=lambda rule: rule.minutes or math.inf)
    timed = [rule for rule in ranked if rule.minutes]
    shorter = [rule for rule in timed if _is_clearly_shorter(rule, own)]
    longer = [rule for rule in reversed(timed) if _is_clearly_shorter(own, rule)]
    return RuleFindings(
        own=own,
        ranked=ranked,
        quickening=[r for r in shorter if not _is_clearly_shorter(shorter[0], r)][:MOST_TIED],
        slowing=[r for r in longer if not _is_clearly_shorter(r, longer[0])][:MOST_TIED],
    )


def _is_clearly_shorter(one: HouseRule, other: HouseRule) -> bool:
    if one.minutes is None or other.minutes is None:
        return False
    margin = margin_between(one.margin_minutes, other.margin_minutes)
    return other.minutes > one.minutes and _shows(other.minutes - one.minutes, margin)


def _shows(minutes: float, margin: float | None) -> bool:
    return abs(minutes) > max(margin or 0, NOTICEABLE_MINUTES)


def minutes_added(mark: Difference) -> float | None:
    """To those of its like."""
    return change(mark.minutes, mark.like_minutes)


def is_clear(mark: Difference) -> bool:
    """Whether the change in minutes is beyond its margin, and large enough to show."""
    return _shows(minutes_added(mark) or 0, mark.margin_minutes)


class DieFinding(NamedTuple):
    best: list[Die]
    at_edge: bool  # it is the largest or the smallest die tried, so another may be quicker


def items_met(checklist: Iterable[ChecklistItem]) -> list[ChecklistItem]:
    return [item for item in checklist if item.met]


def any_solved(rows: Iterable[_HasMean]) -> bool:
    """Whether there is a mean to draw."""
    return any(row.mean for row in rows)


def about_dice(dice: Sequence[Die]) -> DieFinding:
    best = quickest(dice)
    return DieFinding(best=best, at_edge=any(die in (dice[0], dice[-1]) for die in best))


def endless_sides(dice: Sequence[Die]) -> list[int]:
    return [die.sides for die in dice if die.ends is False]


def seat(seats: Iterable[Seat], players: int, number: int) -> Seat:
    return next(row for row in seats if (row.players, row.seat) == (players, number))


def first_seats_edge(seats: Sequence[Seat], players: int) -> Seat | None:
    """The first seat's row, if it wins visibly more than its share."""
    first = seat(seats, players, 1)
    return first if (first.edge or 0) >= max(first.margin or 0, 0.001) else None


def minutes_added_by_meeting(effect: MeetingEffect) -> float | None:
    """None unless it is beyond the margin, and large enough to show."""
    if effect.mean_minutes is None or effect.share_minutes is None:
        return None
    added = effect.mean_minutes - effect.share_minutes
    return added if _shows(added, effect.margin_minutes) else None


def upset(odds: Sequence[Odds], squares: Sequence[Square], unusual: Collection[int]) -> Odds | None:
    """The pawn that is ahead, and about to roll, with the worst chance, if it is the underdog."""
    usual = {row.square for row in squares if row.rests and row.square not in unusual}
    ahead = (r for r in odds if r.square > r.other_square and {r.square, r.other_square} <= usual)
    worst = min(ahead, key=lambda row: row.win, default=None)
    return worst if worst and worst.win < 0.495 else None


class HeadStarts(NamedTuple):
    players: int
    without: HeadStart  # on the start
    fair: HeadStart  # where the last seat's chance is nearest to its share
    kind: HeadStart | None  # the first square from which it wins 2 games in 3


def head_starts(rows: Sequence[HeadStart], unusual: Collection[int]) -> list[HeadStarts]:
    """For each number of players. No unusual square is suggested."""
    found = []
    plain = (row for row in rows if row.square not in unusual)
    for players, group in groupby(plain, lambda row: row.players):
        own = list(group)
        fair = min(own, key=lambda row: round(abs(row.win - 1 / row.players), 9))
        kind = next((row for row in own if row.win >= 2 / 3 - 1e-12), None)
        found.append(HeadStarts(players=players, without=own[0], fair=fair, kind=kind))
    return found
