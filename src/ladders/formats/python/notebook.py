"""A Jupyter notebook as one program."""

import re
import textwrap
import warnings

from ladders.formats.plain import UnreadableError
from ladders.formats.python.source import Source, parse, program_source
from ladders.game.faults import Message, Place

# Under %%bash or %%html a cell is in another language. Under these few it is still Python.
_OTHER_LANGUAGE = re.compile(r"\s*%%(?!time|capture|prun)")


def notebook_source(text: str, origin: str) -> Source:
    """The code cells in order, with the other cells as comments between them."""
    cells = _cells_in(text)
    whole = Source(origin, "", parse(""), written="\n".join(content for _, content in cells))
    texts = []
    start = 1
    for number, (kind, content) in enumerate(cells, 1):
        python = re.sub(r"(?m)^", "# ", content)
        if kind == "code" and not _OTHER_LANGUAGE.match(content):
            try:
                cell = program_source(textwrap.dedent(content), origin)
            except UnreadableError as error:
                place = Place(origin, f"cell {number}, line {error.line}", error.quote)
                whole.unparsed.append(Message(place, f"{error.problem}.", error.kind))
            else:
                python = cell.text
                whole.running += [start + line - 1 for line in cell.running]
        whole.cell_starts.append(start)
        texts.append(python)
        start += python.count("\n") + 1
    whole.text = "\n".join(texts)
    whole.tree = parse(whole.text)
    return whole


def _cells_in(text: str) -> list[tuple[str, str]]:
    """The kind and the content of each."""
    import nbformat

    try:
        with warnings.catch_warnings(action="ignore"):
            cells = nbformat.convert(nbformat.reader.reads(text), 4).cells
        return [(cell.cell_type, re.sub(r"\r\n?", "\n", cell.source)) for cell in cells]
    except Exception:  # nbformat lets through whatever a damaged part makes it raise
        raise UnreadableError("not a readable notebook. Save it again, or as .py") from None
