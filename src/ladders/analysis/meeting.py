"""The figures for pawns that meet: exact where that fits the budget, and else simulated."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from ladders.analysis.trials import Z_95
from ladders.exact import meeting as exact
from ladders.exact.players import Party
from ladders.game import defaults
from ladders.game.meeting import Meeting

FIRST_GAMES, TRIAL_GAMES, GAMES = 4, 100, 100_000
MOST_WORK = 15 * 10**8  # throws × (12 + players), which is about what a throw costs
ENDLESS = "the pawns can hold each other up for ever"
ALL_BUT_ENDLESS = "the game is all but endless, as one was still going after a million rolls"
NOT_UNTIL_ALL = "the time until all have finished is not computed for pawns that meet"

Method = Literal["exact", "simulated"]


@dataclass(frozen=True)
class Estimate(Party):
    """A party's figures, and how they were had. Only simulated ones have margins."""

    method: Method | None = None
    margin_total_turns: float | None = None
    margin_win: list[float] | None = None
    games: int | None = None
    why_unknown: str | None = None


def unknown(players: int, why: str) -> Estimate:
    return Estimate(players, None, None, None, None, why_unknown=why)


def estimate(meeting: Meeting, squares: Sequence[int]) -> Estimate:
    """The squares are in the order of play."""
    players, found = len(squares), exact.solve(meeting, meeting.positions([squares]))
    if found is None:
        return simulated(meeting, squares)
    if math.isnan(turns := float(found.total_turns[0])):
        return unknown(players, ENDLESS)
    win = found.win[0].tolist()
    return Estimate(players, _rounds(turns, win), turns, found.p95_total_turns, win, "exact")


def simulated(meeting: Meeting, squares: Sequence[int]) -> Estimate:
    """A trial decides how many games to play. To stop at a budget would favour short games."""
    from ladders.simulation.meeting import play

    players, origin = len(squares), meeting.positions([squares])

    games = FIRST_GAMES
    for _ in range(3):  # a few games, a trial, and the games that count
        if (played := play(meeting, origin, defaults.SEED, range(1, games + 1))) is None:
            return unknown(players, ALL_BUT_ENDLESS)
        turns = played.turns
        work = max(played.throws, turns.sum()) * (12 + players) / games
        games = TRIAL_GAMES if games < TRIAL_GAMES else int(np.clip(MOST_WORK / work, games, GAMES))

    games, mean = len(turns), float(turns.mean())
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


def _rounds(total_turns: float, win: Sequence[float]) -> float:
    """The last round lacks the turns of those who sit after the winner."""
    return (total_turns + sum(n * chance for n, chance in enumerate(reversed(win)))) / len(win)
