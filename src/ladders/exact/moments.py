"""The mean and the standard deviation, from linear solves. NaN means that no solver managed."""

import math

import numpy as np

from ladders.exact.elimination import Factors, eliminate
from ladders.exact.iteration import Iteration
from ladders.game.machine import Chain, Floats, Ints

Solver = Factors | Iteration


def solver_for(chain: Chain) -> Solver:
    """Elimination if it is quick, else iteration, else elimination with all the room allowed."""
    size = chain.next_state.size
    quick = eliminate(
        chain, most_entries=min(8 * size + 10**7, 10**8), most_work=100 * size + 10**9
    )
    if quick is not None:
        return quick
    iteration = Iteration(chain)
    if iteration.converges:
        return iteration
    thorough = eliminate(chain)
    return iteration if thorough is None else thorough


def turns_left(chain: Chain, solver: Solver) -> Floats:
    return solver.expected(_per_roll(chain, chain.turns))


def mean_turns(chain: Chain) -> float:
    """The mean length in turns. It is infinite or NaN if a game can go on for ever."""
    return float(turns_left(chain, solver_for(chain))[0])


def rolls_left(chain: Chain, solver: Solver) -> Floats:
    return solver.expected(np.ones(chain.state_count))


def standard_deviation(chain: Chain, solver: Solver, left: Floats) -> float:
    """Use one of two formulas, since each loses its digits where the other doesn't.

    The second moment less the squared mean fails when games all take about as long. Summing the
    squared surprise of each roll fails when the mean is so large that one roll is lost in it.
    """
    mean = float(left[0])
    turns = chain.turns.astype(np.float64)
    after = left[chain.next_state]
    # The second moment is kept divided by the mean, since the square of a mean can overflow.
    added_by_roll = turns * (turns / mean + 2 * (after / mean))
    moment_over_mean = solver.expected(_per_roll(chain, added_by_roll))[0]
    if moment_over_mean > 1.01 * mean:
        return math.sqrt(moment_over_mean - mean) * math.sqrt(mean)
    surprise = turns + after - left[:, None]
    variance = solver.expected(_per_roll(chain, surprise**2))[0]
    if variance < (1e-14 * mean) ** 2:  # that little is only rounding
        return 0.0
    return math.sqrt(variance)


def _per_roll(chain: Chain, values: Floats | Ints) -> Floats:
    """For each state, the average of `values` over its throws."""
    # A matrix product would do, but its last digit can depend on the number of threads.
    average: Floats = np.einsum("sr,r->s", values, chain.chances)
    return average
