"""A run as its user meets it: the progress, Ctrl-C, the closing table and the exit status."""

import atexit
import logging
import signal
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import NoReturn

from snakemake.exceptions import WorkflowError

from ladders.game.faults import abridged, listed
from ladders.pipeline import internals
from ladders.pipeline.console import Progress
from ladders.pipeline.files import RunFiles
from ladders.pipeline.ownership import kept_files
from ladders.pipeline.stages.roll_call import Routes
from ladders.pipeline.store import load
from ladders.pipeline.workers import Job, JobError, Workers, disk_fault, usable_cores


class Session:
    """In a module, the terminal, the signals and the cores stay the host's."""

    def __init__(
        self, snakemake: internals.Snakemake, run: RunFiles, rules: Mapping[str, internals.OwnRule]
    ) -> None:
        self._snakemake, self._run, self._rules = snakemake, run, rules
        self._workers, self._progress = Workers(), Progress()
        self._faults: dict[str, None] = {}  # of the jobs that failed, each once
        if not snakemake.is_main_process:
            return
        atexit.register(self._tell_of_kept_files, kept_files(run))
        if snakemake.is_module:
            snakemake.around_execution(self._in_a_host)
        else:
            self._cores = snakemake.cores(unless_given=usable_cores())
            snakemake.around_execution(self._alone)

    def call(self, rule: str, job: Job) -> None:
        if fault := self._workers.call(job):
            self._faults[fault] = None
            self._progress.failed_rules.add(rule)
            raise JobError(fault)

    def take_signals(self) -> None:
        """Snakemake's own handlers would wait for the jobs that are running."""
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, self._stop)

    @contextmanager
    def _in_a_host(self) -> Iterator[None]:
        """The host's jobs finish, and then a bad board fails the run, an idle one too."""
        yield
        errors = []
        if self._snakemake.has_made(self._rules["summary"]):
            errors = self._run.failures.read_text(encoding="utf-8").splitlines()
        elif self._snakemake.has_made(self._rules["roll_call"]):
            errors = load(self._run.routes, Routes).errors
        if errors:
            raise WorkflowError("ladders could not analyse every board.", *abridged(errors, 12))

    @contextmanager
    def _alone(self) -> Iterator[None]:
        self.take_signals()
        self._workers.start_ahead(min(self._cores, 2))
        if not self._snakemake.is_verbose:
            internals.filter_terminal(self._progress)
            logging.raiseExceptions = False  # on a full disk, each record would be a traceback
        try:
            yield
        except OSError as error:
            refuse(disk_fault(error))
        except WorkflowError:
            if self._workers.stopped:
                sys.exit(1)
            if self._faults:
                refuse(*abridged(list(self._faults), 3))
            raise
        finally:
            self._progress.clear()
            internals.cancel_timers()
        self._close()

    def _close(self) -> None:
        """The table, what needs mending and the report's path. Exit 1 if a board failed."""
        if self._snakemake.is_idle:
            print("Nothing to be done: the results are up to date.", file=sys.stderr)
        if self._snakemake.has_made(self._rules["summary"]):
            closing = self._run.closing.read_text(encoding="utf-8")
            print(f"\n{closing}\nReport: {self._run.report}", file=sys.stderr, flush=True)
            if self._run.failures.stat().st_size:
                sys.exit(1)

    def _stop(self, *_: object) -> None:
        self._workers.stop()
        self._progress.clear()
        print("Stopped. Run again to go on from here.", file=sys.stderr)
        sys.exit(1)

    def _tell_of_kept_files(self, before: set[Path]) -> None:
        if kept := sorted(kept_files(self._run) - before):
            where = listed(kept, most=3)
            print(
                f"Kept what ladders did not write, or was changed since: {where}", file=sys.stderr
            )


def refuse(*faults: str) -> NoReturn:
    sys.exit("\n".join(f"error: {fault}" for fault in faults))
