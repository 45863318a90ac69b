"""A game's exact figures and tables, each computed when it is first asked for."""

from functools import cached_property

import numpy as np

from ladders.analysis import effects, players, races, squares
from ladders.analysis.meeting import ALL_BUT_ENDLESS, Estimate, unknown
from ladders.analysis.players import party
from ladders.analysis.squares import Traffic
from ladders.analysis.tables import DataFrame, table
from ladders.exact.players import Party
from ladders.exact.solution import Solution
from ladders.game.board import Game
from ladders.game.ending import standing_machine
from ladders.game.limits import MOST_DRAWN_CELLS
from ladders.game.machine import compile_game

_INNER = {
    "machine",
    "shortest_route",
    "turns_left",
    "rolls_from",
    "distribution",
    "figures",
    "table_for",
    "exact",
}

_AFTER_ENDLESS = "it was not tried, as the game is all but endless for fewer players"
_TOO_MANY = "so many pawns that meet have too many positions, and are simulated instead"


class Solved(Solution):
    """The exact length of a game for one player, in turns, and its tables as DataFrames.

    A figure that cannot be had to 9 digits is None, and in a table it is missing.
    """

    def __init__(self, game: Game, players: int, seconds_per_turn: float) -> None:
        super().__init__(compile_game(game))
        self._game, self._players, self._seconds = game, players, seconds_per_turn

    def __dir__(self) -> list[str]:
        """For tab completion. The others are indexed by the machine's states, not by squares."""
        return [name for name in super().__dir__() if name not in _INNER]

    @property
    def exact(self) -> DataFrame:
        """The figures for one player, in one row."""
        quantiles = map(self.distribution.quantile, (0.05, 0.25, 0.5, 0.75, 0.95, 0.99))
        row = (self.mean, self.sd, self.mean_rolls, self.shortest, self.mode, *quantiles)
        return table("exact", [(*row, self.mean and self.turns_left.max())])

    @cached_property
    def lengths(self) -> DataFrame:
        """The chance of each length: turns, probability."""
        import pandas as pd

        law = self.distribution.tabulated()
        return pd.DataFrame({"turns": np.arange(1, law.last + 1), "probability": law.probability})

    @cached_property
    def squares(self) -> DataFrame:
        """The visits to each square in a game, and the turns left from it."""
        if not self._traffic.visits:
            return table("squares")
        return squares.squares(self._game, self.machine, self._anywhere, self._traffic.visits)

    @cached_property
    def jumps(self) -> DataFrame:
        """How often each jump is used, and how the mean would change without it."""
        return effects.jumps(self._game, self.mean, self._traffic.uses)

    @cached_property
    def players(self) -> DataFrame:
        """The rounds and the minutes, for each number of players."""
        law = None if self._game.rules.pawns_meet else self.distribution
        return players.players(self._parties, law, self._seconds)

    @cached_property
    def seats(self) -> DataFrame:
        """Each seat's chance to win, for each number of players."""
        return players.seats(self._parties)

    @cached_property
    def meeting(self) -> DataFrame:
        """If pawns meet, what that changes for each number of players."""
        parties = self._parties if self._game.rules.pawns_meet else []
        return players.meeting_effect(parties, self, self._seconds)

    @cached_property
    def rules(self) -> DataFrame:
        """The mean under each common house rule."""
        return effects.rules(self._game, self.mean)

    @cached_property
    def dice(self) -> DataFrame:
        """The mean with one die of each size."""
        return effects.dice(self._game, self.mean)

    @cached_property
    def odds(self) -> DataFrame:
        """For each pair of squares, the chance of the first of two, who is about to roll."""
        return races.odds(self._standings)

    @cached_property
    def head_starts(self) -> DataFrame:
        """The last seat's chance, if it alone begins on each square."""
        return races.head_starts(self._standings)

    @cached_property
    def _standings(self) -> races.Standings | None:
        affordable = self._game.board.cells <= MOST_DRAWN_CELLS and self._traffic.visits
        if affordable and self._game.rules.pawns_meet:
            return races.meeting_standings(self._game, self._anywhere, self._players)
        return races.standings(self._anywhere, self._players) if affordable else None

    @cached_property
    def _anywhere(self) -> Solution:
        board = self._game.board
        return Solution(standing_machine(self._game, range(board.start, board.finish)))

    @cached_property
    def _traffic(self) -> Traffic:
        return squares.traffic(self._game, self)

    @cached_property
    def _parties(self) -> list[Estimate]:
        parties = [party(self._game, self, 1)]
        for count in range(2, self._players + 1):
            if parties[-1].why_unknown in (ALL_BUT_ENDLESS, _AFTER_ENDLESS):
                parties.append(unknown(count, _AFTER_ENDLESS))
            else:
                parties.append(party(self._game, self, count))
        return parties

    def table_for(self, players: int) -> Party:
        """Only exact figures."""
        if not self._game.rules.pawns_meet:
            return super().table_for(players)
        at = (
            self._parties[players - 1]
            if players <= self._players
            else party(self._game, self, players)
        )
        figures = (at.mean_rounds, at.mean_total_turns, at.p95_total_turns, at.win)
        return (
            Party(players, *figures)
            if at.method == "exact"
            else Party(players, None, None, None, None)
        )

    def _why_null(self, name: str) -> str:
        reasons = (at.why_unknown or (_TOO_MANY if at.games else None) for at in self._parties)
        found = "; ".join(dict.fromkeys(filter(None, reasons))) if name == "players" else ""
        return found or super()._why_null(name)
