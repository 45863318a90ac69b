"""Sparse Gaussian elimination that never subtracts.

After Grassmann, Taksar and Heyman, "Regenerative analysis and steady state distributions for
Markov chains", Operations Research 33(5), 1985. A pivot is the chance of leaving a state. Ordinary
LU takes it as 1 minus the chance of staying, which cancels every digit on a board that is hard to
finish. Here it is the sum of the ways to leave, so all results keep their relative accuracy.
"""

from dataclasses import dataclass

import numpy as np

from ladders.game.compiled import compiled
from ladders.game.machine import Floats, Ints, Machine


@dataclass(frozen=True, eq=False)
class Factors:
    """For each state, its routes through later states, then the earlier states it falls back to."""

    bounds: Ints  # [state] where its routes begin, where its falls begin, and where they end
    targets: Ints
    chances: Floats
    pivots: Floats

    def expected(self, reward: Floats) -> Floats:
        """From each state, the expected sum of `reward` over the states that it rolls from."""
        return _substitute(self.bounds, self.targets, self.chances, self.pivots, reward)

    def rolls_from(self) -> Floats:
        """The expected number of rolls that a game makes from each state."""
        return _spread(self.bounds, self.targets, self.chances, self.pivots)


def eliminate(machine: Machine, most_entries: int, most_work: int) -> Factors | None:
    """Factor the chain, or give up when long jumps fill the factors beyond the budget."""
    states = len(machine.square)
    room = min(most_entries, states * states) + states
    done, parts = _eliminate(machine.next_state, machine.chances, room, most_work)
    return Factors(*parts) if done else None


@compiled
def _eliminate(
    next_state: Ints, roll_chances: Floats, room: int, most_work: int
) -> tuple[bool, tuple[Ints, Ints, Floats, Floats]]:
    """Work from the finish down: in that order, snakes that share a tail add almost no entries."""
    finished = len(next_state) - 1
    bounds = np.zeros((finished, 3), np.int64)
    targets, chances = np.empty(room, np.int32), np.empty(room)
    pivots, finishes = np.zeros(finished), np.zeros(finished)
    row, behind = np.zeros(finished + 1), np.empty(finished, np.int32)
    used = work = 0
    for state in range(finished - 1, -1, -1):
        if used + finished > room or work > most_work:
            return False, (bounds, targets, chances, pivots)
        furthest, falls = state, 0
        for roll, target in enumerate(next_state[state]):
            if target < state and row[target] == 0:
                behind[falls] = target
                falls += 1
            elif target < finished:
                furthest = max(furthest, target)
            row[target] += roll_chances[roll]

        bounds[state, 0] = used
        for later in range(furthest, state, -1):
            chance, row[later] = row[later], 0.0
            work += 1 + bounds[later, 2] - bounds[later, 1]
            if chance == 0:
                continue
            targets[used], chances[used] = later, chance
            used += 1
            row[finished] += chance * finishes[later]
            for entry in range(bounds[later, 1], bounds[later, 2]):
                target, share = targets[entry], chance * chances[entry]
                if target < state and row[target] == 0 and share > 0:
                    behind[falls] = target
                    falls += 1
                row[target] += share

        pivot = row[finished]
        for target in behind[:falls]:
            pivot += row[target]
        bounds[state, 1] = used
        for target in behind[:falls]:
            targets[used], chances[used], row[target] = target, row[target] / pivot, 0.0
            used += 1
        bounds[state, 2], pivots[state], finishes[state] = used, pivot, row[finished] / pivot
        row[state] = row[finished] = 0.0
    return True, (bounds, targets, chances, pivots)


@compiled
def _substitute(
    bounds: Ints, targets: Ints, chances: Floats, pivots: Floats, reward: Floats
) -> Floats:
    expected = np.zeros(len(reward))
    for state in range(len(pivots) - 1, -1, -1):  # until it falls back or finishes
        total = reward[state]
        for entry in range(bounds[state, 0], bounds[state, 1]):
            total += chances[entry] * expected[targets[entry]]
        expected[state] = total / pivots[state]
    for state in range(len(pivots)):  # and from where it fell
        for entry in range(bounds[state, 1], bounds[state, 2]):
            expected[state] += chances[entry] * expected[targets[entry]]
    return expected


@compiled
def _spread(bounds: Ints, targets: Ints, chances: Floats, pivots: Floats) -> Floats:
    rolls = np.zeros(len(pivots) + 1)
    rolls[0] = 1.0
    for state in range(len(pivots)):
        rolls[state] /= pivots[state]
        for entry in range(bounds[state, 0], bounds[state, 1]):
            rolls[targets[entry]] += rolls[state] * chances[entry]
    return rolls
