"""Which games are quicker than others, in minutes. Those too close to tell apart are not ranked."""

import math
from collections.abc import Mapping
from typing import TypeVar

from ladders.analysis.timing import Timing, margin_between

Thing = TypeVar("Thing")

NOTICEABLE_MINUTES = 0.05
ROUGHNESS = 0.05  # of a rough figure, the share by which it may be off: see docs/method.md


def is_clearly_quicker(one: Timing, other: Timing) -> bool:
    """By enough to show, and by more than the method or the simulation may be off."""
    if one.minutes is None or other.minutes is None:
        return False
    return other.minutes - one.minutes > max(doubt_between(one, other), NOTICEABLE_MINUTES)


def doubt_between(one: Timing, other: Timing) -> float:
    """By how much their difference may be off."""
    roughness = max(_roughness(one), _roughness(other))
    return roughness + (margin_between(one.margin, other.margin) or 0)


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
    """The quickest first. Those that cannot be told apart stay in the order that they came in."""
    left = dict(timings)
    in_order = []
    while tied := set(quickest(left)):
        in_order += [thing for thing in left if thing in tied]
        left = {thing: timing for thing, timing in left.items() if thing not in tied}
    return in_order + list(left)


def _by_minutes(timings: Mapping[Thing, Timing]) -> list[Thing]:
    timed = [thing for thing, timing in timings.items() if timing.minutes is not None]
    return sorted(timed, key=lambda thing: timings[thing].minutes or math.inf)


def _roughness(timing: Timing) -> float:
    return ROUGHNESS * (timing.minutes or 0) if timing.is_rough else 0
