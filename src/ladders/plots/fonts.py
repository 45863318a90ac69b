"""Letters that our own font lacks. A browser finds a font for them, but a PNG or a PDF can't."""

import functools
import logging

from matplotlib import font_manager
from matplotlib.figure import Figure
from matplotlib.font_manager import FontEntry, FontManager, FontProperties, findfont, get_font
from matplotlib.ft2font import FT2Font
from matplotlib.text import Text

OWN_FAMILY = "DejaVu Sans"
_PLACEHOLDERS = "Last Resort"  # matplotlib's family that has a box for every letter


def own_font(*, bold: bool) -> FT2Font:
    properties = FontProperties(family=OWN_FAMILY, weight="bold" if bold else "normal")
    return get_font(findfont(properties))


@functools.cache
def is_in_own_font(letter: str) -> bool:
    return own_font(bold=True).get_char_index(ord(letter)) != 0


def add_fallbacks(figure: Figure) -> None:
    """Give each text the further families that its letters need. matplotlib tries them in turn."""
    for text in figure.findobj(Text):
        fonts = filter(None, map(_other_font_with, _foreign_letters(text.get_text())))
        if families := list(dict.fromkeys(font.name for font in fonts)):
            text.set_fontfamily([OWN_FAMILY, *families])


def unprintable(text: str) -> str:
    """The letters that no font on this machine has, each once."""
    return "".join(letter for letter in _foreign_letters(text) if not _other_font_with(letter))


def _foreign_letters(text: str) -> list[str]:
    letters = dict.fromkeys(text.replace("\n", ""))
    return [letter for letter in letters if not is_in_own_font(letter)]


@functools.cache
def _other_font_with(letter: str) -> FontEntry | None:
    having = (font for font in _installed() if get_font(font.fname).get_char_index(ord(letter)))
    return next(having, None)


@functools.cache
def _installed() -> list[FontEntry]:
    """List the fonts afresh, since matplotlib's cache misses those that were installed after it."""
    logging.getLogger(font_manager.__name__).setLevel(logging.ERROR)  # many have no bold face
    font_manager.fontManager.ttflist = FontManager().ttflist
    fonts = sorted(font_manager.fontManager.ttflist, key=lambda font: (font.name, font.fname))
    return [font for font in fonts if not font.name.startswith(_PLACEHOLDERS)]
