"""Run, add a board, mend a mistake: all through the real Snakemake."""

import json
import os
import shutil

import pyarrow.parquet as pq
import pytest
from examples import ROOT
from projects import SMALL, Project, jobs_of

import ladders

MINE = "finish: 20\nladders: {3: 15}\nsnakes: {17: 4}\n"


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("first") / "a b", games=3000, boards=[SMALL])
    project.output = project.run()
    return project


@pytest.fixture
def project(finished, tmp_path):
    """A copy of a project that has been run."""
    shutil.copytree(finished.folder, tmp_path / "a b")
    return Project(tmp_path / "a b", **finished.config)


def test_a_run_ends_with_the_table_and_the_reports_path(finished):
    assert finished.jobs == jobs_of("small")
    ending = finished.output[-600:]
    assert f"{float(finished.summary()['small']['mean']):.2f}" in ending
    assert "Report: results/report.html" in ending


def test_the_table_holds_the_games_of_the_python_function(finished):
    folder = finished.results / "boards/small"
    table = pq.read_table(folder / "games.parquet")
    games = ladders.simulate(ladders.load(folder / "board.yaml"), games=3000, seed=2016)
    assert table.to_pandas().equals(games)
    about = {key.decode(): json.loads(value) for key, value in table.schema.metadata.items()}
    assert (about["format"], about["seed"], about["game"]["ladders"]) == (1, 2016, {"2": 9})
    third = games["turns"][2000:]
    rows = finished.read("boards/small/trials.csv").splitlines()
    assert rows[3:] == [f"3,1000,{third.mean()},{third.min()},{third.max()}"]


def test_one_core_gives_the_same_bytes_as_four(finished, tmp_path):
    project = Project(tmp_path, **finished.config)
    project.run(cores=1)
    assert project.data() == finished.data()
    assert project.read("report.html") == finished.read("report.html")


def test_a_rerun_does_nothing(project):
    assert "Nothing to be done" in project.run()


def test_a_board_is_added_edited_broken_and_removed(project):
    board = project.write("boards/mine.yaml", MINE)
    project.configure(boards=[SMALL, "mine"])
    project.run()
    assert project.jobs == jobs_of("mine")
    assert list(project.summary()) == ["small", "mine"]

    board.write_text(MINE + "title: Mine\n")
    os.utime(board, (0, 0))  # as if unzipped from an old archive
    project.run()
    assert project.jobs == jobs_of("mine") - jobs_of("mine", "simulate")

    board.write_text(MINE.replace("15", "25"))
    for _ in range(2):
        assert "3→25 is off the board" in project.run(status=1)[-600:]
    assert [row["status"] for row in project.summary().values()] == ["ok", "error"]
    assert "3→25 is off the board" in project.read("report.html")
    assert not [path for path in project.results.glob("boards/mine/**/*") if path.is_file()]

    project.configure(boards=[SMALL])
    project.run()
    assert project.jobs == set()
    assert "mine" not in project.read("report.md")


def test_a_setting_reruns_only_what_uses_it(project):
    project.configure(seconds_per_turn=60)
    project.run()
    assert project.jobs == jobs_of("small", "page")
    project.configure(trials=2, players=2)
    project.run()
    assert project.jobs == jobs_of("small", "solve", "compare", "page")


def test_a_bad_config_is_refused_before_any_job(tmp_path):
    project = Project(tmp_path, gmaes=5, boards=[SMALL])
    assert "gmaes: unknown key" in project.run(status=1)
    assert not (project.results / "logs").exists()


def test_a_fault_planted_in_the_simulator_reruns_it_and_fails_the_run(project, tmp_path):
    shutil.copytree(ROOT / "src", tmp_path / "src")
    with (tmp_path / "src/ladders/simulation/kernel.py").open("a") as kernel:
        kernel.write(
            "import dataclasses\n"
            "honest = Simulator.__init__\n"
            "Simulator.__init__ = lambda self, machine, seed: honest(\n"
            "    self, dataclasses.replace(machine, weights=np.array([1, 1, 1, 1, 1, 3])), seed)\n"
        )
    project.environment["PYTHONPATH"] = str(tmp_path / "src")
    assert "disagrees with the exact solution" in project.run(status=1)[-600:]
    assert project.jobs == jobs_of("small", "simulate", "compare", "page")
    assert project.summary()["small"]["status"] == "disagrees"
    assert "disagrees" in project.read("report.html")
