"""Whole games of a party. The pawns take game i's throws one after another, in order of play."""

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
FEWEST_ROLLS = 36  # that a game is given in one pass
THROWS_PER_PASS = FEWEST_ROLLS * IN_FLIGHT
WHOLE_WORDS = 12  # this many rolls use up whole words, whatever `rolls_per_word` is


class Played(NamedTuple):
    turns: Ints  # of each game, by all players
    rolls: Ints  # likewise
    throws: int  # that were drawn, as a measure of the work


def play(meeting: Meeting, origin: Ints, seed: int, games: range) -> Played | None:
    """Play games from this position. Return None if any one of them outlasts MOST_ROLLS."""
    weights = meeting.machine.weights
    base = int(weights.sum())
    bounds = np.cumsum(weights).astype(np.uint64)
    if base <= MOST_DIGITS:
        throw_of = np.repeat(np.arange(len(weights), dtype=np.uint32), weights)
    else:
        throw_of = np.empty(0, np.uint32)  # the kernel then searches `bounds`
    dice = (np.uint64(mix(seed)), np.uint64(base), rolls_per_word(base), throw_of, bounds)

    turns = np.zeros(len(games), np.int64)
    rolls = np.zeros(len(games), np.int64)
    drawn = 0
    for first in range(0, len(games), IN_FLIGHT):
        live = np.arange(first, min(first + IN_FLIGHT, len(games)))
        positions = np.repeat(origin, len(live), axis=0)
        used = 0  # the throws that each live game has had
        while len(live):
            if used >= MOST_ROLLS:
                return None
            more = _rolls_for_next_pass(used, len(live))
            throws = _throws(*dice, live + games.start, used, more)
            new_turns, new_rolls = meeting.play(positions, throws)
            turns[live] += new_turns
            rolls[live] += new_rolls
            drawn += more * len(live)
            used += more
            going = np.flatnonzero(positions[:, 0] != FINISHED)
            live = live[going]
            positions = positions.take(going, axis=0)
    return Played(turns=turns, rolls=rolls, throws=drawn)


def _rolls_for_next_pass(rolls_so_far: int, games: int) -> int:
    """Games that go on and on get ever more rolls at once, so that they need few passes."""
    wanted = max(rolls_so_far // 2, FEWEST_ROLLS)
    allowed = min(wanted, THROWS_PER_PASS // games)
    return allowed - allowed % WHOLE_WORDS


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
        key = mixed(seed + uint64(game) * uint64(GAMMA))
        words_used = uint64(used // per_word)
        counter = key + words_used * uint64(GAMMA)
        for first in range(0, count, per_word):
            counter += uint64(GAMMA)
            word = mixed(counter)
            for roll in range(uint64(first), uint64(first + per_word)):
                digit = high_product(word, base)
                word *= base
                if len(throw_of):
                    throws[lane, roll] = throw_of[digit]
                else:
                    throws[lane, roll] = np.searchsorted(bounds, digit, side="right")
    return throws
