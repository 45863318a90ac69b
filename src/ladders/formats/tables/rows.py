"""Text, CSV and TSV files as numbered rows of cells."""

import csv
import re
from dataclasses import dataclass, field

from ladders.formats.numbers import is_number
from ladders.formats.plain import UnreadableError

# Not "#1" or "#DIV/0!", which are cells, nor a column headed "#".
_COMMENT = re.compile(r'(^|\s)(#+ [^"]*|#+[^\d,;\t|"]*|//[^"]*)$')
_RULED = re.compile(r"[-=+|:_\s]*|sep=.\s*")
_DELIMITERS = "\t;|,"  # on a tie the comma loses, as it may be a decimal comma


@dataclass(slots=True)
class Row:
    place: str
    cells: list[str]
    divided: bool = True  # false if only spaces divide the cells, as they do the words of a title
    comment: bool = False
    written: str = ""  # its line in a text file
    filled: list[str] = field(init=False)
    text: str = field(init=False)
    has_digits: bool = field(init=False)  # a cell is a plain number, so it is no header or heading

    def __post_init__(self) -> None:
        self.filled = list(filter(None, self.cells)) if "" in self.cells else self.cells
        self.text = " ".join(self.filled)
        self.has_digits = any(map(str.isdecimal, self.filled))

    @property
    def quote(self) -> str:
        """What a message quotes: the user's own line, or the cells of a row in a sheet."""
        return self.written or self.text

    def count_numbers(self) -> int:
        return sum(map(is_number, self.cells))


def text_rows(text: str, written: str | None = None) -> list[Row]:
    """The rows that hold anything, and the comments that have a number. Ruled lines are left out.

    If `text` was reworded for reading, `written` has the user's own lines.
    """
    comments = []
    lines = []
    for number, line in enumerate(text.split("\n"), 1):
        if "#" in line or "//" in line:  # this spares most lines the slow pattern
            if _COMMENT.match(line.lstrip()) and re.search(r"\d", line):
                comments.append(Row(f"line {number}", [line.strip()], divided=False, comment=True))
            line = _COMMENT.sub("", line)
        lines.append("" if _RULED.fullmatch(line) else line)
    return comments + _split(lines, (written or text).split("\n"))


def _split(lines: list[str], written: list[str]) -> list[Row]:
    delimiter = _delimiter(lines)
    if delimiter is None:
        return [
            Row(f"line {number}", line.split(), divided=False, written=written[number - 1])
            for number, line in enumerate(lines, 1)
            if line.strip()
        ]
    reader = csv.reader(
        (f"{line}\n" for line in lines), delimiter=delimiter, skipinitialspace=True, strict=False
    )
    # A quoted cell may have several lines. If one of them reads as a jump, a quote was left open.
    mark = re.escape(delimiter)
    swallowed_row = re.compile(rf"\n(.*{mark})?[ \"]*\d+[ \"]*{mark}[ \"]*\d")
    rows = []
    line = 1
    try:
        for cells in reader:
            if reader.line_num > line and any(swallowed_row.search(cell) for cell in cells):
                raise csv.Error("a quote is not closed")
            stripped = [cell.strip() for cell in cells]
            its_lines = " ".join(written[line - 1 : reader.line_num])
            rows.append(Row(f"line {line}", stripped, written=its_lines))
            line = reader.line_num + 1
    except csv.Error as error:
        raise UnreadableError(f"{error}. Check its quotes", line=line) from None
    return [row for row in rows if row.filled]


def _delimiter(lines: list[str]) -> str | None:
    unquoted = [re.sub(r'"[^"]*"', "0", line) for line in lines[:1000] if line]
    with_digits = [line for line in unquoted if re.search(r"\d", line)] or unquoted
    counts = {mark: sum(mark in line for line in with_digits) for mark in _DELIMITERS}
    best = max(counts, key=lambda mark: counts[mark])
    is_common = counts[best] > 0 and 3 * counts[best] >= len(with_digits)
    return best if is_common else None
