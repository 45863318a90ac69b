import plain_player
import pytest
from examples import PUBLISHED, THREE_BY_THREE, WORKSHEET, game_of, solution_of

import ladders
from ladders.analysis.against_like import mark
from ladders.analysis.squares import transitions


def solved(board, **rules):
    return ladders.solve(game_of(board, **rules))


def test_visits_uses_and_turns_left_are_as_worked_by_hand():
    # Half of all first rolls meet the snake, so a game begins twice and uses it once.
    exact = solved({"finish": 2, "jumps": {1: 0}}, die=2)
    assert list(exact.squares.visits) == pytest.approx([2, 1, 1])
    assert list(exact.squares.turns_left) == pytest.approx([2, 1, 0])
    assert list(exact.squares.rests) == [True, False, True]
    assert list(exact.jumps.uses) == pytest.approx([1])


def test_a_chain_uses_each_of_its_jumps():
    assert list(solved({"finish": 9, "jumps": {1: 5, 5: 8}}, die=[1], chains=True).jumps.uses) == [
        1,
        1,
    ]


def test_a_square_from_which_no_game_ends_has_no_turns_left():
    squares = solved({"finish": 4}, die=[2], overshoot="stay").squares
    assert list(squares.turns_left.fillna(-1)) == [2, -1, 1, -1, 0]


def test_each_jumps_effect_is_the_plain_players():
    jumps, mean = solved(WORKSHEET).jumps, plain_player.moments(WORKSHEET)[0]
    assert dict(zip(jumps.from_square, jumps.to_square, strict=True)) == WORKSHEET["jumps"]
    for jump in jumps.itertuples():
        rest = {s: e for s, e in WORKSHEET["jumps"].items() if s != jump.from_square}
        without = plain_player.moments(WORKSHEET | {"jumps": rest})[0]
        assert jump.change == pytest.approx(without - mean)


def test_house_rules_and_die_sizes_give_the_published_means():
    exact = solved(PUBLISHED["althoen"]["board"])
    rules = exact.rules.set_index("rule")
    for name in ("play", "skip", "undo", "restart"):
        expected = PUBLISHED[f"third-six-{name}"]["exact"]["mean"]
        assert rules["mean"][f"third_again: {name}"] == pytest.approx(expected)
    assert list(rules.index[rules.own]) == ["overshoot: stay"]
    assert not rules.ends["dice_count: 2"]  # they cannot roll the last 1
    assert round(exact.dice.set_index("sides")["mean"][15], 2) == 25.81


def test_over_the_budget_a_table_has_empty_cells_or_no_rows():
    exact = solved({"finish": 20_000, "jumps": {50: 7}})
    assert exact.squares.empty
    assert exact.jumps.isna().iloc[0].tolist() == [False] * 3 + [True] * 4


def test_the_transition_diagram_is_the_papers():
    table = transitions(game_of(THREE_BY_THREE), solution_of(game_of(THREE_BY_THREE)).machine)
    rolls = {(square, square + roll) for square in (0, 2, 3, 4, 5, 6, 7) for roll in (1, 2)}
    assert set(zip(table.from_square, table.to_square, strict=True)) == rolls | {(1, 6), (8, 5)}


def moved(source, to):
    jumps = dict(WORKSHEET["jumps"])
    jumps[to] = jumps.pop(source) + to - source
    return WORKSHEET | {"jumps": jumps}


@pytest.mark.parametrize(
    ("board", "bonus"),
    [
        (moved(35, 1), "longer"),  # 34.76 against 22.56
        (moved(16, 5), "shorter"),  # 21.55
        (moved(60, 33), None),  # 22.08
        (moved(35, 1) | {"finish": 62, "checklist": {"cells": 63}}, None),
        (WORKSHEET | {"rules": {"die": 4}}, None),
        (WORKSHEET | {"miss_turns": {4: 50}}, None),
        (moved(16, 5) | {"rules": {"die": 4}}, "shorter"),
    ],
)
def test_the_bonus_goes_by_the_worksheets_checklist_and_rules(board, bonus):
    marked = mark(game_of(board), solved(board).mean, game_of(WORKSHEET))
    assert marked.bonus == bonus
    assert marked.difference == pytest.approx(plain_player.moments(board)[0] - 22.5579025308)
