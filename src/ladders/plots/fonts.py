"""Letters that our own font lacks. A browser finds a font for them, but a PNG or a PDF can't."""

import functools
import logging
from dataclasses import replace

from fontTools.ttLib import TTFont
from matplotlib import font_manager
from matplotlib.figure import Figure
from matplotlib.font_manager import FontEntry, FontManager, FontProperties, findfont, get_font
from matplotlib.ft2font import FT2Font
from matplotlib.text import Text

OWN_FAMILY = "DejaVu Sans"
_PLACEHOLDERS = "Last Resort"  # matplotlib's family that has a box for every letter
_REGULAR, _BOLD = 400, 700  # weights


def own_font(*, bold: bool) -> FT2Font:
    properties = FontProperties(family=OWN_FAMILY, weight="bold" if bold else "normal")
    return get_font(findfont(properties))


@functools.cache
def is_in_own_font(letter: str) -> bool:
    return all(own_font(bold=bold).get_char_index(ord(letter)) for bold in (False, True))


def add_fallbacks(figure: Figure) -> list[FontEntry]:
    """Give each text the further fonts that its letters need, and return all of those."""
    added = []
    for text in figure.findobj(Text):
        weight = _BOLD if text.get_fontweight() == "bold" else _REGULAR
        found = (_other_font_with(letter, weight) for letter in _foreign_letters(text.get_text()))
        if fonts := list(dict.fromkeys(filter(None, found))):
            text.set_fontfamily([OWN_FAMILY, *map(_family_of_its_own, fonts)])
            added += fonts
    return added


def unprintable(text: str) -> str:
    """The letters that no font on this machine has, each once."""
    foreign = _foreign_letters(text)
    return "".join(letter for letter in foreign if not _other_font_with(letter, _REGULAR))


@functools.cache
def is_true_type(font: FontEntry) -> bool:
    """Whether it has TrueType's outlines, and not PostScript's, as Noto Sans CJK has."""
    with TTFont(font.fname, fontNumber=0, lazy=True) as tables:
        return "glyf" in tables


def _foreign_letters(text: str) -> list[str]:
    letters = dict.fromkeys(text.replace("\n", ""))
    return [letter for letter in letters if not is_in_own_font(letter)]


@functools.cache
def _other_font_with(letter: str, weight: int) -> FontEntry | None:
    """Of the fonts that have this letter, one that is upright, and near this weight."""

    def unlikeness(font: FontEntry) -> tuple[bool, bool, int]:
        its_weight = font.weight if isinstance(font.weight, int) else _REGULAR
        return font.style != "normal", not is_true_type(font), abs(its_weight - weight)

    having = [font for font in _installed() if get_font(font.fname).get_char_index(ord(letter))]
    return min(having, key=unlikeness, default=None)


@functools.cache
def _family_of_its_own(font: FontEntry) -> str:
    """Make a family of just this font. In its real one, matplotlib might pick another face."""
    name = f"ladders fallback {_installed().index(font)}"
    font_manager.fontManager.ttflist.append(replace(font, name=name))
    return name


@functools.cache
def _installed() -> list[FontEntry]:
    """List the fonts afresh, since matplotlib's cache misses those that were installed after it."""
    logging.getLogger(font_manager.__name__).setLevel(logging.ERROR)  # many have no bold face
    fonts = sorted(FontManager().ttflist, key=lambda font: (font.name, font.fname))
    # A file may hold several fonts. Only its first is looked into, so only that one is used.
    firsts = (font for font in fonts if not getattr(font, "index", 0))
    return [font for font in firsts if not font.name.startswith(_PLACEHOLDERS)]
