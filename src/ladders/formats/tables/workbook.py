"""An xlsx file as numbered rows of cells."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from typing import Any, NamedTuple

from ladders.formats.plain import UnreadableError
from ladders.formats.tables.rows import Row
from ladders.game.faults import listed

SUFFIXES = (".xlsx", ".xlsm")
MAX_UNPACKED = 128 * 2**20
MAX_SHEET_CELLS = 5_000_000
# openpyxl tells neither of these when it streams a file.
_HIDDEN = re.compile(
    rb'<(row|col|sheet) (?=[^>]*(?:hidden="(?:1|true)"|state="\w*[hH]idden"))'
    rb'(?:[^>]*?\b(?:r|min|name)="([^"]*)")?'
)
_NEVER_CALCULATED = re.compile(rb'fullCalcOnLoad="(1|true)"')


class Workbook(NamedTuple):
    sheets: dict[str, list[Row]]  # those that have any rows
    notes: list[str]


def read_workbook(content: bytes) -> Workbook:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED:
                raise UnreadableError("unpacks to over the limit of 128 MB. Keep only the board")
            names = (
                n
                for n in archive.namelist()
                if re.fullmatch(r"xl/(workbook|worksheets/\w+)\.xml", n)
            )
            markup = b"".join(map(archive.read, names))
        with warnings.catch_warnings(action="ignore"):  # about styles and the like
            sheets = _read_sheets(content, calculated=not _NEVER_CALCULATED.search(markup))
    except UnreadableError:
        raise
    except Exception:  # openpyxl lets through whatever a damaged part makes its helpers raise
        raise UnreadableError("not a readable workbook. Save it again, as xlsx or CSV") from None
    hidden = [
        b" ".join(found).decode().replace("col ", "column ") for found in _HIDDEN.findall(markup)
    ]
    note = f"hidden in the workbook, and read all the same: {listed(hidden)}."
    return Workbook(sheets, [note] * bool(hidden))


def _read_sheets(content: bytes, *, calculated: bool) -> dict[str, list[Row]]:
    import openpyxl

    values, formulas = (
        openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=computed).worksheets
        for computed in (True, False)
    )
    pairs = zip(values, formulas, strict=True)
    found = {v.title: list(_sheet_rows(v, f, calculated=calculated)) for v, f in pairs}
    return {name: rows for name, rows in found.items() if rows}


def _sheet_rows(values: Any, formulas: Any, *, calculated: bool) -> Iterator[Row]:
    values.reset_dimensions()  # some programs declare too few rows, which would drop the rest
    formulas.reset_dimensions()
    unset = (None,) if calculated else (None, 0)  # a script that writes a formula stores a 0
    seen = 0
    for number, (cells, written) in enumerate(zip(values.rows, formulas.values, strict=True), 1):
        place = f"sheet {values.title}, row {number}"
        if (seen := seen + len(cells) + 1) > MAX_SHEET_CELLS:
            raise UnreadableError(f"{place}: over the limit of {MAX_SHEET_CELLS:,} cells. Use CSV")
        for cell, formula in zip(cells, written, strict=True):
            if cell.value in unset and formula != cell.value and cell.data_type != "str":
                raise UnreadableError(
                    f"{place}: a formula was never calculated. Open and save the file"
                )
        row = Row(place, [_cell_text(cell.value) for cell in cells])
        if row.filled:
            yield row


def _cell_text(value: object) -> str:
    if isinstance(value, float):  # 15 digits, as a spreadsheet shows; in this form, no grouping
        return f"{value:.14e}" if re.search(r"\.\d{3}$", f"{value:.15g}") else f"{value:.15g}"
    return "" if value is None else str(value).strip()
