"""Python or YAML in a text file, where titles and remarks may stand beside the lists."""

import keyword
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import takewhile

from ladders.formats.plain import UnreadableError
from ladders.formats.python.source import Source, program_source
from ladders.formats.tables import phrases
from ladders.formats.tables.rows import Row
from ladders.formats.tables.settings import TableSettings

_LIKE_CODE = re.compile(r"\s|[\w.]+[(\[]|.*[=\[{]")  # it is indented, calls, or holds a value


def titled_source(code: str, origin: str) -> Source:
    """Parse Python. If that fails, parse it without its lines of words."""
    with suppress(UnreadableError):
        return program_source(code, origin)
    remarks = list(filter(_is_a_remark, _rows(code)))
    try:
        return replace(program_source(_commented_out(code, remarks), origin), remarks=remarks)
    except UnreadableError as error:
        problem = f"{error.problem}. If it is only a remark, put # before it"
        raise UnreadableError(problem, line=error.line, kind=error.kind) from None


def without_titles(text: str) -> tuple[str, list[Row]]:
    """YAML without the lines of words above it, and those lines. A colon makes a line a key."""
    titles = list(takewhile(lambda row: _is_a_remark(row) and ":" not in row.text, _rows(text)))
    return _commented_out(text, titles), titles


def _rows(text: str) -> Iterator[Row]:
    for number, line in enumerate(text.split("\n"), 1):
        if line.strip():
            yield Row(f"line {number}", line.split(), divided=False, written=line)


def _commented_out(text: str, remarks: list[Row]) -> str:
    written = {row.written for row in remarks}
    return "\n".join(f"# {line}" if line in written else line for line in text.split("\n"))


def _is_a_remark(row: Row) -> bool:
    """Whether it is no code, and a table would take it for a remark and not for a setting."""
    if _LIKE_CODE.match(row.written) or keyword.iskeyword(row.cells[0].removesuffix(":")):
        return False
    return phrases.is_a_remark(row) and not (phrases.size_in(row) or TableSettings().take(row))
