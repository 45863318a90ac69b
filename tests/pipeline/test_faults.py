"""Whatever happens to a run, the next one ends with the bytes of an undisturbed one."""

import os
import resource
import shutil
import signal
import subprocess
import time

import numpy as np
import pyarrow.parquet as pq
import pytest
from examples import game_of
from projects import SMALL, Project

from ladders.game.machine import compile_game
from ladders.pipeline.files import BoardFiles
from ladders.pipeline.job import Job, SupersededError
from ladders.pipeline.shards import BLOCK, SHARD
from ladders.simulation.replay import replay

CONFIG = {"games": 5_000_000, "boards": [SMALL]}


@pytest.fixture(scope="module")
def undisturbed(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("undisturbed"), **CONFIG)
    project.run()
    return project


@pytest.fixture
def finished(undisturbed, tmp_path):
    shutil.copytree(undisturbed.folder, tmp_path / "copy")
    return Project(tmp_path / "copy", **CONFIG)


def everything(project):
    files = [*project.results.glob("boards/**/*.*"), *project.results.glob("figures/*")]
    files += project.results.glob("*.*")
    return {p.relative_to(project.results): p.read_bytes() for p in files if p.is_file()}


def test_a_run_is_killed_at_three_moments(undisturbed, tmp_path):
    project, expected = Project(tmp_path, **CONFIG), everything(undisturbed)
    for sign in ("logs/boards/*/validate.log", ".work/boards/*/games.*.part", "boards/*/figures/*"):
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        with subprocess.Popen(
            project.command(), cwd=tmp_path, start_new_session=True, **quiet
        ) as run:
            while not any(project.results.glob(sign)):
                assert run.poll() is None
                time.sleep(0.002)
            os.killpg(run.pid, signal.SIGKILL)
        assert everything(project).items() <= expected.items()  # nothing is half written
        project.run("--unlock")
    project.run()
    assert everything(project) == expected


def test_the_disk_fills(undisturbed, tmp_path):
    def limit_files():  # a write then fails part of the way, as on a full disk
        resource.setrlimit(resource.RLIMIT_FSIZE, (2**20, 2**20))

    project = Project(tmp_path, **CONFIG)
    output = project.run(status=1, preexec_fn=limit_files)
    assert "Check the disk's space" in output
    assert "Report:" not in output
    assert not list(project.results.glob("**/games.parquet*"))
    project.run()
    assert everything(project) == everything(undisturbed)


@pytest.mark.parametrize(
    "names",
    [
        ["boards/small/figures/transitions.svg", "figures/means.svg"],
        ["boards/small/games.parquet", "boards/small/board.yaml", "report.md"],
    ],
)
def test_deleted_results_come_back(names, finished, undisturbed):
    for name in names:
        (finished.results / name).unlink()
    finished.run()
    assert everything(finished) == everything(undisturbed)


def test_a_setting_changes_after_snakemakes_records_are_deleted(finished, tmp_path):
    shutil.rmtree(finished.folder / ".snakemake")
    finished.configure(games=1500, seed=5)
    finished.run()
    assert everything(finished) == everything(
        Project(tmp_path / "new", **finished.config).run_stages()
    )


def test_shards_join_up_and_leave_nothing_when_games_fall(finished, undisturbed):
    finished.configure(games=SHARD + 10)
    finished.run()
    assert {("small", "shard-0"), ("small", "shard-1")} <= finished.jobs
    table = pq.ParquetFile(finished.results / "boards/small/games.parquet")
    assert table.metadata.num_rows == SHARD + 10
    machine = compile_game(game_of({key: SMALL[key] for key in ("finish", "ladders", "snakes")}))
    for group in (SHARD // BLOCK - 1, SHARD // BLOCK):
        rows = table.read_row_group(group).to_pandas().tail(10)
        assert np.array_equal(rows["game"] - group * BLOCK - 1, rows.index)
        assert list(rows["rolls"]) == [len(list(replay(machine, 2016, i))) for i in rows["game"]]

    finished.configure(**CONFIG)
    finished.run()
    assert everything(finished) == everything(undisturbed)
    assert not list(finished.results.glob(".work/**/shard*"))


def test_a_job_that_outlives_its_settings_publishes_nothing(tmp_path):
    files = BoardFiles(tmp_path, "board")
    files.work.mkdir(parents=True)
    files.order("solve").write_text('{"players": 4}')
    orphan = Job(files, "solve")
    files.order("solve").write_text('{"players": 2}')
    with pytest.raises(SupersededError):
        orphan.write(files.exact, "stale")
    assert not files.exact.exists()
