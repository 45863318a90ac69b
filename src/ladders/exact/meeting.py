"""Pawns that meet, solved exactly where their positions are few enough to be listed."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ladders.exact.distribution import Distribution
from ladders.exact.walk import walk
from ladders.game.compiled import compiled
from ladders.game.ending import may_never_end
from ladders.game.machine import Chain, Flags, Floats, Ints
from ladders.game.meeting import FINISHED, Meeting

MOST_POSITIONS, MOST_TRANSITIONS = 400_000, 12_000_000
MOST_MOVES = 15 * 10**8  # one move carries the figures of one position along one throw
UNDECIDED = 1e-13  # the share of games, from any position, that the figures may leave out


@dataclass(frozen=True, eq=False)
class MeetingSolution:
    """The figures from each state of the chain of positions. NaN where a game may never end."""

    chain: Chain
    origins: Ints  # the state of each position that was asked for
    win: Floats  # [state, seat]
    turns_left: Floats  # by all the players
    rolls_left: Floats

    @cached_property
    def law_of_turns(self) -> Distribution:
        """The law of the party's turns from state 0, the first position that was asked for."""
        return walk(self.chain, np.nan_to_num(self.turns_left), MOST_MOVES, only_for=1)

    @cached_property
    def law_of_rolls(self) -> Distribution:
        """The law of the party's rolls from state 0."""
        by_rolls = self.chain.counting_rolls()
        return walk(by_rolls, np.nan_to_num(self.rolls_left), MOST_MOVES, only_for=1)


class _Positions(NamedTuple):
    """The positions that can occur, as the states of a chain."""

    chain: Chain
    progress: Ints  # [state] the sum of the pawns' squares
    origin_states: Ints


def solve(meeting: Meeting, origins: Ints) -> MeetingSolution | None:
    """Solve the game from each of these positions. Return None if that is over the budget."""
    players = (origins.shape[1] - 2) // 2  # a position has two numbers a pawn, and two more
    positions = _list_positions(meeting, origins, players)
    if positions is None:
        return None
    chain = positions.chain
    endless = may_never_end(chain)
    # Those nearest to the finish go first, so that one sweep carries the figures a long way.
    order = np.argsort(-positions.progress[: chain.finished], kind="stable")
    figures = _sweep(chain.next_state, chain.turns, chain.chances, order, endless, players)
    if not len(figures):
        return None

    figures[endless] = np.nan
    return MeetingSolution(
        chain=chain,
        origins=positions.origin_states,
        win=figures[:, :players],
        turns_left=figures[:, players],
        rolls_left=figures[:, players + 1],
    )


def _list_positions(meeting: Meeting, origins: Ints, players: int) -> _Positions | None:
    """Every position that the origins can lead to. None if there are too many."""
    throws = range(len(meeting.machine.throws))
    most = min(MOST_POSITIONS, MOST_TRANSITIONS // len(throws))
    resting_squares = meeting.board.cells - len(meeting.board.jumps) - 1
    if resting_squares**players > most:
        return None
    # Each position is known by a key, whose digits are its row. A finished game's key is `end`.
    ranges = meeting.ranges(players)
    end = math.prod(ranges)
    if end >= 2**63:
        return None
    places = np.cumprod([1, *ranges[:-1]])

    def rows(keys: Ints) -> Ints:
        return (keys[:, None] // places % ranges).astype(np.int32)

    def step(keys: Ints, throw: int) -> tuple[Ints, Ints]:
        """The keys after this throw, and the turns that pass."""
        after = rows(keys)
        turns, _ = meeting.play(after, np.full((len(keys), 1), throw, np.uint32))
        return np.where(after[:, 0] == FINISHED, end, after @ places), turns

    new = np.unique(origins @ places)
    known = np.append(new, end)  # it stays sorted, so a key's place in it is its state
    while len(new):
        reached = np.unique([step(new, throw)[0] for throw in throws])
        at = np.searchsorted(known, reached)
        is_new = known[at] != reached
        new = reached[is_new]
        known = np.insert(known, at[is_new], new)
        if len(known) > most:
            return None

    next_state = np.full((len(known), len(throws)), len(known) - 1, np.int32)
    turns = np.zeros(next_state.shape, np.int16)
    for throw in throws:
        keys, passed = step(known[:-1], throw)
        turns[:-1, throw] = passed
        next_state[:-1, throw] = np.searchsorted(known, keys)
    return _Positions(
        chain=Chain(chances=meeting.machine.chances, next_state=next_state, turns=turns),
        progress=rows(known)[:, :players].sum(axis=1),
        origin_states=np.searchsorted(known, origins @ places),
    )


@compiled
def _sweep(
    next_state: Ints, turns: Ints, chances: Floats, order: Ints, endless: Flags, players: int
) -> Floats:
    """For each state: each seat's chance to win, all turns and rolls, and the share undecided.

    Gauss-Seidel sweeps from below, which never subtract. What the figures lack is at most the
    undecided share. There are no rows if the budget ends first.
    """
    finished = len(turns) - 1
    turns_column = players
    rolls_column = players + 1
    undecided_column = players + 2
    figures = np.zeros((len(turns), players + 3))
    figures[:finished, undecided_column] = 1.0
    figures[finished, players - 1] = 1.0  # the turn has passed on, so the winner is now the last
    new = np.empty(players + 3)
    sweeps = MOST_MOVES // turns.size
    for sweep in range(sweeps):
        undecided = 0.0
        for state in order:
            if endless[state]:
                continue
            new[:] = 0.0
            for throw in range(len(chances)):
                after = next_state[state, throw]
                passed = turns[state, throw]
                chance = chances[throw]
                # Seats count from the pawn about to roll, so they shift by the turns that pass.
                # The two tests below avoid a division, which is slow.
                seat = passed if passed < players else passed % players
                for later_seat in range(players):
                    new[seat] += chance * figures[after, later_seat]
                    seat = seat + 1 if seat + 1 < players else 0
                new[turns_column] += chance * (passed + figures[after, turns_column])
                new[rolls_column] += chance * (1 + figures[after, rolls_column])
                new[undecided_column] += chance * figures[after, undecided_column]
            for part in range(players + 3):
                figures[state, part] = new[part]
            undecided = max(undecided, new[undecided_column])
        if undecided < UNDECIDED:
            return figures
        if sweep > sweeps // 10 and undecided > 0.5:  # at this pace the budget will not suffice
            break
    return figures[:0]
