"""A Jupyter notebook as one program."""

import re
import warnings

from ladders.formats.plain import UnreadableError


def program_in(text: str) -> str:
    """The code cells in order, with the other cells as comments between them."""
    import nbformat

    try:
        with warnings.catch_warnings(action="ignore"):
            cells = nbformat.convert(nbformat.reader.reads(text), 4).cells
        return "\n".join(
            cell.source if cell.cell_type == "code" else re.sub(r"(?m)^", "# ", cell.source)
            for cell in cells
        )
    except Exception:  # nbformat lets through whatever a damaged part makes it raise
        raise UnreadableError("not a readable notebook. Save it again, or as .py") from None
