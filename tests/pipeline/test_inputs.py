"""The rules show the flow of data: each lists every result that its stage opens."""

import csv
import json

import pytest
from projects import SMALL, Project

from ladders.pipeline.stages import STAGES

HANDOUT = {"name": "handout", "finish": 22, "ladders": {3: 9}, "checklist": {"ladders": 1}}
CONFIG = {
    "games": 300,
    "players": 2,
    "boards": [
        SMALL | {"observed": {"games": 100, "average": 4}, "rules": {"meet": "bump"}},
        HANDOUT,
        {"name": "new", "like": "worksheet", "design": {"longer_by": 1}, "page": False},
        {"name": "timed", "finish": 30, "design": {"p95_minutes": 5, "players": 3}},
        {"file": "class/*", "like": "handout", "page": False},
    ],
    "studies": [{"name": "dice", "like": "three-by-three", "vary": {"die": [3, 4]}}],
}
# Python tells an audit hook of every file that is opened. Small shards let that rule run too.
NOTES_WHAT_STAGES_OPEN = """
import json, sys, threading
from ladders.pipeline import playing, workers
from ladders.pipeline.stages import shard
playing.SHARD = shard.SHARD = 200
current = threading.local()

def hear(event, arguments):
    if event == "open" and hasattr(current, "opened") and "r" in (arguments[1] or ""):
        current.opened.append(str(arguments[0]))

def run_and_note(job, run=workers.run_job):
    current.opened = opened = []
    problem = run(job)
    del current.opened
    with open("opened.jsonl", "a") as notes:
        print(json.dumps([job.stage, str(job.receipt), opened]), file=notes)
    return problem

sys.addaudithook(hear)
workers.run_job = run_and_note
"""


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("inputs"), **CONFIG)
    project.write("class/ann/board.yaml", "finish: 22\nladders: {2: 14}")
    project.write("class/bob.yaml", "finish: 22\nladders: {2: 15}")
    project.planted = NOTES_WHAT_STAGES_OPEN
    return project.run()


@pytest.fixture(scope="module")
def rows(project):
    """What --detailed-summary says of each output."""
    lines = project.run("--detailed-summary").output.splitlines()
    table = csv.DictReader((line for line in lines if "\t" in line), delimiter="\t")
    return {row["output_file"]: row for row in table}


def inputs_of(row):
    return set(row["input-file(s)"].split(","))


def test_a_stage_opens_no_result_and_no_board_file_that_its_rule_does_not_list(project, rows):
    jobs = list(map(json.loads, (project.folder / "opened.jsonl").read_text().splitlines()))
    assert {stage for stage, _, _ in jobs} == set(STAGES)
    for _, receipt, opened in jobs:
        log = rows[receipt]["log-file(s)"]
        own = {name for name, row in rows.items() if row["log-file(s)"] == log}
        data = {name for name in opened if name.startswith(("results/", "boards/", "class/"))}
        whole = {name for name in data if not name.endswith(".part")}
        assert whole - own <= inputs_of(rows[receipt]), receipt


def test_snakemake_can_say_that_the_trials_come_from_the_games(rows):
    trials = rows["results/boards/small/trials.csv"]
    assert "results/boards/small/games.parquet" in inputs_of(trials)
    assert not [name for row in rows.values() for name in inputs_of(row) if ".receipt" in name]
