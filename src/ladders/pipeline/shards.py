"""How a long simulation is split, and the temporary files that carry its parts."""

from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np

from ladders.game.machine import Ints
from ladders.pipeline.job import SupersededError

BLOCK = 2**20  # games in memory at a time, and in a row group of the table
# A job takes over a second to start, so a smaller shard would be mostly start-up.
SHARD = 48 * BLOCK

Block = tuple[Ints, Ints]  # turns and rolls


def shard_count(games: int) -> int:
    """0 if the games are few enough for the job that writes the table to play them itself."""
    return -(-games // SHARD) if games > SHARD else 0


def write_shard(path: Path, blocks: Iterable[Block], order: str) -> None:
    with path.open("wb") as file:
        np.save(file, order)
        for turns, rolls in blocks:
            np.save(file, _narrow(turns))
            np.save(file, np.empty(0) if np.array_equal(turns, rolls) else _narrow(rolls))


def read_shard(path: Path, order: str) -> Iterator[Block]:
    with path.open("rb") as file:
        if np.load(file) != order:
            raise SupersededError
        while file.peek(1):
            turns, rolls = np.load(file).astype(np.int64), np.load(file).astype(np.int64)
            yield turns, rolls if len(rolls) else turns


def _narrow(lengths: Ints) -> Ints:
    return lengths.astype(np.min_scalar_type(lengths.max()))
