"""A table for people: in a page, in Markdown or in a terminal."""

from dataclasses import dataclass, replace

from markupsafe import Markup
from tabulate import tabulate

from ladders.report.markdown import escaped
from ladders.text import UNKNOWN, Shown


@dataclass(frozen=True)
class Cell:
    text: str
    is_number: bool = False
    value: float | None = None  # to sort by, as the text is rounded
    strong: bool = False
    link: str | None = None


def cell(content: object, **changes: object) -> Cell:
    if isinstance(content, Shown):
        content = Cell(content, is_number=True, value=content.value)
    elif not isinstance(content, Cell):
        is_count = isinstance(content, int)
        content = Cell(str(content), is_count, content if isinstance(content, int) else None)
    return replace(content, **changes) if changes else content  # type: ignore[arg-type]


class Table:
    """A column with a number in it is aligned to the right."""

    def __init__(self, *headings: str) -> None:
        self.headings = headings
        self.rows: list[list[Cell]] = []

    def add(self, *cells: object) -> str:
        """It gives empty text, for the templates to print."""
        self.rows.append([*map(cell, cells), *[Cell("")] * (len(self.headings) - len(cells))])
        return ""

    @property
    def sides(self) -> list[str]:
        numeric = (any(row[at].is_number for row in self.rows) for at in range(len(self.headings)))
        return ["right" if is_numeric else "left" for is_numeric in numeric]

    def markdown(self) -> Markup:
        def text(cell: Cell) -> str:
            return f"**{escaped(cell.text)}**" if cell.strong else escaped(cell.text)

        rows = [list(map(text, row)) for row in self.rows]
        return Markup(_laid_out(rows, list(map(escaped, self.headings)), self.sides, "pipe"))

    def plain(self) -> str:
        """Without the columns that hold nothing."""
        texts = [["" if c.text == UNKNOWN else c.text for c in row] for row in self.rows]
        used = [at for at in range(len(self.headings)) if any(row[at] for row in texts)]
        headings, sides, *rows = (
            [row[at] for at in used] for row in (self.headings, self.sides, *texts)
        )
        return _laid_out(rows, headings, sides, "simple")


def _laid_out(rows: list[list[str]], headings: list[str], sides: list[str], form: str) -> str:
    return tabulate(rows, headings, form, colalign=sides if rows else None, disable_numparse=True)
