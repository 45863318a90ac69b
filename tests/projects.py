"""A project folder to run the pipeline in, through the real Snakemake."""

import csv
import multiprocessing.forkserver
import os
import shutil
import subprocess
import sys
import tempfile
import time
import zipfile
from pathlib import Path
from unittest import mock

import pytest
import yaml
from examples import ROOT

from ladders.config.project import init

DATA_FILES = ("board.yaml", "exact.json", "distribution.parquet", "games.parquet", "trials.csv")
SMALL = {"name": "small", "finish": 12, "ladders": {2: 9}, "snakes": {11: 4}}
SLOW_DESIGN = {"name": "long", "like": "worksheet", "design": {"mean": "longest"}}  # takes a minute


def _run_forked(*arguments):
    import forked

    forked.run(*arguments)


def _fork(arguments, folder, planted):
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(["forked", "projects"])
    paths = os.pathsep.join([str(ROOT / "tests"), str(ROOT / "src")])
    with mock.patch.dict(os.environ, PYTHONPATH=paths, OPENBLAS_NUM_THREADS="1"):
        multiprocessing.forkserver.ensure_running()
    with tempfile.NamedTemporaryFile("r", encoding="utf-8") as output:
        run = context.Process(target=_run_forked, args=(arguments, folder, output.name, planted))
        run.start()
        run.join()
        return run.exitcode, output.read()


class Project:
    may_run = True  # false under --quick, which skips a test as it starts a run

    def __init__(self, folder, **config):
        self.folder, self.results = Path(folder), Path(folder) / "results"
        self.environment = {}
        self.config, self.snakefile, self.planted = {}, ROOT / "Snakefile", ""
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
        if not self.may_run:
            pytest.skip("it starts a pipeline")
        arguments = ["-s", str(self.snakefile), *(["--cores", str(cores)] if cores else [])]
        return [sys.executable, "-m", "snakemake", *arguments, *options]

    def run(self, *options, cores=4, status=0, crashes=False, **popen):
        """Afterwards, `output` has what was printed, and `jobs` each job's board and rule.

        It is a quick fork, unless it needs an environment or other settings for a real process.
        """
        before, command = self._logs(), self.command(*options, cores=cores)
        if popen or self.environment:
            pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
            environment = os.environ | self.environment
            done = subprocess.run(command, cwd=self.folder, env=environment, **pipes, **popen)
            returned, self.output = done.returncode, done.stdout
        else:
            returned, self.output = _fork(command[3:], self.folder, self.planted)
        assert status in (None, returned), self.output[-6000:]
        assert crashes in (None, "Traceback" in self.output), self.output[-6000:]
        ran = (log for log, written in self._logs().items() if before.get(log) != written)
        self.jobs = {(log.parent.name, log.stem) for log in ran if log.parent.name != "logs"}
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
        results = (name for name in named if name.parts[0] not in (".work", "logs", "kept"))
        return {name: named[name].read_bytes() for name in results if str(name) != "README.md"}

    def kept(self):
        """The bytes of each file that a run has put aside."""
        files = (path for path in self.results.glob("kept/**/*") if path.is_file())
        return {str(path.relative_to(self.results)): path.read_bytes() for path in files}

    def copy(self, folder):
        shutil.copytree(self.folder, folder)
        return Project(folder, **self.config)

    def _logs(self):
        return {log: log.stat().st_mtime_ns for log in self.results.glob("logs/**/*.log")}


def wait_for(project, sign, run):
    """Wait until a started run has made a file that matches `sign`."""
    while not any(project.results.glob(sign)):
        assert run.poll() is None
        time.sleep(0.002)


def jobs_of(board, *rules):
    """By default, all those of a small board."""
    every = ("validate", "solve", "simulate", "compare", "draw", "diagram", "page")
    return {(board, rule) for rule in rules or every}


def unpacked(archive, folder):
    """A project with nothing but what the zip holds."""
    project = Project(folder)
    shutil.rmtree(folder)
    with zipfile.ZipFile(archive) as contents:
        contents.extractall(folder)
    return project
