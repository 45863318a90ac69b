"""Python in a text file, where titles and remarks may stand around the lists."""

import keyword
import re
from contextlib import suppress
from dataclasses import replace

from ladders.formats.plain import UnreadableError
from ladders.formats.python.source import Source, program_source
from ladders.formats.tables import phrases
from ladders.formats.tables.rows import Row
from ladders.formats.tables.settings import TableSettings

_LIKE_CODE = re.compile(r"\s|[\w.]+[(\[]|.*[=\[{]")  # it is indented, calls, or holds a value


def titled_source(code: str, origin: str) -> Source:
    with suppress(UnreadableError):
        return program_source(code, origin)
    lines, remarks = [], []
    for number, line in enumerate(code.split("\n"), 1):
        row = Row(f"line {number}", line.split(), divided=False, written=line)
        if row.filled and _is_a_remark(row):
            remarks.append(row)
            line = f"# {line}"
        lines.append(line)
    try:
        return replace(program_source("\n".join(lines), origin), remarks=remarks)
    except UnreadableError as error:
        problem = f"{error.problem}. If it is only a remark, put # before it"
        raise UnreadableError(problem, line=error.line, kind=error.kind) from None


def _is_a_remark(row: Row) -> bool:
    """Whether it is no code, and a table would take it for a remark and not for a setting."""
    if _LIKE_CODE.match(row.written) or keyword.iskeyword(row.cells[0].removesuffix(":")):
        return False
    return phrases.is_a_remark(row) and not (phrases.size_in(row) or TableSettings().take(row))
