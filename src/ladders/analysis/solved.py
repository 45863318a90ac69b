"""A game's exact figures and tables, each computed when it is first asked for."""

from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from ladders.analysis import chain, effects, house_rules, players, races, squares
from ladders.analysis.party import PartyGame, parties_up_to, party_game
from ladders.analysis.playing_time import playing_time
from ladders.analysis.rows import Exact, Players, Square
from ladders.analysis.squares import Traffic
from ladders.analysis.tables import DataFrame, rows_of, table
from ladders.analysis.timing import Company, timing_in
from ladders.exact.players import Party
from ladders.exact.solution import Figures, Solution
from ladders.game.board import Game
from ladders.game.ending import standing_machine
from ladders.game.limits import MOST_DRAWN_CELLS
from ladders.game.pace import Pace

if TYPE_CHECKING:
    from pandas import Series

_TOO_MANY = "so many pawns that meet have too many positions, and are simulated instead"


class Solved:
    """The exact length of a game for one player, in turns, and its tables as DataFrames.

    A figure that cannot be had to 9 digits is None, and in a table it is missing.
    """

    def __init__(self, game: Game, alone: Solution, players: int, pace: Pace) -> None:
        """`alone` is the game's solution for one pawn."""
        self._game, self._alone = game, alone
        self._players, self._pace = players, pace

    def __repr__(self) -> str:
        return repr(self._alone)

    @property
    def mean(self) -> float | None:
        return self._alone.mean

    @property
    def sd(self) -> float | None:
        return self._alone.sd

    @property
    def mean_rolls(self) -> float | None:
        return self._alone.mean_rolls

    @property
    def shortest(self) -> int:
        return self._alone.shortest

    @property
    def shortest_rolls(self) -> list[int]:
        """The rolls of one shortest game."""
        return self._alone.shortest_rolls

    @property
    def mode(self) -> int | None:
        return self._alone.mode

    @property
    def median(self) -> int | None:
        return self._alone.median

    @property
    def p95(self) -> int | None:
        return self._alone.p95

    @property
    def p99(self) -> int | None:
        return self._alone.p99

    @property
    def exact(self) -> DataFrame:
        """The figures for one player, in one row."""
        law = self._alone.distribution
        row = Exact(
            mean=self.mean,
            sd=self.sd,
            mean_rolls=self.mean_rolls,
            shortest=self.shortest,
            mode=self.mode,
            p5=law.quantile(0.05),
            p25=law.quantile(0.25),
            median=self.median,
            p75=law.quantile(0.75),
            p95=self.p95,
            p99=self.p99,
            most_turns_left=None if self.mean is None else self._alone.turns_left.max(),
        )
        return table(Exact, [row])

    @cached_property
    def lengths(self) -> DataFrame:
        """The chance of each length: turns, probability."""
        import pandas as pd

        law = self._alone.distribution.tabulated()
        return pd.DataFrame({"turns": np.arange(1, law.last + 1), "probability": law.probability})

    @cached_property
    def matrix(self) -> DataFrame:
        """The chance that one turn leads from the row's state to the column's."""
        return chain.matrix(self._alone.machine)

    @cached_property
    def fundamental(self) -> DataFrame:
        """(I − Q)⁻¹, without the finish. Its rows add up to the turns left."""
        return chain.fundamental(self._alone.machine)

    def after(self, turns: int) -> "Series[float]":
        """The chance of standing on each square after so many turns."""
        if turns < 0 or not float(turns).is_integer():
            raise ValueError(f"turns must be a whole number, 0 or more, not {turns!r}")
        return chain.after(self._alone.machine, int(turns))

    @cached_property
    def squares(self) -> DataFrame:
        """The visits to each square in a game, and the turns left from it."""
        if not self._traffic.visits:
            return table(Square)
        return squares.squares(
            self._game, self._alone.machine, self._anywhere, self._traffic.visits
        )

    @cached_property
    def jumps(self) -> DataFrame:
        """How often each jump is used, and how the turns and minutes would change without it."""
        company = Company(self._players, self._pace)
        return effects.jumps(self._game, self.mean, self._traffic.uses, company)

    @cached_property
    def players(self) -> DataFrame:
        """The rounds and the minutes, for each number of players."""
        return players.players(self._parties, self._alone, self._pace)

    @cached_property
    def playing_time(self) -> DataFrame:
        """The share of games that are over by each minute, for each number of players."""
        return playing_time(self._parties, self._alone, self._pace)

    @cached_property
    def seats(self) -> DataFrame:
        """Each seat's chance to win, for each number of players."""
        return players.seats(self._parties)

    @cached_property
    def meeting(self) -> DataFrame:
        """If pawns meet, what that changes for each number of players."""
        parties = self._parties if self._game.rules.pawns_meet else []
        return players.meeting_effect(parties, self._alone, self._pace)

    @cached_property
    def rules(self) -> DataFrame:
        """The mean and the minutes under each common house rule, and without each of its own."""
        company = Company(self._players, self._pace)
        own = timing_in(rows_of(self.players, Players)[-1])
        return house_rules.rules(self._game, self.mean, company, own)

    @cached_property
    def dice(self) -> DataFrame:
        """The mean with one die of each size."""
        return effects.dice(self._game, self.mean)

    @cached_property
    def odds(self) -> DataFrame:
        """For each pair of squares, the chance of the first of two, who is about to roll."""
        return races.odds(self._standings)

    @cached_property
    def owing_odds(self) -> DataFrame:
        """As `odds`, where the other pawn still has turns to miss."""
        return races.owing_odds(self._standings)

    @cached_property
    def head_starts(self) -> DataFrame:
        """The last seat's chance, if it alone begins on each square."""
        return races.head_starts(self._standings)

    @cached_property
    def _standings(self) -> races.Standings | None:
        if self._game.board.cells > MOST_DRAWN_CELLS or not self._traffic.visits:
            return None
        if self._game.rules.pawns_meet:
            return races.meeting_standings(self._game, self._anywhere, self._players)
        return races.standings(self._game, self._anywhere, self._players)

    @cached_property
    def _anywhere(self) -> Solution:
        board = self._game.board
        return Solution(standing_machine(self._game, range(board.start, board.finish)))

    @cached_property
    def _traffic(self) -> Traffic:
        return squares.traffic(self._game, self._alone)

    @cached_property
    def _parties(self) -> list[PartyGame]:
        return parties_up_to(self._game, self._alone, self._players)

    def table_for(self, players: int) -> Party:
        """The exact figures for this many players. Those that could only be simulated are None."""
        if not self._game.rules.pawns_meet:
            return self._alone.table_for(players)
        if players <= self._players:
            party = self._parties[players - 1]
        else:
            party = party_game(self._game, self._alone, players)
        averages = party.averages
        if averages.method != "exact":
            return Party(players)
        exact_law = next(party.laws("turn"))
        return Party(
            players=players,
            mean_rounds=averages.rounds,
            mean_total_turns=averages.turns,
            p95_total_turns=exact_law.outlasted_by(0.05),
            win=averages.win,
        )

    def figures(self, players: int) -> Figures:
        """What exact.json holds, for 1 to this many players."""
        parties = [self.table_for(count) for count in range(1, players + 1)]
        figures = self._alone.figures_with(parties)
        if "players" in figures.null_reasons and self._why_not_exact:
            reasons = figures.null_reasons | {"players": self._why_not_exact}
            return replace(figures, null_reasons=reasons)
        return figures

    @property
    def _why_not_exact(self) -> str:
        reasons = []
        for party in self._parties:
            if party.averages.why_unknown:
                reasons.append(party.averages.why_unknown)
            elif party.averages.method == "simulated":
                reasons.append(_TOO_MANY)
        return "; ".join(dict.fromkeys(reasons))
