"""What is worth saying about a table. A tie, the end of a range or a tiny change is no finding."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple, Protocol, TypeVar

from ladders.analysis import ranking
from ladders.analysis.rows import (
    ChecklistItem,
    Die,
    HeadStart,
    HouseRule,
    JumpEffect,
    Odds,
    Seat,
    Square,
)
from ladders.analysis.timing import Timing


class _HasMean(Protocol):
    @property
    def mean(self) -> float | None: ...


Thing = TypeVar("Thing")
Timed = TypeVar("Timed", bound=_HasMean)

NOTICEABLE = 0.1  # turns
MOST_TIED = 3  # that can be named as sharing first place


def leaders(things: Iterable[Thing], score: Callable[[Thing], float], decimals: int) -> list[Thing]:
    """The things with the highest score, as it is rounded for the reader.

    The list is empty if many of them tie, or all do.
    """
    scored = [(round(score(thing), decimals), thing) for thing in things]
    best = max((points for points, _ in scored), default=0)
    first = [thing for points, thing in scored if points == best]
    all_tie = len(scored) > 1 and len(first) == len(scored)
    return [] if all_tie or len(first) > MOST_TIED else first


def fewest_turns(rows: Iterable[Timed]) -> list[Timed]:
    return leaders((row for row in rows if row.mean), lambda row: -(row.mean or 0), 2)


class JumpFindings(NamedTuple):
    # First those that the game needs, and then the others by the size of their effect.
    ranked: list[JumpEffect]
    best_ladders: list[JumpEffect]
    costliest_snakes: list[JumpEffect]
    backfiring: list[JumpEffect]
    needed: list[JumpEffect]

    @property
    def has_effects(self) -> bool:
        """Whether the effect of any jump is known."""
        return any(jump.change is not None for jump in self.ranked)

    @property
    def in_minutes(self) -> bool:
        return are_timed(self.ranked)


def are_timed(jumps: Sequence[JumpEffect]) -> bool:
    """Whether their effects can be compared in the party's minutes, and not just in turns."""
    solved = [jump for jump in jumps if jump.change is not None]
    return bool(solved) and all(jump.change_minutes is not None for jump in solved)


def lack_minutes(jumps: Sequence[JumpEffect]) -> bool:
    """Whether the effect of some jump is known in turns, but not in minutes."""
    return any(jump.change is not None and jump.change_minutes is None for jump in jumps)


def turns_added(jump: JumpEffect) -> float:
    """The turns that this jump adds to a game.

    The table has the opposite: the change on removing it.
    """
    return -float(jump.change or 0)


def length_added(jump: JumpEffect, *, in_minutes: bool) -> float:
    """The same in the party's minutes, or else in turns."""
    return -(jump.change_minutes or 0) if in_minutes else turns_added(jump)


def backfires(jump: JumpEffect, *, in_minutes: bool = False) -> bool:
    """A ladder that lengthens the game, or a snake that shortens it, by enough to show."""
    added = length_added(jump, in_minutes=in_minutes)
    return added >= 0.005 if jump.kind == "ladder" else added <= -0.005


def about_jumps(jumps: Sequence[JumpEffect]) -> JumpFindings:
    """The jumps are ranked by the party's minutes if those are known, and else by turns."""
    in_minutes = are_timed(jumps)

    def added(jump: JumpEffect) -> float:
        return length_added(jump, in_minutes=in_minutes)

    ranked = sorted(jumps, key=lambda jump: (jump.change is not None, -abs(added(jump))))
    noticed = [jump for jump in ranked if abs(turns_added(jump)) >= NOTICEABLE]
    usual = [jump for jump in noticed if not backfires(jump)]
    ladders = [jump for jump in usual if jump.kind == "ladder" and added(jump) < 0]
    snakes = [jump for jump in usual if jump.kind == "snake" and added(jump) > 0]
    return JumpFindings(
        ranked=ranked,
        best_ladders=leaders(ladders, lambda jump: -added(jump), 2) or ladders[:MOST_TIED],
        costliest_snakes=leaders(snakes, added, 2) or snakes[:MOST_TIED],
        backfiring=list(filter(backfires, noticed)),
        needed=[jump for jump in jumps if jump.ends is False],
    )


def busiest(squares: Sequence[Square]) -> list[Square]:
    """The most visited squares, apart from the start and the finish."""
    return leaders((row for row in squares[1:-1] if row.visits), lambda row: row.visits, 2)


def worst_to_stand_on(squares: Sequence[Square]) -> list[Square]:
    return leaders((row for row in squares[:-1] if row.rests), lambda row: row.turns_left or 0, 1)


class RuleFindings(NamedTuple):
    own: HouseRule  # the game as it is played
    ranked: list[HouseRule]  # that and the others, by their minutes
    quickening: list[HouseRule]  # the one that shortens the game most, and any that tie with it
    slowing: list[HouseRule]


def about_rules(timings: Mapping[HouseRule, Timing]) -> RuleFindings:
    own = next(rule for rule in timings if rule.own)
    others = {rule: timing for rule, timing in timings.items() if not rule.own}
    shorter = {r: t for r, t in others.items() if ranking.is_clearly_quicker(t, timings[own])}
    longer = {r: t for r, t in others.items() if ranking.is_clearly_quicker(timings[own], t)}
    return RuleFindings(
        own=own,
        ranked=ranking.ranked({own: timings[own]} | others),
        quickening=ranking.quickest(shorter),
        slowing=ranking.slowest(longer),
    )


class DieFinding(NamedTuple):
    best: list[Die]
    at_edge: bool  # it is the largest or the smallest die tried, so another may need fewer turns


def items_met(checklist: Iterable[ChecklistItem]) -> list[ChecklistItem]:
    return [item for item in checklist if item.met]


def any_solved(rows: Iterable[_HasMean]) -> bool:
    """Whether there is a mean to draw."""
    return any(row.mean for row in rows)


def about_dice(dice: Sequence[Die]) -> DieFinding:
    best = fewest_turns(dice)
    return DieFinding(best=best, at_edge=any(die in (dice[0], dice[-1]) for die in best))


def endless_sides(dice: Sequence[Die]) -> list[int]:
    return [die.sides for die in dice if die.ends is False]


def seat(seats: Iterable[Seat], players: int, number: int) -> Seat:
    return next(row for row in seats if (row.players, row.seat) == (players, number))


def first_seats_edge(seats: Sequence[Seat], players: int) -> Seat | None:
    """The first seat's row, if it wins visibly more than its share."""
    first = seat(seats, players, 1)
    return first if (first.edge or 0) >= max(first.margin or 0, 0.001) else None


def upset(odds: Sequence[Odds], squares: Sequence[Square], unusual: Collection[int]) -> Odds | None:
    """A pawn that is ahead and about to roll, and yet the underdog. Both are on plain squares.

    It is the one with the worst chance, and is on squares that a game can reach if any such is.
    """
    reached = {row.square for row in squares if row.rests}
    ahead = (row for row in odds if row.square > row.other_square and row.win < 0.495)
    upsets = [row for row in ahead if row.square not in unusual and row.other_square not in unusual]
    in_a_game = [row for row in upsets if {row.square, row.other_square} <= reached]
    return min(in_a_game or upsets, key=lambda row: row.win, default=None)


class HeadStarts(NamedTuple):
    players: int
    without: HeadStart  # on the start
    fair: HeadStart  # where the last seat's chance is nearest to its share
    kind: HeadStart | None  # the first square from which it wins 2 games in 3


def head_starts(
    rows: Sequence[HeadStart], squares: Sequence[Square], unusual: Collection[int]
) -> list[HeadStarts]:
    """The head starts to suggest for each number of players: plain squares that a game reaches."""
    found = []
    reached = {row.square for row in squares if row.rests}
    plain = (row for row in rows if row.square in reached and row.square not in unusual)
    for players, group in groupby(plain, lambda row: row.players):
        own = list(group)
        fair = min(own, key=lambda row: round(abs(row.win - 1 / row.players), 9))
        kind = next((row for row in own if row.win >= 2 / 3 - 1e-12), None)
        found.append(HeadStarts(players=players, without=own[0], fair=fair, kind=kind))
    return found
