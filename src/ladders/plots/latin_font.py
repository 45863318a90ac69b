"""Our font, cut down to Latin letters.

A PDF holds just the letters that it uses. To cut them out of the whole font would take most of a
printed board's time, so the font is cut down once, and kept in matplotlib's cache.
"""

import functools
import os
from pathlib import Path

import matplotlib
from fontTools import subset
from fontTools import version as font_tools_version
from matplotlib.font_manager import FontProperties

from ladders.plots.fonts import own_font

_LETTERS = {*map(chr, range(0x20, 0x7F)), *map(chr, range(0xA1, 0x100)), *"•…‘’“”–−→↑↓"}


def font_for(text: str, size: float, *, bold: bool = False) -> FontProperties:
    """The cut font if it has all the letters of this text, and else the whole one."""
    font = FontProperties(size=size, weight="bold" if bold else "normal")
    if _LETTERS.issuperset(text):
        font.set_file(_cut_font(bold))
    return font


@functools.cache
def _cut_font(bold: bool) -> Path:
    whole = Path(os.fsdecode(own_font(bold=bold).fname))
    versions = f"{matplotlib.__version__}-{font_tools_version}-{len(_LETTERS)}"
    path = Path(matplotlib.get_cachedir(), f"ladders-{versions}-{whole.name}")
    if not path.exists():
        unneeded = ["FFTM", "GDEF", "GPOS", "GSUB", "MATH"]  # the table kern spaces the letters
        options = subset.Options(glyph_names=True, legacy_kern=True, drop_tables=unneeded)
        font = subset.load_font(str(whole), options)
        cutter = subset.Subsetter(options)
        cutter.populate(text="".join(_LETTERS))
        cutter.subset(font)
        unfinished = path.with_suffix(f".{os.getpid()}.part")  # another job may be at it too
        font.save(unfinished)
        unfinished.replace(path)
    return path
