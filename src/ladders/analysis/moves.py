"""One game, roll by roll."""

from collections.abc import Iterable
from itertools import islice

from ladders.analysis.tables import DataFrame, table
from ladders.exact.solution import Solution
from ladders.game.machine import Machine, Move
from ladders.game.words import move_in_words
from ladders.simulation.replay import follow, replay

MOST_ROLLS = 300


def first_game(machine: Machine, seed: int) -> DataFrame:
    return _moves("first_game", replay(machine, seed, 1))


def shortest_game(solution: Solution) -> DataFrame:
    rolls = [throw for _, throw in solution.shortest_route]
    return _moves(
        "shortest_game", follow(solution.machine, rolls if len(rolls) <= MOST_ROLLS else ())
    )


def _moves(name: str, moves: Iterable[tuple[int, Move]]) -> DataFrame:
    rows = (
        (turn, move.before, move.roll, move.landed, move.after, move.finishes, move_in_words(move))
        for turn, move in islice(moves, MOST_ROLLS)
    )
    return table(name, rows)
