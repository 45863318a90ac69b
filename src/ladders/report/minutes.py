"""A game's minutes as text, with a margin if they are simulated, and "about" if they are rough."""

from ladders.analysis.ranking import ROUGHNESS
from ladders.analysis.timing import Timing, margin_between
from ladders.report.table import Cell
from ladders.text import Shown, about, duration, figure, signed_about

WITHIN = "19 in 20 within (minutes)"
WHY_ROUGH = (
    "Where a game has extra rolls or missed turns, its minutes are only “about” right. They take "
    "each turn to have as many rolls as a lone pawn's turns have on average, and a party's have "
    f"a little more or less. Such minutes are not ranked if they are within {ROUGHNESS:.0%}."
)


def mean_cell(timing: Timing) -> Shown:
    return _qualified(about(timing.minutes, timing.margin, 1), timing.is_rough)


def p95_cell(timing: Timing) -> Shown:
    is_rough = timing.is_rough or timing.p95_is_simulated
    decimals = 0 if timing.p95_is_simulated and (timing.p95 or 0) >= 10 else 1
    return _qualified(figure(_p95(timing), decimals), is_rough)


def mean_and_p95_cell(timing: Timing) -> Cell:
    mean = mean_cell(timing)
    aside = f"({p95_cell(timing)})" if timing.p95 else ""
    return Cell(mean, is_number=True, value=mean.value, aside=aside)


def change_cell(timing: Timing, before: Timing) -> Shown:
    return signed_cell(change(timing, before))


def signed_cell(added: Timing) -> Shown:
    return _qualified(signed_about(added.minutes, added.margin, 1), added.is_rough)


def mean_time(timing: Timing) -> str:
    """'9.2 minutes', 'about 7.2 minutes' or '10.5 ± 0.1 minutes'."""
    if timing.minutes is None:
        return "an unknown time"
    words = duration(abs(timing.minutes), timing.margin)
    return f"about {words}" if timing.is_rough else words


def p95_time(timing: Timing) -> str:
    if timing.p95_is_simulated and 10 <= (timing.p95 or 0) < 120:
        return f"{p95_cell(timing)} minutes"
    words = duration(_p95(timing))
    return f"about {words}" if timing.is_rough or timing.p95_is_simulated else words


def change(timing: Timing, before: Timing) -> Timing:
    if timing.minutes is None or before.minutes is None:
        return Timing()
    if timing == before:  # the same game, so the same error
        return Timing(minutes=0)
    return Timing(
        minutes=timing.minutes - before.minutes,
        margin=margin_between(timing.margin, before.margin),
        is_rough=timing.is_rough or before.is_rough,
    )


def _p95(timing: Timing) -> float | None:
    """A simulated percentile has no margin, and deserves two digits."""
    if timing.p95 and timing.p95_is_simulated:
        return float(f"{timing.p95:.2g}")
    return timing.p95


def _qualified(shown: Shown, is_rough: bool) -> Shown:
    if is_rough and shown.value is not None:
        return Shown(f"about {shown}", shown.value)
    return shown
