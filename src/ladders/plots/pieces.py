"""Ladders and snakes, each between two points of the grid, drawn so that the eye can follow it."""

import math
from collections.abc import Iterator, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PolyCollection

from ladders.game.machine import Floats
from ladders.plots.style import INK, Style

Ends = tuple[Floats, Floats]  # where a jump starts, and where it ends
Shape = tuple[Floats, str, str]  # an outline, its fill and its edge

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


def looks(jumps: Sequence[Ends], kinds: int) -> list[int]:
    """For each jump, the look that its neighbours have least, and of those the rarest so far."""
    part = np.linspace(0, 1, 24)
    paths = np.array([complex(*a) + part * complex(*(b - a)) for a, b in jumps])
    chosen: list[int] = []
    for index, path in enumerate(paths):
        apart = np.abs(paths[:index, :, None] - path).min(axis=(1, 2))
        near = [look for look, gap in zip(chosen, apart, strict=True) if gap < NEIGHBOURLY]
        chosen.append(min(range(kinds), key=lambda look: (near.count(look), chosen.count(look))))
    return chosen


def draw_ladders(axes: Axes, ladders: Sequence[Ends], side: float) -> None:
    """`side` is the width of a square in points. A dot marks the foot, and a point the top."""
    lines, colours, widths, marks = [], [], [], []
    for (foot, top), look in zip(ladders, looks(ladders, len(WOODS)), strict=True):
        length, along, across = _frame(foot, top)
        rail, end, gap = 0.11 * across, top - 0.16 * along, np.full(2, np.nan)
        steps = [
            foot + h * along for h in np.linspace(0.2, length - 0.28, max(round(length / 0.28), 2))
        ]
        rungs = [point for step in steps for point in (step + rail, step - rail, gap)]
        lines += [np.array([*rungs, foot + rail, end + rail, gap, foot - rail, end - rail])] * 2
        colours += [DARK_WOOD, WOODS[look]]
        widths += [0.07 * side, 0.038 * side]
        point = np.array([end + 1.7 * rail, top + 0.06 * along, end - 1.7 * rail])
        marks += [
            (shape, WOODS[look], DARK_WOOD) for shape in (point, _oval(foot, along, 0.16, 0.16))
        ]
    style: Style = {"colors": colours, "linewidths": widths, "capstyle": "round", "zorder": 3}
    axes.add_collection(LineCollection(lines, **style), autolim=False)
    _fill(axes, marks, 0.02 * side, layer=4.2)


def draw_snakes(axes: Axes, snakes: Sequence[Ends], side: float) -> None:
    bodies: list[Shape] = []
    heads: list[Shape] = []
    for (head, tail), look in zip(snakes, looks(snakes, len(SKINS)), strict=True):
        spine = _spine(head, tail, winding=1 if look % 2 else -1)
        bodies += _body(spine, *SKINS[look])
        heads += _head(head, _frame(spine[2], head)[1], SKINS[look][0])
    _fill(axes, bodies, 0.016 * side, layer=4)
    _fill(axes, heads, 0.016 * side, layer=4.5)  # no snake's body hides another's head


def _spine(head: Floats, tail: Floats, winding: int) -> Floats:
    """It winds most in the middle, so that its head and its tail lie squarely on their squares."""
    length, along, across = _frame(head, tail)
    part = np.linspace(0, 1, 20 + round(10 * length))[:, None]
    bend = np.sin(part * math.pi * max(round(length / 0.9), 2)) * np.sin(part * math.pi) ** 0.5
    spine: Floats = head + part * length * along + winding * min(0.17, 0.1 * length) * bend * across
    return spine


def _body(spine: Floats, skin: str, spots: str | None) -> Iterator[Shape]:
    heading = np.gradient(spine, axis=0)
    heading /= np.linalg.norm(heading, axis=1, keepdims=True)
    taper = 1 - np.linspace(0, 1, len(spine))[:, None] ** 4
    girth = (0.08 * taper + 0.012) * (heading[:, ::-1] * (-1, 1))
    yield np.concatenate([spine + girth, (spine - girth)[::-1]]), skin, INK
    for spot in spine[5 : -len(spine) // 5 : 4] if spots else ():
        yield _oval(spot, heading[0], 0.034, 0.034), str(spots), "none"


def _head(centre: Floats, ahead: Floats, skin: str) -> Iterator[Shape]:
    axes = np.array([ahead, ahead[::-1] * (-1, 1)])
    fork = [(0.15, 0.018), (0.27, 0.018), (0.34, 0.06), (0.29, 0), (0.34, -0.06), (0.27, -0.018)]
    yield centre + np.array([*fork, (0.15, -0.018)]) @ axes, "#b3001b", "none"
    yield _oval(centre, ahead, 0.2, 0.15), skin, INK
    for eye in centre + np.array([(0.06, 0.07), (0.06, -0.07)]) @ axes:
        yield _oval(eye, ahead, 0.05, 0.045), "white", INK
        yield _oval(eye + 0.012 * ahead, ahead, 0.024, 0.024), INK, "none"


def _oval(centre: Floats, along: Floats, long: float, wide: float) -> Floats:
    across = along[::-1] * (-1, 1)
    outline: Floats = centre + long * np.cos(_CIRCLE) * along + wide * np.sin(_CIRCLE) * across
    return outline


def _fill(axes: Axes, shapes: Sequence[Shape], line_width: float, layer: float) -> None:
    if shapes:
        outlines, fills, edges = zip(*shapes, strict=True)
        collection = PolyCollection(outlines, fc=fills, ec=edges, lw=line_width, zorder=layer)
        axes.add_collection(collection, autolim=False)


def _frame(start: Floats, end: Floats) -> tuple[float, Floats, Floats]:
    """The distance, and unit vectors along the way and across it."""
    length = math.dist(start, end)
    along = (end - start) / length
    return length, along, along[::-1] * (-1, 1)
