import itertools
import math
import random

import numpy as np
import plain_player
import pytest
from examples import CLASSIC, THREE_BY_THREE, boards, game_of, solution_of, walled
from hypothesis import assume, given, settings

import ladders
from ladders.exact import moments
from ladders.exact.iteration import Iteration
from ladders.exact.players import seats_of
from ladders.exact.walk import walk
from ladders.game.machine import compile_game


@settings(max_examples=200)
@given(boards())
def test_the_solver_agrees_with_the_plain_player(board):
    assume(plain_player.always_ends(board))
    mean, sd, mean_rolls = plain_player.moments(board)
    assume(mean_rolls < 300)
    solution = solution_of(game_of(board))
    assert (solution.mean, solution.mean_rolls) == pytest.approx((mean, mean_rolls), rel=1e-9)
    assert solution.sd == pytest.approx(sd, rel=1e-8, abs=1e-5)
    law = plain_player.law(board, 40)
    assert solution.distribution.probability[:40] == pytest.approx(law, abs=1e-13)
    assert solution.shortest in plain_player.lengths_with(board, solution.shortest_rolls)
    assert not any(law[: solution.shortest - 1])


def test_ties_go_to_the_least_length():
    # One roll in two finishes, and of the rest all do in turn 2: both lengths have chance 1/2.
    solution = solution_of(game_of({"finish": 6, "jumps": {1: 5, 2: 5, 3: 6, 4: 6}}))
    assert (solution.mode, solution.median, solution.p95) == (1, 1, 2)


def test_a_game_without_luck_has_no_spread():
    solution = solution_of(game_of({"finish": 1000}, die=[3]))
    assert (solution.mean, solution.sd, solution.p99) == (334, 0, 334)


def test_three_players_match_an_enumeration_of_their_lengths():
    law = dict(enumerate(plain_player.law(THREE_BY_THREE, 60), 1))
    win, totals = [0, 0, 0], np.zeros(181)
    for lengths in itertools.product(law, repeat=3):
        seat = lengths.index(min(lengths))
        chance = math.prod(law[length] for length in lengths)
        win[seat] += chance
        totals[3 * (min(lengths) - 1) + seat + 1] += chance
    table = ladders.solve(game_of(THREE_BY_THREE)).figures(players=3).players[2]
    assert table.win == pytest.approx(win, abs=1e-4)
    assert table.mean_total_turns == pytest.approx(totals @ np.arange(181), rel=1e-3)
    assert table.p95_total_turns == np.argmax(totals.cumsum() >= 0.95)


@pytest.mark.parametrize(
    ("walls", "finish", "mean"),
    [(6, 100, 56005.4761905), (16, 100, 3.38533188895e12), (32, 200, 9.55039333194e24)],
)
def test_boards_that_are_hard_to_finish_keep_their_digits(walls, finish, mean):
    figures = ladders.solve(game_of(walled(walls, finish))).figures(players=2)
    assert figures.mean == pytest.approx(mean, rel=1e-11)
    # So rare a success makes the length all but exponential.
    within = 100 / mean + 1e-10
    assert figures.sd == pytest.approx(mean, rel=within)
    assert figures.median == pytest.approx(mean * math.log(2), rel=within)
    assert figures.p99 == pytest.approx(mean * math.log(100), rel=within)
    assert figures.players[1].mean_rounds == pytest.approx(mean / 2, rel=within)
    assert sum(figures.players[1].win) == pytest.approx(1, rel=1e-11)


def test_a_geometric_tail_gives_the_percentiles_of_a_full_walk():
    board = walled(3, 25)
    finished = np.cumsum(plain_player.law(board, 1500))
    solution = solution_of(game_of(board))
    assert solution.distribution.last < solution.median
    expected = [np.argmax(finished >= q) + 1 for q in (0.5, 0.95, 0.99)]
    assert [solution.median, solution.p95, solution.p99] == expected


def test_atcoder_abc189_f():
    board = {"finish": 100_000, "jumps": {2997: 0, 92458: 0}}
    assert ladders.solve(game_of(board, die=2)).mean == pytest.approx(201932.2222, abs=5e-5)


def test_a_small_spread_beside_a_large_mean_keeps_its_digits():
    # Steps of 1 or 0 make a negative binomial: the mean and the variance are both 2 × 500,000.
    solution = solution_of(game_of({"finish": 500_000}, die=[0, 1]))
    assert (solution.mean, solution.sd) == pytest.approx((1e6, 1e3), rel=1e-10)


def test_iteration_agrees_with_the_plain_player_on_long_jumps():
    draw = random.Random(1)
    jumps = {source: 10 * draw.randrange(150) + 3 for source in range(10, 1500, 10)}
    board = {"finish": 1500, "jumps": jumps}
    mean, sd, _ = plain_player.moments(board)
    machine = compile_game(game_of(board))
    solver = Iteration(machine)
    left = moments.turns_left(machine, solver)
    found = (left[0], moments.standard_deviation(machine, solver, left))
    assert found == pytest.approx((mean, sd), rel=1e-9)


def test_iteration_gives_no_answer_that_it_cannot_prove():
    assert not Iteration(compile_game(game_of(walled(32, 200)))).converges


def test_a_mean_beyond_floating_point_is_null_with_its_reason():
    figures = ladders.solve(game_of(walled(450, 3000))).figures(players=2)
    assert (figures.mean, figures.median, figures.players[1].win) == (None, None, None)
    assert "1e308" in figures.null_reasons["mean"]


def test_figures_beyond_the_walks_budget_are_null_and_the_rest_stand():
    game = game_of(CLASSIC, die=[1, 2])
    solution = solution_of(game)
    law = walk(compile_game(game), solution.turns_left, most_moves=25_000)
    assert law.quantile(0.5) == solution.median
    assert law.quantile(0.99) is None
    assert seats_of(2, law) is None
