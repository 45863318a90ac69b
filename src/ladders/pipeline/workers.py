"""Jobs run in a few long-lived processes, so that the libraries load once and not once a job.

Unlike a pool of multiprocessing, these don't import Snakemake again, never have the working
directory on their import path, and lose only their own job if they crash.
"""

import atexit
import contextvars
import importlib
import os
import signal
import subprocess
import sys
import threading
import time
import traceback
from contextlib import redirect_stderr, redirect_stdout, suppress
from multiprocessing.connection import Connection, Pipe, wait
from pathlib import Path
from typing import Any, NamedTuple

from ladders.game.faults import BoardError, listed
from ladders.output.files import RunFiles
from ladders.output.store import on_occupied
from ladders.pipeline import receipts, startup
from ladders.pipeline.ownership import InUseError, make_way

# One core a job. A notebook's plotting backend would not load here.
_ENVIRONMENT = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1", "MPLBACKEND": "agg"}
_SECONDS_TO_HEAR_A_SIGNAL = 1
_INTERRUPTED = "the run was stopped."
_LOADED_WHILE_IDLE = ("stages.solve", "warm_up", "stages.page", "stages.summary")


class Job(NamedTuple):
    stage: str  # a module in stages/
    arguments: dict[str, Any]  # for its `run`
    run: RunFiles
    log: Path
    receipt: Path
    made_from: str
    inputs: dict[Path, Path | None]  # the results that it opens, with their receipts if known


class JobError(Exception):
    """A job failed. The message has the cause and the mend."""


class _Worker(NamedTuple):
    process: subprocess.Popen[bytes]
    line: Connection  # apart from its output, where a library may print anything


class Workers:
    def __init__(self) -> None:
        self._slots = threading.Semaphore(usable_cores())  # more would only load libraries
        self._started: list[_Worker] = []
        self._idle: list[_Worker] = []
        # A pipe, since a signal's handler may write to one, and a thread can wait for it too.
        self._alarm, self._alarm_button = Pipe(duplex=False)
        atexit.register(self.stop)

    def start_ahead(self, count: int) -> None:
        """Start some workers now, so that they load the libraries while Snakemake plans the run."""
        self._idle += [self._start() for _ in range(min(usable_cores(), count))]

    def call(self, job: Job) -> str | None:
        """Wait for the job, and say what went wrong, if anything."""
        with self._slots:
            if self._alarm.poll():
                return _INTERRUPTED
            try:
                worker = self._idle.pop()
            except IndexError:
                worker = self._start()
            try:
                worker.line.send(job)
                if self._alarm in wait([worker.line, self._alarm]):
                    worker.process.kill()
                    return _INTERRUPTED
                problem: str | None = worker.line.recv()
            except (EOFError, ConnectionError):
                status = worker.process.wait()
                # Ctrl-C reaches the workers too, and may end this one before the run has heard it.
                if self._alarm.poll(_SECONDS_TO_HEAR_A_SIGNAL):
                    return _INTERRUPTED
                advice = "Out of memory?" if status == -signal.SIGKILL else "Run again."
                return f"the job of {job.log} died, with status {status}. {advice}"
            self._idle.append(worker)
            return problem

    def interrupt(self) -> None:
        """Make every call return at once. This takes no lock, and waits for nothing."""
        self._alarm_button.send_bytes(b"")

    def stop(self) -> None:
        self.interrupt()
        for worker in self._started:
            worker.process.kill()
        for worker in self._started:
            worker.process.wait()

    def _start(self) -> _Worker:
        ours, theirs = Pipe()
        # Until the worker is ready to die quietly, it must not hear Ctrl-C.
        before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        with theirs:
            process = subprocess.Popen(
                [sys.executable, "-P", "-m", __name__, str(theirs.fileno())],
                env=os.environ | _ENVIRONMENT,
                pass_fds=[theirs.fileno()],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
            )
        worker = _Worker(process, ours)
        self._started.append(worker)
        signal.pthread_sigmask(signal.SIG_SETMASK, before)
        return worker


def run_job(job: Job) -> str | None:
    """Do the job in this process, and return what went wrong, if anything."""
    try:
        contextvars.Context().run(_run_with_log, job)  # so that no receipt hears of the next job
    except Exception as error:
        return _fault_of(job, error)
    return None


def _fault_of(job: Job, error: Exception) -> str:
    changed = [
        path
        for path, receipt in job.inputs.items()
        if receipt and not receipts.is_as_written(receipt, path)
    ]
    if changed:  # whatever went wrong came of that
        return f"{listed(changed, most=3)} changed during the run. Run again."
    if isinstance(error, OSError):
        return disk_fault(error)
    if isinstance(error, BoardError):
        return str(error)
    fault = f"ladders crashed. This is a fault of ours.\n{traceback.format_exc()}"
    with suppress(OSError), job.log.open("a", encoding="utf-8") as log:
        log.write(fault)
    return fault


def disk_fault(error: OSError) -> str:
    if isinstance(error, InUseError):
        return str(error)
    return f"{error}. Check the disk's space and rights, and run again."


def usable_cores() -> int:
    has_affinity = hasattr(os, "sched_getaffinity")
    return len(os.sched_getaffinity(0)) if has_affinity else os.cpu_count() or 1


def _run_with_log(job: Job) -> None:
    began = time.monotonic()
    with (
        job.log.open("w", buffering=1, encoding="utf-8") as log,
        redirect_stdout(log),
        redirect_stderr(log),
    ):
        print(f"ladders {job.stage}")
        stage = importlib.import_module(f"ladders.pipeline.stages.{job.stage}")
        on_occupied.set(lambda path: make_way(job.run, path, job.receipt))
        with receipts.issuing(job.receipt, job.made_from, job.inputs):
            stage.run(**job.arguments)
        print(f"done in {time.monotonic() - began:.2f} s")


def _end_with(parent: int) -> None:
    """Exit once the parent is gone, so that no job outlives a Snakemake that was killed."""
    while os.getppid() == parent:
        time.sleep(0.2)
    os._exit(1)


def _serve(line: Connection) -> None:
    waiting = list(_LOADED_WHILE_IDLE)
    while True:
        while waiting and not line.poll():
            with suppress(Exception):  # the job that needs it will fail, and say why
                importlib.import_module(f"ladders.pipeline.{waiting.pop(0)}")
        line.send(run_job(line.recv()))


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGINT])
    threading.Thread(target=_end_with, args=[os.getppid()], daemon=True).start()
    startup.collect_garbage_rarely()
    with suppress(EOFError, ConnectionError):
        _serve(Connection(int(sys.argv[1])))
