"""Whatever happens to a run, the next one ends with the bytes of an undisturbed one."""

import os
import resource
import signal

import numpy as np
import psutil
import pyarrow.parquet as pq
import pytest
from examples import game_of
from projects import SLOW_DESIGN, SMALL, Project, wait_for

from ladders.game.machine import compile_game
from ladders.pipeline.playing import BLOCK, SHARD
from ladders.simulation.replay import replay

CONFIG = {"games": 5_000_000, "boards": [SMALL]}


@pytest.fixture(scope="module")
def undisturbed(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("undisturbed"), **CONFIG)
    project.run()
    return project


def test_a_run_is_killed_at_three_moments(undisturbed, tmp_path):
    project, expected = Project(tmp_path, **CONFIG), undisturbed.everything()
    for sign in ("logs/boards/*/validate.log", "boards/*/.games.*.part", "boards/*/figures/*"):
        with project.start() as run:
            wait_for(project, sign, run)
            os.killpg(run.pid, signal.SIGKILL)
        assert project.everything().items() <= expected.items()  # nothing is half written
        project.run("--unlock")
    project.run()
    assert project.everything() == expected
    assert project.kept() == {}  # what a killed job had written is still known to be ours


def test_the_disk_fills(undisturbed, tmp_path):
    def limit_files():  # a write then fails part of the way, as on a full disk
        resource.setrlimit(resource.RLIMIT_FSIZE, (2**20, 2**20))

    project = Project(tmp_path, **CONFIG)
    output = project.run(status=1, preexec_fn=limit_files).output
    assert "Check the disk's space" in output.splitlines()[-1]
    assert len(output.splitlines()) < 5
    assert "Report:" not in output
    assert not list(project.results.glob("**/*games.parquet*"))
    project.run()
    assert project.everything() == undisturbed.everything()


def test_an_idle_run_writes_nothing_among_the_results(undisturbed):
    def dates():  # so the results may be read-only, which root could not be shown
        return {path: path.stat().st_ctime_ns for path in undisturbed.results.glob("**/*")}

    before = dates()
    assert "Report:" in undisturbed.run().output
    assert dates() == before


@pytest.mark.parametrize(
    ("number", "told"),
    [(signal.SIGKILL, "status -9. Out of memory?"), (signal.SIGINT, "status -2. Run again.")],
)
def test_a_worker_that_dies_costs_only_its_own_job(finished, tmp_path, number, told):
    project = Project(tmp_path, games=3000, boards=[SLOW_DESIGN, SMALL])
    with project.start() as run:
        wait_for(project, "logs/boards/long/design.log", run)
        (worker,) = (
            child
            for child in psutil.Process(run.pid).children()
            if any(file.path.endswith("design.log") for file in child.open_files())
        )
        worker.send_signal(number)
        output, _ = run.communicate(timeout=60)
    assert run.returncode == 1
    assert f"long/design.log died, with {told}" in output.splitlines()[-1]
    assert "Traceback" not in output
    assert (project.results / ".work/boards/small/verdict.json").exists()
    project.configure(boards=[SMALL])
    assert project.run().everything() == finished.everything()


def test_other_commands_beside_a_run_leave_it_alone(undisturbed, tmp_path):
    project, other = Project(tmp_path, **CONFIG), ("--config", "games=500", "seed=7")
    with project.start() as run:
        wait_for(project, ".work/boards/small/verdict.json", run)
        os.killpg(run.pid, signal.SIGSTOP)
        before = {path: path.stat().st_mtime_ns for path in project.results.glob("**/*")}
        try:
            project.run("--dry-run", *other)
            project.run("--summary", *other)
            assert "lock" in project.run(*other, status=1).output
            assert {
                path: path.stat().st_mtime_ns for path in project.results.glob("**/*")
            } == before
        finally:
            os.killpg(run.pid, signal.SIGCONT)
        run.communicate()
    assert run.returncode == 0
    assert project.everything() == undisturbed.everything()


def test_shards_join_up_and_leave_nothing_when_games_fall(undisturbed, tmp_path):
    finished = undisturbed.copy(tmp_path / "copy")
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
    assert finished.everything() == undisturbed.everything()
    assert not list(finished.results.glob(".work/**/shard*"))


def test_a_ruined_cache_costs_nothing_but_time(finished, tmp_path):
    project, cache = finished.copy(tmp_path / "copy"), tmp_path / "cache"
    project.environment = {"MPLCONFIGDIR": str(cache)}
    project.run("--forceall")
    (fonts,) = cache.iterdir()  # matplotlib's own list. We keep nothing there.
    fonts.write_bytes(b"ruined")
    assert project.run("--forceall").everything() == finished.everything()
