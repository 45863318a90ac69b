"""The distribution of the length, by carrying each state's chance forward a turn at a time."""

from dataclasses import replace

import numpy as np

from ladders.exact.distribution import MOST_TURNS, Distribution
from ladders.exact.players import is_enough_for
from ladders.game.compiled import compiled
from ladders.game.machine import Chain, Floats, Ints

MOST_MOVES = 10**10  # the budget: one move carries the chance of one state along one roll
MOST_WAITING = 10**7  # squares that cost turns, times the most turns that one costs
UNSEEN = 1e-16  # well past complete, so that sums over the tail keep their digits too
FAR_ENOUGH = 0.001  # with `only_for`, the share of the games that may be left: no table needs more
STEADY_TURNS, STEADY_WITHIN = 32, 1e-11
_FINISHING, _ROLLS = range(2)  # for each turn: the chance to finish in it, and its mean rolls


def walk(
    chain: Chain, turns_left: Floats, most_moves: int = MOST_MOVES, only_for: int | None = None
) -> Distribution:
    """Walk until next to nothing is left, the tail has become geometric, or a budget ends."""
    longest_wait = int(chain.turns.max())
    costly = _costly_states(chain)
    probability, rolls = np.empty(0), np.empty(0)
    law = Distribution(probability, 1.0, float(turns_left[0]), hazard=None, rolls=rolls)
    if len(costly) * longest_wait > MOST_WAITING:
        return law
    on_state = np.zeros(chain.state_count)
    on_state[0] = 1.0
    waiting = np.zeros((longest_wait, len(costly)))  # [turns still to miss, costly state]
    # Dropping smaller chances changes no figure, and keeps the walk to where the pawn can be.
    least = max(1e-30 / turns_left.max(), 1e-300)

    # The walk goes in stretches of turns. With `only_for`, one is enough for a usual board.
    shortest_stretch = 256 if only_for else 128
    moves = (chain.next_state, chain.turns, chain.chances)
    while law.left >= UNSEEN and law.hazard is None and law.last < MOST_TURNS:
        length = max(law.last // 8, shortest_stretch)
        stretch = np.zeros((2, min(length, MOST_TURNS - law.last)))
        most_moves -= _advance(*moves, costly, on_state, waiting, least, most_moves, stretch)
        if most_moves < 0:  # it stopped in the middle of a turn, so the stretch is lost
            break
        left = on_state.sum()
        beyond = (on_state * turns_left).sum()
        if len(costly):
            left += waiting.sum()
            turns_to_miss = np.arange(longest_wait)[:, None]
            beyond += (waiting * (turns_left[costly] + turns_to_miss)).sum()
        probability = np.concatenate((probability, stretch[_FINISHING]))
        rolls = np.concatenate((rolls, stretch[_ROLLS]))
        law = Distribution(probability, float(left), float(beyond), hazard=None, rolls=rolls)
        if only_for and law.left < FAR_ENOUGH and is_enough_for(only_for, law):
            break
        if hazard := _steady_hazard(law, rolls):
            law = replace(law, hazard=hazard)
    return law


def standing_after(chain: Chain, turns: int) -> Floats:
    """The chance of each state after so many turns, whether the pawn owes any more or not."""
    costly = _costly_states(chain)
    longest_wait = int(chain.turns.max())
    if len(costly) * longest_wait > MOST_WAITING:
        raise ValueError("too many turns can be missed on this board to follow a pawn")
    on_state = np.zeros(chain.state_count)
    on_state[0] = 1.0
    waiting = np.zeros((longest_wait, len(costly)))
    moves = (chain.next_state, chain.turns, chain.chances)
    budget, finished, walked = MOST_MOVES, 0.0, 0
    while walked < turns and (on_state.any() or waiting.any()):
        stretch = np.zeros((2, min(turns - walked, 4096)))
        budget -= _advance(*moves, costly, on_state, waiting, 1e-300, budget, stretch)
        if budget < 0:
            raise ValueError(f"{turns:,} turns are beyond the budget on this board. Ask for fewer")
        finished += stretch[_FINISHING].sum()
        walked += len(stretch[_FINISHING])
    on_state[costly] += waiting.sum(axis=0)
    on_state[chain.finished] = min(finished, 1.0)
    return on_state


def _costly_states(chain: Chain) -> Ints:
    """The states in which a pawn misses turns."""
    costly: Ints = chain.next_state[chain.turns > 1]
    return np.unique(costly) if len(costly) else costly  # `unique` is slow even on nothing


def _steady_hazard(law: Distribution, rolls: Floats) -> float | None:
    """The tail is geometric once each turn ends 1 game in m, where m is the exact mean of the rest.

    A hazard that merely looks constant would miss a rare trap. The mean, being solved, would not.
    """
    if law.left < UNSEEN:
        return None
    hazard = law.left / law.turns_beyond
    finishing = law.probability[-STEADY_TURNS:]
    playing = law.survival[-STEADY_TURNS - 1 : -1]
    return hazard if is_steady(playing, finishing, rolls[-STEADY_TURNS:], hazard) else None


def is_steady(playing: Floats, finishing: Floats, rolls: Floats, hazard: Floats | float) -> bool:
    """Whether these turns are all alike, for the games that are still being played in each.

    The share of them that finish must be `hazard`, and they must make the same mean rolls.
    """
    if not _all_equal(finishing / playing, hazard):
        return False
    rolls_in_a_turn = rolls / playing
    return _all_equal(rolls_in_a_turn, rolls_in_a_turn[..., -1:])


def _all_equal(values: Floats, wanted: Floats | float) -> bool:
    return bool((np.abs(values - wanted) <= STEADY_WITHIN * wanted).all())


@compiled
def _advance(
    next_state: Ints,
    turns: Ints,
    chances: Floats,
    costly: Ints,
    on_state: Floats,
    waiting: Floats,
    least: float,
    most_moves: int,
    stretch: Floats,
) -> int:
    """Fill `stretch` turn by turn, update `on_state` and `waiting`, and count the moves."""
    finished = len(on_state) - 1
    rolls = len(chances)
    now = on_state.copy()  # the chance to roll from each state in this turn
    after = np.zeros(finished + 1)  # and in the next
    missing = np.zeros_like(waiting)  # the chances that begin to wait in this turn
    low, high = 0, finished - 1  # `now` is zero outside these states
    moves = 0
    # Where every roll takes one turn, as most do, the innermost loop needs no test.
    plain = np.ones(finished, np.bool_)
    lowest = np.full(finished, finished)  # [state] the lowest state that a roll leads to
    highest = np.zeros(finished, np.int64)
    for state in range(finished):
        for roll in range(rolls):
            plain[state] &= turns[state, roll] == 1
            lowest[state] = min(lowest[state], next_state[state, roll])
            highest[state] = max(highest[state], next_state[state, roll])
    for turn in range(stretch.shape[1]):
        rolled = 0.0
        next_low, next_high = finished, -1
        while low <= high:  # one sweep, and another while extra rolls lead back down the board
            if moves > most_moves:
                return moves
            state = low
            low = finished
            while state <= high:
                here = now[state]
                now[state] = 0.0
                rolled += here
                moves += 1 if here <= least else rolls
                if here > least and plain[state]:
                    for roll in range(rolls):
                        # Unsigned for speed: numba checks a signed index for being negative.
                        after[np.uint32(next_state[np.uint32(state), roll])] += here * chances[roll]
                    next_low = min(next_low, lowest[state])
                    next_high = max(next_high, highest[state])
                elif here > least:
                    for roll in range(rolls):
                        target = next_state[state, roll]
                        passed = turns[state, roll]
                        share = here * chances[roll]
                        if passed == 1:
                            after[target] += share
                            next_low = min(next_low, target)
                            next_high = max(next_high, target)
                        elif passed == 0:
                            now[target] += share
                            if target <= state:  # this sweep has gone past it
                                low = min(low, target)
                            high = max(high, target)
                        else:
                            missing[passed - 1, np.searchsorted(costly, target)] += share
                state += 1
        # Each waiting pawn has missed one more turn. Those with no more to miss play the next.
        for slot, state in enumerate(costly):
            after[state] += waiting[1, slot]
            next_low, next_high = min(next_low, state), max(next_high, state)
            for wait in range(1, len(waiting)):
                later = waiting[wait + 1, slot] if wait + 1 < len(waiting) else 0.0
                waiting[wait, slot] = later + missing[wait, slot]
                missing[wait, slot] = 0.0
        moves += waiting.size
        stretch[_FINISHING, turn] = after[finished]
        stretch[_ROLLS, turn] = rolled
        after[finished] = 0.0
        low, high = next_low, min(next_high, finished - 1)
        now, after = after, now
    for state in range(finished):
        on_state[state] = now[state]
    return moves
