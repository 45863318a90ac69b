"""marks.xlsx: a row for each pupil, to mark from."""

import io
import zipfile
from collections.abc import Sequence
from datetime import datetime

from openpyxl import Workbook
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.writer.excel import ExcelWriter

from ladders.judging.pupil import WAYS, Pupil

_COLUMNS = {  # and their widths
    **{"Pupil": 28, "Longer": 10, "Shorter": 10, "Longer: mean": 15, "Longer: difference": 19},
    **{"Shorter: mean": 16, "Shorter: difference": 20, "What is wrong": 90},
}
_FILLS = {2: "B7E4C7", 1: "EAF6EE"}  # by the bonuses earned


def marks_workbook(pupils: Sequence[Pupil]) -> bytes:
    book = Workbook()
    sheet = book.active
    sheet.title, sheet.freeze_panes = "Marks", "B2"
    sheet.append(list(_COLUMNS))
    for cell, width in zip(sheet[1], _COLUMNS.values(), strict=True):
        cell.font, sheet.column_dimensions[cell.column_letter].width = Font(bold=True), width
    for number, pupil in enumerate(pupils, 2):
        ticks = map(pupil.sign, WAYS)
        marks = map(pupil.best, WAYS)
        figures = [n for m in marks for n in ((m.mean, m.fair_difference) if m else (None, None))]
        sheet.append([pupil.name, *ticks, *figures, " ".join(pupil.to_mend) or None])
        for cell in sheet[number]:
            cell.alignment = Alignment(vertical="top", wrap_text=True)
            if isinstance(cell.value, str):
                cell.data_type, cell.number_format = "s", "@"  # also if it begins like a formula
            else:
                cell.number_format = "0.000"
            if pupil.earned:
                cell.fill = PatternFill("solid", fgColor=_FILLS[pupil.earned])
    sheet.auto_filter.ref = sheet.dimensions
    return _undated(book)


def _undated(book: Workbook) -> bytes:
    """The same marks give the same bytes."""
    book.properties.created = book.properties.modified = datetime(1980, 1, 1)
    dated, undated = io.BytesIO(), io.BytesIO()
    ExcelWriter(book, zipfile.ZipFile(dated, "w")).save()
    with zipfile.ZipFile(dated) as source, zipfile.ZipFile(undated, "w") as target:
        for name in source.namelist():
            target.writestr(zipfile.ZipInfo(name), source.read(name), zipfile.ZIP_DEFLATED)
    return undated.getvalue()
