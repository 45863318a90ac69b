"""The chance that a game is over within a few round times, in words and as cells."""

from collections.abc import Sequence

from ladders.analysis.playing_time import ROUND_TIMES, over_within
from ladders.analysis.rows import PlayingTime
from ladders.game.faults import listed
from ladders.text import Shown, with_margin


def over_in_words(rows: Sequence[PlayingTime], times: Sequence[int]) -> str:
    """'86 games in 100 are over within 10 minutes and 99 within a quarter of an hour'."""
    parts: list[str] = []
    for minutes in times:
        count = _in_a_hundred(over_within(minutes, rows))
        if not parts:
            subject = "game in 100 is" if count in ("1", "under 1") else "games in 100 are"
            parts.append(f"{count} {subject} over within {ROUND_TIMES[minutes]}")
        else:
            parts.append(f"{count} within {ROUND_TIMES[minutes]}")
    return listed(parts)


def over_cells(rows: Sequence[PlayingTime], times: Sequence[int]) -> dict[str, Shown]:
    cells = {}
    for minutes in times:
        length = f"{minutes} minutes" if 1 < minutes < 120 else ROUND_TIMES[minutes]
        cells[f"Over within {length}"] = _in_a_hundred(over_within(minutes, rows), "%")
    return cells


def _in_a_hundred(row: PlayingTime, unit: str = "") -> Shown:
    """A share as so many games in 100. Rounding never turns it into none or all."""
    count = 100 * row.finished
    if count < 0.5:
        return Shown(f"under 1{unit}", count)
    if count >= 99.5:
        return Shown(f"over 99{unit}", count)
    return with_margin(count, None if row.margin is None else 100 * row.margin, 0, unit)
