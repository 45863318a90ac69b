"""Minutes count rolls, and every choice is told in them."""

import json
import re

import pandas as pd
import plain_player
import pytest
from examples import CLASSIC, SAMPLES, game_of
from pages import Page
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


BOX = {"again_on": 6, "overshoot": "stay", "meet": "bump"}


@pytest.fixture(scope="module")
def box(tmp_path_factory):
    boards = [
        {"name": "box", "like": "classic", "rules": BOX},
        {"name": "bump", "like": "classic", "rules": {"meet": "bump"}},
        {"name": "new", "like": "worksheet", "design": {"longer_by": 1}},
    ]
    study = {"name": "meet", "like": "classic", "vary": {"meet": ["share", "bump"]}}
    settings = {"games": 100, "players": 3, "seconds_per_roll": 12}
    return Project(tmp_path_factory.mktemp("box"), boards=boards, studies=[study], **settings).run()


def minutes_by_counting_rolls(**rules):
    """For the three, with a tolerance of three standard errors."""
    board = CLASSIC | {"rules": {"meet": "share"} | rules}
    rolls, error = plain_player.sampled_table(board, players=3, games=4000)["rolls"]
    return pytest.approx(rolls * 12 / 60, abs=3 * error * 12 / 60)


def test_a_parent_reads_the_minutes_and_the_change_that_helps_most(box):
    page = Page(box.results / "boards/box/report.html")
    assert float(re.search(r"(\d+\.\d) ± ", page.top.text)[1]) == minutes_by_counting_rolls(**BOX)
    best = re.search(r"quickest if pawns simply share a square \((\d+\.\d)", page.text)
    assert float(best[1]) == minutes_by_counting_rolls(**BOX | {"meet": "share"})


def test_each_rule_in_force_can_be_switched_off(box):
    rules = pd.read_csv(box.results / "boards/box/tables/rules.csv", index_col="rule")
    assert list(rules.index[-2:]) == ["again_on: []", "meet: share"]
    assert list(rules.method[-2:]) == ["simulated", "exact"]
    assert rules.minutes["again_on: []"] == minutes_by_counting_rolls(**BOX | {"again_on": []})
    assert rules.minutes["meet: share"] == minutes_by_counting_rolls(**BOX | {"meet": "share"})
    assert set(rules.minutes[rules.own]) == {float(box.summary()["box"]["minutes"])}


def test_the_rarer_rules_and_the_special_squares_can_be_switched_off_too():
    rules = {"dice_count": 2, "again_on": "doubles", "third_again": "restart", "one_die_from": 94}
    rules |= {"ladder_chance": "2/3", "snake_chance": "1/2", "enter_on": [6, 7]}
    board = CLASSIC | {"miss_turns": {50: 1}, "roll_again": [13], "rules": rules}
    means = ladders.solve(game_of(board)).rules.set_index("rule")["mean"]
    without = {
        "dice_count: 1": {"rules": rules | {"dice_count": 1, "again_on": []}},
        "again_on: []": {"rules": rules | {"again_on": []}},
        "third_again: play, again_on: [doubles]": {"rules": rules | {"third_again": "play"}},
        "enter_on: []": {"rules": rules | {"enter_on": []}},
        "one_die_from: null": {"rules": rules | {"one_die_from": None}},
        "ladder_chance: 1": {"rules": rules | {"ladder_chance": 1}},
        "snake_chance: 1": {"rules": rules | {"snake_chance": 1}},
        "miss_turns: {}": {"miss_turns": {}},
        "roll_again: []": {"roll_again": []},
    }
    expected = {rule: plain_player.moments(board | keys)[0] for rule, keys in without.items()}
    assert means.tail(len(without)).to_dict() == pytest.approx(expected)


def test_bumping_shows_in_minutes_wherever_a_difference_is_told(box):
    (row,) = pd.read_csv(box.results / "boards/bump/tables/difference.csv").itertuples()
    assert (row.difference, row.minutes) == (0, minutes_by_counting_rolls(meet="bump"))
    assert row.like_minutes == minutes_by_counting_rolls()
    added = row.minutes - row.like_minutes
    assert added > 5 * row.margin_minutes
    assert re.search(rf"\nbump .* 0.00 +\+{added:.1f}", box.output)
    assert "bump differs from classic by pawns that bump." in box.output
    page = Page(box.results / "boards/bump/report.html").text
    assert "It differs from the classic board by pawns that bump." in page
    assert f"A game for 3 takes {added:.1f} ± 0.1 minutes longer" in page
    study = pd.read_csv(box.results / "studies/meet/table.csv")
    assert list(study.difference_minutes) == pytest.approx([0, added])


def test_the_commands_know_the_configs_boards_players_and_pace(box, monkeypatch, capsys):
    monkeypatch.chdir(box.folder)
    assert main(["solve", "bump"]) == 0
    out, err = capsys.readouterr()
    assert re.search(r"by pawns that bump.\nFor 3 players: \+.*\n.*\n\n.* 12 seconds a roll", out)
    assert err == ""
    assert main(["solve", "new", "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == json.loads(box.read("boards/new/exact.json"))
    assert main(["draw", "box", "--output", "box.svg"]) == 0
    assert main(["solve", "bunp"]) == 1
    assert "Did you mean bump?" in capsys.readouterr().err


def test_a_file_at_another_pace_than_the_configs_gets_a_note(box, monkeypatch, capsys):
    monkeypatch.chdir(box.folder)
    assert main(["solve", "classic"]) == 0
    assert "where the config has 12 seconds a roll" in capsys.readouterr().err
    assert main(["race", "classic", "1", "2", "--seconds-per-roll", "12"]) == 0
    assert "config" not in capsys.readouterr().err


def test_a_design_that_the_results_lack_asks_for_a_run(box, tmp_path, monkeypatch, capsys):
    project = box.copy(tmp_path / "copy")
    project.configure(boards=[{"name": "new", "like": "worksheet", "design": {"longer_by": 2}}])
    monkeypatch.chdir(project.folder)
    assert main(["solve", "new"]) == 1
    assert "Type 'ladders run' first" in capsys.readouterr().err
    project.write("config/config.yaml", "gmaes: 5")
    assert main(["solve", "classic"]) == 0  # a bad config does not stand in the way of a file


def test_a_board_of_its_own_gets_the_credit_for_the_difference(tmp_path, capsys):
    (tmp_path / "like.yaml").write_text("finish: 30\njumps: {27: 1}\nmiss_turns: {9: 1}")
    (tmp_path / "mine.yaml").write_text("jumps: {3: 22}")
    assert main(["solve", str(tmp_path / "mine.yaml"), "--like", str(tmp_path / "like.yaml")]) == 0
    printed = " ".join(capsys.readouterr().out.split())
    assert "by a board of its own (30 squares, 1 ladder, 0 snakes)." in printed
