"""The two Parquet files, out and in."""

import json
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from ladders.exact.distribution import Distribution
from ladders.game.machine import Floats, Ints

FORMAT = 1
_GAMES = pa.schema(
    [pa.field(name, pa.int64(), nullable=False) for name in ("game", "turns", "rolls")]
)


def write_games(path: Path, blocks: Iterable[tuple[Ints, Ints]], about: Mapping[str, Any]) -> None:
    """Each block of turns and rolls becomes a row group."""
    # Delta encoding packs `game` to nothing and a length to about a byte, quicker than compressing.
    encoding = {"use_dictionary": False, "column_encoding": "DELTA_BINARY_PACKED"}
    schema, first = _GAMES.with_metadata(_metadata(about)), 1
    with pq.ParquetWriter(
        path, schema, compression="none", write_batch_size=2**15, **encoding
    ) as file:
        for turns, rolls in blocks:
            columns = (np.arange(first, first + len(turns)), turns, rolls)
            file.write_batch(pa.record_batch(list(map(_column, columns)), schema), len(turns))
            first += len(turns)


def read_turns(path: Path) -> Iterator[Ints]:
    """The games' turns, a row group at a time."""
    with pq.ParquetFile(path) as file:
        for group in range(file.num_row_groups):
            yield _values(file.read_row_group(group, ["turns"])["turns"], np.int64)


def write_distribution(path: Path, law: Distribution) -> None:
    about = {"left": law.left, "turns_beyond": law.turns_beyond, "hazard": law.hazard}
    columns = {
        "turns": _column(np.arange(1, law.last + 1)),
        "probability": _column(law.probability),
    }
    table = pa.table(columns, metadata=_metadata(about))
    encoding = {"turns": "DELTA_BINARY_PACKED", "probability": "BYTE_STREAM_SPLIT"}
    pq.write_table(table, path, use_dictionary=False, column_encoding=encoding)


def read_distribution(path: Path) -> Distribution:
    with pq.ParquetFile(path) as file:
        table = file.read(["probability"])
        about = file.schema_arrow.metadata
    rest = (json.loads(about[key]) for key in (b"left", b"turns_beyond", b"hazard"))
    return Distribution(_values(table["probability"], np.float64), *rest)


def _metadata(about: Mapping[str, Any]) -> dict[str, str]:
    return {key: json.dumps(value) for key, value in {"format": FORMAT, **about}.items()}


# pyarrow's own conversions import pandas, which would add a third to a short job's time.


def _column(values: Ints | Floats) -> Any:
    kind = pa.from_numpy_dtype(values.dtype)
    return pa.Array.from_buffers(kind, len(values), [None, pa.py_buffer(values)])


def _values(column: Any, kind: type) -> Any:
    parts = [np.from_dlpack(chunk) for chunk in column.chunks if len(chunk)]
    return np.concatenate([np.empty(0, kind), *parts])
