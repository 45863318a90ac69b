"""Games of pawns that meet. The pawns take game i's throws one after another, in order of play."""

from typing import Any, NamedTuple

import numpy as np
from numba import uint64

from ladders.game.compiled import compiled
from ladders.game.machine import Ints
from ladders.game.meeting import FINISHED, Meeting
from ladders.simulation.dice import GAMMA, mix, rolls_per_word
from ladders.simulation.kernel import MOST_DIGITS, high_product, mixed

MOST_ROLLS = 1_000_000  # in one game
IN_FLIGHT = 2048
THROWS_PER_PASS = 36 * IN_FLIGHT


class Played(NamedTuple):
    turns: Ints  # of each game, by all players
    throws: int  # that were drawn, as a measure of the work


def play(meeting: Meeting, origin: Ints, seed: int, games: range) -> Played | None:
    """From this position. None if any one game outlasts MOST_ROLLS."""
    weights = meeting.machine.weights
    base, bounds = int(weights.sum()), np.cumsum(weights).astype(np.uint64)
    digits = weights if base <= MOST_DIGITS else 0
    throw_of = np.repeat(np.arange(len(weights), dtype=np.uint32), digits)
    dice = (np.uint64(mix(seed)), np.uint64(base), rolls_per_word(base), throw_of, bounds)

    turns, drawn = np.zeros(len(games), np.int64), 0
    for first in range(0, len(games), IN_FLIGHT):
        live, rolls = np.arange(first, min(first + IN_FLIGHT, len(games))), 0
        positions = np.repeat(origin, len(live), axis=0)
        while len(live):
            if rolls >= MOST_ROLLS:
                return None
            # Whole words, and ever more of them at once for the games that go on and on.
            more = min(max(rolls // 2, 36), THROWS_PER_PASS // len(live)) // 12 * 12
            turns[live] += meeting.play(positions, _throws(*dice, live + games.start, rolls, more))
            drawn += more * len(live)
            going = np.flatnonzero(positions[:, 0] != FINISHED)
            live, positions, rolls = live[going], positions.take(going, axis=0), rolls + more
    return Played(turns, drawn)


@compiled
def _throws(
    seed: Any,
    base: Any,
    per_word: int,
    throw_of: Ints,
    bounds: Ints,
    games: Ints,
    used: int,
    count: int,
) -> Ints:
    """For each game, its next throws after the first `used`. dice.py defines them."""
    throws = np.empty((len(games), count), np.uint32)
    for lane, game in enumerate(games):
        counter = mixed(seed + uint64(game) * uint64(GAMMA)) + uint64(used // per_word) * uint64(
            GAMMA
        )
        for first in range(0, count, per_word):
            counter += uint64(GAMMA)
            word = mixed(counter)
            for roll in range(uint64(first), uint64(first + per_word)):
                digit, word = high_product(word, base), word * base
                if len(throw_of):
                    throws[lane, roll] = throw_of[digit]
                else:
                    throws[lane, roll] = np.searchsorted(bounds, digit, side="right")
    return throws
