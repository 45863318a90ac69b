"""Tables as CSV files, out and in."""

import csv
import functools
import io
from collections import namedtuple
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import pandas as pd

from ladders.analysis.tables import COLUMNS, STUDY_COLUMNS, DataFrame, Row
from ladders.pipeline.store import write


def write_table(path: Path, table: DataFrame) -> None:
    texts = table.select_dtypes(exclude=["number", "bool"])
    safe = {name: pd.Series(list(map(_inert, texts[name])), texts.index, object) for name in texts}
    write(path, table.assign(**safe).to_csv(index=False, lineterminator="\n"))


def write_combined(path: Path, tables: Iterable[tuple[str, Path]]) -> None:
    """The rows of each board's table, behind that board's name. No cell has a line break."""
    lines = [",".join(["board", *COLUMNS[path.stem]])]
    for name, table in tables:
        cell = io.StringIO()
        csv.writer(cell, lineterminator="").writerow([_inert(name), ""])
        lines += (cell.getvalue() + row for row in table.read_text("utf-8").split("\n")[1:-1])
    write(path, "\n".join([*lines, ""]))


def read_table(path: Path) -> DataFrame:
    texts = [name for name, kind in COLUMNS.get(path.stem, {}).items() if kind is str]
    with path.open("rb") as file:
        empty = {"keep_default_na": False, "na_values": [""]}  # a board may be called NA
        return pd.read_csv(file, dtype=dict.fromkeys(["board", *texts], str), **empty)


def read_study(path: Path) -> DataFrame:
    """A key that is no number, or has an empty cell, is text."""
    with path.open("rb") as file:
        table = pd.read_csv(file, dtype=str, keep_default_na=False)
    for name in table:
        if STUDY_COLUMNS.get(name, str) is not str:
            table[name] = table[name].replace("", "nan").astype(float)
        elif table[name].str.fullmatch(r"-?\d{1,18}").all():
            table[name] = table[name].astype(int)
    return table


def read_rows(path: Path) -> list[Row]:
    """For the pages, which read thousands of tiny tables. pandas would take 20 times as long."""
    make, parsers = _row_type(path.stem)
    with path.open(encoding="utf-8", newline="") as file:
        _, *rows = csv.reader(file)
    return [
        make(*(parse(cell) if cell else None for parse, cell in zip(parsers, row, strict=True)))
        for row in rows
    ]


@functools.cache
def _row_type(name: str) -> tuple[Callable[..., Row], list[Callable[[str], Any]]]:
    kinds = COLUMNS[name]
    return namedtuple(name, kinds), ["True".__eq__ if k is bool else k for k in kinds.values()]


def _inert(value: Any) -> Any:
    """A spreadsheet would run text that begins like a formula. An apostrophe keeps it text."""
    return f"'{value}" if isinstance(value, str) and value.startswith(tuple("=+-@")) else value
