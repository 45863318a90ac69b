"""The Markov chain as tables, labelled by square."""

from typing import TYPE_CHECKING

import numpy as np

from ladders.analysis.effects import within_budget
from ladders.analysis.rows import Step
from ladders.analysis.tables import DataFrame, table
from ladders.exact.turn_chain import MOST_STATES, TurnChain
from ladders.exact.walk import standing_after
from ladders.game.board import Game
from ladders.game.machine import Machine

if TYPE_CHECKING:
    from pandas import Index, Series

MOST_STEPS = 200_000  # rows of chain.csv


def matrix(machine: Machine) -> DataFrame:
    import pandas as pd

    chain = TurnChain(machine)
    return pd.DataFrame(chain.matrix(), index=_labels(chain), columns=_labels(chain))


def fundamental(machine: Machine) -> DataFrame:
    import pandas as pd

    chain = TurnChain(machine)
    without_finish = _labels(chain)[:-1]
    return pd.DataFrame(chain.fundamental(), index=without_finish, columns=without_finish)


def after(machine: Machine, turns: int) -> "Series[float]":
    import pandas as pd

    squares = pd.Index(machine.square[machine.opens_turn].astype(np.int64), name="square")
    chances = standing_after(machine, turns)[machine.opens_turn]
    return pd.Series(chances, index=squares, name="chance")


def steps(game: Game, machine: Machine) -> DataFrame:
    """The matrix without its zeros. Empty if it is over the budget."""
    if not within_budget(game):
        return table(Step)
    chain = TurnChain(machine)
    if len(chain) > MOST_STATES:
        return table(Step)
    chances = chain.matrix()
    if np.count_nonzero(chances) > MOST_STEPS:
        return table(Step)
    rows = (
        Step(
            from_square=chain.square[source],
            to_square=chain.square[target],
            chance=chances[source, target],
            from_owed=chain.owed[source],
            to_owed=chain.owed[target],
        )
        for source, target in zip(*np.nonzero(chances), strict=True)
    )
    return table(Step, rows)


def _labels(chain: TurnChain) -> "Index[int]":
    import pandas as pd

    squares = chain.square.astype(np.int64)
    if chain.owed.any():
        return pd.MultiIndex.from_arrays([squares, chain.owed], names=["square", "owed"])
    return pd.Index(squares, name="square")
