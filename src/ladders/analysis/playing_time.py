"""The chance that a party's game is over by each minute."""

from collections.abc import Iterable, Sequence

import numpy as np

from ladders.analysis.party import PartyGame
from ladders.analysis.rows import PlayingTime
from ladders.analysis.sample import SampledLaw, margin_of_shares
from ladders.analysis.tables import DataFrame, table
from ladders.exact.distribution import NEGLIGIBLE, Law
from ladders.exact.solution import Solution
from ladders.game.machine import Flags, Floats
from ladders.game.pace import Pace

STILL_PLAYING = 0.001  # the share of the games that outlast the table
MOST_ROWS = 600  # for one party
MOST_COUNTED = 10**300  # rolls or turns: near the largest number that a float can hold
MOST_TOLD = 3  # round times
QUARTER_HOUR = 15  # the time that people ask about most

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


def playing_time(parties: Iterable[PartyGame], alone: Solution, pace: Pace) -> DataFrame:
    """The share of games that are over by each minute, for each party whose law is known.

    `alone` is the solution for one pawn.
    """
    rows = []
    for party in parties:
        own = _rows_of_party(party, pace)
        if own and party.game.rules.pawns_meet and party.players > 1:
            own = _beside_sharing(own, party, alone, pace)
        rows += own
    return table(PlayingTime, rows)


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
    finished = _finished_by(minutes, law, pace)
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


def _beside_sharing(
    rows: list[PlayingTime], party: PartyGame, alone: Solution, pace: Pace
) -> list[PlayingTime]:
    """Add the exact chances that the party would have if its pawns could share a square."""
    if pace.unit_in(party.game) == "roll":
        law = alone.law_of_rolls(party.players)
    else:
        law = alone.law_of_turns(party.players)
    if law is None:
        return rows
    finished = _finished_by([row.minutes for row in rows], law, pace)
    return [row._replace(share_finished=share) for row, share in zip(rows, finished, strict=True)]


def _finished_by(minutes: Sequence[int], law: Law, pace: Pace) -> Floats:
    counts = np.array([pace.count_within(each) for each in minutes], np.float64)
    finished = 1 - law.survival_at(counts)
    # The subtraction leaves about 1e-15 where no game can be over yet.
    return np.where(finished < NEGLIGIBLE, 0.0, finished)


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


def times_for_all(boards: Sequence[Sequence[PlayingTime]]) -> list[int]:
    """A few round times for several boards, with a quarter of an hour if that tells anything.

    They are chosen one by one. Each is the time that tells most about how long a game takes, over
    all the boards, once the others are known.
    """
    finished = {
        minutes: np.array([over_within(minutes, rows).finished for rows in boards])
        for minutes in ROUND_TIMES
    }
    telling = [minutes for minutes, shares in finished.items() if _is_open(shares).any()]
    chosen = [QUARTER_HOUR] if QUARTER_HOUR in telling else []

    def information_with(minutes: int) -> float:
        return _entropy(np.array([finished[each] for each in sorted([*chosen, minutes])]))

    while len(chosen) < min(MOST_TOLD, len(telling)):
        others = (minutes for minutes in telling if minutes not in chosen)
        chosen.append(max(others, key=information_with))
    return sorted(chosen) or telling_times(boards[0])


def _is_open(shares: Floats) -> Flags:
    """Whether each share shows as a number, and not as 'under 1%' or 'over 99%'."""
    return (shares >= 0.005) & (shares < 0.995)


def _entropy(finished: Floats) -> float:
    """From [time, board], the entropy of the span in which a game ends, summed over the boards."""
    in_span = np.diff(finished, axis=0, prepend=0, append=1)
    possible = in_span[in_span > 0]
    return float(-(possible * np.log(possible)).sum())
