import itertools

import numpy as np
import plain_player
import pytest
from examples import CLASSIC, boards, game_of
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from plain_player import documented_rolls, splitmix

import ladders
from ladders.game.machine import compile_game
from ladders.simulation import kernel
from ladders.simulation.replay import replay


def lengths(table):
    return list(zip(table["turns"], table["rolls"], strict=True))


def test_the_generator_is_splitmix64():
    # The reference implementation's first outputs for the seed 1234567.
    first = [6457827717110365317, 3203168211198807973, 9817491932198370423]
    assert list(itertools.islice(splitmix(1234567), 3)) == first


@settings(max_examples=150)
@given(boards(), st.integers(0, 2**64 - 1))
def test_the_kernel_and_the_replay_play_the_plain_players_games(board, seed):
    assume(plain_player.always_ends(board) and plain_player.moments(board)[2] < 300)
    game = game_of(board)
    expected = [plain_player.play(board, documented_rolls(board, seed, i)) for i in range(1, 9)]
    assert lengths(ladders.simulate(game, games=8, seed=seed)) == expected
    moves = list(replay(compile_game(game), seed, 5))
    assert (moves[-1][0], len(moves)) == expected[4]


@pytest.mark.parametrize(
    ("limit", "value"),
    [
        ("CACHED_ENTRIES", 0),
        ("CACHED_ENTRIES", 1000),
        ("CACHED_ENTRIES", 2**22),
        ("MOST_DIGITS", 0),
    ],
)
def test_the_shape_of_the_table_does_not_change_the_games(monkeypatch, limit, value):
    monkeypatch.setattr(kernel, "CACHED_ENTRIES", 0)
    monkeypatch.setattr(kernel, limit, value)
    board = CLASSIC | {"rules": {"die": {1: 2, 3: 1, 6: 2}, "again_on": [6]}}
    expected = [plain_player.play(board, documented_rolls(board, 1, i)) for i in range(1, 40)]
    assert lengths(ladders.simulate(game_of(board), games=39, seed=1)) == expected


def test_a_game_does_not_depend_on_how_many_are_played():
    many = ladders.simulate(game_of(CLASSIC), games=5000, seed=7)
    assert many.head(1500).equals(ladders.simulate(game_of(CLASSIC), games=1500, seed=7))
    assert lengths(many)[-1] == plain_player.play(CLASSIC, documented_rolls(CLASSIC, 7, 5000))
    assert many["game"].tolist() == list(range(1, 5001))
    assert set(many.dtypes) == {np.dtype("int64")}


def test_a_million_games_have_the_published_mean_and_no_pattern():
    turns = ladders.simulate(game_of(CLASSIC), games=1_000_000, seed=3)["turns"]
    assert turns.mean() == pytest.approx(36.19307, abs=4 * 23.733 / 1000)
    assert abs(turns.autocorr()) < 4 / 1000


def test_dice_with_very_many_outcomes_keep_their_weights():
    board = {"finish": 50, "rules": {"die": {1: 10**12 + 1, 9: 3 * 10**12}}}
    mean, sd, _ = plain_player.moments(board)
    turns = ladders.simulate(game_of(board), games=40_000, seed=1)["turns"]
    assert turns.mean() == pytest.approx(mean, abs=4 * sd / 200)


@pytest.mark.parametrize("arguments", [{"games": -1}, {"games": 1.5}, {"seed": -1}])
def test_senseless_arguments_are_refused(arguments):
    with pytest.raises(ValueError, match=next(iter(arguments))):
        ladders.simulate(game_of(CLASSIC), **arguments)
