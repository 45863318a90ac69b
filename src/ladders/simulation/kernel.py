"""Many games, fast. replay.py is the plain twin that says what each game must equal."""

from typing import Any

import numpy as np
from llvmlite.ir import IntType
from numba import types, uint64
from numba.extending import intrinsic, register_jitable

from ladders.game.compiled import compiled
from ladders.game.machine import Ints, Machine
from ladders.simulation.dice import GAMMA, mix, rolls_per_word

CACHED_ENTRIES = 2**16  # a table for several rolls at once pays only while it stays in the cache
MOST_DIGITS = 2**22  # the longest list that may give the throw for each digit
IN_FLIGHT = 1024  # games that are played side by side
ROLLS_PER_CALL = 2**28  # Ctrl-C is only noticed between calls

# An entry of the table packs the row of the next state, the turns that pass and the rolls used.
ROW_SHIFT, TURNS_SHIFT = 32, 8


class Simulator:
    """Plays a machine from a table that advances several rolls in one look-up."""

    def __init__(self, machine: Machine, seed: int) -> None:
        base = int(machine.weights.sum())
        throws = len(machine.throws)
        stride = _stride(machine)
        # The kernel draws `stride` digits at once, and must find their column in the table.
        columns = np.arange(throws, dtype=np.uint32)
        self._column_of = np.empty(0, np.uint32)
        self._bounds = np.empty(0, np.uint64)
        if machine.state_count * base**stride <= CACHED_ENTRIES or base == throws:
            # There is room for a column for each run of digits, so the digits are the column.
            columns = np.repeat(columns, machine.weights)
        elif base <= MOST_DIGITS:
            # There is a column for each run of throws, and a list gives it for the digits.
            throw_of = np.repeat(columns, machine.weights)
            self._column_of = throw_of
            for _ in range(stride - 1):
                self._column_of = (self._column_of[:, None] * throws + throw_of).ravel()
        else:
            # That list would be too long, so the kernel searches the throws' bounds.
            self._bounds = np.cumsum(machine.weights).astype(np.uint64)
        table = _table(machine, columns, stride)
        self._table = table.ravel()
        self._finished_row = np.uint64(machine.finished * table.shape[1])
        self._base = np.uint64(base**stride)
        self._look_ups = rolls_per_word(base) // stride
        self._seed = np.uint64(mix(seed))

    def play(self, first: int, turns: Ints, rolls: Ints) -> None:
        """Fill the two int64 arrays with the lengths of the games numbered from `first`."""
        done = 0
        while done < len(turns):
            done += _play(
                self._table,
                self._finished_row,
                self._base,
                self._look_ups,
                self._column_of,
                self._bounds,
                self._seed,
                first + done,
                turns[done:],
                rolls[done:],
            )


def _stride(machine: Machine) -> int:
    """The most rolls for one look-up that divide a word's rolls evenly, and fit the cache."""
    base = int(machine.weights.sum())
    rolls = rolls_per_word(base)
    for stride in range(rolls, 1, -1):
        table_size = machine.state_count * len(machine.throws) ** stride
        list_size = base**stride
        if rolls % stride == 0 and max(table_size, list_size) <= CACHED_ENTRIES:
            return stride
    return 1


def _table(machine: Machine, columns: Ints, stride: int) -> Ints:
    """Where each run of `stride` rolls leads from each state. Rolls after the finish are free."""
    step = machine.next_state[:, columns]
    step_cost = (machine.turns[:, columns].astype(np.uint32) << TURNS_SHIFT) + 1
    step_cost[machine.finished] = 0
    reached, cost = step, step_cost
    for _ in range(stride - 1):
        cost = (cost[:, :, None] + step_cost[reached]).reshape(len(step), -1)
        reached = step[reached].reshape(len(step), -1)
    table: Ints = reached.astype(np.uint64) * (reached.shape[1] << ROW_SHIFT) | cost
    return table


@intrinsic
def high_product(_: Any, left: Any, right: Any) -> Any:
    """The upper 64 bits of a 128-bit product: one instruction, which numba has no name for."""

    def generate(_context: Any, builder: Any, _signature: Any, factors: Any) -> Any:
        product = builder.mul(*(builder.zext(factor, IntType(128)) for factor in factors))
        return builder.trunc(builder.lshr(product, IntType(128)(64)), IntType(64))

    return types.uint64(types.uint64, types.uint64), generate


@register_jitable
def mixed(word: Any) -> Any:
    word = (word ^ word >> uint64(30)) * uint64(0xBF58476D1CE4E5B9)
    word = (word ^ word >> uint64(27)) * uint64(0x94D049BB133111EB)
    return word ^ word >> uint64(31)


@compiled
def _play(
    table: Ints,
    finished: Any,
    base: Any,
    look_ups: int,
    column_of: Ints,
    bounds: Ints,
    seed: Any,
    first: int,
    turns: Ints,
    rolls: Ints,
) -> int:
    """Play whole batches of games until there has been enough work, and say how many games.

    Each pass gives every unfinished game of a batch its next word. The games don't depend on each
    other and nothing branches on a roll, so the processor overlaps their look-ups.
    """
    # Each game in flight has a lane. All is unsigned, since numba checks a signed index for being
    # negative, and turns a mix of signed and unsigned into floats.
    games = np.empty(IN_FLIGHT, np.uint64)
    keys = np.empty(IN_FLIGHT, np.uint64)
    words = np.empty(IN_FLIGHT, np.uint64)
    rows = np.empty(IN_FLIGHT, np.uint64)  # where the game's state begins in the table
    costs = np.empty(IN_FLIGHT, np.uint64)  # the turns and rolls of this word, packed
    done, work = 0, 0
    while done < len(turns) and work < ROLLS_PER_CALL:
        batch = live = min(IN_FLIGHT, len(turns) - done)
        for lane in range(batch):
            keys[lane] = mixed(seed + uint64(first + done + lane) * uint64(GAMMA))
            rows[lane] = 0
            games[lane] = done + lane
        turns[done : done + batch] = 0
        rolls[done : done + batch] = 0
        counter = uint64(0)
        while live:
            counter += uint64(GAMMA)
            for lane in range(live):
                words[lane] = mixed(keys[lane] + counter)
                costs[lane] = 0
            for _ in range(look_ups):
                for lane in range(live):
                    column = high_product(words[lane], base)
                    words[lane] *= base
                    if len(column_of):
                        column = uint64(column_of[column])
                    elif len(bounds):
                        column = uint64(np.searchsorted(bounds, column, side="right"))
                    entry = table[rows[lane] + column]
                    rows[lane] = entry >> uint64(ROW_SHIFT)
                    costs[lane] += np.uint32(entry)  # the entry's lower half
            # Add up the costs, and move the unfinished games to the front. Every game is copied,
            # and a finished one is then overwritten, because a branch on luck would be slow.
            kept = uint64(0)
            for lane in range(live):
                game, row, cost = games[lane], rows[lane], costs[lane]
                turns[game] += np.int64(cost >> uint64(TURNS_SHIFT))
                rolls[game] += np.uint8(cost)
                games[kept] = game
                rows[kept] = row
                keys[kept] = keys[lane]
                kept += uint64(row != finished)
            work += live * look_ups
            live = int(np.int64(kept))
        done += batch
    return done
