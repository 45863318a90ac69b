"""A table for people: in a page, in Markdown or in a terminal."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from markupsafe import Markup
from tabulate import tabulate

from ladders.report.markdown import escaped
from ladders.text import PLUS_MINUS, UNKNOWN, Shown

WIDTH = 96  # of text in a terminal
ShownRow = dict[str, object]  # by heading: a Cell, a number as it is shown, a count, or text


@dataclass(frozen=True)
class Cell:
    text: str
    is_number: bool = False
    value: float | None = None  # to sort by, as the text is rounded
    strong: bool = False
    stands_out: bool = False  # it needs the reader's attention
    link: str | None = None
    aside: str = ""  # a lesser figure, which follows the text

    @property
    def figure_and_margin(self) -> tuple[str, str]:
        """Its text in two parts, of which the second is empty unless it is a margin."""
        if not self.is_number:
            return self.text, ""
        figure, sign, margin = self.text.partition(PLUS_MINUS)
        return figure, sign + margin

    @property
    def whole_text(self) -> str:
        return f"{self.text} {self.aside}" if self.aside else self.text


class Table:
    """A table whose columns come in the order in which the rows name them.

    A column with a number in it is aligned right.
    """

    def __init__(
        self,
        rows: Iterable[Mapping[str, object]] = (),
        kind: str = "",
        caption: str = "",
        naming_columns: int = 1,
    ) -> None:
        """`kind` has its classes on a page. `caption` is a heading over all its columns.

        The first `naming_columns` together name a row.
        """
        self.kind, self.caption, self.naming_columns = kind, caption, naming_columns
        self._rows: list[dict[str, Cell]] = []
        for row in rows:
            self.add(row)

    def add(self, row: Mapping[str, object]) -> None:
        self._rows.append({heading: _cell(content) for heading, content in row.items()})

    @property
    def headings(self) -> list[str]:
        return list(dict.fromkeys(heading for row in self._rows for heading in row))

    @property
    def rows(self) -> list[list[Cell]]:
        headings = self.headings
        return [[row.get(heading, Cell("")) for heading in headings] for row in self._rows]

    @property
    def sides(self) -> list[str]:
        columns = zip(*self.rows, strict=True)
        return ["right" if any(cell.is_number for cell in each) else "left" for each in columns]

    def markdown(self) -> Markup:
        def text(cell: Cell) -> str:
            shown = escaped(cell.whole_text)
            return f"**{shown}**" if cell.strong else shown

        rows = [list(map(text, row)) for row in self.rows]
        return Markup(_laid_out(rows, list(map(escaped, self.headings)), self.sides, "pipe"))

    def plain(self) -> str:
        """The table as text for a terminal, without the columns that hold nothing."""
        headings, sides = self.headings, self.sides
        texts = [["" if cell.text == UNKNOWN else cell.text for cell in row] for row in self.rows]
        used = [at for at in range(len(headings)) if any(row[at] for row in texts)]
        return _laid_out(
            rows=[[row[at] for at in used] for row in texts],
            headings=[headings[at] for at in used],
            sides=[sides[at] for at in used],
            form="simple",
        )


def _cell(content: object) -> Cell:
    if isinstance(content, Cell):
        return content
    if isinstance(content, Shown):
        return Cell(content, is_number=True, value=content.value)
    if isinstance(content, int):
        return Cell(str(content), is_number=True, value=content)
    return Cell(str(content))


def _laid_out(rows: list[list[str]], headings: list[str], sides: list[str], form: str) -> str:
    return tabulate(rows, headings, form, colalign=sides if rows else None, disable_numparse=True)
