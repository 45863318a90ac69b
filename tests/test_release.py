"""What each earlier release gave. samples/release holds their own output."""

import csv
import hashlib
import json
import re
import shutil
import tarfile
import zipfile

import openpyxl
import pyarrow.parquet as pq
import pytest
import yaml
from examples import SAMPLES
from projects import Project

import ladders
from ladders.cli import main


def pinned(name):
    return json.loads((SAMPLES / "release" / name).read_text())


GAMES = pinned("games.json") | pinned("ad30d5c/games.json")
ESTIMATED = ["release/9ef871e", "release/abdd71e"]  # they estimated the minutes of extra rolls
# Earlier ones timed a game by its turns.
BY_THE_ROLL = [*ESTIMATED, "release/7a3e3da", "release/95a8276"]


def assert_holds(new, old):
    """Keys may be added, and a float may differ in its last digits."""
    if isinstance(old, dict):
        for key in old:
            assert_holds(new[key], old[key])
    elif isinstance(old, list):
        for pair in zip(new, old, strict=True):
            assert_holds(*pair)
    else:
        assert new == (pytest.approx(old, rel=1e-11) if isinstance(old, float) else old)


@pytest.fixture(params=GAMES)
def case(request, tmp_path):
    (tmp_path / "board.json").write_text(json.dumps(GAMES[request.param]["board"]))
    return GAMES[request.param] | {"file": str(tmp_path / "board.json")}


def test_a_seed_gives_the_same_games(case):
    games = ladders.simulate(ladders.load(case["file"]), 100_000, case["seed"])
    assert list(games["turns"][:10]) == case["first_turns"]
    assert hashlib.sha256(games.to_csv(index=False).encode()).hexdigest() == case["sha256"]


def test_the_commands_print_the_same(case, capsys):
    assert main(["solve", case["file"], "--json"]) == 0
    printed = json.loads(capsys.readouterr().out)
    assert list(printed) == list(case["solve"])
    assert list(printed["players"][0]) == list(case["solve"]["players"][0])
    assert_holds(printed, case["solve"])
    assert main(["play", case["file"], "--seed", str(case["seed"]), "--game", "3"]) == 0
    assert capsys.readouterr().out.splitlines() == case["play"]


def test_a_solution_keeps_its_members(case):
    exact, old = ladders.solve(ladders.load(path=case["file"])), case["solve"]
    for name in old.keys() - {"format", "players", "null_reasons"}:
        assert_holds(getattr(exact, name), old[name])
    assert_holds(exact.figures(2).players[1].win, old["players"][1]["win"])


def columns(table):
    cells = table.astype(object).where(table.notna(), None)
    return {name: cells[name].tolist() for name in table}


@pytest.fixture(params=["1407848", "ad30d5c"])
def python(request):
    return pinned(f"{request.param}/python.json")


def test_the_functions_keep_their_names_and_their_tables(python):
    game = ladders.load(python["board"])
    exact = ladders.solve(game, players=3, seconds_per_turn=10)
    assert set(python["functions"]) <= set(ladders.__all__)
    assert set(python["members"]) <= set(dir(exact))
    for name, old in python["tables"].items():
        assert list(getattr(exact, name))[: len(old)] == list(old)
        rows = len(old["rule"]) if name == "rules" else 20  # more rules may follow
        assert_holds(columns(getattr(exact, name).head(rows)), old)
    study = ladders.study(game, seconds_per_turn=10, die=[4, [1, 3]], players=[2, 3])
    assert_holds(columns(study), python["study"])


def test_a_race_keeps_its_figures(python, tmp_path, capsys):
    (tmp_path / "board.json").write_text(json.dumps(python["board"]))
    pace = ["--seconds-per-turn", "8"]
    assert main(["race", str(tmp_path / "board.json"), "4", "7", "0", "--json", *pace]) == 0
    assert_holds(json.loads(capsys.readouterr().out), python["race"])
    assert_holds(vars(ladders.race(ladders.load(python["board"]), [4, 7, 0], 8)), python["race"])


def without_minutes(old):
    """Before 2.0.0, the minutes of a game with extra rolls or missed turns were an estimate."""
    return {name: value for name, value in old.items() if "minutes" not in name}


def test_a_game_with_extra_rolls_keeps_its_turns_and_its_chain():
    old = pinned("9ef871e/python.json")
    game = ladders.load(old["board"])
    exact = ladders.solve(game, players=3, seconds_per_roll=10)
    assert set(old["members"]) <= set(dir(exact))
    for name, table in old["tables"].items():
        assert list(getattr(exact, name))[: len(table)] == list(table)
        assert_holds(columns(getattr(exact, name)), without_minutes(table))
    assert_holds(exact.matrix.to_numpy().tolist(), old["matrix"])
    assert_holds(exact.fundamental.to_numpy().tolist(), old["fundamental"])
    assert_holds(exact.after(3).tolist(), old["after"])
    study = ladders.study(game, seconds_per_roll=10, die=[4, [1, 3]], players=[2, 3])
    assert_holds(columns(study), without_minutes(old["study"]))
    assert_holds(vars(ladders.race(game, [4, 7, 0])), without_minutes(old["race"]))


def test_a_game_of_one_roll_a_turn_keeps_its_minutes():
    old = pinned("abdd71e/python.json")
    game = ladders.load(old["board"])
    exact = ladders.solve(game, players=3, seconds_per_roll=10)
    for name, table in old["tables"].items():
        assert_holds(columns(getattr(exact, name)), table)
    vary = {"die": [4, [1, 3]], "meet": ["share", "bump"], "players": [2, 6]}
    assert_holds(columns(ladders.study(game, seconds_per_roll=10, **vary)), old["study"])
    assert_holds(vars(ladders.race(game, [4, 7, 0])), old["race"])


def test_a_game_with_extra_rolls_keeps_its_counted_minutes():
    old = pinned("7a3e3da/python.json")
    game = ladders.load(old["board"])
    exact = ladders.solve(game, players=3, seconds_per_roll=10)
    for name, table in old["tables"].items():
        assert list(getattr(exact, name))[: len(table)] == list(table)
        assert_holds(columns(getattr(exact, name)), table)
    study = ladders.study(game, seconds_per_roll=10, die=[4, [1, 3]], players=[2, 3])
    assert_holds(columns(study), old["study"])
    assert_holds(vars(ladders.race(game, [4, 7, 0])), old["race"])


def content(path):
    def value(text):
        try:
            return float(text)
        except ValueError:
            return text

    if path.suffix == ".csv":
        rows = csv.DictReader(path.read_text(encoding="utf-8").splitlines())
        # A message is for people, and may be put better.
        return [{key: value(text) for key, text in row.items() if key != "message"} for row in rows]
    if path.suffix == ".xlsx":
        return [list(row[:7]) for row in openpyxl.load_workbook(path).active.values]
    if path.suffix == ".parquet":
        table = pq.read_table(path)
        about = {key: json.loads(text) for key, text in table.schema.metadata.items()}
        return [list(map(str, table.schema.types)), table.to_pydict(), about]
    return json.loads(path.read_text()) if path.suffix == ".json" else path.read_text()


@pytest.mark.parametrize(
    ("release", "deleted"),
    [
        ("release", None),
        ("release", "results/.work"),
        ("release/1407848", None),
        ("release/1407848", "results"),
        ("release/ad30d5c", None),
        ("release/ad30d5c", "results"),
        ("release/9ef871e", None),
        ("release/9ef871e", "results"),
        ("release/abdd71e", None),
        ("release/abdd71e", "results"),
        ("release/7a3e3da", None),
        ("release/7a3e3da", "results"),
        ("release/95a8276", None),
        ("release/95a8276", "results"),
    ],
)
def test_a_run_keeps_every_file_column_and_figure(release, deleted, tmp_path):
    """On top of the release's results, and into an empty folder."""
    old, new = tmp_path / "old", tmp_path / "new"
    unpack(release, old)
    shutil.copytree(old, new)
    if deleted:
        shutil.rmtree(new / deleted)
    its_default_pace = [] if release in BY_THE_ROLL else ["--config", "seconds_per_turn=8"]
    Project(new).run(*its_default_pace)
    assert_results_hold(new, old, release)


@pytest.mark.parametrize("release", BY_THE_ROLL)
def test_a_releases_zip_gives_its_results_again(release, tmp_path):
    old, new = tmp_path / "old", tmp_path / "new"
    unpack(release, old)
    with zipfile.ZipFile(old / "results/rerun.zip") as archive:
        archive.extractall(new)
    Project(new).run()
    assert_results_hold(new, old, release)


def unpack(release, folder):
    with tarfile.open(SAMPLES / release / "project.tar.xz") as archive:
        archive.extractall(folder, filter="data")


def still_true(path, release):
    """What the release wrote, but for the minutes that it estimated."""
    if release not in ESTIMATED or path.suffix != ".csv":
        return content(path)

    def was_estimated(row):
        is_of_box = "box" in path.parts or row.get("board") == "box"
        is_study_of_box = "studies" in path.parts and release == "release/9ef871e"
        return is_of_box or is_study_of_box or row.get("rule", "").startswith("third_again")

    return [without_minutes(row) if was_estimated(row) else row for row in content(path)]


def assert_results_hold(new, old, release):
    files = [p for p in old.glob("results/**/*.*") if {".work", "logs"}.isdisjoint(p.parts)]
    assert len(files) > 30
    for path in files:
        rewritten = new / path.relative_to(old)
        assert rewritten.exists()
        if path.name == "rules.csv":  # more rules may follow each board's
            rules = {(row.get("board"), row["rule"]) for row in content(path)}
            kept = [row for row in content(rewritten) if (row.get("board"), row["rule"]) in rules]
            assert_holds(kept, still_true(path, release))
        elif path.suffix in (".csv", ".parquet", ".json", ".yaml", ".xlsx"):
            assert_holds(content(rewritten), still_true(path, release))
        if path.suffix == ".csv":
            assert rewritten.read_bytes().startswith(path.read_bytes().splitlines()[0])


@pytest.fixture(params=["7a3e3da", "95a8276"])
def designed(request, tmp_path):
    """A project with the two boards that a release designed."""
    with tarfile.open(SAMPLES / f"release/{request.param}/designs.tar.xz") as archive:
        archive.extractall(tmp_path, filter="data")
    project = Project(tmp_path)
    project.config = yaml.safe_load((tmp_path / "config/config.yaml").read_text())
    return project


@pytest.mark.parametrize("first_run", [[], ["--until", "design"]])
def test_a_designed_board_that_an_upgrade_replaces_is_kept_and_can_be_used(designed, first_run):
    old, mean = designed.read("boards/timed/board.yaml"), designed.summary()["timed"]["mean"]
    output = designed.run(*first_run).output + designed.run().output
    assert designed.read("boards/timed/board.yaml") != old
    assert designed.kept() == {"kept/1/boards/timed/board.yaml": old.encode()}
    assert "was changed or saved" not in output

    source, target = re.search(r"copy (\S+) to (\S+), and remove design", output).groups()
    shutil.copy(designed.folder / source, designed.folder / target)
    del designed.config["boards"][0]["design"]
    designed.configure()
    assert float(designed.run().summary()["timed"]["mean"]) == pytest.approx(float(mean))


def test_a_designed_board_is_kept_if_its_order_is_now_missed(designed):
    old = designed.read("boards/timed/board.yaml")
    designed.planted = "from ladders.design import search\nsearch.STEPS_FOR_A_TIME = 1"
    assert designed.run(status=1).kept() == {"kept/1/boards/timed/board.yaml": old.encode()}


@pytest.mark.parametrize("changed", [{"design": {"minutes": 8}}, {"finish": 90}, {"seed": 1}])
def test_a_board_is_simply_replaced_if_another_is_ordered(designed, changed):
    where = designed.config if "seed" in changed else designed.config["boards"][0]
    where |= changed
    designed.configure()
    assert designed.run().kept() == {}
