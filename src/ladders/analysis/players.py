"""Games for several players: exactly, and from the simulated games as a check."""

from collections.abc import Iterator, Sequence

import numpy as np

from ladders.analysis.tables import DataFrame, table
from ladders.exact.distribution import Distribution
from ladders.exact.players import Party, rounds_until_all
from ladders.game.machine import Ints


def minutes(turns: float | None, seconds_per_turn: float) -> float | None:
    return turns and turns * seconds_per_turn / 60


def players(tables: Sequence[Party], law: Distribution, seconds_per_turn: float) -> DataFrame:
    """When all play to the end, each takes the turns of one player, and no more."""
    alone = tables[0].mean_total_turns

    def row(at: Party) -> tuple[float | None, ...]:
        turns = (at.mean_total_turns, at.p95_total_turns, alone and at.players * alone)
        mean, p95, for_all = (minutes(n, seconds_per_turn) for n in turns)
        until_all = alone if at.players == 1 else rounds_until_all(at.players, law)
        return at.players, at.mean_rounds, at.mean_total_turns, mean, p95, until_all, for_all

    return table("players", map(row, tables))


def seats(tables: Sequence[Party]) -> DataFrame:
    def rows(at: Party) -> Iterator[tuple[float | None, ...]]:
        for seat in range(at.players):
            win = at.win[seat] if at.win else None
            yield at.players, seat + 1, win, None if win is None else win - 1 / at.players

    return table("seats", (row for at in tables for row in rows(at)))


def dealt(turns: Ints, most_players: int) -> DataFrame:
    """Consecutive games share a table. The fewest turns win, and of equals the earliest seat."""
    rows = []
    for count in range(1, min(most_players, len(turns)) + 1):
        games = turns[: len(turns) // count * count].reshape(-1, count)
        winner = games.argmin(axis=1)
        rounds = games[np.arange(len(games)), winner].mean()
        total_turns = (rounds - 1) * count + winner.mean() + 1
        wins = enumerate(np.bincount(winner, minlength=count) / len(games), 1)
        rows += [(count, seat, len(games), rounds, total_turns, win) for seat, win in wins]
    return table("dealt", rows)
