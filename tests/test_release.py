"""What release 1.0.0 (commit c7f03ec) gave. samples/release holds its own output."""

import csv
import hashlib
import json
import shutil
import tarfile

import pyarrow.parquet as pq
import pytest
from examples import SAMPLES
from projects import Project

import ladders
from ladders.cli import main

GAMES = json.loads((SAMPLES / "release/games.json").read_text())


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
    assert_holds(exact.turns_left[0], old["mean"])
    assert_holds(exact.rolls_from.sum(), old["mean_rolls"])
    assert exact.distribution.quantile(0.5) == old["median"]
    assert_holds(exact.figures(2).players[1].win, old["players"][1]["win"])


def content(path):
    def value(text):
        try:
            return float(text)
        except ValueError:
            return text

    if path.suffix == ".csv":
        rows = csv.DictReader(path.read_text(encoding="utf-8").splitlines())
        return [{column: value(text) for column, text in row.items()} for row in rows]
    if path.suffix == ".parquet":
        table = pq.read_table(path)
        about = {key: json.loads(text) for key, text in table.schema.metadata.items()}
        return [list(map(str, table.schema.types)), table.to_pydict(), about]
    return json.loads(path.read_text()) if path.suffix == ".json" else path.read_text()


@pytest.mark.parametrize("with_work", [True, False])
def test_a_rerun_on_top_of_its_results_keeps_every_file_column_and_figure(with_work, tmp_path):
    old, new = tmp_path / "old", tmp_path / "new"
    with tarfile.open(SAMPLES / "release/project.tar.xz") as archive:
        archive.extractall(old, filter="data")
    shutil.copytree(old, new)
    if not with_work:
        shutil.rmtree(new / "results/.work")
    Project(new).run()

    files = [*old.glob("results/*.*"), *old.glob("results/figures/*")]
    files += old.glob("results/boards/*/**/*.*")
    assert len(files) > 30
    for path in files:
        rewritten = new / path.relative_to(old)
        assert rewritten.exists()
        if path.suffix in (".csv", ".parquet", ".json", ".yaml"):
            assert_holds(content(rewritten), content(path))
    header = (old / "results/summary.csv").read_bytes().splitlines()[0]
    assert (new / "results/summary.csv").read_bytes().startswith(header)
