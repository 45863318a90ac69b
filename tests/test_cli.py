import json
import re

import examples
import pytest
from examples import ROOT, SAMPLES
from projects import Project

import ladders
from ladders.cli import main

CLASSIC, WORKSHEET = (str(ROOT / f"boards/{name}.yaml") for name in ("classic", "worksheet"))
DAMAGED, WALL = (str(SAMPLES / "boards" / name) for name in ("worksheet-damaged.txt", "wall.yaml"))


def test_check_passes_a_good_board(capsys):
    assert main(["check", WORKSHEET]) == 0
    assert "up: found 97, wanted 97: met" in capsys.readouterr().out


def test_check_fails_a_missed_checklist_item_by_item(capsys):
    assert main(["check", DAMAGED, "--like", WORKSHEET]) == 1
    out, err = capsys.readouterr()
    for item in (
        "cells: found 60, wanted 62",
        "up: found 101, wanted 97",
        "down: found 104, wanted 114",
    ):
        assert f"{item}: MISSED" in out
    assert "chained jumps" in err


def test_check_goes_on_after_a_bad_file(capsys):
    assert main(["check", WALL, "missing.yaml", CLASSIC]) == 1
    out, err = capsys.readouterr()
    assert "classic.yaml: ok" in out
    assert err.count("error: ") == 2


def test_solve_prints_what_the_pipeline_stores(capsys, tmp_path):
    project = Project(tmp_path, games=10, boards=["classic"]).run()
    assert main(["solve", CLASSIC, "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == json.loads(
        project.read("boards/classic/exact.json")
    )
    assert main(["solve", CLASSIC]) == 0
    assert "36.19307022" in capsys.readouterr().out


def test_solve_fails_on_a_bad_board_with_nothing_on_standard_output(capsys):
    assert main(["solve", WALL, "--json"]) == 1
    assert capsys.readouterr().out == ""


def test_play_shows_the_game_of_that_row(capsys):
    turns = ladders.simulate(ladders.load(CLASSIC), games=12, seed=5)["turns"].iloc[-1]
    assert main(["play", CLASSIC, "--seed", "5", "--game", "12"]) == 0
    *rolls, ending = capsys.readouterr().out.splitlines()
    assert (len(rolls), ending) == (turns, f"Finished in {turns} turns and {turns} rolls.")


@pytest.mark.parametrize(
    "arguments", [[], ["play", CLASSIC, "--game", "0"], ["solve", CLASSIC, "-x"]]
)
def test_a_wrong_call_gets_the_usage(arguments, capsys):
    with pytest.raises(SystemExit, match="2"):
        main(arguments)
    assert "usage: ladders" in capsys.readouterr().err


def test_init_overwrites_nothing(tmp_path):
    (tmp_path / "boards").mkdir()
    own = [tmp_path / "boards" / name for name in ("classic.yaml", "althoen.csv")]
    for path in own:
        path.write_text("mine")
    assert main(["init", str(tmp_path)]) == 0
    assert [path.read_text() for path in own] == ["mine", "mine"]
    assert not (tmp_path / "boards/althoen.yaml").exists()
    assert (tmp_path / "config/config.yaml").exists()


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Project(tmp_path)


def test_solve_gives_the_rules_and_the_minutes_for_a_bare_name(folder, capsys):
    assert main(["solve", "classic", "--players", "5", "--seconds-per-turn", "60"]) == 0
    printed = capsys.readouterr().out
    assert "A roll past 100 also finishes" in " ".join(printed.split())
    assert re.search(r"\n +4 +69.1 +122.0 +17.65 +69.06 +26.12%.*\n +5 ", printed)
    assert main(["solve", "clasic"]) == 1
    assert "Did you mean classic?" in capsys.readouterr().err


def test_solve_compares_files_and_tells_a_pupil_of_the_bonus(folder, capsys):
    jumps = {1: 25} | {s: e for s, e in examples.WORKSHEET["jumps"].items() if s != 35}
    folder.write("mine.yaml", f"jumps: {jumps}")
    assert main(["solve", "mine.yaml", "--like", "worksheet"]) == 0
    assert "+12.21 turns, 34.76 against 22.56.\nBonus: longer." in capsys.readouterr().out
    assert main(["solve", "classic", "althoen", "nothing.yaml"]) == 1
    assert re.search(r"classic +36.19 .* 1\nalthoen +39.23 .* 2\n", capsys.readouterr().out)
    assert main(["solve", "classic", "althoen", "--json"]) == 0
    assert [each["file"] for each in json.loads(capsys.readouterr().out)] == ["classic", "althoen"]


def test_a_race_from_a_snakes_head_gets_a_note(folder, capsys):
    assert main(["race", "classic", "98", "79"]) == 0
    assert "If it has only just landed, give 78 instead" in capsys.readouterr().err


def test_check_takes_a_folder(folder, capsys):
    assert main(["check", "boards"]) == 0
    assert capsys.readouterr().out.count(": ok") == 4


@pytest.mark.parametrize(
    ("name", "opening"), [("a.png", b"\x89PNG"), ("a.svg", b"<?xml"), ("a.PDF", b"%PDF")]
)
def test_draw_writes_the_picture(folder, name, opening):
    assert main(["draw", "three-by-three", "--output", name]) == 0
    assert (folder.folder / name).read_bytes().startswith(opening)


@pytest.mark.parametrize("name", ["a.png", "a.svg", "a.pdf"])
def test_dollars_in_a_title_are_drawn_as_dollars(folder, name):
    folder.write("boards/prizes.yaml", 'title: "Prizes: $5 #1, $2 #2"\nfinish: 9')
    assert main(["draw", "prizes", "--output", name]) == 0
    assert (folder.folder / name).stat().st_size > 1000


def test_the_version_is_the_packages(capsys):
    with pytest.raises(SystemExit, match="0"):
        main(["--version"])
    assert (
        f'version = "{capsys.readouterr().out.split()[1]}"' in (ROOT / "pyproject.toml").read_text()
    )
