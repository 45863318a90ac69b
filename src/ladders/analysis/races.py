"""Who is winning: races from given squares, the odds for every pair, and head starts."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from ladders.analysis.players import minutes
from ladders.analysis.tables import DataFrame, table
from ladders.exact.backward import rounds_from
from ladders.exact.rounds import Rounds
from ladders.exact.solution import Solution
from ladders.game.board import Game
from ladders.game.ending import standing_machine
from ladders.game.faults import BoardError
from ladders.game.limits import MAX_PLAYERS

# One move carries the law of one state along one roll.
MOST_MOVES, MOST_MOVES_FOR_TABLES = 3 * 10**9, 3 * 10**8
OVER_BUDGET = "the budget for a race ended before the law from these squares was known"


@dataclass(frozen=True)
class Race:
    """What is still to play. A figure is right to 9 digits, or None with its reason."""

    squares: list[int]
    win: list[float] | None = None
    mean_rounds: float | None = None  # until the first pawn finishes
    mean_total_turns: float | None = None
    mean_minutes: float | None = None
    mean_rounds_all: float | None = None  # until all have finished
    mean_minutes_all: float | None = None
    null_reasons: dict[str, str] = field(default_factory=dict)


class Standings(NamedTuple):
    """The laws from every square where a pawn is sure to finish. The start comes first."""

    squares: list[int]
    rounds: Rounds


def race(game: Game, squares: Sequence[int], seconds_per_turn: float) -> Race:
    """The squares are in the order of play, and the first pawn is about to roll."""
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

    states = [state_on[square] for square in squares]
    rounds = rounds_from(exact.machine, exact.turns_left, states, MOST_MOVES)
    if rounds is None:
        figures = [name for name, value in vars(Race([])).items() if value is None]
        return Race(list(squares), null_reasons=dict.fromkeys(figures, OVER_BUDGET))
    win, turns = rounds.race(range(len(states)))
    return Race(
        squares=list(squares),
        win=win,
        mean_rounds=turns[0],
        mean_total_turns=sum(turns),
        mean_minutes=minutes(sum(turns), seconds_per_turn),
        mean_rounds_all=rounds.until_all(),
        mean_minutes_all=minutes(float(exact.turns_left[states].sum()), seconds_per_turn),
    )


def standings(anywhere: Solution) -> Standings | None:
    """`anywhere` lets a pawn stand on every square."""
    *squares, _finish = state_on = anywhere.machine.standing()
    states = [state_on[square] for square in squares]
    rounds = rounds_from(anywhere.machine, anywhere.turns_left, states, MOST_MOVES_FOR_TABLES)
    return Standings(squares, rounds) if rounds else None


def odds(known: Standings | None) -> DataFrame:
    import pandas as pd

    if known is None:
        return table("odds")
    other, square = np.meshgrid(known.squares, known.squares)
    columns = {"square": square, "other_square": other, "win": known.rounds.odds()}
    return pd.DataFrame({name: values.ravel() for name, values in columns.items()})


def head_starts(known: Standings | None, most_players: int) -> DataFrame:
    if known is None:
        return table("head_starts")
    rows = (
        (players, square, win)
        for players in range(2, most_players + 1)
        for square, win in zip(known.squares, known.rounds.last_seat_wins(players), strict=True)
    )
    return table("head_starts", rows)
