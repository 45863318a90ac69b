"""An iterative solver for large boards with long jumps, whose factors would not fit in memory.

It answers only with a proof of accuracy: the error is at most the largest residual times the
expected number of rolls, and the residual is taken in extended precision.
"""

import numpy as np

from ladders.game.compiled import compiled
from ladders.game.machine import Chain, Floats, Ints

TOLERANCE = 1e-11
REFINEMENTS = 4
MOST_SWEEPS = 400  # in each refinement


class Iteration:
    def __init__(self, chain: Chain) -> None:
        self._chain = chain
        states = np.arange(chain.state_count)
        leads_back = chain.next_state < states[:, None]
        self._tails = np.unique(chain.next_state[leads_back])
        self._mean_rolls = float(self._proved(np.ones(len(states)), mean_rolls=None)[0])
        self.converges = bool(np.isfinite(self._mean_rolls))

    def expected(self, reward: Floats) -> Floats:
        """As `Factors.expected`, or NaN where it cannot be proved."""
        if not self.converges:
            return np.full(len(reward), np.nan)
        return self._proved(reward, self._mean_rolls)

    def _proved(self, reward: Floats, mean_rolls: float | None) -> Floats:
        """`mean_rolls` is None when it is the very thing being solved for."""
        chain = self._chain
        total = np.zeros(len(reward), np.longdouble)
        residual = reward
        for _ in range(REFINEMENTS):
            correction = self._roughly(residual)
            if correction is None:
                break
            total += correction
            exact = reward.astype(np.longdouble)
            for targets, chance in zip(chain.next_state.T, chain.chances, strict=True):
                exact += chance * (total[targets] - total)
            residual = exact.astype(np.float64)
            residual[chain.finished] = 0
            most_error = np.abs(residual).max() * (mean_rolls or total[0])
            if most_error <= TOLERANCE * total[0]:
                return total.astype(np.float64)
        return np.full(len(reward), np.nan)

    def _roughly(self, reward: Floats) -> Floats | None:
        """GMRES on the snakes' tails alone: given their values, one sweep yields all others."""
        from scipy.sparse.linalg import LinearOperator, gmres

        tails, nothing = self._tails, np.zeros(len(reward))

        def sweep(reward: Floats, at_tails: Floats | float) -> Floats:
            values = nothing.copy()
            values[tails] = at_tails
            return _sweep(self._chain.next_state, self._chain.chances, reward, values)

        system = LinearOperator(
            (len(tails), len(tails)),
            lambda guess: guess - sweep(nothing, guess)[tails],
            dtype=float,
        )
        direct = sweep(reward, 0.0)[tails]
        at_tails, _ = gmres(system, direct, rtol=1e-8, restart=MOST_SWEEPS, maxiter=1)
        error = np.linalg.norm(system @ at_tails - direct)
        is_close = error <= 1e-3 * np.linalg.norm(direct)  # false for NaN too
        if not is_close:
            return None
        return sweep(reward, at_tails)


@compiled
def _sweep(next_state: Ints, chances: Floats, reward: Floats, values: Floats) -> Floats:
    """One Gauss-Seidel pass over `values`, from the finish down."""
    for state in range(len(values) - 2, -1, -1):
        total, leaves = reward[state], 0.0
        for roll, target in enumerate(next_state[state]):
            if target != state:
                total += chances[roll] * values[target]
                leaves += chances[roll]
        values[state] = total / leaves
    return values
