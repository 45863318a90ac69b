"""How long does a game of Snakes and Ladders last?

    game = ladders.load("boards/classic.yaml")
    ladders.solve(game).mean
    ladders.study(game, die=range(2, 21))
    ladders.simulate(game, games=1_000_000, seed=1)

Each function imports what it needs when it is called, so that importing ladders is instant.
"""

from __future__ import annotations

import operator
from typing import TYPE_CHECKING, Any

from ladders.game import defaults
from ladders.game.faults import BoardError, tell

if TYPE_CHECKING:
    from collections.abc import Iterable, Mapping

    from matplotlib.figure import Figure
    from pandas import DataFrame

    from ladders.analysis.races import Race
    from ladders.analysis.solved import Solved
    from ladders.config.lookup import BoardSource
    from ladders.game.board import Game
    from ladders.game.pace import Pace

__all__ = ["BoardError", "draw", "load", "race", "simulate", "snakefile", "solve", "study"]


def load(
    path: BoardSource | None = None,
    *,
    like: BoardSource | None = None,
    finish: int | None = None,
    start: int | None = None,
    rules: Mapping[str, Any] | None = None,
    change: Mapping[int, int | None] | None = None,
    variable: str | None = None,
) -> Game:
    """A game from a board file, a name, a mapping with a file's keys, or another game.

    A name means the config's entry if there is one, and else the file in boards/. The other
    arguments work as in an entry of the config. Notes go to standard error, and BoardError has the
    faults.
    """
    from ladders.config.lookup import Lookup
    from ladders.config.verdicts import verdict_of
    from ladders.formats.overrides import Overrides

    lookup = Lookup()
    lent = None if like is None else lookup.like(like)
    overrides = Overrides(
        origin="load", finish=finish, start=start, rules=rules, change=change, variable=variable
    )
    entry = lookup.entry({} if path is None else path)
    verdict = verdict_of(entry.with_options(lent, overrides))
    game = verdict.good_game
    tell("note", verdict.notes)
    return game


def solve(
    game: Game,
    players: int = defaults.PLAYERS,
    seconds_per_turn: float | None = None,
    *,
    seconds_per_roll: float | None = None,
) -> Solved:
    """The exact mean, sd, mean_rolls, shortest, mode, median, p95 and p99, for one player.

    Its squares, jumps, players, playing_time, seats, lengths, rules, dice, odds and head_starts are
    DataFrames. So are the chain's matrix and fundamental. after(turns) says where the pawn is.
    Their minutes are at 8 seconds a roll, unless another pace is given.
    """
    from ladders.analysis.solved import Solved
    from ladders.exact.solution import Solution
    from ladders.game.machine import compile_game

    alone = Solution(compile_game(_a_game(game)))
    pace = _a_pace(seconds_per_roll, seconds_per_turn, [game])
    return Solved(game, alone, _a_table_of(players), pace)


def study(
    game: Game,
    *,
    seconds_per_roll: float | None = None,
    seconds_per_turn: float | None = None,
    **vary: Any,
) -> DataFrame:
    """A row for each combination of the values: of any rule, players, or jump_from and jump_to."""
    from ladders.analysis.study import extra_roll_variants
    from ladders.analysis.study import study as solve_grid
    from ladders.formats.plain import UnreadableError, as_plain
    from ladders.formats.vary import read_vary

    try:
        # A range stays a range, until the grid is known to be within the limit.
        plain = {key: v if isinstance(v, range) else as_plain(v) for key, v in vary.items()}
        grid = read_vary(plain)
    except UnreadableError as error:
        raise ValueError(f"study: {error}") from None
    pace = _a_pace(seconds_per_roll, seconds_per_turn, extra_roll_variants(_a_game(game), grid))
    return solve_grid({"": game}, grid, defaults.PLAYERS, pace)


def race(
    game: Game,
    squares: Iterable[int],
    seconds_per_turn: float | None = None,
    *,
    seconds_per_roll: float | None = None,
) -> Race:
    """Each pawn's chance to win from these squares, in the order of play, and the time left."""
    from ladders.analysis import races

    pace = _a_pace(seconds_per_roll, seconds_per_turn, [_a_game(game)])
    return races.race(game, list(map(operator.index, squares)), pace)


def draw(game: Game) -> Figure:
    """The board as a matplotlib Figure."""
    from ladders.game.limits import MOST_DRAWN_CELLS
    from ladders.plots.board import board_figure
    from ladders.plots.style import styled

    if _a_game(game).board.cells > MOST_DRAWN_CELLS:
        raise BoardError(f"only boards of up to {MOST_DRAWN_CELLS - 1} squares are drawn.")
    with styled():
        return board_figure(game.board)


def simulate(game: Game, games: int = defaults.GAMES, seed: int = defaults.SEED) -> DataFrame:
    """A row per game, with the columns game, turns and rolls: the pipeline's games for this seed.

    No game is cut short, so look at the exact mean first if the board may be very hard to finish.
    """
    import numpy as np
    import pandas as pd

    from ladders.game.machine import compile_game
    from ladders.simulation.dice import WORD
    from ladders.simulation.kernel import Simulator

    if games < 0 or games != int(games):
        raise ValueError(f"games must be a whole number, 0 or more, not {games!r}")
    if not 0 <= operator.index(seed) < WORD:
        raise ValueError(f"seed must be from 0 to 2**64 - 1, not {seed!r}")
    turns, rolls = np.empty(int(games), np.int64), np.empty(int(games), np.int64)
    Simulator(compile_game(_a_game(game)), int(seed)).play(1, turns, rolls)
    numbers = np.arange(1, len(turns) + 1, dtype=np.int64)
    return pd.DataFrame({"game": numbers, "turns": turns, "rolls": rolls}, copy=False)


def snakefile() -> str:
    """The path of the workflow, for another workflow that uses it as a module."""
    from ladders.config.project import home

    return str(home() / "Snakefile")


def _a_game(game: Game) -> Game:
    from ladders.game.board import Game

    if not isinstance(game, Game):
        raise TypeError(
            f"a game belongs here, not a {type(game).__name__}. "
            "Make one of a path or a mapping with ladders.load(…)"
        )
    return game


def _a_table_of(players: int) -> int:
    from ladders.game.limits import MAX_PLAYERS

    if players not in range(1, MAX_PLAYERS + 1):
        raise ValueError(f"players must be a whole number from 1 to {MAX_PLAYERS}, not {players!r}")
    return int(players)


def _a_pace(
    seconds_per_roll: float | None, seconds_per_turn: float | None, games: Iterable[Game]
) -> Pace:
    from ladders.game.limits import MAX_SECONDS
    from ladders.game.pace import BY_THE_TURN, pace_of

    pace = pace_of(seconds_per_roll, seconds_per_turn)
    if not 0 < pace.seconds <= MAX_SECONDS:
        raise ValueError(
            f"seconds_per_{pace.per} must be above 0 and at most a day, not {pace.seconds!r}"
        )
    if any(map(pace.miscounts, games)):
        tell("note", [BY_THE_TURN])
    return pace
