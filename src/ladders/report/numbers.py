"""Numbers with no more digits than they deserve. A number that is not known shows as a dash."""

UNKNOWN = "–"


def figure(value: float | None, decimals: int = 0) -> str:
    if value is None:
        return UNKNOWN
    if abs(value) >= 1e12:
        return f"{value:.3e}".replace("e+", "e").replace("-", "−")
    decimals = min(decimals, max(7 - len(f"{abs(value):.0f}"), 0))  # 7 digits are plenty
    # The nudge rounds a half upwards, as at school: 8.125 shows as 8.13.
    return f"{value * (1 + 1e-15):z,.{decimals}f}".replace("-", "−")


def signed(value: float | None, decimals: int = 2) -> str:
    sign = "+" if round(value or 0, decimals) > 0 else ""
    return sign + figure(value, decimals)


def precise(value: float | None) -> str:
    return UNKNOWN if value is None else f"{value:,.10g}".replace("e+", "e")


def percent(share: float | None, decimals: int = 1) -> str:
    return UNKNOWN if share is None else f"{figure(100 * share, decimals)}%"


def counted(count: float | None, noun: str, decimals: int = 0) -> str:
    """'1 turn', '36.2 turns'."""
    text = figure(count, decimals)
    return f"{text} {noun}{'s' * (text != '1')}"


def duration(minutes: float | None) -> str:
    if minutes is None:
        return UNKNOWN
    for unit, length in (("year", 525_960), ("day", 1_440), ("hour", 60)):
        if minutes >= 2 * length:
            return counted(minutes / length, unit, 1)
    return counted(minutes, "minute", 1) if minutes >= 1 else counted(60 * minutes, "second")
