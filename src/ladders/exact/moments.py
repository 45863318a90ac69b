"""The mean and the standard deviation, from linear solves. NaN means that no solver managed."""

import math

import numpy as np

from ladders.exact.elimination import Factors, eliminate
from ladders.exact.iteration import Iteration
from ladders.game.machine import Floats, Ints, Machine

Solver = Factors | Iteration


def solver_for(machine: Machine) -> Solver:
    """Elimination if it is quick, else iteration, else elimination with all the room allowed."""
    size = machine.next_state.size
    if quick := eliminate(machine, min(8 * size + 10**7, 10**8), 100 * size + 10**9):
        return quick
    iteration = Iteration(machine)
    if iteration.converges:
        return iteration
    return eliminate(machine, 2 * 10**8, 3 * 10**10) or iteration


def turns_left(machine: Machine, solver: Solver) -> Floats:
    return solver.expected(_per_roll(machine, machine.turns))


def mean_turns(machine: Machine) -> float:
    """Infinite or NaN for a game that can go on for ever."""
    return float(turns_left(machine, solver_for(machine))[0])


def mean_rolls(machine: Machine, solver: Solver) -> float:
    return float(solver.expected(np.ones(len(machine.square)))[0])


def standard_deviation(machine: Machine, solver: Solver, left: Floats) -> float:
    """Two formulas, as each cancels where the other doesn't.

    The second moment less the squared mean fails when games all take about as long. Summing the
    squared surprise of each roll fails when the mean is so large that one roll is lost in it.
    """
    mean, turns = float(left[0]), machine.turns.astype(np.float64)
    after = left[machine.next_state]
    # Divided by the mean as it goes, since the square of a mean can overflow.
    square = solver.expected(_per_roll(machine, turns * (turns / mean + 2 * (after / mean))))[0]
    if square > 1.01 * mean:
        return math.sqrt(square - mean) * math.sqrt(mean)
    surprise = turns + after - left[:, None]
    variance = solver.expected(_per_roll(machine, surprise**2))[0]
    return 0.0 if variance < (1e-14 * mean) ** 2 else math.sqrt(variance)


def _per_roll(machine: Machine, values: Floats | Ints) -> Floats:
    # Not a matrix product, whose last digit can depend on the number of threads.
    average: Floats = np.einsum("sr,r->s", values, machine.chances)
    return average
