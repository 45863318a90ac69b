"""Which games are quicker than others, in minutes. Those too close to tell apart are not ranked."""

import math
from collections.abc import Mapping
from typing import TypeVar

from ladders.analysis.timing import Timing, margin_between

Thing = TypeVar("Thing")

NOTICEABLE_MINUTES = 0.05


def is_clearly_quicker(one: Timing, other: Timing) -> bool:
    """Whether the gap is large enough to show, and larger than a simulation's margin."""
    if one.minutes is None or other.minutes is None:
        return False
    margin = margin_between(one.margin, other.margin) or 0
    return other.minutes - one.minutes > max(margin, NOTICEABLE_MINUTES)


def differ(one: Timing, other: Timing) -> bool:
    return is_clearly_quicker(one, other) or is_clearly_quicker(other, one)


def quickest(timings: Mapping[Thing, Timing]) -> list[Thing]:
    """The one with the fewest minutes, and then those that cannot be told from it."""
    timed = _by_minutes(timings)
    return [thing for thing in timed if not differ(timings[thing], timings[timed[0]])]


def slowest(timings: Mapping[Thing, Timing]) -> list[Thing]:
    timed = _by_minutes(timings)[::-1]
    return [thing for thing in timed if not differ(timings[thing], timings[timed[0]])]


def ranked(timings: Mapping[Thing, Timing]) -> list[Thing]:
    """The quickest first, and those whose minutes are not known last."""
    return sorted(timings, key=lambda thing: timings[thing].minutes or math.inf)


def _by_minutes(timings: Mapping[Thing, Timing]) -> list[Thing]:
    return [thing for thing in ranked(timings) if timings[thing].minutes is not None]
