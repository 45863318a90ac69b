"""Our font, cut down to Latin letters, for the printed boards.

A PDF holds just the letters that it uses. To cut them out of the whole font would take most of a
printed board's time, so each process cuts the font down once. It keeps that in memory, where it
can't be damaged or go stale.
"""

import functools
import io
import os
from pathlib import Path
from tempfile import TemporaryDirectory

from fontTools import subset
from matplotlib.figure import Figure
from matplotlib.text import Text

from ladders.plots.fonts import own_font
from ladders.plots.style import rendered
from ladders.plots.text import Labels

_LETTERS = {*map(chr, range(0x20, 0x7F)), *map(chr, range(0xA1, 0x100)), *"•…‘’“”–−→↑↓"}


def rendered_for_print(figure: Figure) -> bytes:
    """The figure as a PDF. It can't be drawn again afterwards, as its fonts' files are gone."""
    texts = [(text.get_text(), text.get_fontproperties()) for text in figure.findobj(Text)]
    texts += [(labels.text, labels.font) for labels in figure.findobj(Labels)]
    # With fonts from two folders, the PDF's bytes would depend on how those folders sort.
    if not all(_LETTERS.issuperset(letters) for letters, _ in texts):
        return rendered(figure, "pdf")
    with TemporaryDirectory() as folder:  # matplotlib takes a font only as a file
        regular, bold = Path(folder, "regular.ttf"), Path(folder, "bold.ttf")
        regular.write_bytes(_cut_font(bold=False))
        bold.write_bytes(_cut_font(bold=True))
        for _, font in texts:
            font.set_file(bold if font.get_weight() == "bold" else regular)
        return rendered(figure, "pdf")


@functools.cache
def _cut_font(*, bold: bool) -> bytes:
    unneeded = ["FFTM", "GDEF", "GPOS", "GSUB", "MATH"]  # the table kern spaces the letters
    options = subset.Options(glyph_names=True, legacy_kern=True, drop_tables=unneeded)
    font = subset.load_font(os.fsdecode(own_font(bold=bold).fname), options)
    cutter = subset.Subsetter(options)
    cutter.populate(text="".join(_LETTERS))
    cutter.subset(font)
    content = io.BytesIO()
    font.save(content)
    return content.getvalue()
