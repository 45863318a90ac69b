"""Snakemake in a fork of a process that has loaded the libraries, with the stages called in it.

That takes a third of the time of a real run, and gives the same bytes.
"""

import atexit
import gc
import importlib
import os
import pickle
import threading

import snakemake.cli

from ladders.config.project import PACKAGE
from ladders.pipeline import warm_up, workers  # noqa: F401
from ladders.pipeline.stages import STAGES
from ladders.report import render

for module in ("scipy.sparse.csgraph", "matplotlib.backends.backend_pdf", "snakemake.workflow"):
    importlib.import_module(module)
for stage in STAGES:
    importlib.import_module(f"ladders.pipeline.stages.{stage}")
for template in (PACKAGE / "report/templates").glob("**/*.md"):
    name = str(template.relative_to(PACKAGE / "report/templates"))
    render._environment(for_markdown=True).get_template(name)
gc.freeze()
gc.set_threshold(100_000)

_one_at_a_time = threading.Lock()


def _call_here(_workers, job):
    with _one_at_a_time:
        return workers.run_job(pickle.loads(pickle.dumps(job)))


def run(arguments, folder, output, planted):
    """`planted` is Python to run first, which may put a fault in the product."""
    os.chdir(folder)
    file = os.open(output, os.O_WRONLY)
    os.dup2(file, 1)
    os.dup2(file, 2)
    workers.Workers.call, workers.Workers.start_ahead = _call_here, lambda *_: None
    exec(planted, {})
    try:
        snakemake.cli.main(arguments)
    finally:
        atexit._run_exitfuncs()
