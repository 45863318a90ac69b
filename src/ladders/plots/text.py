"""Text in figures: short numbers, names that fit, and many labels at once."""

import functools
import re
from collections.abc import Iterable
from typing import NamedTuple, cast
from unicodedata import east_asian_width

import numpy as np
from matplotlib.artist import Artist
from matplotlib.backend_bases import RendererBase
from matplotlib.font_manager import FontProperties

from ladders.plots.fonts import is_in_own_font, own_font
from ladders.plots.style import INK


class Label(NamedTuple):
    x: float
    y: float  # of the baseline
    text: str
    colour: str = INK


class Labels(Artist):
    """Plain labels in one font. As a Text each, they would take most of a picture's time."""

    def __init__(
        self, labels: Iterable[Label], size: float, *, bold: bool = False, centred: bool = True
    ) -> None:
        super().__init__()
        self.labels = list(labels)
        self.zorder = 6
        self.font = FontProperties(size=size, weight="bold" if bold else "normal")
        self._bold = bold
        self._shift = size / 2 if centred else 0  # points to the left, for each em of the text

    @property
    def text(self) -> str:
        return "".join(label.text for label in self.labels)

    def draw(self, renderer: RendererBase) -> None:
        pen = renderer.new_gc()
        _, height = renderer.get_canvas_width_height()
        shift = self._shift * cast(float, renderer.points_to_pixels(1))
        points = [(label.x, label.y) for label in self.labels]
        places = self.get_transform().transform(np.reshape(points, (-1, 2)))  # even if it is empty
        for label, (x, y) in zip(self.labels, places, strict=True):
            pen.set_foreground(label.colour)
            x -= shift * ems(label.text, bold=self._bold)
            if renderer.flipy():
                y = height - y
            renderer.draw_text(pen, x, y, label.text, self.font, angle=0)
        pen.restore()


def ems(text: str, *, bold: bool = False) -> float:
    """The width of the text, in units of its font's size."""
    return sum(_letter_width(letter, bold) for letter in text)


@functools.cache
def _letter_width(letter: str, bold: bool) -> float:
    if not is_in_own_font(letter):  # some other font will set it
        is_wide = east_asian_width(letter) in ("W", "F")
        return 1.0 if is_wide else 0.7
    font = own_font(bold=bold)
    font.set_size(100, 72)
    advance = font.load_char(ord(letter)).linearHoriAdvance / 2**16  # FreeType counts 65,536ths
    return advance / 100


def shortened(name: str, most_ems: float = 11.5) -> str:
    """Both ends are kept, since names that begin alike differ at the end."""
    if ems(name) <= most_ems:
        return name
    kept = int(len(name) * (most_ems - 1) / ems(name))
    from_end = kept // 3
    from_start = kept - from_end
    return f"{name[:from_start]}…{name[len(name) - from_end :]}"


def compact(value: float) -> str:
    """0.5, 20, 1,500, 30k, 2M or 1e15: short enough to stand under a tick."""
    text = re.sub(r"e\+?(-?)0*", r"e\1", _abbreviated(value))  # 1e+15 as 1e15, and 1e-05 as 1e-5
    return text.replace("-", "−")


def _abbreviated(value: float) -> str:
    if abs(value) >= 1e15:
        return f"{value:.3g}"
    if abs(value) >= 1e4:
        for size, letter in ((1e12, "T"), (1e9, "B"), (1e6, "M"), (1e3, "k")):
            if abs(value) >= size:
                return f"{value / size:.5g}{letter}"
    return f"{value:,.6g}"
