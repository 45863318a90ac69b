"""The figures for pawns that meet: exact where that fits the budget, and else simulated."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from ladders.analysis.trials import Z_95
from ladders.exact import meeting as exact
from ladders.exact.players import Party
from ladders.game import defaults
from ladders.game.board import Game
from ladders.game.machine import Ints
from ladders.game.meeting import Meeting

FIRST_GAMES, TRIAL_GAMES = 4, 100
ENDLESS = "the pawns can hold each other up for ever"
ALL_BUT_ENDLESS = "the game is all but endless, as one was still going after a million rolls"
NOT_UNTIL_ALL = "the time until all have finished is not computed for pawns that meet"

Method = Literal["exact", "simulated"]


class Budget(NamedTuple):
    games: int
    work: int  # throws × (12 + players), which is about what a throw costs


FULL = Budget(games=100_000, work=15 * 10**8)
QUICK = Budget(games=40_000, work=10**8)  # for each of a dozen other rules


@dataclass(frozen=True)
class Estimate(Party):
    """A party's figures, and how they were had. Only simulated ones have margins."""

    method: Method | None = None
    margin_total_turns: float | None = None
    margin_win: list[float] | None = None
    games: int | None = None
    why_unknown: str | None = None


def unknown(players: int, why: str) -> Estimate:
    return Estimate(players, why_unknown=why)


def estimate(meeting: Meeting, squares: Sequence[int]) -> Estimate:
    """The squares are in the order of play."""
    found = exact.solve(meeting, meeting.positions([squares]))
    if found is None:
        return simulated(meeting, squares)
    turns = float(found.total_turns[0])
    if math.isnan(turns):
        return unknown(len(squares), ENDLESS)
    win = found.win[0].tolist()
    return Estimate(
        players=len(squares),
        mean_rounds=_rounds(turns, win),
        mean_total_turns=turns,
        p95_total_turns=found.p95_total_turns,
        win=win,
        method="exact",
    )


def simulated(meeting: Meeting, squares: Sequence[int], budget: Budget = FULL) -> Estimate:
    players = len(squares)
    turns = _turns_of_games(meeting, squares, budget)
    if turns is None:
        return unknown(players, ALL_BUT_ENDLESS)
    games = len(turns)
    mean = float(turns.mean())
    win = np.bincount((turns - 1) % players, minlength=players) / games
    # Agresti and Coull's margin, which is not 0 for a seat that has won no game, or all of them.
    shrunk = (win * games + 2) / (games + 4)
    return Estimate(
        players=players,
        mean_rounds=_rounds(mean, win.tolist()),
        mean_total_turns=mean,
        p95_total_turns=int(np.quantile(turns, 0.95, method="inverted_cdf")),
        win=win.tolist(),
        method="simulated",
        margin_total_turns=Z_95 * float(turns.std(ddof=1)) / math.sqrt(games),
        margin_win=(Z_95 * np.sqrt(shrunk * (1 - shrunk) / (games + 4))).tolist(),
        games=games,
    )


def simulated_from_start(game: Game, players: int, budget: Budget = FULL) -> Estimate:
    return simulated(Meeting(game), [game.board.start] * players, budget)


def _turns_of_games(meeting: Meeting, squares: Sequence[int], budget: Budget) -> Ints | None:
    """The total turns of as many games as the budget allows. None if one is all but endless.

    A trial decides how many to play, since to stop at a budget would favour short games.
    """
    from ladders.simulation.meeting import play

    origin = meeting.positions([squares])
    for games in (FIRST_GAMES, TRIAL_GAMES):
        trial = play(meeting, origin, defaults.SEED, range(1, games + 1))
        if trial is None:
            return None
    assert trial is not None
    work_per_game = max(trial.throws, trial.turns.sum()) * (12 + len(squares)) / TRIAL_GAMES
    games = int(np.clip(budget.work / work_per_game, TRIAL_GAMES, budget.games))
    played = play(meeting, origin, defaults.SEED, range(1, games + 1))
    return None if played is None else played.turns


def _rounds(total_turns: float, win: Sequence[float]) -> float:
    """The last round lacks the turns of those who sit after the winner."""
    return (total_turns + sum(n * chance for n, chance in enumerate(reversed(win)))) / len(win)
