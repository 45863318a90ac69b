"""Text in figures: short numbers, names that fit, and many labels at once."""

import functools
import re
from collections.abc import Iterable
from typing import NamedTuple, cast
from unicodedata import east_asian_width

import numpy as np
from matplotlib.artist import Artist
from matplotlib.backend_bases import RendererBase
from matplotlib.font_manager import FontProperties, findfont, get_font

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
        self.labels, self.zorder = list(labels), 6
        self._font = FontProperties(size=size, weight="bold" if bold else "normal")
        self._bold, self._shift = bold, size / 2 if centred else 0

    def draw(self, renderer: RendererBase) -> None:
        pen, (_, height) = renderer.new_gc(), renderer.get_canvas_width_height()
        shift = self._shift * cast(float, renderer.points_to_pixels(1))
        places = self.get_transform().transform(
            np.reshape([each[:2] for each in self.labels], (-1, 2))
        )
        for label, (x, y) in zip(self.labels, places, strict=True):
            pen.set_foreground(label.colour)
            x -= shift * ems(label.text, bold=self._bold)
            renderer.draw_text(
                pen, x, height - y if renderer.flipy() else y, label.text, self._font, 0
            )
        pen.restore()


def ems(text: str, *, bold: bool = False) -> float:
    """The width of the text, in units of its font's size."""
    return sum(_letter_width(letter, bold) for letter in text)


@functools.cache
def _letter_width(letter: str, bold: bool) -> float:
    if not can_print(letter):  # a browser finds another font for it
        return 1.0 if east_asian_width(letter) in "WF" else 0.7
    font = get_font(
        findfont(FontProperties(family="DejaVu Sans", weight="bold" if bold else "normal"))
    )
    font.set_size(100, 72)
    return font.load_char(ord(letter)).linearHoriAdvance / 2**16 / 100


def can_print(letter: str) -> bool:
    return bool(
        get_font(findfont(FontProperties(family="DejaVu Sans", weight="bold"))).get_char_index(
            ord(letter)
        )
    )


def shortened(name: str, most_ems: float = 11.5) -> str:
    """Both ends are kept, since names that begin alike differ at the end."""
    if ems(name) <= most_ems:
        return name
    kept = int(len(name) * (most_ems - 1) / ems(name))
    return f"{name[: kept - kept // 3]}…{name[len(name) - kept // 3 :]}"


def compact(value: float) -> str:
    """0.5, 20, 1,500, 30k, 2M or 1e15: short enough to stand under a tick."""
    return re.sub(r"e\+?(-?)0*", r"e\1", _abbreviated(value)).replace("-", "−")


def _abbreviated(value: float) -> str:
    for size, letter in ((1e15, ""), (1e12, "T"), (1e9, "B"), (1e6, "M"), (1e3, "k")):
        if abs(value) >= max(size, 1e4):
            return f"{value / size:.5g}{letter}" if letter else f"{value:.3g}"
    return f"{value:,.6g}"
