"""The chance that a party's game is over by each minute."""

from collections.abc import Iterable, Sequence

import numpy as np

from ladders.analysis.party import PartyGame
from ladders.analysis.rows import PlayingTime
from ladders.analysis.sample import SampledLaw, margin_of_shares
from ladders.analysis.tables import DataFrame, table
from ladders.exact.distribution import Law
from ladders.game.pace import Pace

STILL_PLAYING = 0.001  # the share of the games that outlast the table
MOST_ROWS = 600  # for one party
MOST_COUNTED = 10**300  # rolls or turns: near the largest number that a float can hold
MOST_TOLD = 3  # round times

_HOUR, _DAY = 60, 24 * 60
# The times that people ask about, in minutes. A table that is thinned out keeps their rows.
ROUND_TIMES = {
    1: "a minute",
    2: "2 minutes",
    5: "5 minutes",
    10: "10 minutes",
    15: "a quarter of an hour",
    20: "20 minutes",
    30: "half an hour",
    45: "three quarters of an hour",
    _HOUR: "an hour",
    90: "an hour and a half",
    **{hours * _HOUR: f"{hours} hours" for hours in (2, 3, 5, 8, 12)},
    _DAY: "a day",
    **{days * _DAY: f"{days} days" for days in (2, 5, 10, 20, 50, 100)},
}


def playing_time(parties: Iterable[PartyGame], pace: Pace) -> DataFrame:
    """The share of games that are over by each minute, for each party whose law is known."""
    return table(PlayingTime, (row for party in parties for row in _rows_of_party(party, pace)))


def _rows_of_party(party: PartyGame, pace: Pace) -> list[PlayingTime]:
    for law in party.laws(pace.unit_in(party.game)):
        if rows := _rows(party.players, law, pace):
            return rows
    return []


def _rows(players: int, law: Law, pace: Pace) -> list[PlayingTime]:
    """One party's rows. There are none unless the law is known up to the last of them."""
    longest = law.outlasted_by(STILL_PLAYING)
    if longest is None or longest > MOST_COUNTED:
        return []
    minutes = _minutes_up_to(pace.whole_minutes(longest))
    counts = np.array([pace.count_within(each) for each in minutes], np.float64)
    finished = 1 - law.survival_at(counts)
    if np.isnan(finished).any():
        return []
    margins = margin_of_shares(finished, law.games) if isinstance(law, SampledLaw) else None
    return [
        PlayingTime(
            players=players,
            minutes=each,
            finished=finished[at],
            method="exact" if margins is None else "simulated",
            margin=None if margins is None else margins[at],
        )
        for at, each in enumerate(minutes)
    ]


def _minutes_up_to(last: int) -> Sequence[int]:
    if last <= MOST_ROWS:
        return range(1, last + 1)
    # Close together at the start, for a logarithmic axis, and even all along, for a linear one.
    early = np.geomspace(1, float(last), MOST_ROWS // 4)
    even = np.linspace(1, float(last), MOST_ROWS // 2)
    chosen = {*map(int, early), *map(int, even), *ROUND_TIMES}
    return [*sorted(minutes for minutes in chosen if minutes < last), last]


def over_within(minutes: int, rows: Sequence[PlayingTime]) -> PlayingTime:
    """One party's row for a round time. Past the table's end it is the last row, a lower bound."""
    return next((row for row in rows if row.minutes == minutes), rows[-1])


def telling_times(rows: Sequence[PlayingTime]) -> list[int]:
    """A few round times for one party. By the last, at least 19 games in 20 are over."""
    if not rows:
        return []
    times = []
    for minutes in ROUND_TIMES:
        finished = over_within(minutes, rows).finished
        if finished >= 0.005:
            times.append(minutes)
        if finished >= 0.95:
            break
    return times[-MOST_TOLD:]
