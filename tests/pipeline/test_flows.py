"""Run, add a board, mend a mistake: all through the real Snakemake."""

import json
import os
import re
import shutil
import subprocess
import zipfile

import pyarrow.parquet as pq
import pytest
from examples import ROOT
from projects import SMALL, Project, jobs_of

import ladders
from ladders.pipeline.playing import SHARD

MINE = "finish: 20\nladders: {3: 15}\nsnakes: {17: 4}\n"


@pytest.fixture
def project(finished, tmp_path):
    return finished.copy(tmp_path / "a b")


def test_a_run_ends_with_the_table_and_the_reports_path(finished):
    assert finished.jobs == jobs_of("small")
    ending = finished.output[-600:]
    assert f"{float(finished.summary()['small']['mean']):.2f}" in ending
    assert ending.endswith("\nReport: results/report.html\n")
    assert len(finished.output.splitlines()) < 12


def test_snakemakes_own_process_loads_no_heavy_library(project):
    def loaded(*options):
        python, *arguments = project.command(*options)
        command = [python, "-X", "importtime", *arguments]
        done = subprocess.run(
            command, cwd=project.folder, capture_output=True, text=True, check=True
        )
        return set(re.findall(r"\| +(\w+)$", done.stderr, re.MULTILINE))

    by_our_workflow = loaded() - loaded("--version")  # the plugin for Slurm loads pandas itself
    assert by_our_workflow & {"ladders", "pandas", "matplotlib", "numba"} == {"ladders"}


def test_every_job_is_handed_out_by_the_one_snakemake(project):
    project.planted = (  # a second Snakemake would know nothing of this
        "from ladders.pipeline import workers\n"
        "run_job = workers.run_job\n"
        "workers.run_job = lambda job: print('handed:', job.stage, flush=True) or run_job(job)\n"
    )
    project.run("--forcerun", "compare")
    assert set(re.findall(r"handed: (\w+)", project.output)) == {"compare", "page", "summary"}


def test_snakemake_reads_an_input_once_for_a_job_and_not_for_each_output(project):
    project.planted = (
        "import sys\n"
        "def hear(event, arguments):\n"
        "    if event == 'open' and str(arguments[0]).endswith('small/tables/dice.csv'):\n"
        "        print('opened by', sys._getframe(1).f_globals['__name__'], flush=True)\n"
        "sys.addaudithook(hear)\n"
    )
    project.run("--forcerun", "summary")
    assert 1 <= project.output.count("opened by snakemake") <= 4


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


def test_one_core_a_notebooks_shell_and_a_talkative_library_give_the_same_bytes(finished, tmp_path):
    project = Project(tmp_path, **finished.config)
    project.write("site/sitecustomize.py", "import os; os.write(1, b'Hello'); print('there')")
    project.environment["PYTHONPATH"] = str(tmp_path / "site")
    project.environment["MPLBACKEND"] = "module://matplotlib_inline.backend_inline"  # a notebook's
    assert project.run(cores=1).everything() == finished.everything()


def test_a_rerun_does_nothing(project):
    assert "Nothing to be done" in project.run("--dry-run").output
    assert "Nothing to be done" in project.run().output
    assert project.jobs == set()
    assert re.search(r"\nsmall +ok .*\n\nReport: results/report.html\n$", project.output)


@pytest.mark.parametrize("own_profile", [False, True])
def test_a_run_is_as_loud_without_our_profile(own_profile, project):
    project.write("profiles/default/config.yaml", "printshellcmds: true")
    project.configure(boards=[SMALL, {"name": "bad", "finish": 9, "ladders": {3: 22}}])
    for _ in range(2):
        project.run(*([] if own_profile else ["--workflow-profile", "none"]), status=1)
        assert re.search(r"\nsmall +ok .*\nbad +error\n\nerror: bad: .*3→22", project.output)


def test_the_cores_are_those_of_the_users_profile_and_else_all(project):
    project.write("mine/config.yaml", "cores: 1")
    for options, cores in ((["--profile", "mine"], 1), ([], len(os.sched_getaffinity(0)))):
        project.run("--forcerun", "summary", "--verbose", *options, cores=None)
        assert f"Provided cores: {cores}" in project.output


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
        assert "3→25 is off the board" in project.run(status=1).output[-600:]
        assert not re.search("Exception|Error", project.output)
    assert "3→25" in project.run("results/boards/mine/exact.json", status=1).output
    assert [row["status"] for row in project.summary().values()] == ["ok", "error"]
    assert "3→25 is off the board" in project.read("report.html")
    assert not [path for path in project.results.glob("boards/mine/**/*") if path.is_file()]

    project.configure(boards=[SMALL])
    project.run()
    assert project.jobs == set()
    assert "mine" not in project.read("report.md")


def test_a_setting_reruns_only_what_uses_it(project):
    project.configure(trials=2)
    project.run()
    assert project.jobs == jobs_of("small", "compare", "page")
    project.configure(seconds_per_turn=60, players=2)
    project.run()
    assert project.jobs == jobs_of("small") - jobs_of("small", "validate", "simulate")


def test_a_bad_config_is_refused_before_any_job(tmp_path):
    project = Project(tmp_path, gmaes=5, boards=[SMALL])
    assert "gmaes: unknown key" in project.run(status=1).output
    assert not (project.results / "logs").exists()


def test_a_fault_planted_in_the_simulator_fails_the_run(project):
    project.planted = (
        "import dataclasses, numpy as np\n"
        "from ladders.simulation.kernel import Simulator\n"
        "honest = Simulator.__init__\n"
        "Simulator.__init__ = lambda self, machine, seed: honest(\n"
        "    self, dataclasses.replace(machine, weights=np.array([1, 1, 1, 1, 1, 3])), seed)\n"
    )
    project.configure(seed=1)
    assert "disagrees with the exact solution" in project.run(status=1).output[-600:]
    assert project.summary()["small"]["status"] == "disagrees"
    assert "disagrees" in project.read("report.html")


def test_an_edit_to_the_source_reruns_all_and_a_real_crash_is_loud(project, tmp_path):
    shutil.copytree(ROOT / "src", tmp_path / "src")
    with (tmp_path / "src/ladders/pipeline/stages/page.py").open("a") as page:
        page.write("1 / 0\n")
    project.environment["PYTHONPATH"] = str(tmp_path / "src")
    assert "ZeroDivisionError" in project.run(status=1, crashes=True).output
    assert project.jobs == jobs_of("small")
    assert "Report:" not in project.output


def test_a_class_of_bad_files_takes_at_most_50_lines(tmp_path):
    project = Project(tmp_path, boards=["class/*"])
    for number in range(60):
        project.write(f"class/{number}.yaml", "finish: 9\nladders: {3: 22, 4: 1}")
    assert len(project.run(status=1).output.splitlines()) <= 50
    assert "more" in project.output
    assert project.read("report.md").count("3→22") == 60


@pytest.mark.parametrize("output", ["~/out", "run-10:30", "2026.10"])
def test_the_output_is_the_folder_that_was_typed(output, finished, tmp_path):
    project = Project(tmp_path, **finished.config)
    project.planted = f"import os; os.environ['HOME'] = {str(tmp_path / 'home')!r}"
    project.results = tmp_path / output.replace("~", "home")
    assert project.run("--config", f"output={output}", "max_rolls=null").data() == finished.data()
    assert not (tmp_path / "~").exists()


def test_the_manual_has_the_rule_graph(tmp_path):
    design = {"name": "new", "finish": 30, "design": {"p95_minutes": 5}}
    pupil = {"file": "boards/three-by-three.yaml", "like": "worksheet"}
    study = {"name": "dice", "like": "classic", "vary": {"die": 4}}
    boards = [design, pupil | {"observed": {"games": 9, "average": 8}}]
    project = Project(tmp_path, games=SHARD + 1, boards=boards, studies=[study]).run("roll_call")
    graph = project.run("--rulegraph").output
    names = dict(re.findall(r'(\d+)\[label = "(\w+)"', graph))
    edges = {(names[one], names[other]) for one, other in re.findall(r"(\d+) -> (\d+)", graph)}
    manual = re.findall(r"(\w+) --> (?=(\w+))", (ROOT / "docs/workflow.md").read_text())
    assert set(manual) <= edges
    assert {rule for edge in manual for rule in edge} == set(names.values())


def test_snakemakes_own_tools_know_every_result(project):
    listed = [line.split("\t")[0] for line in project.run("--summary").output.splitlines()]
    assert {f"results/{name}" for name in project.everything()} <= set(listed)
    assert "update pending" not in project.output

    project.run("--report", "tour.zip")
    with zipfile.ZipFile(project.folder / "tour.zip") as tour:
        assert {"means.svg", "board.svg"} <= {name.split("/")[-1] for name in tour.namelist()}

    assert "No rule to produce" in project.run("results/boards/nobody/exact.json", status=1).output
    mine = project.write("results/figures/mine.svg", "<svg/>")
    project.run("--delete-all-output")
    assert list(project.everything()) == [mine.relative_to(project.results)]
