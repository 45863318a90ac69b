"""A game's minutes as text, with a margin if they are simulated."""

from ladders.analysis.timing import Timing, margin_between
from ladders.report.table import Cell
from ladders.text import Shown, duration, signed_with_margin, with_margin

WITHIN = "19 in 20 within (minutes)"


def mean_cell(timing: Timing) -> Shown:
    return with_margin(timing.minutes, timing.margin, 1)


def p95_cell(timing: Timing) -> Shown:
    return with_margin(timing.p95, timing.p95_margin, 1)


def mean_and_p95_cell(timing: Timing) -> Cell:
    mean = mean_cell(timing)
    aside = f"({p95_cell(timing)})" if timing.p95 else ""
    return Cell(mean, is_number=True, value=mean.value, aside=aside)


def change_cell(timing: Timing, before: Timing) -> Shown:
    added = change(timing, before)
    return signed_with_margin(added.minutes, added.margin, 1)


def mean_time(timing: Timing) -> str:
    """'9.2 minutes' or '10.5 ± 0.1 minutes'."""
    if timing.minutes is None:
        return "an unknown time"
    return duration(abs(timing.minutes), timing.margin)


def p95_time(timing: Timing) -> str:
    return duration(timing.p95, timing.p95_margin)


def change(timing: Timing, before: Timing) -> Timing:
    if timing.minutes is None or before.minutes is None:
        return Timing()
    if timing == before:  # the same game, so the same error
        return Timing(minutes=0)
    return Timing(
        minutes=timing.minutes - before.minutes,
        margin=margin_between(timing.margin, before.margin),
    )
