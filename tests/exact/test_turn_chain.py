"""The transition matrix, the fundamental matrix, and where the pawn is after some turns."""

from collections import Counter

import numpy as np
import pandas as pd
import plain_player
import pytest
from examples import PUBLISHED, THREE_BY_THREE, boards, game_of, walled
from hypothesis import assume, given, settings

import ladders


def test_althoens_chain_has_82_states_and_39_225_turns():
    exact = ladders.solve(game_of(PUBLISHED["althoen"]["board"]))
    assert (exact.matrix.shape, exact.fundamental.shape) == ((82, 82), (81, 81))
    assert exact.fundamental.loc[0].sum() == pytest.approx(39.2251223082, abs=1e-9)
    inverse = np.linalg.inv(np.eye(81) - exact.matrix.to_numpy()[:-1, :-1])
    assert exact.fundamental.to_numpy() == pytest.approx(inverse)


def test_the_3_by_3_board_is_as_worked_by_hand():
    exact = ladders.solve(game_of(THREE_BY_THREE))
    reached = {0: [2, 6], 2: [3, 4], 3: [4, 5], 4: [5, 6], 5: [6, 7], 6: [5, 7], 7: [5, 9]}
    expected = {(square, to): 0.5 for square in reached for to in reached[square]} | {(9, 9): 1}
    assert list(exact.matrix.index) == list(exact.matrix.columns) == [*reached, 9]
    assert {pair: p for pair, p in exact.matrix.stack().items() if p} == expected
    assert exact.fundamental.loc[0].sum() == pytest.approx(8.125)
    assert exact.after(0).to_dict() == dict.fromkeys([*reached, 9], 0) | {0: 1}
    assert exact.after(2).loc[lambda p: p > 0].to_dict() == dict.fromkeys([3, 4, 5, 7], 0.25)
    assert exact.after(10**12)[9] == pytest.approx(1)


def plain_turn(board, square, owed):
    """The chance of each square and debt after one turn."""
    if owed:
        return {(square, owed - 1): 1.0}
    table, ended = plain_player.moves(board, square), Counter()
    rolling = {(square, square, 0): 1.0}
    while sum(rolling.values()) > 1e-15:
        rolling, pawns = Counter(), rolling
        for pawn, here in pawns.items():
            for chance, moved, turns in table[pawn]:
                if turns:
                    ended[moved[0], turns - 1] += here * chance
                else:
                    rolling[moved] += here * chance
    return ended


@settings(max_examples=60)
@given(boards(sizes=(3, 14)))
def test_the_chain_is_the_plain_players_under_any_rules(board):
    assume(plain_player.always_ends(board))
    mean, _, mean_rolls = plain_player.moments(board)
    assume(mean_rolls < 500)
    exact = ladders.solve(game_of(board))
    matrix = exact.matrix
    states = [label if isinstance(label, tuple) else (label, 0) for label in matrix.index]
    assert states == sorted(states)
    for state, row in zip(states[:-1], matrix.to_numpy(), strict=False):
        wanted = plain_turn(board, *state)
        assert row == pytest.approx([wanted.get(to, 0) for to in states], abs=1e-12)
        assert row.sum() == pytest.approx(1)
    assert matrix.to_numpy()[:, 1:].any(axis=0).all()  # no state that a game never reaches

    without_finish = np.eye(len(states) - 1) - matrix.to_numpy()[:-1, :-1]
    assert exact.fundamental.to_numpy() == pytest.approx(np.linalg.inv(without_finish), abs=1e-8)
    assert exact.fundamental.iloc[0].sum() == pytest.approx(mean)
    after_five = pd.Series(np.linalg.matrix_power(matrix.to_numpy(), 5)[0], matrix.index)
    assert exact.after(5).to_dict() == pytest.approx(after_five.groupby("square").sum().to_dict())


def test_a_pawn_that_owes_turns_is_a_state_of_its_own():
    exact = ladders.solve(game_of({"finish": 2, "miss_turns": {1: 2}}, die=[1]))
    assert exact.matrix.index.names == ["square", "owed"]
    assert list(exact.matrix.index) == [(0, 0), (1, 0), (1, 1), (1, 2), (2, 0)]
    assert list(exact.fundamental.sum(axis=1)) == [4, 1, 2, 3]
    assert [exact.after(turns).idxmax() for turns in range(5)] == [0, 1, 1, 1, 2]


def test_the_fundamental_matrix_keeps_its_digits_on_a_board_that_is_hard_to_finish():
    exact = ladders.solve(game_of(walled(30, 200)))
    assert exact.mean > 1e20
    assert exact.fundamental.loc[0].sum() == pytest.approx(exact.mean, rel=1e-9)


def test_a_large_chain_has_no_matrices_but_still_has_its_squares():
    exact = ladders.solve(game_of({"finish": 2000}))
    for name in ("matrix", "fundamental"):
        with pytest.raises(ValueError, match="2,001 states, and a matrix takes at most 2,000"):
            getattr(exact, name)
    assert exact.after(2)[7] == pytest.approx(1 / 6)
    for turns in (-1, 2.5):
        with pytest.raises(ValueError, match="whole number"):
            exact.after(turns)


def test_the_saved_chain_gives_the_mean(finished):
    steps = pd.read_csv(finished.results / "boards/small/tables/chain.csv")
    assert list(steps) == ["from_square", "to_square", "chance", "from_owed", "to_owed"]
    assert steps.chance.min() > 0
    squares = sorted(set(steps.from_square))
    matrix = steps.pivot(index="from_square", columns="to_square", values="chance")
    moves = matrix.reindex(columns=squares).fillna(0).to_numpy()[:-1, :-1]
    mean = np.linalg.inv(np.eye(len(moves)) - moves)[0].sum()
    assert mean == pytest.approx(plain_player.moments({"finish": 12, "jumps": {2: 9, 11: 4}})[0])
    assert 'href="tables/chain.csv"' in finished.read("boards/small/report.html")
    assert not (finished.results / "tables/chain.csv").exists()
