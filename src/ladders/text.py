"""Numbers with no more digits than they deserve. A number that is not known shows as a dash."""

import math
from typing import Self

UNKNOWN = "–"
PLUS_MINUS = "\xa0±\xa0"  # with spaces that never break
SIMULATED = "A figure with ± is simulated. The true one lies within that margin 19 times in 20."
_MINUTES_IN = {"year": 525_960, "day": 1_440, "hour": 60, "minute": 1, "second": 1 / 60}


class Shown(str):
    """A number as text. It keeps its value, for a table to align and sort by."""

    value: float | None

    def __new__(cls, text: str, value: float | None) -> Self:
        shown = super().__new__(cls, text)
        shown.value = value
        return shown


def figure(value: float | None, decimals: int = 0) -> Shown:
    if value is None or math.isnan(value):
        return Shown(UNKNOWN, None)
    if abs(value) >= 1e12:
        return Shown(f"{value:.3e}".replace("e+", "e").replace("-", "−"), value)
    decimals = min(decimals, max(7 - len(f"{abs(value):.0f}"), 0))  # 7 digits are plenty
    # The nudge rounds a half upwards, as at school: 8.125 shows as 8.13.
    return Shown(f"{value * (1 + 1e-15):z,.{decimals}f}".replace("-", "−"), value)


def signed(value: float | None, decimals: int = 2) -> Shown:
    return signed_with_margin(value, None, decimals)


def signed_with_margin(value: float | None, margin: float | None, decimals: int) -> Shown:
    shown = with_margin(value, margin, decimals)
    if round(shown.value or 0, decimals) > 0:
        return Shown(f"+{shown}", shown.value)
    return shown


def span(low: float | None, high: float | None, decimals: int = 0) -> str:
    """'7 to 9', or just '7'."""
    if low == high:
        return str(figure(low, decimals))
    return f"{figure(low, decimals)} to {figure(high, decimals)}"


def precise(value: float | None) -> Shown:
    return Shown(UNKNOWN if value is None else f"{value:,.10g}".replace("e+", "e"), value)


def percent(share: float | None, decimals: int = 1) -> Shown:
    return percent_with_margin(share, None, decimals)


def chance(share: float) -> str:
    """A chance as a percentage. Rounding never turns it into 0% or 100%."""
    if share < 0.0005:
        return "under 0.1%"
    return "over 99.9%" if share >= 0.9995 else percent(share)


def counted(count: float | None, noun: str, decimals: int = 0) -> str:
    """'1 turn', '36.2 turns'."""
    return _with_noun(figure(count, decimals), noun)


def as_stated(count: float | None, noun: str) -> str:
    """A user's own number with all its digits: '1 minute', '7.25 minutes'."""
    return _with_noun(precise(count), noun)


def duration(minutes: float | None, margin: float | None = None) -> str:
    if minutes is None:
        return UNKNOWN
    unit = _unit_for(minutes)
    length = _MINUTES_IN[unit]
    decimals = 0 if unit == "second" else 1
    shown = with_margin(minutes / length, None if margin is None else margin / length, decimals)
    return _with_noun(shown, unit)


def _unit_for(minutes: float) -> str:
    for unit in ("year", "day", "hour"):
        if minutes >= 2 * _MINUTES_IN[unit]:
            return unit
    return "minute" if minutes >= 1 else "second"


def _with_noun(number: str, noun: str) -> str:
    return f"1 {noun}" if number == "1" else f"{number} {noun}s"


def decimals_for_bonus(difference: float | None) -> int:
    """How many decimals to show: two, or enough to see that a gap falls just short of a turn."""
    gap = abs(difference or 0)
    if gap >= 1 - 1e-9:
        return 2
    return next((decimals for decimals in range(2, 9) if round(gap, decimals) < 1), 9)


def with_margin(value: float | None, margin: float | None, decimals: int, unit: str = "") -> Shown:
    """A simulated figure comes with its margin, and with no digit that is finer than that."""
    if value is None or math.isnan(value):
        return Shown(UNKNOWN, None)
    if margin is None or not margin > 0:
        return Shown(figure(value, decimals) + unit, value)
    decimals = _decimals_for(margin, decimals)
    rounded = figure(round(value, decimals), max(decimals, 0))
    return Shown(f"{rounded}{unit}{PLUS_MINUS}{rounded_margin(margin, decimals)}{unit}", value)


def rounded_margin(margin: float, decimals: int) -> Shown:
    """Round a margin upwards, so that it claims no more than is known."""
    decimals = _decimals_for(margin, decimals)
    return figure(math.ceil(margin * 10.0**decimals) / 10.0**decimals, max(decimals, 0))


def _decimals_for(margin: float, most: int) -> int:
    """The decimals that reach the margin's first digit. Below 0, they round to tens and so on."""
    return min(most, -math.floor(math.log10(margin)))


def percent_with_margin(share: float | None, margin: float | None, decimals: int = 1) -> Shown:
    if share is None:
        return Shown(UNKNOWN, None)
    return with_margin(100 * share, None if margin is None else 100 * margin, decimals, "%")


def uncapitalised(text: str) -> str:
    return text[:1].lower() + text[1:]
