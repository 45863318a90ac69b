"""A run says truly how far it got, also under a Snakemake that has changed."""

import os
import re
import subprocess
import sys
import time
import tomllib
from importlib.metadata import version

import psutil
import pytest
from examples import ROOT
from projects import SMALL, Project, jobs_of

MINE = "finish: 700\nladders: {2: %d}\nrules: {die: 200}\n"  # too large to draw, and so quick
FORCING_HAS_NO_EFFECT = """
from snakemake.dag import DAG
DAG.forcefiles = property(lambda dag: set(), lambda dag, files: None)
"""
REMOVES_WITHOUT_ASKING = """
from snakemake import io, jobs
async def remove_existing_output(job):
    for file in job.output:
        await io.remove(file)
jobs.Job.remove_existing_output = remove_existing_output
"""
BYPASSES_OUR_EXECUTE = """
from snakemake.workflow import Workflow
execute = Workflow.execute
Workflow.execute = property(lambda workflow: execute.__get__(workflow), lambda workflow, ours: None)
"""
TWO_RUNS = """
import signal, sys
from pathlib import Path
from snakemake.api import ResourceSettings, SnakemakeApi

def handlers():
    return [signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)]

before = handlers()
for board in sys.argv[2:]:
    Path("boards/mine.yaml").write_text(board)
    with SnakemakeApi() as api:
        workflow = api.workflow(ResourceSettings(cores=2), snakefile=Path(sys.argv[1]))
        workflow.dag().execute_workflow()
    assert handlers() == before
"""


def with_board(folder, top):
    project = Project(folder, games=200, boards=["mine"])
    project.write("boards/mine.yaml", MINE % top)
    return project


@pytest.fixture(scope="module")
def first(tmp_path_factory):
    return with_board(tmp_path_factory.mktemp("first"), 400).run()


@pytest.fixture
def project(first, tmp_path):
    return first.copy(tmp_path / "copy")


def edit_with_an_old_date(project):
    os.utime(project.write("boards/mine.yaml", MINE % 500), (0, 0))


def assert_partial(project, *, names_roll_call):
    assert project.output.count("This run was partial") == 1
    assert ("snakemake roll_call" in project.output) == names_roll_call
    assert "up to date" not in project.output
    assert "Report:" not in project.output


@pytest.mark.parametrize("is_fresh", [True, False])
def test_until_a_rule_past_the_checkpoint_names_the_way_there(is_fresh, project, tmp_path):
    if is_fresh:
        project = with_board(tmp_path / "fresh", 400)
    edit_with_an_old_date(project)
    assert_partial(project.run("--until", "solve"), names_roll_call=True)
    assert project.jobs == set()
    assert_partial(project.run("roll_call"), names_roll_call=False)
    assert_partial(project.run("--until", "solve"), names_roll_call=False)
    assert project.jobs == {("mine", "solve")}


def test_a_batch_is_partial_however_often_it_is_run(tmp_path):
    project = Project(tmp_path, games=10, boards=[SMALL, SMALL | {"name": "twin"}])
    for _ in range(2):
        assert "This run was partial" in project.run("--batch", "summary=1/2").output
        assert "up to date" not in project.output
    assert not (project.results / "report.html").exists()


@pytest.mark.parametrize(
    "options",
    [
        ["results/boards/mine/exact.json"],
        ["--omit-from", "solve"],
        ["--allowed-rules", "summary"],
        ["--until", "validate"],
    ],
)
def test_an_old_report_is_not_passed_off_after_an_edit(project, options):
    edit_with_an_old_date(project)
    project.run(*options)
    assert "This run was partial" in project.output
    assert not re.search("up to date|Report:", project.output)


def test_the_report_without_its_pages_is_shown_and_called_partial(tmp_path):
    project = with_board(tmp_path, 400).run("results/report.html")
    assert re.search(r"\nReport: results/report.html\nThis run was partial.*\n$", project.output)
    assert "partial" not in project.run().output
    assert "up to date" in project.run("results/report.html").output


def test_an_edited_board_is_loud_if_forcing_a_job_has_no_effect(project):
    edit_with_an_old_date(project)
    project.planted = FORCING_HAS_NO_EFFECT
    assert "validate mine is not up to date: Snakemake did not" in project.run(status=1).output
    assert "Report:" not in project.output


@pytest.mark.parametrize("change", [REMOVES_WITHOUT_ASKING, BYPASSES_OUR_EXECUTE])
def test_no_job_starts_under_a_new_snakemake_that_bypasses_a_hook(project, change, tmp_path):
    notes = project.write("results/summary.csv", "my notes")
    project.write("site/snakemake-99.dist-info/METADATA", "Name: snakemake\nVersion: 99.1\n")
    project.planted = f"{change}\nimport sys; sys.path.insert(0, 'site')"
    project.run(status=1, crashes=None)
    assert "no job may start" in project.output
    assert not (project.results / ".work/boards/mine/verdict.json").exists()
    assert notes.read_text() == "my notes"


def test_a_rename_that_only_costs_time_breaks_nothing(project):
    project.planted = (
        "from snakemake.persistence import PersistenceBase as store\n"
        "store._serialize_param = store._serialize_param_builtin\n"
        "del store._serialize_param_pandas, store._serialize_param_builtin\n"
    )
    edit_with_an_old_date(project)
    assert "Report:" in project.run().output


def test_the_threads_do_not_grow_with_the_jobs(tmp_path):
    boards = [SMALL | {"name": f"b{number}", "page": False} for number in range(60)]
    project = Project(tmp_path, games=10, players=1, boards=boards)
    most = 0
    with project.start() as run:
        process = psutil.Process(run.pid)
        while run.poll() is None:
            most = max(most, process.num_threads())
            time.sleep(0.01)
    assert run.returncode == 0
    assert 1 < most <= 25


@pytest.mark.parametrize(
    ("options", "is_limited"), [([], False), (["--max-jobs-per-timespan", "50/1s"], True)]
)
def test_a_limit_on_jobs_that_the_user_chose_stays(project, options, is_limited):
    project.planted = (
        "from snakemake.scheduling.job_scheduler import JobRateLimiter\n"
        "JobRateLimiter.register_jobs = lambda *_: print('limited', flush=True)\n"
    )
    edit_with_an_old_date(project)
    assert ("limited" in project.run(*options).output) == is_limited


def test_board_files_and_trials_are_inputs_and_a_touch_reruns_nothing(tmp_path):
    observed = "config/swathi-challa-2016.csv"
    entry = {"name": "copy", "like": "three-by-three", "observed": observed}
    project = Project(tmp_path, games=10, boards=[entry])
    assert f"input: boards/three-by-three.yaml, {observed}" in project.run("--dry-run").output
    project.run()
    (tmp_path / "boards/three-by-three.yaml").touch()
    assert project.run().jobs == set()


def test_files_that_snakemake_cannot_take_as_inputs_are_still_watched(tmp_path):
    project = Project(tmp_path, games=10, boards=["class/*"])
    board = project.write("class/{a}.yaml", MINE % 400)
    (tmp_path / "class/broken.yaml").symlink_to("nowhere")
    before = project.run(status=1).summary()
    assert (before["{a}"]["status"], before["broken"]["status"]) == ("ok", "error")
    board.write_text(MINE % 500)
    assert project.run(status=1).summary()["{a}"]["mean"] != before["{a}"]["mean"]


def test_a_second_run_in_one_process_starts_afresh(first, tmp_path):
    project = with_board(tmp_path, 500)
    command = [sys.executable, "-c", TWO_RUNS, project.snakefile, MINE % 500, MINE % 400]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr[-3000:]
    assert project.everything() == first.everything()


@pytest.mark.parametrize("options", [[], ["--dry-run"]])
def test_a_board_given_as_a_target_is_refused_with_the_mend(project, options):
    last = project.run("boards/mine.yaml", *options, status=1).output.splitlines()[-1]
    assert re.match("error: .*boards/mine.yaml.*list it under boards in config/config.yaml", last)
    assert "Exception" not in project.output


def test_remote_storage_is_refused_with_the_mend(project):
    # As the option would set it, which needs a plugin that is not installed.
    project.planted = (
        "from snakemake.workflow import Workflow\n"
        "include = Workflow.include\n"
        "def with_storage(workflow, *arguments, **keywords):\n"
        "    workflow.storage_settings.default_storage_provider = 'fs'\n"
        "    include(workflow, *arguments, **keywords)\n"
        "Workflow.include = with_storage\n"
    )
    assert "set output to a folder" in project.run(status=1).output.splitlines()[-1]


def test_what_snakemakes_tools_see_before_the_first_run(tmp_path):
    study = {"name": "dice", "like": "small", "vary": {"die": 4}}
    project = Project(tmp_path, games=10, boards=[SMALL], studies=[study])
    seen = {"validate", "roll_call", "study_part", "study", "plot_study", "rerun", "summary", "all"}
    assert set(re.findall(r'label = "(\w+)"', project.run("--rulegraph").output)) == seen
    listed = re.findall(r"(?m)^(?:local)?(?:rule|checkpoint) (\w+):", project.run("-n").output)
    assert set(listed) == seen
    project.run("roll_call")
    listed = re.findall(r"(?m)^(?:local)?rule (\w+):", project.run("-n").output)
    assert {("small", rule) for rule in listed} >= jobs_of("small") - {("small", "validate")}


def test_only_the_minor_version_of_snakemake_that_is_tested_may_be_installed():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    major, minor = map(int, version("snakemake").split(".")[:2])
    assert f"snakemake>={major}.{minor},<{major}.{minor + 1}" in project["dependencies"]


@pytest.mark.parametrize("status", [0, 1])
def test_a_limit_on_jobs_does_not_hold_up_the_exit(project, status):
    project.write("boards/mine.yaml", MINE % (800 if status else 500))
    project.run("--max-jobs-per-timespan", "500/1h", status=status, timeout=300)
