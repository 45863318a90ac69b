"""One name is one game, and the options work as an entry's keys do."""

import json

import pytest
from projects import Project

import ladders
from ladders.cli import main

STATED, EXACT = 36.1930702190, 39.5983656402  # the classic board's means


@pytest.fixture
def project(tmp_path, monkeypatch):
    copy = {"name": "copy", "like": "v2", "change": {}}
    boards = [{"name": "v2", "rules": {"overshoot": "stay"}}, copy]
    made = Project(tmp_path, games=10, boards=[board | {"page": False} for board in boards])
    made.write("boards/v2.yaml", (tmp_path / "boards/classic.yaml").read_text())
    monkeypatch.chdir(tmp_path)
    return made


@pytest.fixture
def mean_of(capsys):
    def solve(*arguments):
        assert main(["solve", *arguments, "--json"]) == 0
        return pytest.approx(json.loads(capsys.readouterr().out)["mean"])

    return solve


def test_a_name_is_the_entry_everywhere_and_a_path_is_the_file(project, mean_of):
    project.write("v2", "finish: 5")
    assert {float(row["mean"]) for row in project.run().summary().values()} == {
        ladders.solve(ladders.load("v2")).mean
    }
    assert (mean_of("v2"), mean_of("copy"), mean_of("boards/v2.yaml")) == (EXACT, EXACT, STATED)
    assert ladders.solve(ladders.load("boards/v2.yaml")).mean == pytest.approx(STATED)
    assert ladders.load({}, like="v2").rules.overshoot == "stay"
    assert ladders.load("./v2").board.finish == 5
    assert mean_of("classic") == STATED  # the config doesn't list it


def test_a_faulty_config_that_may_list_the_name_gives_no_figure(project, mean_of):
    project.configure(gmaes=5)
    with pytest.raises(ladders.BoardError, match="Did you mean games"):
        ladders.load("v2")
    assert (mean_of("boards/v2.yaml"), mean_of("classic")) == (STATED, STATED)


def test_an_entry_that_only_states_the_finish_still_reads_its_file(project, mean_of):
    project.configure(boards=[{"name": "v2", "finish": 100}, {"name": "bare", "finish": 1}])
    assert (mean_of("v2"), mean_of("bare")) == (STATED, 1)


def test_the_options_win_over_the_file_and_the_entry(project, mean_of):
    assert mean_of("classic", "--rule", "overshoot=stay") == EXACT
    assert mean_of("v2", "--rule", "overshoot=finish") == STATED
    project.write("bare.yaml", "finish: 30")
    by_ones = ["--rule", "die=1,1", "--rule", "dice_count=2"]
    assert mean_of("bare.yaml", "--finish", "20", "--start", "4", *by_ones) == 8
    game = ladders.load("bare.yaml", finish=20, start=4)
    assert (game.board.start, game.board.finish) == (4, 20)


@pytest.mark.parametrize(
    "command", [["check"], ["play"], ["race", "0", "1"], ["draw", "--output", "a.svg"]]
)
def test_every_command_takes_the_options(project, command, capsys):
    project.write("open.yaml", "jumps: {3: 22, 17: 4}")
    given = [command[0], "open.yaml", *command[1:]]
    assert main(given) == 1
    assert main([*given, "--finish", "30", "--start", "0", "--rule", "die=4"]) == 0


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        (["overshot=stay"], "the options: rules: overshot: unknown key. Did you mean overshoot?"),
        (["die=4", "die=8"], "die is given twice"),
    ],
)
def test_a_bad_rule_is_told_as_in_an_entry(project, rules, words, capsys):
    assert main(["solve", "classic", *(f"--rule={rule}" for rule in rules)]) == 1
    assert words in capsys.readouterr().err
