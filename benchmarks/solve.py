"""The time to the exact mean, from the jumps. Each solver builds its own model."""

import random
from collections.abc import Iterator
from functools import partial

import icepool
import numpy as np
import stormpy
from measuring import CLASSIC, Row, timed
from scipy import sparse
from scipy.sparse.linalg import spsolve
from stormpy import models
from stormpy.datastructures import SparseMatrixBuilder

import ladders
from ladders.game.board import Board, Game


def random_board(squares: int, reach: int) -> Board:
    """A jump from every tenth square, to a plain square within reach."""
    draw, jumps = random.Random(1), {}
    for source in range(10, squares, 10):
        end = source
        while end % 10 == 0:
            end = draw.randint(max(source - reach, 1), min(source + reach, squares - 1))
        jumps[source] = end
    return Board(finish=squares, jumps=jumps)


def ours(board: Board) -> float | None:
    return ladders.solve(Game(board)).mean


def targets(board: Board) -> np.ndarray:
    final = np.minimum(np.arange(board.finish + 6), board.finish)
    final[list(board.jumps)] = list(board.jumps.values())
    return final[np.arange(board.finish)[:, None] + np.arange(1, 7)]


def with_scipy(board: Board) -> float:
    size = board.finish
    places = (np.repeat(np.arange(size), 6), targets(board).ravel())
    moves = sparse.csc_array((np.full(6 * size, 1 / 6), places), shape=(size, size + 1))
    return spsolve(sparse.eye_array(size, format="csc") - moves[:, :size], np.ones(size))[0]


def with_stormpy(board: Board) -> float:
    size, builder = board.finish, SparseMatrixBuilder[float]()
    for square, row in enumerate(targets(board).tolist()):
        for target in sorted(set(row)):
            builder.add_next_value(square, target, row.count(target) / 6)
    builder.add_next_value(size, size, 1.0)
    labels = models.StateLabeling(size + 1)
    for label, square in (("init", 0), ("done", size)):
        labels.add_label(label)
        labels.add_label_to_state(label, square)
    turns = {
        "turns": models.SparseRewardModel[float](optional_state_reward_vector=[1.0] * size + [0.0])
    }
    model = models.SparseDtmc[float](
        models.SparseModelComponents[float](builder.build(), labels, turns)
    )
    (question,) = stormpy.parse_properties('R=? [F "done"]')
    return stormpy.model_checking(model, question).get_value(0)


def with_icepool(board: Board) -> float:
    def move(square: int, roll: int) -> int:
        landed = min(square + roll, board.finish)
        return board.jumps.get(landed, landed)

    return float(icepool.Die([0]).mean_time_to_absorb(move, icepool.d6))


def rows() -> Iterator[Row]:
    yield "Board", "Solver", "Seconds", "ladders is faster by", "Mean turns"
    peers = {"scipy `spsolve`": with_scipy, "stormpy": with_stormpy}
    cases = {
        "Classic": (CLASSIC.board, peers | {"icepool": with_icepool}),
        "10,000 squares, short jumps": (random_board(10**4, 30), {}),
        "100,000 squares, short jumps": (random_board(10**5, 30), peers),
        "1,000,000 squares, short jumps": (random_board(10**6, 30), {}),
        "100,000 squares, jumps of any length": (random_board(10**5, 10**5), {}),
        "1,000,000 squares, jumps of any length": (random_board(10**6, 10**6), {}),
    }
    for name, (board, solvers) in cases.items():
        own_seconds, mean = timed(partial(ours, board), repeats=3)
        yield name, "`ladders.solve`", f"{own_seconds:.2g}", "", f"{mean:.10g}"
        for solver, solve in solvers.items():
            seconds, mean = timed(partial(solve, board), repeats=3)
            yield "", solver, f"{seconds:.2g}", f"{seconds / own_seconds:.1f}×", f"{mean:.10g}"
