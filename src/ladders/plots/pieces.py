"""Ladders and snakes, each between two points of the grid, drawn so that the eye can follow it."""

import math
from collections.abc import Iterator, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PolyCollection

from ladders.game.machine import Floats
from ladders.plots.style import INK, Style

Ends = tuple[Floats, Floats]  # where a jump starts, and where it ends
Outline = tuple[Floats, str, str]  # an outline, its fill and its edge

NEIGHBOURLY = 1.0  # squares: jumps that pass closer get different looks
DARK_WOOD = "#4a2e0d"
WOODS = ("#d9a35b", "#8a5420", "#f6e3bd")
# A skin and its spots. They differ in lightness or in pattern too, for a printer without colour.
SKINS = (
    ("#009e73", "#fff3c4"),
    ("#f0e442", INK),
    ("#17407a", None),
    ("#f2b6d6", None),
    ("#d55e00", INK),
    ("#8fd0f5", "#17407a"),
    ("#5b2a86", "#ffffff"),
)
_CIRCLE = np.linspace(0, 2 * math.pi, 12, endpoint=False)[:, None]
# From the centre of a snake's head, in squares: forwards, and sideways.
_TONGUE = np.array(
    [
        (0.15, 0.018),
        (0.27, 0.018),
        (0.34, 0.06),
        (0.29, 0),
        (0.34, -0.06),
        (0.27, -0.018),
        (0.15, -0.018),
    ]
)
_EYES = np.array([(0.06, 0.07), (0.06, -0.07)])


def looks(jumps: Sequence[Ends], kinds: int) -> list[int]:
    """Choose a look for each jump: the rarest among its neighbours, and then the rarest so far."""
    part = np.linspace(0, 1, 24)
    # Points along each jump, as complex numbers so that `abs` gives the distance between two.
    paths = np.array([complex(*start) + part * complex(*(end - start)) for start, end in jumps])
    chosen: list[int] = []
    for index, path in enumerate(paths):
        apart = np.abs(paths[:index, :, None] - path).min(axis=(1, 2))
        near = [look for look, gap in zip(chosen, apart, strict=True) if gap < NEIGHBOURLY]
        chosen.append(min(range(kinds), key=lambda look: (near.count(look), chosen.count(look))))
    return chosen


def draw_ladders(axes: Axes, ladders: Sequence[Ends], side: float) -> None:
    """`side` is the width of a square in points. A dot marks the foot, and a point the top."""
    lines = []
    colours = []
    widths = []
    marks: list[Outline] = []
    for (foot, top), look in zip(ladders, looks(ladders, len(WOODS)), strict=True):
        strokes, tip, dot = _ladder(foot, top)
        # It is drawn twice: wide and dark for an outline, then narrow in its own wood.
        lines += [strokes, strokes]
        colours += [DARK_WOOD, WOODS[look]]
        widths += [0.07 * side, 0.038 * side]
        marks += [(tip, WOODS[look], DARK_WOOD), (dot, WOODS[look], DARK_WOOD)]
    style: Style = {"colors": colours, "linewidths": widths, "capstyle": "round", "zorder": 3}
    axes.add_collection(LineCollection(lines, **style), autolim=False)
    _fill(axes, marks, 0.02 * side, layer=4.2)


def _ladder(foot: Floats, top: Floats) -> tuple[Floats, Floats, Floats]:
    """The rungs and rails as one broken line, the point at the top, and the dot at the foot."""
    length, along, across = _frame(foot, top)
    to_rail = 0.11 * across
    end = top - 0.16 * along  # the rails stop short, to leave room for the point
    gap = np.full(2, np.nan)  # matplotlib lifts the pen at a NaN
    rungs = max(round(length / 0.28), 2)
    strokes = []
    for height in np.linspace(0.2, length - 0.28, rungs):
        middle = foot + height * along
        strokes += [middle + to_rail, middle - to_rail, gap]
    strokes += [foot + to_rail, end + to_rail, gap, foot - to_rail, end - to_rail]
    tip = np.array([end + 1.7 * to_rail, top + 0.06 * along, end - 1.7 * to_rail])
    return np.array(strokes), tip, _oval(foot, along, 0.16, 0.16)


def draw_snakes(axes: Axes, snakes: Sequence[Ends], side: float) -> None:
    bodies: list[Outline] = []
    heads: list[Outline] = []
    for (head, tail), look in zip(snakes, looks(snakes, len(SKINS)), strict=True):
        spine = _spine(head, tail, winding=1 if look % 2 else -1)
        skin, spots = SKINS[look]
        _, ahead, _ = _frame(spine[2], head)  # the head looks the way that the neck points
        bodies += _body(spine, skin, spots)
        heads += _head(head, ahead, skin)
    _fill(axes, bodies, 0.016 * side, layer=4)
    _fill(axes, heads, 0.016 * side, layer=4.5)  # no snake's body hides another's head


def _spine(head: Floats, tail: Floats, winding: int) -> Floats:
    """A snake's middle line.

    It winds most in the middle, so that its head and its tail lie squarely on their squares.
    """
    length, along, across = _frame(head, tail)
    part = np.linspace(0, 1, 20 + round(10 * length))[:, None]
    bends = max(round(length / 0.9), 2)
    wave = np.sin(part * math.pi * bends) * np.sin(part * math.pi) ** 0.5
    swing = winding * min(0.17, 0.1 * length)
    spine: Floats = head + part * length * along + swing * wave * across
    return spine


def _body(spine: Floats, skin: str, spots: str | None) -> Iterator[Outline]:
    heading = np.gradient(spine, axis=0)
    heading /= np.linalg.norm(heading, axis=1, keepdims=True)
    taper = 1 - np.linspace(0, 1, len(spine))[:, None] ** 4
    girth = (0.08 * taper + 0.012) * quarter_turn(heading)
    one_side, other_side = spine + girth, spine - girth
    yield np.concatenate([one_side, other_side[::-1]]), skin, INK
    if spots is not None:
        # The neck and the last fifth, where the tail is thin, have none.
        for spot in spine[5 : -len(spine) // 5 : 4]:
            yield _oval(spot, heading[0], 0.034, 0.034), spots, "none"


def _head(centre: Floats, ahead: Floats, skin: str) -> Iterator[Outline]:
    to_board = np.array([ahead, quarter_turn(ahead)])  # turns (forwards, sideways) into (x, y)
    yield centre + _TONGUE @ to_board, "#b3001b", "none"
    yield _oval(centre, ahead, 0.2, 0.15), skin, INK
    for eye in centre + _EYES @ to_board:
        yield _oval(eye, ahead, 0.05, 0.045), "white", INK
        yield _oval(eye + 0.012 * ahead, ahead, 0.024, 0.024), INK, "none"


def _oval(centre: Floats, along: Floats, long: float, wide: float) -> Floats:
    across = quarter_turn(along)
    outline: Floats = centre + long * np.cos(_CIRCLE) * along + wide * np.sin(_CIRCLE) * across
    return outline


def _fill(axes: Axes, shapes: Sequence[Outline], line_width: float, layer: float) -> None:
    if shapes:
        outlines, fills, edges = zip(*shapes, strict=True)
        collection = PolyCollection(outlines, fc=fills, ec=edges, lw=line_width, zorder=layer)
        axes.add_collection(collection, autolim=False)


def _frame(start: Floats, end: Floats) -> tuple[float, Floats, Floats]:
    """The distance, and unit vectors along the way and across it."""
    length = math.dist(start, end)
    along = (end - start) / length
    return length, along, quarter_turn(along)


def quarter_turn(vectors: Floats) -> Floats:
    """A vector, or each row of them, turned anticlockwise: (x, y) becomes (-y, x)."""
    turned: Floats = vectors[..., ::-1] * (-1, 1)
    return turned
