"""Tables as CSV files, out and in."""

import csv
import io
import re
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import pandas as pd
from pandas.api.types import is_numeric_dtype

from ladders.analysis.rows import Variant
from ladders.analysis.tables import ROW_OF, DataFrame, columns_of, frame
from ladders.output.store import write

# A spreadsheet would run text that begins like a formula, so it is saved behind an apostrophe.
# Text that has such apostrophes already gets one more, so that it too reads back as it was.
_NEEDS_GUARD = re.compile(r"'*[=+@-]")


def write_table(path: Path, content: DataFrame) -> None:
    texts = [name for name, kind in content.dtypes.items() if not is_numeric_dtype(kind)]
    for name in texts:
        cells = list(content[name])
        if (safe := list(map(_guarded, cells))) != cells:
            content = content.assign(**{str(name): pd.Series(safe, content.index, object)})
    write(path, content.to_csv(index=False, lineterminator="\n"))


def write_combined(path: Path, tables: Iterable[tuple[str, Path]]) -> None:
    """The rows of each board's table, behind that board's name. No cell has a line break."""
    lines = [",".join(["board", *columns_of(ROW_OF[path.stem])])]
    for name, own in tables:
        first_cell = _as_cell(name)
        _header, *rows = own.read_text("utf-8").removesuffix("\n").split("\n")
        lines += (f"{first_cell},{row}" for row in rows)
    write(path, "\n".join([*lines, ""]))


def read_rows(path: Path) -> list[Any]:
    """Read a table as rows of the type that the file's name stands for."""
    row = ROW_OF[path.stem]
    return list(map(row, *_read_columns(path, row).values()))


def read_table(path: Path) -> DataFrame:
    row = ROW_OF[path.stem]
    return frame(row, _read_columns(path, row).values())


def read_study(path: Path) -> DataFrame:
    """Read a study's table. A key's column stays text unless every cell is a whole number."""
    columns = _read_columns(path, Variant)
    kinds = columns_of(Variant)
    for key in columns.keys() - {"board", *kinds}:
        if all(re.fullmatch(r"-?\d{1,18}", cell) for cell in columns[key]):
            columns[key] = list(map(int, columns[key]))
    return pd.DataFrame(columns).astype({name: float for name in kinds if kinds[name] is not str})


def _read_columns(path: Path, row: type) -> dict[str, list[Any]]:
    """Read the columns.

    Those that the type of row lacks stay text. pandas would be 20 times slower on tables as tiny as
    ours.
    """
    with path.open(encoding="utf-8", newline="") as file:
        header, *rows = csv.reader(file)
    kinds, columns = columns_of(row), {}
    for at, name in enumerate(header):
        cells = (each[at] for each in rows)
        if name in kinds:
            parse = _PARSERS.get(kinds[name], kinds[name])
            columns[name] = [parse(cell) if cell else None for cell in cells]
        else:
            columns[name] = list(map(_unguarded, cells))
    return columns


def _as_cell(text: str) -> str:
    """The text as a CSV cell that no spreadsheet runs, in quotes where it needs them."""
    line = io.StringIO()
    csv.writer(line, lineterminator="\n").writerow([_guarded(text)])
    return line.getvalue().removesuffix("\n")


def _guarded(value: Any) -> Any:
    return f"'{value}" if isinstance(value, str) and _NEEDS_GUARD.match(value) else value


def _unguarded(cell: str) -> str:
    return cell.removeprefix("'") if _NEEDS_GUARD.match(cell) else cell


def _flag(cell: str) -> bool:
    return cell == "True"


_PARSERS: dict[type, Callable[[str], Any]] = {bool: _flag, str: _unguarded}
