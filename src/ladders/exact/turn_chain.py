"""The game as textbooks have it: a Markov chain for one pawn, with a turn as its step."""

from functools import cached_property
from typing import Any

import numpy as np

from ladders.exact.elimination import Factors, eliminate
from ladders.game.machine import Chain, Floats, Ints, Machine

MOST_STATES = 2_000


class TurnChain:
    """A state is a square where a turn can begin, and the turns that the pawn there still owes.

    The states are in rising order of both, and the last is the finish.
    """

    def __init__(self, machine: Machine) -> None:
        self._machine = machine
        most_owed = np.zeros(machine.state_count, np.int64)
        np.maximum.at(most_owed, machine.next_state, machine.turns - 1)
        # For each of the machine's states: how many of ours it stands for, and the first of them.
        counts = np.where(machine.opens_turn, most_owed + 1, 0)
        self._first: Ints = np.cumsum(counts) - counts
        self._in_machine: Ints = np.repeat(np.arange(machine.state_count), counts)
        self.square: Ints = machine.square[self._in_machine]
        self.owed: Ints = np.arange(len(self.square)) - self._first[self._in_machine]

    def __len__(self) -> int:
        return len(self.square)

    def matrix(self) -> Floats:
        """[from, to] the chance that one turn leads from one state to another."""
        self._refuse_if_too_large()
        machine = self._machine
        # The rolls of one turn are a little game of their own, which ends when the turn does.
        within_turn = np.where(machine.turns > 0, machine.finished, machine.next_state)
        one_turn = _factors(Chain(machine.chances, within_turn.astype(np.int32), machine.turns))
        matrix = np.zeros((len(self), len(self)))
        for state in range(len(self)):
            matrix[:, state] = one_turn.expected(self._ends_turn_in(state, state))[self._in_machine]
        for state in np.flatnonzero(self.owed).tolist():  # a missed turn only pays one off
            matrix[state] = 0.0
            matrix[state, state - 1] = 1.0
        matrix[-1, -1] = 1.0
        return matrix

    def fundamental(self) -> Floats:
        """(I − Q)⁻¹: [from, to] the turns that begin in each state, this first one included.

        It comes from the elimination that never subtracts, as an inverse would lose its digits on
        a board that is hard to finish.
        """
        self._refuse_if_too_large()
        whole_game = _factors(self._machine)
        size = len(self) - 1
        visits = np.zeros((size, size))
        for state in range(size):
            # A pawn passes through this state whenever it owes at least as much on this square.
            on_square = self.square[:size] == self.square[state]
            through = np.flatnonzero(on_square & (self.owed[:size] >= self.owed[state]))
            arrives = self._ends_turn_in(through[0], through[-1])
            visits[:, state] = whole_game.expected(arrives)[self._in_machine[:size]]
            visits[through, state] += 1.0
        return visits

    def _ends_turn_in(self, first: int, last: int) -> Floats:
        """For each machine state, the chance that its roll ends the turn in one of these."""
        chances: Floats = self._endings[:, first : last + 1].sum(axis=1)
        return chances

    @cached_property
    def _endings(self) -> Any:
        from scipy.sparse import csc_array

        machine = self._machine
        rolled_from, throw = np.nonzero(machine.turns)
        owed = machine.turns[rolled_from, throw] - 1
        reached = self._first[machine.next_state[rolled_from, throw]] + owed
        shape = (machine.state_count, len(self))
        return csc_array((machine.chances[throw], (rolled_from, reached)), shape=shape)

    def _refuse_if_too_large(self) -> None:
        if len(self) > MOST_STATES:
            raise ValueError(
                f"this game's chain has {len(self):,} states, and a matrix takes at most "
                f"{MOST_STATES:,}. Use a smaller board, or after(turns)"
            )


def _factors(chain: Chain) -> Factors:
    factors = eliminate(chain)
    if factors is None:
        raise ValueError("this game's extra rolls are too many for a matrix. Use after(turns)")
    return factors
