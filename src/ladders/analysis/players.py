"""Games for several players: exactly, and from the simulated games as a check."""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from ladders.analysis.agreement import SURPRISE
from ladders.analysis.meeting import NOT_UNTIL_ALL, Estimate, estimate, simulated
from ladders.analysis.rows import Dealt, MeetingEffect, Players, Seat
from ladders.analysis.tables import DataFrame, table
from ladders.analysis.trials import Z_95
from ladders.exact.distribution import Distribution
from ladders.exact.players import rounds_until_all
from ladders.exact.solution import Solution
from ladders.game.board import Game
from ladders.game.machine import Ints
from ladders.game.meeting import Meeting


def minutes(turns: float | None, seconds_per_turn: float) -> float | None:
    return turns and turns * seconds_per_turn / 60


def party(game: Game, alone: Solution, players: int) -> Estimate:
    """All begin on the start. `alone` is the game's solution for one pawn."""
    if game.rules.pawns_meet and players > 1:
        return estimate(Meeting(game), [game.board.start] * players)
    found = Solution.table_for(alone, players)
    return Estimate(**vars(found), method="exact" if found.mean_total_turns else None)


def players(parties: Sequence[Estimate], law: Distribution | None, seconds: float) -> DataFrame:
    """`law` is that of one pawn, if they never meet: then each takes just the turns of one."""
    alone = parties[0].mean_total_turns

    def row(at: Estimate) -> Players:
        rounds_all, turns_all, why = alone, alone and at.players * alone, at.why_unknown
        if at.players > 1 and law:
            rounds_all = rounds_until_all(at.players, law)
        elif at.players > 1:
            rounds_all, turns_all, why = None, None, why or NOT_UNTIL_ALL
        turns = (at.mean_total_turns, at.p95_total_turns, turns_all, at.margin_total_turns)
        mean, p95, for_all, margin = (minutes(n, seconds) for n in turns)
        until_first = (at.mean_rounds, at.mean_total_turns, mean, p95)
        return Players(
            at.players,
            *until_first,
            rounds_all,
            for_all,
            at.method,
            at.margin_total_turns,
            margin,
            at.games,
            why,
        )

    return table("players", map(row, parties))


def seats(parties: Sequence[Estimate]) -> DataFrame:
    def rows(at: Estimate) -> Iterator[Seat]:
        for seat in range(at.players):
            win = at.win[seat] if at.win else None
            edge = None if win is None else win - 1 / at.players
            yield Seat(
                at.players, seat + 1, win, edge, at.margin_win[seat] if at.margin_win else None
            )

    return table("seats", (row for at in parties for row in rows(at)))


def meeting_effect(parties: Sequence[Estimate], alone: Solution, seconds: float) -> DataFrame:
    """Each party of pawns that meet, beside the same party with `share`."""

    def row(at: Estimate) -> MeetingEffect:
        shared = Solution.table_for(alone, at.players)
        turns = (at.mean_total_turns, at.margin_total_turns, shared.mean_total_turns)
        mean, margin, shared_mean = (minutes(n, seconds) for n in turns)
        first, its_margin, shared_first = (
            w[0] if w else None for w in (at.win, at.margin_win, shared.win)
        )
        return MeetingEffect(at.players, mean, margin, shared_mean, first, its_margin, shared_first)

    return table("meeting", map(row, parties[1:]))


def dealt(turns: Ints, most_players: int) -> DataFrame:
    """Consecutive games share a table. The fewest turns win, and of equals the earliest seat."""
    rows = []
    for count in range(1, min(most_players, len(turns)) + 1):
        games = turns[: len(turns) // count * count].reshape(-1, count)
        winner = games.argmin(axis=1)
        rounds = games[np.arange(len(games)), winner].mean()
        total_turns = (rounds - 1) * count + winner.mean() + 1
        wins = enumerate(np.bincount(winner, minlength=count) / len(games), 1)
        rows += [Dealt(count, seat, len(games), rounds, total_turns, win) for seat, win in wins]
    return table("dealt", rows)


def played(game: Game, parties: Sequence[Players], all_seats: Sequence[Seat]) -> DataFrame:
    """In the place of `dealt`, for pawns that meet: each exact party, held against a simulation."""
    rows = []
    for exact in (at for at in parties[1:] if at.method == "exact"):
        at = simulated(Meeting(game), [game.board.start] * exact.players)
        if not (at.games and at.win and at.mean_rounds and at.mean_total_turns):
            continue
        # As for one pawn. A rare trap can be missing from the games and from their spread.
        mean = exact.mean_total_turns or 0
        limit = math.sqrt(2 * SURPRISE) * (at.margin_total_turns or 0) / Z_95
        is_near = abs(at.mean_total_turns - mean) <= limit + SURPRISE * mean / at.games
        for seat in (seat for seat in all_seats if seat.players == exact.players):
            win = at.win[seat.seat - 1]
            agrees = is_near and abs(win - (seat.win or 0)) <= math.sqrt(SURPRISE / (2 * at.games))
            figures = (at.mean_rounds, at.mean_total_turns, win)
            rows.append(Dealt(at.players, seat.seat, at.games, *figures, agrees))
    return table("dealt", rows)
