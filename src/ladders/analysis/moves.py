"""One game, roll by roll."""

from collections.abc import Iterable
from itertools import islice

from ladders.analysis.rows import GameMove
from ladders.analysis.tables import DataFrame, table
from ladders.exact.solution import Solution
from ladders.game.board import Game
from ladders.game.commentary import dice_in_words, move_in_words, why_in_words
from ladders.game.machine import Move, compile_game
from ladders.simulation.replay import follow, replay

MOST_ROLLS = 300


def first_game(game: Game, seed: int) -> DataFrame:
    return _moves(game, replay(compile_game(game), seed, 1))


def shortest_game(game: Game, solution: Solution) -> DataFrame:
    rolls = [throw for _, throw in solution.shortest_route]
    if len(rolls) > MOST_ROLLS:
        return table(GameMove)
    return _moves(game, follow(solution.machine, rolls))


def _moves(game: Game, moves: Iterable[tuple[int, Move]]) -> DataFrame:
    rows = (
        GameMove(
            turn=turn,
            from_square=move.before,
            roll=move.roll,
            landed=move.landed,
            to_square=move.after,
            finishes=move.finishes,
            what=move_in_words(move),
            dice=dice_in_words(move, game),
            why=why_in_words(move, game),
        )
        for turn, move in islice(moves, MOST_ROLLS)
    )
    return table(GameMove, rows)
