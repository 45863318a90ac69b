"""Simulated games dealt into tables of several players, to hold the exact figures against."""

from dataclasses import dataclass

import numpy as np

from ladders.game.machine import Ints


@dataclass(frozen=True)
class Dealt:
    players: int
    tables: int
    mean_rounds: float
    mean_total_turns: float
    win: list[float]


def deal(turns: Ints, players: int) -> Dealt:
    """Consecutive games share a table. The fewest turns win, and of equals the earliest seat."""
    seats = turns[: len(turns) // players * players].reshape(-1, players)
    winner = seats.argmin(axis=1)
    rounds = seats[np.arange(len(seats)), winner]
    return Dealt(
        players=players,
        tables=len(seats),
        mean_rounds=float(rounds.mean()),
        mean_total_turns=float(((rounds - 1) * players + winner + 1).mean()),
        win=(np.bincount(winner, minlength=players) / len(seats)).tolist(),
    )
