"""How long does a game of Snakes and Ladders last?

    game = ladders.load("boards/classic.yaml")
    ladders.solve(game).mean
    ladders.simulate(game, games=1_000_000, seed=1)

Each function imports what it needs when it is called, as every job of the pipeline passes here.
"""

from __future__ import annotations

import operator
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from ladders.game.faults import BoardError

if TYPE_CHECKING:
    from os import PathLike

    from pandas import DataFrame

    from ladders.exact.solution import Solution
    from ladders.game.board import Game

__all__ = ["BoardError", "load", "simulate", "solve"]


def load(path: str | PathLike[str]) -> Game:
    """Read a board file. Notes go to standard error, and BoardError has every fault."""
    from ladders.formats.read import read_board

    reading = read_board(Path(path))
    for note in reading.notes:
        print(f"note: {note}", file=sys.stderr)
    return reading.game


def solve(game: Game) -> Solution:
    """The exact mean, sd, mean_rolls, shortest, mode, median, p95 and p99, for one player."""
    from ladders.exact.solution import Solution
    from ladders.game.machine import compile_game

    return Solution(compile_game(game))


def simulate(game: Game, games: int = 1_000_000, seed: int = 2016) -> DataFrame:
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
    Simulator(compile_game(game), int(seed)).play(1, turns, rolls)
    numbers = np.arange(1, len(turns) + 1, dtype=np.int64)
    return pd.DataFrame({"game": numbers, "turns": turns, "rolls": rolls}, copy=False)
