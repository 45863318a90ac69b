"""marks.xlsx: a row for each pupil, to mark from."""

import io
import zipfile
from collections.abc import Sequence
from datetime import datetime

from openpyxl import Workbook
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.writer.excel import ExcelWriter

from ladders.marking import advice
from ladders.marking.marks import WAYS, Pupil

_WIDTHS = {
    "Pupil": 28,
    "Longer": 10,
    "Shorter": 10,
    "Longer: mean": 15,
    "Longer: difference": 19,
    "Shorter: mean": 16,
    "Shorter: difference": 20,
    "What is wrong": 90,
    "Bonuses": 11,
}
_FILLS = {2: "B7E4C7", 1: "EAF6EE"}  # by the bonuses earned
_OPEN = "FFE08A"  # behind a question mark


def marks_workbook(pupils: Sequence[Pupil]) -> bytes:
    book = Workbook()
    sheet = book.active
    sheet.title = "Marks"
    sheet.freeze_panes = "B2"
    sheet.append(list(_WIDTHS))
    for cell in sheet[1]:
        cell.font = Font(bold=True)
        sheet.column_dimensions[cell.column_letter].width = _WIDTHS[cell.value]
    for number, pupil in enumerate(pupils, 2):
        row = _row(pupil)
        sheet.append([row[heading] for heading in _WIDTHS])
        cells = dict(zip(_WIDTHS, sheet[number], strict=True))
        for cell in cells.values():
            cell.alignment = Alignment(vertical="top", wrap_text=True)
            if isinstance(cell.value, str):
                cell.data_type, cell.number_format = "s", "@"  # also if it begins like a formula
            else:
                cell.number_format = "0.000"
            if pupil.earned:
                cell.fill = PatternFill("solid", fgColor=_FILLS[pupil.earned])
        # A mark that the teacher types over an open one is then a number too.
        cells["Bonuses"].number_format = "0"
        cells["Bonuses"].alignment = Alignment(vertical="top", horizontal="right")
        if pupil.needs_a_look:
            for heading in (*map(str.title, pupil.wanted), "Bonuses"):
                cells[heading].fill = PatternFill("solid", fgColor=_OPEN)
    sheet.auto_filter.ref = sheet.dimensions
    return _undated(book)


def _row(pupil: Pupil) -> dict[str, object]:
    row: dict[str, object] = {
        "Pupil": pupil.name,
        "What is wrong": " ".join(advice.for_the_teacher(pupil)) or None,
        # An open mark is text, so that it cannot be copied or added up as if it were settled.
        "Bonuses": pupil.bonuses if pupil.needs_a_look else pupil.earned,
    }
    for way in WAYS:
        heading, best = way.title(), pupil.best(way)
        row[heading] = pupil.sign(way)
        row[f"{heading}: mean"] = best.mean if best else None
        row[f"{heading}: difference"] = best.fair_difference if best else None
    return row


def _undated(book: Workbook) -> bytes:
    """The same marks give the same bytes."""
    book.properties.created = book.properties.modified = datetime(1980, 1, 1)
    dated, undated = io.BytesIO(), io.BytesIO()
    ExcelWriter(book, zipfile.ZipFile(dated, "w")).save()
    with zipfile.ZipFile(dated) as source, zipfile.ZipFile(undated, "w") as target:
        for name in source.namelist():
            target.writestr(zipfile.ZipInfo(name), source.read(name), zipfile.ZIP_DEFLATED)
    return undated.getvalue()
