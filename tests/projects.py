"""A project folder to run the pipeline in: through the real Snakemake, or quickly in process."""

import contextlib
import csv
import importlib
import json
import os
import subprocess
import sys
from pathlib import Path

import yaml
from examples import ROOT

from ladders.pipeline.config import read_config
from ladders.pipeline.job import Job
from ladders.pipeline.plan import Plan
from ladders.pipeline.project import init

DATA_FILES = ("board.yaml", "exact.json", "distribution.parquet", "games.parquet", "trials.csv")
SMALL = {"name": "small", "finish": 12, "ladders": {2: 9}, "snakes": {11: 4}}


class Project:
    def __init__(self, folder, **config):
        self.folder, self.results = Path(folder), Path(folder) / "results"
        self.environment = dict(os.environ)
        self.config = {}
        init(self.folder)
        if config:
            self.configure(**config)

    def configure(self, **changes):
        self.config |= changes
        self.write("config/config.yaml", yaml.safe_dump(self.config, allow_unicode=True))

    def write(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def command(self, *options, cores=4):
        snakefile = str(ROOT / "Snakefile")
        return [sys.executable, "-m", "snakemake", "-s", snakefile, "--cores", str(cores), *options]

    def run(self, *options, cores=4, status=0, **popen):
        """The terminal's output. `self.jobs` then has the board and the rule of each job run."""
        before = self._logs()
        done = subprocess.run(
            self.command(*options, cores=cores),
            cwd=self.folder,
            env=self.environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            check=False,
            **popen,
        )
        assert done.returncode == status, done.stdout[-6000:]
        assert "Traceback" not in done.stdout
        ran = (log for log, written in self._logs().items() if before.get(log) != written)
        self.jobs = {(log.parent.name, log.stem) for log in ran if log.parent.name != "logs"}
        return done.stdout

    def run_stages(self):
        """Every stage in turn, without the cost of starting a process for each."""

        def stage(name, files):
            importlib.import_module(f"ladders.pipeline.stages.{name}").run(Job(files, name))

        with contextlib.chdir(self.folder):
            plan = Plan(read_config([], {}), checkpoints=None)
            plan.prepare()
            for folder, member in plan.members.items():
                files = plan.run.board(folder)
                for name in ["design"] * bool(member.listing.keys.design) + ["validate"]:
                    stage(name, files)
                if json.loads(files.verdict.read_text())["game"]:
                    for name in ("solve", "simulate", "compare", "page"):
                        stage(name, files)
            stage("summary", plan.run)
        return self

    def summary(self):
        with (self.results / "summary.csv").open(encoding="utf-8", newline="") as file:
            return {row["board"]: row for row in csv.DictReader(file)}

    def read(self, name):
        return (self.results / name).read_text(encoding="utf-8")

    def data(self):
        """The bytes of every data file of the boards in the report."""
        good = [row["folder"] for row in self.summary().values() if row["status"] != "error"]
        names = [
            "summary.csv",
            *(f"boards/{board}/{name}" for board in good for name in DATA_FILES),
        ]
        return {name: (self.results / name).read_bytes() for name in names}

    def _logs(self):
        return {log: log.stat().st_mtime_ns for log in self.results.glob("logs/**/*.log")}


def jobs_of(board, *rules):
    return {(board, rule) for rule in rules or ("validate", "solve", "simulate", "compare", "page")}
