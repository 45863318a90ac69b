"""Fail the run if any board failed. Its output is then missing, so every rerun fails too."""

import sys

from ladders.pipeline.files import RunFiles
from ladders.pipeline.job import Job


def run(job: Job[RunFiles]) -> None:
    if failed := job.files.failures.read_text(encoding="utf-8").splitlines():
        sys.exit(f"The report is written, but these boards failed: {', '.join(failed)}")
    job.write(job.files.passed, "")
