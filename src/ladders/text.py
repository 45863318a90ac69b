"""Numbers with no more digits than they deserve. A number that is not known shows as a dash."""

import math
from typing import Self

UNKNOWN = "–"
SIMULATED = "A figure with ± is simulated. The true one lies within that margin 19 times in 20."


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
    shown = figure(value, decimals)
    return Shown("+" * (round(shown.value or 0, decimals) > 0) + shown, shown.value)


def precise(value: float | None) -> Shown:
    return Shown(UNKNOWN if value is None else f"{value:,.10g}".replace("e+", "e"), value)


def percent(share: float | None, decimals: int = 1) -> Shown:
    shown = figure(share and 100 * share, decimals)
    return Shown(shown + "%" * (shown.value is not None), shown.value)


def counted(count: float | None, noun: str, decimals: int = 0) -> str:
    """'1 turn', '36.2 turns'."""
    text = figure(count, decimals)
    return f"{text} {noun}{'s' * (text != '1')}"


def duration(minutes: float | None, margin: float | None = None) -> str:
    if minutes is None:
        return UNKNOWN
    units = (("year", 525_960), ("day", 1_440), ("hour", 60))
    short = ("minute", 1.0) if minutes >= 1 else ("second", 1 / 60)
    unit, length = next((each for each in units if minutes >= 2 * each[1]), short)
    shown = about(minutes / length, margin and margin / length, int(unit != "second"))
    return f"{shown} {unit}{'s' * (shown != '1')}"


def decimals_for_bonus(difference: float | None) -> int:
    """Two, or as many as show that a difference falls just short of a whole turn."""
    gap = abs(difference or 0)
    return next((n for n in range(2, 9) if round(gap, n) != 1 or gap >= 1 - 1e-9), 9)


def about(value: float | None, margin: float | None, decimals: int, unit: str = "") -> Shown:
    """A simulated figure comes with its margin, and with no digit that is finer than that."""
    if value is None or math.isnan(value):
        return Shown(UNKNOWN, None)
    if margin is None or not margin > 0:
        return Shown(figure(value, decimals) + unit, value)
    decimals = min(decimals, -math.floor(math.log10(margin)))
    rounded, wide = round(value, decimals), math.ceil(margin * 10.0**decimals) / 10.0**decimals
    shown = (figure(number, max(decimals, 0)) for number in (rounded, wide))
    return Shown(f"{unit}\xa0±\xa0".join(shown) + unit, value)


def percent_about(share: float | None, margin: float | None, decimals: int = 1) -> Shown:
    return about(share and 100 * share, margin and 100 * margin, decimals, "%")


def roughly(value: float | None) -> Shown:
    """For a simulated percentile, whose margin is not computed."""
    return Shown(UNKNOWN if value is None else f"about {float(f'{value:.2g}'):,.10g}", value)
