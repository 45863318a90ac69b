"""Pawns that meet, solved exactly where their positions are few enough to be listed."""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ladders.exact.walk import walk
from ladders.game.compiled import compiled
from ladders.game.ending import may_never_end
from ladders.game.machine import Flags, Floats, Ints, Machine
from ladders.game.meeting import FINISHED, Meeting

MOST_POSITIONS, MOST_TRANSITIONS = 400_000, 12_000_000
MOST_MOVES = 15 * 10**8  # one move carries the figures of one position along one throw
UNDECIDED = 1e-13  # the share of games, from any position, that the figures may leave out


class Outcomes(NamedTuple):
    """For each origin. NaN where the game can go on for ever."""

    win: Floats  # [origin, seat]
    total_turns: Floats
    p95_total_turns: int | None  # only if all the pawns begin on the start


def solve(meeting: Meeting, origins: Ints) -> Outcomes | None:
    """From each of these positions. None if that is over the budget."""
    players = origins.shape[1] // 2 - 1
    if (listed := _list_positions(meeting, origins, players)) is None:
        return None
    chain, at_origins = listed
    endless = may_never_end(chain)
    # Those nearest to the finish first, so that one sweep carries the figures a long way.
    order = np.argsort(-chain.square[:-1], kind="stable")
    figures = _sweep(chain.next_state, chain.turns, chain.chances, order, endless, players)
    if not len(figures):
        return None
    win, turns, p95 = figures[:, :players], figures[:, players], None
    if not (origins.any() or endless[0]):
        law = walk(chain, np.where(endless, 0, turns), MOST_MOVES, only_for=1)
        p95 = law.quantile(0.95)
    figures[endless] = np.nan
    return Outcomes(win[at_origins], turns[at_origins], p95)


def _list_positions(meeting: Meeting, origins: Ints, players: int) -> tuple[Machine, Ints] | None:
    """The machine whose states are the positions that can occur, and the states of the origins."""
    ranges, single = meeting.ranges(players), meeting.machine
    most = min(MOST_POSITIONS, MOST_TRANSITIONS // len(single.throws))
    if (meeting.board.cells - len(meeting.board.jumps) - 1) ** players > most:
        return None
    if (end := math.prod(ranges)) >= 2**63:
        return None
    # Each position is known by one number, whose digits are its row.
    places = np.cumprod([1, *ranges[:-1]])

    def rows(keys: Ints) -> Ints:
        return (keys[:, None] // places % ranges).astype(np.int32)

    def step(keys: Ints, throw: int) -> tuple[Ints, Ints]:
        after = rows(keys)
        turns = meeting.play(after, np.full((len(keys), 1), throw, np.uint32))
        return np.where(after[:, 0] == FINISHED, end, after @ places), turns

    new = np.unique(origins @ places)
    known, throws = np.append(new, end), range(len(single.throws))
    while len(new):
        reached = np.unique([step(new, throw)[0] for throw in throws])
        at = np.searchsorted(known, reached)
        new = reached[known[at] != reached]
        known = np.insert(known, at[known[at] != reached], new)
        if len(known) > most:
            return None

    next_state = np.full((len(known), len(throws)), len(known) - 1, np.int32)
    turns = np.zeros(next_state.shape, np.int16)
    for throw in throws:
        keys, turns[:-1, throw] = step(known[:-1], throw)
        next_state[:-1, throw] = np.searchsorted(known, keys)
    progress = rows(known)[:, :players].sum(axis=1)
    chain = replace(single, square=progress, next_state=next_state, turns=turns)
    return chain, np.searchsorted(known, origins @ places)


@compiled
def _sweep(
    next_state: Ints, turns: Ints, chances: Floats, order: Ints, endless: Flags, players: int
) -> Floats:
    """For each state: each seat's chance to win, the total turns, and the share still undecided.

    Gauss-Seidel sweeps from below, which never subtract. What the figures lack is at most the
    undecided share. There are no rows if the budget ends first.
    """
    figures, finished = np.zeros((len(turns), players + 2)), len(turns) - 1
    figures[:finished, -1] = 1.0
    figures[finished, players - 1] = 1.0  # the turn has passed on, so the winner is now the last
    new, sweeps = np.empty(players + 2), MOST_MOVES // turns.size
    for sweep in range(sweeps):
        undecided = 0.0
        for state in order:
            if endless[state]:
                continue
            new[:] = 0.0
            for throw in range(len(chances)):
                after, passed, chance = (
                    next_state[state, throw],
                    turns[state, throw],
                    chances[throw],
                )
                seat = passed if passed < players else passed % players
                for later_seat in range(players):
                    new[seat] += chance * figures[after, later_seat]
                    seat = seat + 1 if seat + 1 < players else 0
                new[players] += chance * (passed + figures[after, players])
                new[players + 1] += chance * figures[after, players + 1]
            for part in range(players + 2):
                figures[state, part] = new[part]
            undecided = max(undecided, new[players + 1])
        if undecided < UNDECIDED:
            return figures
        if sweep > sweeps // 10 and undecided > 0.5:  # at this pace it would never do
            break
    return figures[:0]
