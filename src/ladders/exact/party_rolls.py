"""The law of the rolls that a whole party makes, where its pawns share squares.

One pawn is followed a roll at a time, with its turns counted along. That gives two power series in
the number of its rolls for each turn t: A(t) for the games in which it is still playing after that
turn, and F(t) for those which it finishes in it. Seat i of n wins in turn t after the seats before
it have had t turns and those after it t − 1. The pawns are independent, so the party's series is

    the sum over t and i of   A(t)^i · F(t) · A(t − 1)^(n − 1 − i)
"""

import math
from typing import NamedTuple

import numpy as np

from ladders.exact.distribution import Distribution
from ladders.exact.players import ACCURACY
from ladders.game.compiled import compiled
from ladders.game.machine import Chain, Floats, Ints

MOST_CELLS = 4 * 10**6  # bounds the turns times the party's rolls, and the turns times the states
MOST_MOVES = 3 * 10**8  # one move carries the chance of one state and turn to the next state
_UNSEEN = 1e-18  # a turn that a pawn is less likely to be in than this is dropped
_ROUNDING_OF_TRANSFORM = 1e-16  # a smaller chance cannot be told from 0


class _Moves(NamedTuple):
    """A chain's moves as a list, in which the throws that do just the same are one move."""

    sources: Ints
    targets: Ints
    turns: Ints
    chances: Floats


def party_rolls(chain: Chain, alone: Distribution, players: int) -> Distribution | None:
    """The law of the rolls that a party makes, or None if the game is beyond the budget.

    `alone` is the law of one pawn's turns.
    """
    last_turn = alone.outlasted_by(ACCURACY ** (1 / players))  # next to no party lasts longer
    if last_turn is None:
        return None
    width = last_turn + int(chain.turns.max()) + 1  # a wait may reach past the last turn
    most_rolls = MOST_CELLS // (players * width)
    if width * chain.state_count > MOST_CELLS or _mean_rolls(alone, last_turn) > most_rolls:
        return None

    playing, finishing = _follow(*_moves(chain), chain.finished, last_turn, width, most_rolls)
    if not playing:
        return None
    followed = slice(last_turn + 1)
    chances = _series_of_party(
        np.array(playing).T[followed], np.array(finishing).T[followed], players
    )
    left = float(alone.survival_at(np.array([last_turn]))[0] ** players)
    return Distribution(chances[1:], left=left, turns_beyond=math.nan, hazard=None)


def _mean_rolls(alone: Distribution, turns: int) -> float:
    """Roughly the rolls that a pawn makes in so many turns.

    It lets us give up at once on a very long game.
    """
    assert alone.rolls is not None  # a walk counts them
    return turns * float(alone.rolls.sum() / alone.survival[:-1].sum())


def _moves(chain: Chain) -> _Moves:
    next_state, turns = chain.next_state[: chain.finished], chain.turns[: chain.finished]
    sources = np.arange(chain.finished)[:, None]
    shape = (chain.state_count, chain.state_count, int(turns.max()) + 1)
    keys = np.ravel_multi_index((sources, next_state, turns), shape)
    distinct, move_of = np.unique(keys.ravel(), return_inverse=True)
    chances = np.zeros(len(distinct))
    np.add.at(chances, move_of, np.tile(chain.chances, chain.finished))
    sources, targets, passed = np.unravel_index(distinct, shape)
    return _Moves(sources=sources, targets=targets, turns=passed, chances=chances)


def _series_of_party(playing: Floats, finishing: Floats, players: int) -> Floats:
    """From one pawn's series as [turn, rolls], the chance of each number of rolls by the party."""
    # After a Fourier transform, the product of two series is that of their values.
    size = _quick_to_transform(players * playing.shape[1])
    transformed = np.fft.rfft(playing, size)
    before, after = transformed[:-1], transformed[1:]
    last_wins = np.fft.rfft(finishing[1:], size)
    anyone_wins = last_wins.copy()
    for _ in range(players - 1):  # one more player sits down behind the others
        last_wins *= after
        anyone_wins *= before
        anyone_wins += last_wins
    chances: Floats = np.fft.irfft(anyone_wins.sum(axis=0), size)
    return np.where(chances > _ROUNDING_OF_TRANSFORM, chances, 0.0)


def _quick_to_transform(least: int) -> int:
    """A length with only small factors. SciPy has this too, but takes long to import."""
    step: int = 2 ** max(least.bit_length() - 3, 0)
    return step * math.ceil(least / step)


@compiled
def _follow(
    sources: Ints,
    targets: Ints,
    turns: Ints,
    chances: Floats,
    finished: int,
    last_turn: int,
    width: int,
    most_rolls: int,
) -> tuple[list[Floats], list[Floats]]:
    """A and F as [rolls][turn], right up to the last turn. They are empty if a budget ends."""
    playing, finishing = [np.zeros(width)], [np.zeros(width)]
    now = np.zeros((finished, width))  # [state, turns that have passed] the chance to roll there
    after = np.zeros((finished, width))
    now[0, 0] = playing[0][0] = 1.0
    low, high = 0, 1  # the turns that may have passed are from `low` to just under `high`
    longest_wait = turns.max()
    moves = 0

    for _ in range(most_rolls):
        moves += (len(chances) + finished) * (high - low)
        if moves > MOST_MOVES:
            break
        still_playing, just_finished = np.zeros(width), np.zeros(width)
        playing.append(still_playing)
        finishing.append(just_finished)
        for move in range(len(chances)):
            chance, passed = chances[move], turns[move]
            here = now[sources[move], low:high]
            if targets[move] == finished:
                into = just_finished[low + 1 :]
            else:
                into = after[targets[move], low + passed :]
            for turn in range(len(here)):
                into[turn] += chance * here[turn]
            if targets[move] == finished:
                continue
            for missed in range(passed):  # it stays at this many rolls through each missed turn
                into = still_playing[low + 1 + missed :]
                for turn in range(len(here)):
                    into[turn] += chance * here[turn]

        now[:, low:high] = 0.0
        now, after = after, now
        high += longest_wait
        while low < high and (high > last_turn or now[:, high - 1].sum() < _UNSEEN):
            high -= 1
            now[:, high] = 0.0
        while low < high and now[:, low].sum() < _UNSEEN:
            now[:, low] = 0.0
            low += 1
        if low == high:
            return playing, finishing
    return playing[:0], finishing[:0]
