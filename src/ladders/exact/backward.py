"""The law of the length from many states at once, by carrying it backwards a turn at a time."""

from collections.abc import Sequence

import numpy as np

from ladders.exact.distribution import MOST_TURNS
from ladders.exact.rounds import Rounds
from ladders.exact.walk import STEADY_TURNS, UNSEEN, is_steady
from ladders.game.compiled import compiled
from ladders.game.machine import Chain, Floats, Ints

MOST_CELLS = 5 * 10**6  # bounds the states asked for times the turns, and all states times a wait
# Four figures are kept for a state and a turn t: the chance of taking just t turns, the chance of
# taking more, the expected turns beyond t, and the expected rolls in turn t.
_JUST, _MORE, _BEYOND, _ROLLS = range(4)


def rounds_from(
    chain: Chain, turns_left: Floats, states: Sequence[int], most_moves: int
) -> Rounds | None:
    """The law of the turns from each of these states.

    Return None if a budget ends before each law is complete or has a geometric tail.
    """
    depth = int(chain.turns.max()) + 1
    if depth * len(turns_left) > MOST_CELLS or not np.isfinite(turns_left).all():
        return None
    # The figures of the latest turns, as [t modulo the depth, state]. At first t is 0 or less.
    turns_before_start = -np.arange(depth) % depth
    recent = np.zeros((depth, len(turns_left), 4))
    recent[:, :-1, _MORE] = 1.0
    recent[:, :-1, _BEYOND] = turns_left[:-1] + turns_before_start[:, None]
    recent[0, chain.finished, _JUST] = 1.0

    wanted = np.array(states)
    known = recent[:1, wanted]
    moves = (chain.next_state, chain.turns, chain.chances)
    while len(known) < min(MOST_TURNS, MOST_CELLS / len(wanted)):
        stretch = np.empty((max(len(known) // 4, 128), len(wanted), 4))
        most_moves -= _carry_back(*moves, recent, len(known), wanted, most_moves, stretch)
        if most_moves < 0:
            break
        known = np.concatenate((known, stretch))
        finishing, survival, beyond, rolls = known.transpose(2, 1, 0)
        going = beyond[:, -1] >= UNSEEN
        hazards = np.where(going, survival[:, -1] / np.maximum(beyond[:, -1], UNSEEN), 0.0)
        latest_finishing = finishing[going, -STEADY_TURNS:]
        latest_playing = survival[going, -STEADY_TURNS - 1 : -1]
        latest_rolls = rolls[going, -STEADY_TURNS:]
        if is_steady(latest_playing, latest_finishing, latest_rolls, hazards[going, None]):
            return Rounds(finishing[:, 1:], np.minimum(survival, 1.0), rolls[:, 1:], hazards)
    return None


@compiled
def _carry_back(
    next_state: Ints,
    turns: Ints,
    chances: Floats,
    recent: Floats,
    first_turn: int,
    wanted: Ints,
    most_moves: int,
    stretch: Floats,
) -> int:
    """Fill `stretch` turn by turn, update `recent`, and count the moves. Nothing is subtracted."""
    depth = len(recent)
    finished = len(next_state) - 1
    moves = 0
    for step in range(len(stretch)):
        slot = (first_turn + step) % depth
        now = recent[slot]
        now[:] = 0.0
        settled = False
        while not settled:  # one sweep, and more while extra rolls lead back down the board
            looks_back = changed = False
            for state in range(finished - 1, -1, -1):
                just = more = beyond = 0.0
                rolls = 1.0 if first_turn + step == 1 else 0.0  # this roll is made in turn 1
                for roll in range(len(chances)):
                    target, passed = next_state[state, roll], turns[state, roll]
                    looks_back |= passed == 0 and target <= state
                    just += chances[roll] * recent[slot - passed, target, _JUST]
                    more += chances[roll] * recent[slot - passed, target, _MORE]
                    beyond += chances[roll] * recent[slot - passed, target, _BEYOND]
                    rolls += chances[roll] * recent[slot - passed, target, _ROLLS]
                for part, value in enumerate((just, more, beyond, rolls)):
                    value = value if value > 1e-290 else 0.0  # subnormal numbers are slow
                    changed |= value > now[state, part] * (1 + 1e-15)
                    now[state, part] = value
            settled = not (looks_back and changed)
            moves += next_state.size
            if moves > most_moves:
                return moves
        for index, state in enumerate(wanted):
            for part in range(4):
                stretch[step, index, part] = now[state, part]
    return moves
