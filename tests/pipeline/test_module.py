"""Other people's rules and workflows on top of ours."""

import re
import shutil

import pytest
from examples import ROOT
from projects import SMALL, Project

MANUAL = dict(re.findall(r"```(\w+)\n(.*?)```", (ROOT / "docs/building-on.md").read_text(), re.S))
BAD = "    - {name: bad, finish: 9, ladders: {3: 22}}\n"


def host_in(folder, snakefile=MANUAL["python"], config=MANUAL["yaml"]):
    """It has our starter config too, which a module must not read."""
    host = Project(folder)
    host.snakefile, host.results = host.write("Snakefile", snakefile), folder / "results/ladders"
    host.write("config.yaml", config)
    return host


@pytest.fixture(scope="module")
def example(tmp_path_factory):
    assert MANUAL["sh"] == "snakemake --cores 4\n"
    return host_in(tmp_path_factory.mktemp("host")).run()


@pytest.fixture
def folder(example, tmp_path):
    return shutil.copytree(example.folder, tmp_path / "host")


def test_the_manuals_example_draws_its_figure_from_its_own_config(example):
    assert (example.folder / "results/mine.png").read_bytes().startswith(b"\x89PNG")
    assert {name: row["games"] for name, row in example.summary().items()} == {"mine": "10000"}
    assert not (example.results / "boards/mine/report.html").exists()  # ours is not the target
    assert "rule ladders_solve:" in example.output
    assert "Report:" not in example.output


def test_a_hosts_setting_reruns_only_its_rule_and_a_board_reruns_that_too(folder):
    options = ("--force-use-threads", "--config", "bins=5")  # threads, to be quick
    host = host_in(folder).run(*options)
    assert (host.jobs, "rule histogram:" in host.output) == (set(), True)
    host = host_in(folder, config=MANUAL["yaml"].replace("22", "21")).run(*options)
    assert "rule histogram:" in host.output


def test_a_hosts_param_that_is_a_table_still_reruns_its_rule(folder):
    rule = "import pandas\nrule own:\n    output: touch('own')\n    params: pandas.Series([%d])\n"
    for value, reruns in ((1, True), (1, False), (2, True)):
        host = host_in(folder, MANUAL["python"] + rule % value).run("own")
        assert ("rule own:" in host.output) == reruns


@pytest.mark.parametrize("target", ["all", "results/mine.png", "ladders_all"])
def test_a_bad_board_fails_every_run(folder, target):
    host = host_in(folder, config=MANUAL["yaml"] + BAD)
    for _ in range(2):
        assert "3→22 is off the board" in host.run(target, status=1).output[-400:]


def test_a_host_keeps_its_signals_and_its_first_rule_and_may_change_one_of_ours(folder):
    first = "import signal\nsignal.signal(signal.SIGINT, print)\n"
    first += "rule first:\n    input: 'results/ladders/boards/mine/games.parquet'\n"
    last = (
        "use rule simulate from ladders as ladders_simulate with:\n    resources: mem_mb=123\n"
        "onsuccess:\n    print('its own handler:', signal.getsignal(signal.SIGINT) is print)\n"
    )
    host = host_in(folder, first + MANUAL["python"] + last, MANUAL["yaml"] + "  seed: 1\n").run()
    assert host.jobs == {("mine", "simulate")}
    assert "mem_mb=123" in host.output
    assert "its own handler: True" in host.output


def test_a_prefix_is_refused_with_a_pointer_to_output(folder):
    snakefile = MANUAL["python"].replace("    config:", "    prefix: 'a'\n    config:")
    assert "Set output" in host_in(folder, snakefile).run(status=1).output


def test_an_appended_rule_reruns_when_its_command_changes(finished, tmp_path):
    project = finished.copy(tmp_path / "copy")
    for part in ("workflow", "profiles"):
        shutil.copytree(ROOT / part, project.folder / part, dirs_exist_ok=True)
    for word in ("one", "two"):
        rule = f"rule mine:\n    output: 'mine.txt'\n    shell: 'echo {word} > {{output}}'\n"
        project.snakefile = project.write("Snakefile", (ROOT / "Snakefile").read_text() + rule)
        project.run("mine.txt")
        assert (project.folder / "mine.txt").read_text() == f"{word}\n"
    assert list(project.run().summary()) == [SMALL["name"]]
