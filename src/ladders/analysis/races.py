"""Who is winning: races from given squares, the odds for every pair, and head starts."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import islice, product
from typing import NamedTuple

import numpy as np

from ladders.analysis.party import NOT_UNTIL_ALL, MeetingParty, Method
from ladders.analysis.rows import HeadStart, Odds, OwingOdds
from ladders.analysis.tables import DataFrame, table
from ladders.analysis.timing import mean_timing
from ladders.exact.backward import rounds_from
from ladders.exact.meeting import solve
from ladders.exact.solution import Solution
from ladders.game.board import Game
from ladders.game.ending import standing_machine
from ladders.game.faults import BoardError
from ladders.game.limits import MAX_PLAYERS
from ladders.game.machine import Floats
from ladders.game.meeting import Meeting
from ladders.game.pace import Pace

# One move carries the law of one state along one roll.
MOST_MOVES, MOST_MOVES_FOR_TABLES = 3 * 10**9, 3 * 10**8
MOST_OWING = 100  # pairs of a square and a number of turns owed there, in the table of odds
OVER_BUDGET = "the budget for a race ended before the law from these squares was known"
_UNTIL_ALL = ("mean_rounds_all", "mean_minutes_all")
_FIGURES = ("win", "mean_rounds", "mean_total_turns", "mean_minutes", *_UNTIL_ALL)


@dataclass(frozen=True)
class Race:
    """What is still to play. A figure is right to 9 digits, simulated, or None with its reason."""

    squares: list[int]
    win: list[float] | None = None
    mean_rounds: float | None = None  # until the first pawn finishes
    mean_total_turns: float | None = None
    mean_minutes: float | None = None
    mean_rounds_all: float | None = None  # until all have finished
    mean_minutes_all: float | None = None
    null_reasons: dict[str, str] = field(default_factory=dict)
    method: Method | None = None
    margin_total_turns: float | None = None  # only if it is simulated
    margin_win: list[float] | None = None
    margin_minutes: float | None = None


class Pawn(NamedTuple):
    square: int
    owed: int = 0  # the turns that it must still miss


class Standings(NamedTuple):
    """The odds from each square where a pawn is sure to finish.

    They are NaN for two pawns whose game may never end.
    """

    squares: list[int]
    others: list[Pawn]  # one on each of those squares, and then those that owe turns
    odds: Floats  # [square, other pawn]
    last_seat_wins: dict[int, Floats]  # by the number of players


def race(game: Game, squares: Sequence[int], pace: Pace) -> Race:
    """Solve a race from these squares, in the order of play. The first pawn is about to roll."""
    start, finish = game.board.start, game.board.finish
    if not 1 <= len(squares) <= MAX_PLAYERS:
        raise BoardError(f"a race has 1 to {MAX_PLAYERS} pawns, not {len(squares):,}.")
    if wrong := [square for square in squares if not start <= square < finish]:
        problems = {s: "is the finish" if s == finish else "is off the board" for s in wrong}
        mend = f"Use squares {start} to {finish - 1}."
        raise BoardError(*(f"square {s} {problem}. {mend}" for s, problem in problems.items()))
    exact = Solution(standing_machine(game, squares))
    state_on = exact.machine.standing()
    if trapped := sorted(set(squares) - state_on.keys()):
        problem = "a pawn there may never reach the finish. Choose another square."
        raise BoardError(*(f"square {square}: {problem}" for square in trapped))

    if game.rules.pawns_meet and len(squares) > 1:
        return _meeting_race(game, list(squares), pace)
    states = [state_on[square] for square in squares]
    rounds = rounds_from(exact.machine, exact.turns_left, states, MOST_MOVES)
    if rounds is None:
        return Race(list(squares), null_reasons=dict.fromkeys(_FIGURES, OVER_BUDGET))
    seats = rounds.race()
    if pace.unit_in(game) == "roll":
        until_one, until_all = sum(seats.rolls), exact.rolls_left[states].sum()
    else:
        until_one, until_all = sum(seats.turns), exact.turns_left[states].sum()
    return Race(
        squares=list(squares),
        win=seats.win,
        mean_rounds=seats.turns[0],
        mean_total_turns=sum(seats.turns),
        mean_minutes=pace.minutes(until_one),
        mean_rounds_all=rounds.until_all(),
        mean_minutes_all=pace.minutes(float(until_all)),
        method="exact",
    )


def _meeting_race(game: Game, squares: list[int], pace: Pace) -> Race:
    party = MeetingParty(game, squares)
    found, time = party.averages, mean_timing(party, pace)
    if found.why_unknown:
        return Race(squares, null_reasons=dict.fromkeys(_FIGURES, found.why_unknown))
    return Race(
        squares=squares,
        win=found.win,
        mean_rounds=found.rounds,
        mean_total_turns=found.turns,
        mean_minutes=time.minutes,
        null_reasons=dict.fromkeys(_UNTIL_ALL, NOT_UNTIL_ALL),
        method=found.method,
        margin_total_turns=found.margin_turns,
        margin_win=found.margin_win,
        margin_minutes=time.margin,
    )


def standings(game: Game, anywhere: Solution, most_players: int) -> Standings | None:
    """The odds for pawns that share squares. In `anywhere`, a pawn may stand on every square."""
    machine, left = anywhere.machine, anywhere.turns_left
    state_on = machine.standing()
    squares = _standing_squares(anywhere)
    owing = _owing_pawns(game, squares)
    waits = [(state_on[pawn.square], pawn.owed) for pawn in owing]
    chain = machine.with_waits(waits)
    turns_left = np.insert(left, machine.finished, [left[state] + owed for state, owed in waits])
    states = [*(state_on[square] for square in squares), *range(machine.finished, chain.finished)]
    rounds = rounds_from(chain, turns_left, states, MOST_MOVES_FOR_TABLES)
    if rounds is None:
        return None
    plain = slice(len(squares))
    return Standings(
        squares=squares,
        others=[*map(Pawn, squares), *owing],
        odds=rounds.odds()[plain],
        last_seat_wins={n: rounds.last_seat_wins(n)[plain] for n in range(2, most_players + 1)},
    )


def meeting_standings(game: Game, anywhere: Solution, most_players: int) -> Standings | None:
    """The odds for pawns that meet, with head starts for each party that can be solved exactly."""
    squares = _standing_squares(anywhere)
    others = [*map(Pawn, squares), *_owing_pawns(game, squares)]
    meeting = Meeting(game)
    pairs = [(square, other.square) for square, other in product(squares, others)]
    owed = [other.owed for other in others] * len(squares)
    if (found := solve(meeting, meeting.positions(pairs, owed))) is None:
        return None
    wins = found.win[found.origins]
    last = {2: wins[: len(squares), 1]} if most_players > 1 else {}
    for players in range(3, most_players + 1):
        origins = [[game.board.start] * (players - 1) + [square] for square in squares]
        if (found := solve(meeting, meeting.positions(origins))) is None:
            break
        last[players] = found.win[found.origins, -1]
    odds = wins[:, 0].reshape(len(squares), -1)
    return Standings(squares=squares, others=others, odds=odds, last_seat_wins=last)


def _standing_squares(anywhere: Solution) -> list[int]:
    """The squares on which a turn can begin, in rising order."""
    return list(anywhere.machine.standing())[:-1]


def _owing_pawns(game: Game, squares: Sequence[int]) -> list[Pawn]:
    """Each way in which a pawn on one of these squares can still have turns to miss."""
    missed = game.board.miss_turns
    pawns = (Pawn(s, owed) for s in squares for owed in range(1, missed.get(s, 0) + 1))
    return list(islice(pawns, MOST_OWING))


def odds(known: Standings | None) -> DataFrame:
    import pandas as pd

    if known is None:
        return table(Odds)
    other, square = np.meshgrid(known.squares, known.squares)
    columns = {"square": square, "other_square": other, "win": known.odds[:, : len(known.squares)]}
    return pd.DataFrame({name: values.ravel() for name, values in columns.items()}).dropna()


def owing_odds(known: Standings | None) -> DataFrame:
    if known is None:
        return table(OwingOdds)
    rows = (
        OwingOdds(square=square, other_square=other.square, other_owed=other.owed, win=win)
        for other, wins in zip(known.others, known.odds.T, strict=True)
        if other.owed
        for square, win in zip(known.squares, wins, strict=True)
        if not np.isnan(win)
    )
    return table(OwingOdds, rows)


def head_starts(known: Standings | None) -> DataFrame:
    if known is None:
        return table(HeadStart)
    rows = (
        HeadStart(players=players, square=square, win=win)
        for players, wins in known.last_seat_wins.items()
        for square, win in zip(known.squares, wins, strict=True)
        if not (np.isnan(wins[0]) or np.isnan(win))
    )
    return table(HeadStart, rows)
