"""Games for several players: exactly, and from the simulated games as a check."""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from ladders.analysis.agreement import SURPRISE
from ladders.analysis.meeting import NOT_UNTIL_ALL, Estimate, Method, estimate, simulated_from_start
from ladders.analysis.rows import Dealt, MeetingEffect, Players, Seat
from ladders.analysis.tables import DataFrame, table
from ladders.analysis.trials import Z_95
from ladders.exact.distribution import Distribution
from ladders.exact.players import rounds_until_all
from ladders.exact.solution import Solution
from ladders.game.board import Game
from ladders.game.machine import Ints
from ladders.game.meeting import Meeting


def minutes(turns: float | None, seconds_for_a_turn: float | None) -> float | None:
    if turns is None or seconds_for_a_turn is None:
        return None
    return turns * seconds_for_a_turn / 60


def party(game: Game, alone: Solution, players: int) -> Estimate:
    """All begin on the start. `alone` is the game's solution for one pawn."""
    if game.rules.pawns_meet and players > 1:
        return estimate(Meeting(game), [game.board.start] * players)
    found = alone.table_for(players)
    return Estimate(**vars(found), method="exact" if found.mean_total_turns else None)


def p95_of(game: Game, at: Estimate) -> tuple[int | None, Method | None]:
    """In total turns. Where pawns meet, it can be over its budget though the mean is exact."""
    if at.p95_total_turns is not None:
        return at.p95_total_turns, at.method or "exact"
    if at.method == "exact" and at.players > 1 and game.rules.pawns_meet:
        sample = simulated_from_start(game, at.players)
        return sample.p95_total_turns, sample.method
    return None, None


def players(
    game: Game, parties: Sequence[Estimate], law: Distribution | None, seconds: float | None
) -> DataFrame:
    """`law` is that of one pawn, if they never meet: then each takes just the turns of one."""
    alone = parties[0].mean_total_turns

    def row(at: Estimate) -> Players:
        message = at.why_unknown
        if at.players == 1:
            rounds_all = turns_all = alone
        elif law:
            rounds_all = rounds_until_all(at.players, law)
            turns_all = None if alone is None else at.players * alone
        else:
            rounds_all = turns_all = None
            message = message or NOT_UNTIL_ALL
        p95, p95_method = p95_of(game, at)
        return Players(
            players=at.players,
            mean_rounds=at.mean_rounds,
            mean_total_turns=at.mean_total_turns,
            mean_minutes=minutes(at.mean_total_turns, seconds),
            p95_minutes=minutes(p95, seconds),
            mean_rounds_all=rounds_all,
            mean_minutes_all=minutes(turns_all, seconds),
            method=at.method,
            margin_total_turns=at.margin_total_turns,
            margin_minutes=minutes(at.margin_total_turns, seconds),
            games=at.games,
            message=message,
            p95_method=p95_method,
        )

    return table(Players, map(row, parties))


def seats(parties: Sequence[Estimate]) -> DataFrame:
    def row(at: Estimate, seat: int) -> Seat:
        win = at.win[seat] if at.win else None
        return Seat(
            players=at.players,
            seat=seat + 1,
            win=win,
            edge=None if win is None else win - 1 / at.players,
            margin=at.margin_win[seat] if at.margin_win else None,
        )

    return table(Seat, (row(at, seat) for at in parties for seat in range(at.players)))


def meeting_effect(
    parties: Sequence[Estimate], alone: Solution, seconds: float | None
) -> DataFrame:
    """Each party of pawns that meet, beside the same party with `share`."""

    def row(at: Estimate) -> MeetingEffect:
        shared = alone.table_for(at.players)
        return MeetingEffect(
            players=at.players,
            mean_minutes=minutes(at.mean_total_turns, seconds),
            margin_minutes=minutes(at.margin_total_turns, seconds),
            share_minutes=minutes(shared.mean_total_turns, seconds),
            first_seat_wins=at.win[0] if at.win else None,
            margin_first_seat=at.margin_win[0] if at.margin_win else None,
            share_first_seat=shared.win[0] if shared.win else None,
        )

    return table(MeetingEffect, map(row, parties[1:]))


def dealt(turns: Ints, most_players: int) -> DataFrame:
    """Consecutive games share a table. The fewest turns win, and of equals the earliest seat."""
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
    """In the place of `dealt`, for pawns that meet: each exact party, held against a simulation."""
    exact_parties = [at for at in parties[1:] if at.method == "exact"]
    return table(Dealt, (row for at in exact_parties for row in _checked(game, at, all_seats)))


def _checked(game: Game, exact: Players, all_seats: Sequence[Seat]) -> Iterator[Dealt]:
    at = simulated_from_start(game, exact.players)
    if not (at.games and at.win and at.mean_rounds and at.mean_total_turns):
        return
    # The limits are those for one pawn. They allow for a rare trap that no game has met.
    mean = exact.mean_total_turns or 0
    standard_error = (at.margin_total_turns or 0) / Z_95
    turns_limit = math.sqrt(2 * SURPRISE) * standard_error + SURPRISE * mean / at.games
    win_limit = math.sqrt(SURPRISE / (2 * at.games))
    turns_agree = abs(at.mean_total_turns - mean) <= turns_limit
    own_seats = [seat for seat in all_seats if seat.players == exact.players]
    for seat, win in zip(own_seats, at.win, strict=True):
        yield Dealt(
            players=at.players,
            seat=seat.seat,
            tables=at.games,
            mean_rounds=at.mean_rounds,
            mean_total_turns=at.mean_total_turns,
            win=win,
            agrees=turns_agree and abs(win - (seat.win or 0)) <= win_limit,
        )
