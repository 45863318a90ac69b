"""Tables as CSV files, out and in."""

import csv
import io
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import pandas as pd

from ladders.analysis.rows import Variant
from ladders.analysis.tables import ROW_OF, DataFrame, columns_of, table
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
    """Of the type that the file's name stands for. pandas would take 20 times as long."""
    return _parsed(path, ROW_OF[path.stem])[1]


def read_table(path: Path) -> DataFrame:
    return table(path.stem, read_rows(path))


def read_study(path: Path) -> DataFrame:
    """A key that is no number, or has an empty cell, is text."""
    keys, variants = _parsed(path, Variant)
    for key, cells in keys.items():
        if key != "board" and all(re.fullmatch(r"-?\d{1,18}", cell) for cell in cells):
            keys[key] = list(map(int, cells))
    figures = pd.DataFrame(variants, columns=list(Variant._fields))
    numbers = {name: float for name, kind in columns_of(Variant).items() if kind is not str}
    return pd.concat([pd.DataFrame(keys), figures.astype(numbers)], axis=1)


def _parsed(path: Path, row: type) -> tuple[dict[str, list[Any]], list[Any]]:
    """The columns that come before the row's own, as text, and the rows."""
    with path.open(encoding="utf-8", newline="") as file:
        header, *lines = csv.reader(file)
    parsers = ["True".__eq__ if kind is bool else kind for kind in columns_of(row).values()]
    first = len(header) - len(parsers)
    before = {name: [line[at] for line in lines] for at, name in enumerate(header[:first])}
    cells = (zip(parsers, line[first:], strict=True) for line in lines)
    return before, [row(*(parse(cell) if cell else None for parse, cell in each)) for each in cells]


def _inert(value: Any) -> Any:
    """A spreadsheet would run text that begins like a formula. An apostrophe keeps it text."""
    return f"'{value}" if isinstance(value, str) and value.startswith(tuple("=+-@")) else value
