"""Tables as CSV files, out and in."""

import csv
import io
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import pandas as pd

from ladders.analysis.rows import Variant
from ladders.analysis.tables import ROW_OF, DataFrame, columns_of, frame
from ladders.pipeline.store import write


def write_table(path: Path, content: DataFrame) -> None:
    texts = content.select_dtypes(exclude=["number", "bool"])
    safe = {n: pd.Series(list(map(_inert, texts[n])), texts.index, object) for n in texts.columns}
    write(path, content.assign(**safe).to_csv(index=False, lineterminator="\n"))


def write_combined(path: Path, tables: Iterable[tuple[str, Path]]) -> None:
    """The rows of each board's table, behind that board's name. No cell has a line break."""
    lines = [",".join(["board", *columns_of(ROW_OF[path.stem])])]
    for name, own in tables:
        cell = io.StringIO()
        csv.writer(cell, lineterminator="").writerow([_inert(name), ""])
        lines += (cell.getvalue() + row for row in own.read_text("utf-8").split("\n")[1:-1])
    write(path, "\n".join([*lines, ""]))


def read_rows(path: Path) -> list[Any]:
    """Of the type that the file's name stands for."""
    row = ROW_OF[path.stem]
    return list(map(row, *_read_columns(path, row).values()))


def read_table(path: Path) -> DataFrame:
    row = ROW_OF[path.stem]
    return frame(row, _read_columns(path, row).values())


def read_study(path: Path) -> DataFrame:
    """A key that is no number, or has an empty cell, is text."""
    columns, kinds = _read_columns(path, Variant), columns_of(Variant)
    for key in columns.keys() - {"board", *kinds}:
        if all(re.fullmatch(r"-?\d{1,18}", cell) for cell in columns[key]):
            columns[key] = list(map(int, columns[key]))
    return pd.DataFrame(columns).astype({name: float for name in kinds if kinds[name] is not str})


def _read_columns(path: Path, row: type) -> dict[str, list[Any]]:
    """Those that the row lacks stay text. On tiny tables, pandas is 20 times slower."""
    with path.open(encoding="utf-8", newline="") as file:
        columns: dict[str, list[Any]] = {
            n: cells for n, *cells in zip(*csv.reader(file), strict=True)
        }
    for name, kind in columns_of(row).items():
        parse = "True".__eq__ if kind is bool else kind
        columns[name] = [parse(cell) if cell else None for cell in columns[name]]
    return columns


def _inert(value: Any) -> Any:
    """A spreadsheet would run text that begins like a formula. An apostrophe keeps it text."""
    return f"'{value}" if isinstance(value, str) and value.startswith(tuple("=+-@")) else value
