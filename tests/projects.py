"""A project folder to run the pipeline in, through the real Snakemake."""

import csv
import os
import shutil
import subprocess
import sys
from pathlib import Path

import yaml
from examples import ROOT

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

    def run(self, *options, cores=4, status=0, crashes=False, **popen):
        """Afterwards, `output` has what was printed, and `jobs` each job's board and rule."""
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
        assert ("Traceback" in done.stdout) == crashes
        ran = (log for log, written in self._logs().items() if before.get(log) != written)
        self.jobs = {(log.parent.name, log.stem) for log in ran if log.parent.name != "logs"}
        self.output = done.stdout
        return self

    def start(self):
        """A run in a process group of its own, as a terminal would start it."""
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
        return subprocess.Popen(self.command(), cwd=self.folder, start_new_session=True, **pipes)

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

    def everything(self):
        """The bytes of every result."""
        files = [path for path in self.results.glob("**/[!.]*") if path.is_file()]
        named = {path.relative_to(self.results): path for path in files}
        results = (name for name in named if name.parts[0] not in (".work", "logs"))
        return {name: named[name].read_bytes() for name in results if str(name) != "README.md"}

    def copy(self, folder):
        shutil.copytree(self.folder, folder)
        return Project(folder, **self.config)

    def _logs(self):
        return {log: log.stat().st_mtime_ns for log in self.results.glob("logs/**/*.log")}


def jobs_of(board, *rules):
    """By default, all those of a small board."""
    every = ("validate", "solve", "simulate", "compare", "draw", "diagram", "page")
    return {(board, rule) for rule in rules or every}
