"""The games of one board: within its budget of rolls, and in shards if there are many."""

import math
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import BinaryIO

import numpy as np

from ladders.exact.moments import rolls_left, solver_for
from ladders.game.machine import Ints, Machine

BLOCK = 2**20  # games in memory at a time, and in a row group of the table
SHARD = 48 * BLOCK  # a few seconds of work, which is the least that is worth a cluster's job

Block = tuple[Ints, Ints]  # turns and rolls


def affordable_games(machine: Machine, games: int, max_rolls: int) -> int:
    """How many games fit the budget.

    The exact mean decides that beforehand, since stopping at the budget would favour short games.
    """
    rolls = float(rolls_left(machine, solver_for(machine))[0])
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


def shard_count(games: int) -> int:
    """0 if the games are few enough for the job that writes the table to play them itself."""
    return math.ceil(games / SHARD) if games > SHARD else 0


def write_shard(file: BinaryIO, blocks: Iterable[Block]) -> None:
    for turns, rolls in blocks:
        np.save(file, _narrow(turns))
        if np.array_equal(turns, rolls):  # as in most games, so an empty array stands for that
            np.save(file, np.empty(0))
        else:
            np.save(file, _narrow(rolls))


def read_shard(path: Path) -> Iterator[Block]:
    with path.open("rb") as file:
        while file.peek(1):
            turns = np.load(file).astype(np.int64)
            rolls = np.load(file).astype(np.int64)
            yield turns, rolls if len(rolls) else turns


def _narrow(lengths: Ints) -> Ints:
    return lengths.astype(np.min_scalar_type(lengths.max()))
