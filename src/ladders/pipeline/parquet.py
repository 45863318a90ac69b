"""The two Parquet files, out and in.

pyarrow gets open files, since it would take a path such as run-10:30 for a URI.
"""

import json
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from ladders.exact.distribution import Distribution
from ladders.exact.solution import FORMAT
from ladders.game.machine import Ints

_GAMES = pa.schema(
    [pa.field(name, pa.int64(), nullable=False) for name in ("game", "turns", "rolls")]
)


def write_games(
    sink: BinaryIO, blocks: Iterable[tuple[Ints, Ints]], about: Mapping[str, Any]
) -> None:
    """Each block of turns and rolls becomes a row group."""
    # Delta encoding packs `game` to nothing and a length to about a byte, quicker than compressing.
    schema = _GAMES.with_metadata(_metadata(about))
    writer = pq.ParquetWriter(
        sink,
        schema,
        compression="none",
        use_dictionary=False,
        column_encoding="DELTA_BINARY_PACKED",
        write_batch_size=2**15,
    )
    first = 1
    with writer as file:
        for turns, rolls in blocks:
            columns = (np.arange(first, first + len(turns)), turns, rolls)
            file.write_batch(pa.record_batch(list(columns), schema), len(turns))
            first += len(turns)


def read_turns(path: Path) -> Iterator[Ints]:
    """The games' turns, a row group at a time."""
    with path.open("rb") as source, pq.ParquetFile(source) as file:
        for group in range(file.num_row_groups):
            yield file.read_row_group(group, ["turns"])["turns"].to_numpy()


def write_distribution(sink: BinaryIO, law: Distribution) -> None:
    about = {"left": law.left, "turns_beyond": law.turns_beyond, "hazard": law.hazard}
    columns = {"turns": np.arange(1, law.last + 1), "probability": law.probability}
    table = pa.table(columns, metadata=_metadata(about))
    encoding = {"turns": "DELTA_BINARY_PACKED", "probability": "BYTE_STREAM_SPLIT"}
    pq.write_table(table, sink, use_dictionary=False, column_encoding=encoding)


def read_distribution(path: Path) -> Distribution:
    with path.open("rb") as source, pq.ParquetFile(source) as file:
        table = file.read(["probability"])
        about = file.schema_arrow.metadata
    return Distribution(
        probability=table["probability"].to_numpy(),
        left=json.loads(about[b"left"]),
        turns_beyond=json.loads(about[b"turns_beyond"]),
        hazard=json.loads(about[b"hazard"]),
    )


def _metadata(about: Mapping[str, Any]) -> dict[str, str]:
    return {key: json.dumps(value) for key, value in {"format": FORMAT, **about}.items()}
