"""A ladder and a snake, drawn between two points of the grid."""

import math

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PolyCollection

from ladders.game.machine import Floats
from ladders.plots.style import INK, Style

WOOD, DARK_WOOD = "#c68a3f", "#5c3a12"


def draw_ladder(axes: Axes, foot: Floats, top: Floats, side: float) -> None:
    """`side` is the width of a square in points."""
    length, along, across = _frame(foot, top)
    rails = [(foot + offset, top + offset) for offset in (0.12 * across, -0.12 * across)]
    heights = np.linspace(0.1, length - 0.1, max(round(length / 0.26), 3))
    rungs = [(foot + h * along + 0.12 * across, foot + h * along - 0.12 * across) for h in heights]
    for colour, width in ((DARK_WOOD, 0.075), (WOOD, 0.042)):
        style: Style = {
            "colors": colour,
            "linewidths": width * side,
            "capstyle": "round",
            "zorder": 3,
        }
        axes.add_collection(LineCollection(rungs + rails, **style))


def draw_snake(axes: Axes, head: Floats, tail: Floats, colour: str, side: float) -> None:
    length, along, across = _frame(head, tail)
    part = np.linspace(0, 1, 30 + round(14 * length))[:, None]
    # It winds most in the middle, so that its head and its tail lie squarely on their squares.
    winding = np.sin(part * math.pi * max(round(length / 0.9), 2)) * np.sin(part * math.pi) ** 0.5
    spine = head + part * length * along + min(0.2, 0.1 * length) * winding * across
    heading = np.gradient(spine, axis=0)
    heading /= np.linalg.norm(heading, axis=1, keepdims=True)
    girth = (0.085 * (1 - part**4) + 0.008) * (heading[:, ::-1] * (-1, 1))
    ahead = -heading[2]
    sideways = ahead[::-1] * (-1, 1)

    def on_head(*points: tuple[float, float]) -> Floats:
        return np.array([head + forward * ahead + left * sideways for forward, left in points])

    def oval(centre: Floats, long: float, wide: float) -> Floats:
        angle = np.linspace(0, 2 * math.pi, 18)[:, None]
        outline: Floats = centre + long * np.cos(angle) * ahead + wide * np.sin(angle) * sideways
        return outline

    fork = on_head((0.15, 0), (0.29, 0), (0.36, 0.05), (0.29, 0), (0.36, -0.05))
    axes.add_collection(LineCollection([fork], colors="#b3001b", linewidths=0.025 * side, zorder=4))
    eyes = on_head((0.06, 0.07), (0.06, -0.07))
    body = [
        (np.concatenate([spine + girth, (spine - girth)[::-1]]), colour, INK),
        *((oval(spot, 0.03, 0.03), "#fff3c4", "none") for spot in spine[6 : -len(spine) // 5 : 5]),
    ]
    face = [
        (oval(head, 0.2, 0.15), colour, INK),
        *((oval(eye, 0.05, 0.045), "white", INK) for eye in eyes),
        *((oval(eye + 0.012 * ahead, 0.024, 0.024), INK, "none") for eye in eyes),
    ]
    for shapes, layer in ((body, 4), (face, 4.5)):  # no snake's body hides another's head
        outlines, fills, edges = zip(*shapes, strict=True)
        style: Style = {"linewidths": 0.014 * side, "zorder": layer}
        axes.add_collection(PolyCollection(outlines, facecolors=fills, edgecolors=edges, **style))


def _frame(start: Floats, end: Floats) -> tuple[float, Floats, Floats]:
    """The distance, and unit vectors along the way and across it."""
    length = math.dist(start, end)
    along = (end - start) / length
    return length, along, along[::-1] * (-1, 1)
