"""Roll-again squares, doubles, one die near the end, and jumps that work by chance."""

import json

import plain_player
import pytest
from examples import CLASSIC, SAMPLES, game_of

import ladders
from ladders.cli import main
from ladders.design.search import design
from ladders.design.target import Target
from ladders.formats.write import board_yaml
from ladders.game.rule_sheet import rules_in_words

CASES = json.loads((SAMPLES / "rules.json").read_text())


@pytest.mark.parametrize("case", CASES.values(), ids=CASES)
def test_the_figures_are_those_of_an_independent_solver(case, tmp_path):
    (tmp_path / "board.yaml").write_text(board_yaml(ladders.load(case["board"])))
    game = ladders.load(tmp_path / "board.yaml")
    found = ladders.race(game, case["squares"]) if "squares" in case else ladders.solve(game)
    for name, value in case["exact"].items():
        assert getattr(found, name) == pytest.approx(value, rel=10 ** -case.get("digits", 9))


def test_a_ladder_by_chance_is_used_as_by_hand():
    exact = ladders.solve(game_of({"finish": 3, "jumps": {1: 3}}, die=1, ladder_chance="1/4"))
    assert list(exact.jumps.uses) == [0.25]
    assert list(exact.squares.visits) == [1, 1, 0.75, 1]


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"rules": {"again_on": "doubles"}}, "doubles need two dice"),
        ({"rules": {"ladder_chance": 2}}, "ladder_chance: '2' is no chance"),
        ({"rules": {"snake_chance": 0}}, "snake_chance: '0' is no chance"),
        ({"rules": {"dice_count": 2, "one_die_from": 101}}, "101 is off the board"),
        ({"rules": {"dice_count": 2, "overshoot": "stay"}}, "give one_die_from the square"),
        ({"roll_again": [100]}, "roll_again: square 100 cannot have that"),
        ({"roll_again": [5], "miss_turns": {5: 1}}, "square 5 would also miss a turn"),
    ],
)
def test_nonsense_is_refused(keys, words):
    with pytest.raises(ladders.BoardError, match=words):
        ladders.load(CLASSIC | keys)


def test_a_study_varies_them_and_a_like_lends_them():
    game = ladders.load(CLASSIC | {"roll_again": [39]}, rules={"dice_count": 2})
    assert ladders.load({}, like=game).board.roll_again == [39]
    table = ladders.study(game_of(CLASSIC), ladder_chance=[1, "2/3"], snake_chance=[1, "1/3"])
    assert list(table["mean"][::3]) == pytest.approx(
        [36.1930702190, CASES["quiz"]["exact"]["mean"]]
    )
    table = ladders.study(game, overshoot="stay", one_die_from=[None, 94])
    assert list(table.status) == ["endless", "ok"]


def test_the_rules_and_the_replay_tell_them(tmp_path, capsys):
    rules = {"die": [1], "dice_count": 2, "again_on": "doubles", "one_die_from": 4}
    board = {"finish": 6, "ladders": {2: 3}, "roll_again": [5]}
    board["rules"] = rules | {"ladder_chance": "1/1000"}
    (tmp_path / "a.json").write_text(json.dumps(board))
    assert main(["play", str(tmp_path / "a.json")]) == 0
    assert capsys.readouterr().out.splitlines()[:4] == [
        "Turn 1: on 0, rolls 2 with doubles, moves to 2, fails to climb the ladder "
        "and rolls again.",
        "Turn 1: on 2, rolls 2 with doubles, moves to 4 and rolls again.",
        "Turn 1: on 4, rolls 1, moves to 5 and rolls again.",
        "Turn 1: on 5, rolls 1, moves to 6 and finishes.",
    ]
    for words in ("After doubles", "From square 4 on", "1 time in 1,000", "ends on 5, roll again"):
        assert words in rules_in_words(ladders.load(board))


def test_a_design_meets_its_mean_under_them():
    rules = {"ladder_chance": 0.5, "again_on": [3], "die": 3}
    board = {"finish": 30, "roll_again": [12], "rules": rules}
    jumps = design(game_of(board), Target(mean=12.0), seed=1).jumps
    assert plain_player.moments(board | {"jumps": jumps})[0] == pytest.approx(12, abs=0.01)
