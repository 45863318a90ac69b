"""A run as its user meets it: the progress, Ctrl-C, the closing table and the exit status."""

import atexit
import logging
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NoReturn

from snakemake.exceptions import WorkflowError

from ladders.formats.plain import printable
from ladders.formats.stored import BOARDS
from ladders.game.faults import abridged, listed
from ladders.output.files import RunFiles
from ladders.output.store import load
from ladders.pipeline import internals
from ladders.pipeline.audit import Audit
from ladders.pipeline.console import Progress
from ladders.pipeline.stages import ROLL_CALL, SUMMARY
from ladders.pipeline.stages.roll_call import Routes
from ladders.pipeline.startup import STOPPED
from ladders.pipeline.stopping import Stopping
from ladders.pipeline.workers import Job, JobError, Workers, disk_fault, usable_cores

_PARTIAL = (
    "This run was partial: it was asked for less than all the results. "
    "To finish, run again with no target and no such option."
)
_PARTIAL_PAST_THE_CHECKPOINT = (
    "This run was partial: Snakemake sees the rules past the checkpoint only after "
    "'snakemake roll_call'. Run that first or, to finish, run again with no such option."
)
_UNHOOKED = (
    "no job may start, since this Snakemake bypasses what guards your files and the exit status. "
    f"{internals.ANOTHER_SNAKEMAKE}."
)


class Session:
    """One run. In a module, it leaves the terminal, the signals and the cores to the host."""

    def __init__(
        self,
        snakemake: internals.Snakemake,
        run: RunFiles,
        rules: Mapping[str, internals.OwnRule],
        audit: Audit,
    ) -> None:
        self._snakemake, self._run, self._rules, self._audit = snakemake, run, rules, audit
        self._workers, self._progress = Workers(), Progress()
        self._faults: dict[str, None] = {}  # of the jobs that failed, each once
        self._stopping = Stopping(self._workers.interrupt)
        self._has_begun = False
        self.former_designs: dict[Path, str] = {}  # each file that was kept, and its board's name
        self._kept_before = set(run.kept.glob("*"))
        self._had_receipts = any(run.work.glob("*.receipt"))
        if not snakemake.is_main_process:
            return
        atexit.register(self._tell_of_kept_files)  # --delete-all-output has no other end
        if snakemake.is_module:
            snakemake.around_execution(self._in_a_host, on_unknown_target=lambda _: None)
        else:
            self._cores = snakemake.cores(unless_given=usable_cores())
            snakemake.around_execution(self._alone, on_unknown_target=_refuse_target)

    def call(self, rule: str, job: Job, *, was_guarded: bool) -> None:
        """Have a worker do the job, unless our patches of Snakemake have stopped working.

        `was_guarded` says whether Snakemake asked us before it removed the job's old outputs.

        A new version of Snakemake reruns everything, and the first jobs have no output that a user
        would edit. So if it bypasses the guard, it is stopped before it can do harm.
        """
        hooks_work = was_guarded and self._has_begun
        if self._snakemake.is_main_process and not hooks_work:
            fault: str | None = _UNHOOKED
        else:
            fault = self._workers.call(job)
        if fault:
            self._faults[fault] = None
            self._progress.failed_rules.add(rule)
            raise JobError(fault)

    @contextmanager
    def _in_a_host(self) -> Iterator[None]:
        """The host's jobs finish, and then a bad board fails the run, an idle one too."""
        with self._working():
            yield
        if faults := self._audit.ending().faults:
            raise WorkflowError("ladders could not finish.", *abridged(faults, 3))
        errors = []
        if self._snakemake.has_made(self._rules[SUMMARY.name]):
            errors = self._run.failures.read_text(encoding="utf-8").splitlines()
        elif self._snakemake.has_made(self._rules[ROLL_CALL.name]):
            errors = load(self._run.routes, Routes).errors
        if errors:
            raise WorkflowError("ladders could not analyse every board.", *abridged(errors, 12))

    @contextmanager
    def _alone(self) -> Iterator[None]:
        try:
            with self._stopping.on_signals(), self._working(), self._showing_progress():
                self._workers.start_ahead(min(self._cores, 2))
                yield
        except OSError as error:
            refuse(disk_fault(error))
        except WorkflowError:
            if self._faults:
                refuse(*abridged(list(self._faults), 3))
            raise
        finally:
            if self._stopping.was_signalled:  # whatever else went wrong came of that
                with suppress(OSError):  # the terminal may be gone
                    _say(STOPPED)
                sys.exit(1)
        self._close()

    @contextmanager
    def _working(self) -> Iterator[None]:
        self._has_begun = True
        try:
            yield
        finally:
            self._workers.stop()

    @contextmanager
    def _showing_progress(self) -> Iterator[None]:
        if self._snakemake.is_verbose:
            yield
            return
        raised_exceptions = logging.raiseExceptions
        logging.raiseExceptions = False  # on a full disk, each record would be a traceback
        try:
            with internals.filtered_terminal(self._progress):
                yield
        finally:
            logging.raiseExceptions = raised_exceptions
            self._progress.clear()

    def _close(self) -> None:
        """The table, what needs mending and the report's path. Exit 1 if a board failed."""
        ending = self._audit.ending()
        if ending.faults:
            refuse(*abridged(ending.faults, 3))
        if ending.is_whole and self._snakemake.is_idle:
            _say("Nothing to be done: the results are up to date.")
        if ending.has_report:
            closing = self._run.closing.read_text(encoding="utf-8")
            _say(f"\n{closing}\nReport: {self._run.report}")
        if not ending.is_whole:
            _say(_PARTIAL_PAST_THE_CHECKPOINT if ending.needed_roll_call else _PARTIAL)
        self._tell_of_kept_files()
        atexit.unregister(self._tell_of_kept_files)  # this process may go on to other runs
        if ending.has_report and self._run.failures.stat().st_size:
            sys.exit(1)

    def _tell_of_kept_files(self) -> None:
        self._tell_of_former_designs()
        folders = sorted(set(self._run.kept.glob("*")) - self._kept_before)
        files = {file for folder in folders for file in folder.rglob("*") if not file.is_dir()}
        kept = sorted(files - self.former_designs.keys())
        if not kept:
            return
        if self._had_receipts:
            _say(f"Kept what was changed or saved in a result's place: {listed(kept, most=3)}")
        else:
            _say(
                f"Kept what ladders has no record of: {listed(kept, most=3)}. Old results have "
                f"none after an upgrade from 1.0.0, or once {self._run.work}/ was deleted. "
                f"If you typed nothing into any file in {folders[0]}/, you can delete it."
            )

    def _tell_of_former_designs(self) -> None:
        if not self.former_designs:
            return
        file, name = min(self.former_designs.items())
        names = listed(sorted(self.former_designs.values()), most=3)
        line = (
            f"The same order no longer gives the same board for {names}. To go on with the old "
            f"one, copy {file} to {BOARDS}/{name}.yaml, and remove design from its entry."
        )
        if len(self.former_designs) > 1:
            line += f" The other old boards are in {self._run.newly_kept}/ too."
        _say(line)


def _say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def _refuse_target(target: str) -> NoReturn:
    refuse(
        f"No rule to produce {printable(target)}, which is no result. To run a board, list it "
        "under boards in config/config.yaml, or try 'ladders solve FILE'. "
        "A config needs --configfile."
    )


def refuse(*faults: str) -> NoReturn:
    sys.exit("\n".join(f"error: {fault}" for fault in faults))
