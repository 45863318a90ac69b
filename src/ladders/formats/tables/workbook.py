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

MAX_UNPACKED = 128 * 2**20
MAX_SHEET_CELLS = 5_000_000
# openpyxl tells neither of these when it streams a file.
_HIDDEN = re.compile(
    rb'<(row|col|sheet) (?=[^>]*(?:hidden="(?:1|true)"|state="\w*[hH]idden"))'
    rb'(?:[^>]*?\b(?:r|min|name)="([^"]*)")?'
)
_PART_WITH_CELLS = re.compile(r"xl/(workbook|worksheets/\w+)\.xml")
_WORD_FOR_TAG = {b"row": "row", b"col": "column", b"sheet": "sheet"}
_NEVER_CALCULATED = re.compile(rb'fullCalcOnLoad="(1|true)"')


class Workbook(NamedTuple):
    sheets: dict[str, list[Row]]  # those that have any rows
    notes: list[str]


def read_workbook(content: bytes) -> Workbook:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED:
                raise UnreadableError("unpacks to over the limit of 128 MB. Keep only the board")
            names = filter(_PART_WITH_CELLS.fullmatch, archive.namelist())
            markup = b"".join(map(archive.read, names))
        with warnings.catch_warnings(action="ignore"):  # about styles and the like
            sheets = _read_sheets(content, calculated=not _NEVER_CALCULATED.search(markup))
    except UnreadableError:
        raise
    except Exception:  # openpyxl lets through whatever a damaged part makes its helpers raise
        raise UnreadableError("not a readable workbook. Save it again, as xlsx or CSV") from None
    notes = []
    if hidden := [f"{_WORD_FOR_TAG[tag]} {name.decode()}" for tag, name in _HIDDEN.findall(markup)]:
        notes.append(f"hidden in the workbook, and read all the same: {listed(hidden)}.")
    return Workbook(sheets=sheets, notes=notes)


def _read_sheets(content: bytes, *, calculated: bool) -> dict[str, list[Row]]:
    import openpyxl

    # openpyxl gives either the values or the formulas, so the file is opened once for each.
    with_values = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
    with_formulas = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=False)
    sheets = {}
    for values, formulas in zip(with_values.worksheets, with_formulas.worksheets, strict=True):
        if rows := list(_sheet_rows(values, formulas, calculated=calculated)):
            sheets[values.title] = rows
    return sheets


def _sheet_rows(values: Any, formulas: Any, *, calculated: bool) -> Iterator[Row]:
    values.reset_dimensions()  # some programs declare too few rows, which would drop the rest
    formulas.reset_dimensions()
    unset = (None,) if calculated else (None, 0)  # a script that writes a formula stores a 0
    seen = 0
    for number, (cells, written) in enumerate(zip(values.rows, formulas.values, strict=True), 1):
        place = f"sheet {values.title}, row {number}"
        seen += len(cells) + 1  # an empty row takes time too
        if seen > MAX_SHEET_CELLS:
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
    if value is None:
        return ""
    if not isinstance(value, float):
        return str(value).strip()
    text = f"{value:.15g}"  # a spreadsheet shows 15 digits
    if re.search(r"\.\d{3}$", text):
        return f"{value:.14e}"  # so that 1.234 cannot be taken for 1234 with a dot for grouping
    return text
