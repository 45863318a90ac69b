"""The distribution of the length, by carrying each state's chance forward a turn at a time."""

from dataclasses import replace

import numpy as np

from ladders.exact.distribution import MOST_TURNS, Distribution
from ladders.exact.players import is_enough_for
from ladders.game.compiled import compiled
from ladders.game.machine import Floats, Ints, Machine

MOST_MOVES = 10**10  # the budget: one move carries the chance of one state along one roll
MOST_WAITING = 10**7  # squares that cost turns, times the most turns that one costs
UNSEEN = 1e-16  # well past complete, so that sums over the tail keep their digits too
STEADY_TURNS, STEADY_WITHIN = 32, 1e-11


def walk(
    machine: Machine, turns_left: Floats, most_moves: int = MOST_MOVES, only_for: int | None = None
) -> Distribution:
    """Walk until next to nothing is left, the tail has become geometric, or a budget ends."""
    longest_wait = int(machine.turns.max())
    costly = machine.next_state[machine.turns > 1]
    costly = np.unique(costly) if len(costly) else costly
    law = Distribution(np.empty(0), 1.0, float(turns_left[0]), None)
    if len(costly) * longest_wait > MOST_WAITING:
        return law
    on_state = np.zeros(len(machine.square))
    on_state[0] = 1.0
    waiting = np.zeros((longest_wait, len(costly)))  # [turns still to miss, costly state]
    # Dropping smaller chances changes no figure, and keeps the walk to where the pawn can be.
    least = max(1e-30 / turns_left.max(), 1e-300)

    shortest_stretch = 256 if only_for else 128  # one that is enough for a usual board
    moves = (machine.next_state, machine.turns, machine.chances)
    while law.left >= UNSEEN and law.hazard is None and law.last < MOST_TURNS:
        stretch = np.zeros(min(max(law.last // 8, shortest_stretch), MOST_TURNS - law.last))
        most_moves -= _advance(*moves, costly, on_state, waiting, least, most_moves, stretch)
        if most_moves < 0:  # it stopped in the middle of a turn, so the stretch is lost
            break
        left, beyond = on_state.sum(), (on_state * turns_left).sum()
        if len(costly):
            left += waiting.sum()
            beyond += (waiting * (turns_left[costly] + np.arange(longest_wait)[:, None])).sum()
        probability = np.concatenate((law.probability, stretch))
        law = Distribution(probability, float(left), float(beyond), hazard=None)
        if only_for and law.left < 0.01 and is_enough_for(only_for, law):
            break
        if hazard := _steady_hazard(law):
            law = replace(law, hazard=hazard)
    return law


def _steady_hazard(law: Distribution) -> float | None:
    """The tail is geometric once each turn ends 1 game in m, where m is the exact mean of the rest.

    A hazard that merely looks constant would miss a rare trap. The mean, being solved, would not.
    """
    if law.left < UNSEEN:
        return None
    hazard = law.left / law.turns_beyond
    latest = (law.probability[-STEADY_TURNS:], law.survival[-STEADY_TURNS - 1 : -1])
    return hazard if is_steady(*latest, hazard) else None


def is_steady(finishing: Floats, playing: Floats, hazard: Floats | float) -> bool:
    return bool((np.abs(finishing / playing - hazard) <= STEADY_WITHIN * hazard).all())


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
    finishing: Floats,
) -> int:
    """Fill `finishing` turn by turn, update `on_state` and `waiting`, and count the moves."""
    finished, rolls = len(on_state) - 1, len(chances)
    now, after = on_state.copy(), np.zeros(finished + 1)
    missing = np.zeros_like(waiting)
    low, high, moves = 0, finished - 1, 0
    # Where every roll takes one turn, as most do, the innermost loop needs no test.
    plain = np.ones(finished, np.bool_)
    lowest, highest = np.full(finished, finished), np.zeros(finished, np.int64)
    for state in range(finished):
        for roll in range(rolls):
            plain[state] &= turns[state, roll] == 1
            lowest[state] = min(lowest[state], next_state[state, roll])
            highest[state] = max(highest[state], next_state[state, roll])
    for turn in range(len(finishing)):
        next_low, next_high = finished, -1
        while low <= high:  # one sweep, and another while extra rolls lead back down the board
            if moves > most_moves:
                return moves
            state, low = low, finished
            while state <= high:
                here, now[state] = now[state], 0.0
                moves += 1 if here <= least else rolls
                if here > least and plain[state]:
                    for roll in range(rolls):
                        after[np.uint32(next_state[np.uint32(state), roll])] += here * chances[roll]
                    next_low, next_high = (
                        min(next_low, lowest[state]),
                        max(next_high, highest[state]),
                    )
                for roll in range(rolls if here > least and not plain[state] else 0):
                    target, share = next_state[state, roll], here * chances[roll]
                    if turns[state, roll] == 1:
                        after[target] += share
                        next_low, next_high = min(next_low, target), max(next_high, target)
                    elif turns[state, roll] == 0:
                        now[target] += share
                        low = min(low, target) if target <= state else low
                        high = max(high, target)
                    else:
                        missing[turns[state, roll] - 1, np.searchsorted(costly, target)] += share
                state += 1
        for slot, state in enumerate(costly):
            after[state] += waiting[1, slot]
            next_low, next_high = min(next_low, state), max(next_high, state)
            for wait in range(1, len(waiting)):
                later = waiting[wait + 1, slot] if wait + 1 < len(waiting) else 0.0
                waiting[wait, slot], missing[wait, slot] = later + missing[wait, slot], 0.0
        moves += waiting.size
        finishing[turn], after[finished] = after[finished], 0.0
        low, high = next_low, min(next_high, finished - 1)
        now, after = after, now
    for state in range(finished):
        on_state[state] = now[state]
    return moves
