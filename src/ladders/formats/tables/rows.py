"""Text, CSV, TSV and xlsx files as numbered rows of cells."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from typing import Any, NamedTuple

from ladders.formats.plain import UnreadableError

MAX_UNPACKED = 128 * 2**20
MAX_SHEET_CELLS = 5_000_000
# Not "#1" or "#DIV/0!", which are cells, nor a column headed "#".
_COMMENT = re.compile(r'(^|\s)(#+ [^"]*|#+[^\d,;\t|"]*|//[^"]*)$')
_DELIMITERS = "\t;|,"  # on a tie the comma loses, as it may be a decimal comma


class Row(NamedTuple):
    place: str
    cells: list[str]
    divided: bool = True  # false if only spaces divide the cells, as they do the words of a title
    comment: bool = False

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def text(self) -> str:
        return " ".join(self.filled)


def text_rows(text: str) -> list[Row]:
    """The rows that hold anything, without ruled lines. Of the comments, those with a number."""
    lines = text.split("\n")
    comments = [
        Row(f"line {number}", [line.strip()], divided=False, comment=True)
        for number, line in enumerate(lines, 1)
        if _COMMENT.match(line.lstrip()) and re.search(r"\d", line)
    ]
    lines = [_COMMENT.sub("", line) for line in lines]
    lines = ["" if re.fullmatch(r"[-=+|:_\s]*|sep=.\s*", line) else line for line in lines]
    return comments + _split(lines)


def _split(lines: list[str]) -> list[Row]:
    delimiter = _delimiter(lines)
    if delimiter is None:
        numbered = enumerate(lines, 1)
        return [Row(f"line {n}", line.split(), False) for n, line in numbered if line.strip()]
    reader = csv.reader(
        (f"{line}\n" for line in lines), delimiter=delimiter, skipinitialspace=True, strict=False
    )
    rows, line = [], 1
    try:
        for cells in reader:
            if any(re.search(r"\n.*\d.*\d", cell) and delimiter in cell for cell in cells):
                raise csv.Error("a quote is not closed")
            rows.append(Row(f"line {line}", [cell.strip() for cell in cells]))
            line = reader.line_num + 1
    except csv.Error as error:
        raise UnreadableError(f"line {line}: {error}. Check its quotes") from None
    return [row for row in rows if row.filled]


def _delimiter(lines: list[str]) -> str | None:
    unquoted = [re.sub(r'"[^"]*"', "0", line) for line in lines[:1000] if line]
    with_digits = [line for line in unquoted if re.search(r"\d", line)] or unquoted
    counts = {mark: sum(mark in line for line in with_digits) for mark in _DELIMITERS}
    best = max(counts, key=counts.__getitem__)
    return best if counts[best] and 3 * counts[best] >= len(with_digits) else None


def sheets(content: bytes) -> dict[str, list[Row]]:
    """The rows of each sheet of a workbook that has any."""
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED:
                raise UnreadableError("unpacks to over the limit of 128 MB. Keep only the board")
        with warnings.catch_warnings(action="ignore"):  # about styles and the like
            return _read_sheets(content)
    except UnreadableError:
        raise
    except Exception:  # openpyxl lets through whatever a damaged part makes its helpers raise
        raise UnreadableError("not a readable workbook. Save it again, as xlsx or CSV") from None


def _read_sheets(content: bytes) -> dict[str, list[Row]]:
    import openpyxl

    values, formulas = (
        openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=computed).worksheets
        for computed in (True, False)
    )
    found = {v.title: list(_sheet_rows(v, f)) for v, f in zip(values, formulas, strict=True)}
    return {name: rows for name, rows in found.items() if rows}


def _sheet_rows(values: Any, formulas: Any) -> Iterator[Row]:
    values.reset_dimensions()  # some programs declare too few rows, which would drop the rest
    formulas.reset_dimensions()
    seen = 0
    for number, (cells, written) in enumerate(zip(values.rows, formulas.values, strict=True), 1):
        place = f"sheet {values.title}, row {number}"
        if (seen := seen + len(cells) + 1) > MAX_SHEET_CELLS:
            raise UnreadableError(f"{place}: over the limit of {MAX_SHEET_CELLS:,} cells. Use CSV")
        for cell, formula in zip(cells, written, strict=True):
            if cell.value is None and formula is not None and cell.data_type != "str":
                raise UnreadableError(f"{place}: a formula has no value. Open and save the file")
        row = Row(place, [_cell_text(cell.value) for cell in cells])
        if row.filled:
            yield row


def _cell_text(value: Any) -> str:
    if isinstance(value, float):  # 15 digits, as a spreadsheet shows; in this form, no grouping
        return f"{value:.14e}" if re.search(r"\.\d{3}$", f"{value:.15g}") else f"{value:.15g}"
    return "" if value is None else str(value).strip()
