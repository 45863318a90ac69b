"""Minutes count rolls, and every choice is told in them."""

import json

import pytest
from examples import CLASSIC, SAMPLES, game_of
from projects import Project

import ladders
from ladders.cli import main

CASES = json.loads((SAMPLES / "minutes.json").read_text())


@pytest.mark.parametrize("name", CASES)
def test_minutes_are_those_of_an_independent_solver(name):
    case = CASES[name]
    game = ladders.load(case["board"])
    by_roll = pytest.approx(case["mean_minutes"], rel=1e-9)
    assert ladders.solve(game, players=3).players.mean_minutes[2] == by_roll
    assert ladders.race(game, [0, 0, 0], seconds_per_roll=8).mean_minutes == by_roll
    assert ladders.study(game, players=3).minutes[0] == by_roll
    by_turn = ladders.solve(game, players=3, seconds_per_turn=8).players.mean_minutes[2]
    assert by_turn == pytest.approx(case["minutes_by_turn"], rel=1e-9)
    within = 0.05 if "miss_turns" in case["board"] else 0.02
    assert case["rolls_by_all"] * 8 / 60 == pytest.approx(case["mean_minutes"], rel=within)


def test_a_game_of_one_roll_a_turn_has_the_same_minutes_to_the_last_bit():
    game = game_of(CLASSIC, dice_count=2)
    assert ladders.solve(game).players.equals(ladders.solve(game, seconds_per_turn=8).players)


def test_a_pace_by_the_turn_gets_a_note_only_where_it_matters(capsys):
    ladders.solve(game_of(CLASSIC), seconds_per_turn=8)
    ladders.solve(game_of(CLASSIC, again_on=6))
    assert capsys.readouterr().err == ""
    ladders.solve(game_of(CLASSIC, again_on=6), seconds_per_turn=8)
    ladders.race(game_of(CLASSIC | {"miss_turns": {5: 1}}), [0, 0], seconds_per_turn=8)
    ladders.study(game_of(CLASSIC), seconds_per_turn=8, again_on=[[], 6])
    assert capsys.readouterr().err.count("note: the minutes go by the turn") == 3


def test_both_paces_at_once_are_refused_everywhere(tmp_path):
    with pytest.raises(ValueError, match="not both"):
        ladders.solve(game_of(CLASSIC), seconds_per_turn=8, seconds_per_roll=8)
    with pytest.raises(SystemExit, match="2"):
        main(["solve", "classic", "--seconds-per-turn", "8", "--seconds-per-roll", "8"])
    project = Project(tmp_path, seconds_per_turn=8, boards=["classic"])
    assert "not both. Remove one" in project.run("--config", "seconds_per_roll=5", status=1).output


def test_a_run_by_the_turn_says_so_in_the_terminal_and_on_both_pages(tmp_path):
    board = {"name": "again", "finish": 700, "rules": {"die": 200, "again_on": 6}}
    project = Project(tmp_path, games=10, seconds_per_turn=8, boards=[board]).run()
    pages = (project.read("report.html"), project.read("boards/again/report.html"))
    assert all("the minutes go by the turn" in text for text in (project.output, *pages))
