"""One game, roll by roll."""

from collections.abc import Iterable
from itertools import islice

from ladders.analysis.rows import GameMove
from ladders.analysis.tables import DataFrame, table
from ladders.exact.solution import Solution
from ladders.game.machine import Machine, Move
from ladders.game.words import move_in_words
from ladders.simulation.replay import follow, replay

MOST_ROLLS = 300


def first_game(machine: Machine, seed: int) -> DataFrame:
    return _moves(replay(machine, seed, 1))


def shortest_game(solution: Solution) -> DataFrame:
    rolls = [throw for _, throw in solution.shortest_route]
    if len(rolls) > MOST_ROLLS:
        return table(GameMove)
    return _moves(follow(solution.machine, rolls))


def _moves(moves: Iterable[tuple[int, Move]]) -> DataFrame:
    rows = (
        GameMove(
            turn=turn,
            from_square=move.before,
            roll=move.roll,
            landed=move.landed,
            to_square=move.after,
            finishes=move.finishes,
            what=move_in_words(move),
        )
        for turn, move in islice(moves, MOST_ROLLS)
    )
    return table(GameMove, rows)
