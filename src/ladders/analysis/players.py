"""Games for several players: exactly, and from the simulated games as a check."""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from ladders.analysis.agreement import SURPRISE
from ladders.analysis.party import NOT_UNTIL_ALL, PartyGame, SharingParty, SimulatedParty
from ladders.analysis.rows import Dealt, MeetingEffect, Players, Seat
from ladders.analysis.tables import DataFrame, table
from ladders.analysis.timing import TOO_LONG_TO_COUNT, mean_timing, timing
from ladders.analysis.trials import Z_95
from ladders.exact.players import rounds_until_all
from ladders.exact.solution import Solution
from ladders.game.board import Game
from ladders.game.machine import Ints
from ladders.game.pace import Pace


def players(parties: Sequence[PartyGame], alone: Solution, pace: Pace) -> DataFrame:
    """A row for each party, of 1 player, 2, and so on. `alone` is the solution for one pawn."""
    length_alone = parties[0].averages.mean(pace.unit_in(parties[0].game))

    def row(party: PartyGame) -> Players:
        averages, time = party.averages, timing(party, pace)
        reasons = [TOO_LONG_TO_COUNT] if time.lacks_p95 else []
        if party.players == 1:
            rounds_all, minutes_all = alone.mean, time.minutes
        elif party.game.rules.pawns_meet:
            rounds_all = minutes_all = None
            reasons.append(averages.why_unknown or NOT_UNTIL_ALL)
        else:
            rounds_all = rounds_until_all(party.players, alone.distribution)
            # Each pawn plays its own game to the end.
            minutes_all = pace.minutes(party.players * length_alone) if length_alone else None
        return Players(
            players=party.players,
            mean_rounds=averages.rounds,
            mean_total_turns=averages.turns,
            mean_minutes=time.minutes,
            p95_minutes=time.p95,
            mean_rounds_all=rounds_all,
            mean_minutes_all=minutes_all,
            method=averages.method,
            margin_total_turns=averages.margin_turns,
            margin_minutes=time.margin,
            games=averages.games,
            message="; ".join(reasons) or None,
            p95_method=time.p95_method,
            margin_p95_minutes=time.p95_margin,
        )

    return table(Players, map(row, parties))


def seats(parties: Sequence[PartyGame]) -> DataFrame:
    def row(party: PartyGame, seat: int) -> Seat:
        averages = party.averages
        win = averages.win[seat] if averages.win else None
        return Seat(
            players=party.players,
            seat=seat + 1,
            win=win,
            edge=None if win is None else win - 1 / party.players,
            margin=averages.margin_win[seat] if averages.margin_win else None,
        )

    return table(Seat, (row(party, seat) for party in parties for seat in range(party.players)))


def meeting_effect(parties: Sequence[PartyGame], alone: Solution, pace: Pace) -> DataFrame:
    """Each party of pawns that meet, beside the same party with `share`."""

    def row(party: PartyGame) -> MeetingEffect:
        sharing = SharingParty(party.game.with_rules(meet="share"), alone, party.players)
        own, shared, time = party.averages, sharing.averages, mean_timing(party, pace)
        return MeetingEffect(
            players=party.players,
            mean_minutes=time.minutes,
            margin_minutes=time.margin,
            share_minutes=mean_timing(sharing, pace).minutes,
            first_seat_wins=own.win[0] if own.win else None,
            margin_first_seat=own.margin_win[0] if own.margin_win else None,
            share_first_seat=shared.win[0] if shared.win else None,
        )

    return table(MeetingEffect, map(row, parties[1:]))


def dealt(turns: Ints, most_players: int) -> DataFrame:
    """Deal simulated games of one pawn into parties, in order, and see who wins.

    The fewest turns win, and in a tie the earliest seat does.
    """
    rows = []
    for count in range(1, min(most_players, len(turns)) + 1):
        games = turns[: len(turns) // count * count].reshape(-1, count)
        winner = games.argmin(axis=1)
        rounds = games[np.arange(len(games)), winner].mean()
        total_turns = (rounds - 1) * count + winner.mean() + 1
        wins = np.bincount(winner, minlength=count) / len(games)
        for seat, win in enumerate(wins, 1):
            row = Dealt(
                players=count,
                seat=seat,
                tables=len(games),
                mean_rounds=rounds,
                mean_total_turns=total_turns,
                win=win,
            )
            rows.append(row)
    return table(Dealt, rows)


def played(game: Game, parties: Sequence[Players], all_seats: Sequence[Seat]) -> DataFrame:
    """Hold each exact party of pawns that meet against a simulation.

    This replaces `dealt` for them.
    """
    exact_parties = [at for at in parties[1:] if at.method == "exact"]
    return table(Dealt, (row for at in exact_parties for row in _checked(game, at, all_seats)))


def _checked(game: Game, exact: Players, all_seats: Sequence[Seat]) -> Iterator[Dealt]:
    at = SimulatedParty(game, [game.board.start] * exact.players).averages
    if not (at.games and at.win and at.rounds and at.turns):
        return
    # The limits are those for one pawn. They allow for a rare trap that no game has met.
    mean = exact.mean_total_turns or 0
    standard_error = (at.margin_turns or 0) / Z_95
    turns_limit = math.sqrt(2 * SURPRISE) * standard_error + SURPRISE * mean / at.games
    win_limit = math.sqrt(SURPRISE / (2 * at.games))
    turns_agree = abs(at.turns - mean) <= turns_limit
    own_seats = [seat for seat in all_seats if seat.players == exact.players]
    for seat, win in zip(own_seats, at.win, strict=True):
        yield Dealt(
            players=exact.players,
            seat=seat.seat,
            tables=at.games,
            mean_rounds=at.rounds,
            mean_total_turns=at.turns,
            win=win,
            agrees=turns_agree and abs(win - (seat.win or 0)) <= win_limit,
        )
