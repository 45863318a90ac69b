"""The games of one board, within its budget of rolls."""

import math
from collections.abc import Iterator

import numpy as np

from ladders.exact.moments import mean_rolls, solver_for
from ladders.game.machine import Machine
from ladders.pipeline.shards import BLOCK, Block


def affordable_games(machine: Machine, games: int, max_rolls: int) -> int:
    """The exact mean decides beforehand. Stopping at the budget would favour short games."""
    rolls = mean_rolls(machine, solver_for(machine))
    return min(games, math.floor(max_rolls / rolls)) if math.isfinite(rolls) else 0


def play(machine: Machine, seed: int, games: range) -> Iterator[Block]:
    """Blocks of these games, counted from 0. Each block is overwritten by the next."""
    from ladders.simulation.kernel import Simulator

    simulator = Simulator(machine, seed)
    lengths = np.empty((2, min(BLOCK, len(games))), np.int64)
    for first in games[::BLOCK]:
        turns, rolls = lengths[:, : games.stop - first]
        simulator.play(first + 1, turns, rolls)
        yield turns, rolls
