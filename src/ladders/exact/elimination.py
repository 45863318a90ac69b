"""Sparse Gaussian elimination that never subtracts.

After Grassmann, Taksar and Heyman, "Regenerative analysis and steady state distributions for
Markov chains", Operations Research 33(5), 1985. A pivot is the chance of leaving a state. Ordinary
LU takes it as 1 minus the chance of staying, which cancels every digit on a board that is hard to
finish. Here it is the sum of the ways to leave, so all results keep their relative accuracy.
"""

from dataclasses import dataclass

import numpy as np

from ladders.game.compiled import compiled
from ladders.game.machine import Chain, Floats, Ints

MOST_ENTRIES, MOST_WORK = 2 * 10**8, 3 * 10**10  # all the room that is ever allowed
_ROUTES, _FALLS, _END = range(3)  # the columns of `Factors.bounds`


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


def eliminate(
    chain: Chain, most_entries: int = MOST_ENTRIES, most_work: int = MOST_WORK
) -> Factors | None:
    """Factor the chain, or give up when long jumps fill the factors beyond the budget."""
    states = chain.state_count
    room = min(most_entries, states * states) + states
    done, parts = _eliminate(chain.next_state, chain.chances, room, most_work)
    return Factors(*parts) if done else None


@compiled
def _eliminate(
    next_state: Ints, roll_chances: Floats, room: int, most_work: int
) -> tuple[bool, tuple[Ints, Ints, Floats, Floats]]:
    """Work from the finish down: in that order, snakes that share a tail add almost no entries."""
    finished = len(next_state) - 1
    bounds = np.zeros((finished, 3), np.int64)
    targets = np.empty(room, np.int32)
    chances = np.empty(room)
    pivots = np.zeros(finished)
    finishes = np.zeros(finished)  # [state] its chance to finish before it falls back
    row = np.zeros(finished + 1)  # the chance of each target, from the state in hand
    behind = np.empty(finished, np.int32)  # the earlier states in `row`: there are `falls` of them
    used = work = 0
    for state in range(finished - 1, -1, -1):
        if used + finished > room or work > most_work:
            return False, (bounds, targets, chances, pivots)

        # Where one roll leads from this state.
        furthest, falls = state, 0
        for roll, target in enumerate(next_state[state]):
            if target < state and row[target] == 0:
                behind[falls] = target
                falls += 1
            elif target < finished:
                furthest = max(furthest, target)
            row[target] += roll_chances[roll]

        # Replace each later state by where it leads in the end: the finish, or a fall.
        bounds[state, _ROUTES] = used
        for later in range(furthest, state, -1):
            chance = row[later]
            row[later] = 0.0
            work += 1 + bounds[later, _END] - bounds[later, _FALLS]
            if chance == 0:
                continue
            targets[used] = later
            chances[used] = chance
            used += 1
            row[finished] += chance * finishes[later]
            for entry in range(bounds[later, _FALLS], bounds[later, _END]):
                target, share = targets[entry], chance * chances[entry]
                if target < state and row[target] == 0 and share > 0:
                    behind[falls] = target
                    falls += 1
                row[target] += share

        # The pivot is the sum of the ways to leave. Each way is stored as its share of that.
        pivot = row[finished]
        for target in behind[:falls]:
            pivot += row[target]
        bounds[state, _FALLS] = used
        for target in behind[:falls]:
            targets[used] = target
            chances[used] = row[target] / pivot
            row[target] = 0.0
            used += 1
        bounds[state, _END] = used
        pivots[state] = pivot
        finishes[state] = row[finished] / pivot
        row[state] = row[finished] = 0.0
    return True, (bounds, targets, chances, pivots)


@compiled
def _substitute(
    bounds: Ints, targets: Ints, chances: Floats, pivots: Floats, reward: Floats
) -> Floats:
    expected = np.zeros(len(reward))
    # First, what a pawn collects from each state until it falls back or finishes.
    for state in range(len(pivots) - 1, -1, -1):
        total = reward[state]
        for entry in range(bounds[state, _ROUTES], bounds[state, _FALLS]):
            total += chances[entry] * expected[targets[entry]]
        expected[state] = total / pivots[state]
    # Then add what it collects from the state that it falls back to.
    for state in range(len(pivots)):
        for entry in range(bounds[state, _FALLS], bounds[state, _END]):
            expected[state] += chances[entry] * expected[targets[entry]]
    return expected


@compiled
def _spread(bounds: Ints, targets: Ints, chances: Floats, pivots: Floats) -> Floats:
    rolls = np.zeros(len(pivots) + 1)
    rolls[0] = 1.0
    for state in range(len(pivots)):
        rolls[state] /= pivots[state]
        for entry in range(bounds[state, _ROUTES], bounds[state, _FALLS]):
            rolls[targets[entry]] += rolls[state] * chances[entry]
    return rolls
