"""Jobs run in a few long-lived processes, so that the libraries load once and not once a job.

Unlike a pool of multiprocessing, these don't import Snakemake again, never have the working
directory on their import path, and lose only their own job if they crash.
"""

import atexit
import gc
import importlib
import os
import pickle
import select
import signal
import subprocess
import sys
import threading
import time
import traceback
from collections.abc import Mapping
from contextlib import redirect_stderr, redirect_stdout, suppress
from pathlib import Path
from typing import Any

from ladders.game.faults import BoardError

# One core a job. A notebook's plotting backend would not load here.
_ENVIRONMENT = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1", "MPLBACKEND": "agg"}
_AHEAD = ("stages.summary", "stages.page", "warm_up", "stages.solve")  # loaded from the last


class JobError(Exception):
    """A job failed, and its log has the cause."""


class Workers:
    def __init__(self) -> None:
        self._slots = threading.Semaphore(_usable_cores())  # more would only load libraries
        self._started: list[subprocess.Popen[bytes]] = []
        self._idle: list[subprocess.Popen[bytes]] = []
        self._stopped = False
        atexit.register(self.stop)

    def start_ahead(self) -> None:
        """Two workers load the libraries while Snakemake works out what to do."""
        self._idle += [self._start() for _ in range(min(_usable_cores(), 2))]

    def call(self, stage: str, log: Path, arguments: Mapping[str, Any]) -> None:
        """Call `run` of the stage's module, and wait for it."""
        with self._slots:
            if self._stopped:
                raise KeyboardInterrupt
            try:
                worker = self._idle.pop()
            except IndexError:
                worker = self._start()
            assert worker.stdin
            assert worker.stdout
            try:
                worker.stdin.write(pickle.dumps((stage, log, arguments)))
                problem = pickle.load(worker.stdout)
            except (EOFError, BrokenPipeError):
                if self._stopped:
                    raise KeyboardInterrupt from None
                status = worker.wait()
                raise JobError(f"its process died, with status {status}. Out of memory?") from None
            self._idle.append(worker)
        if problem:
            raise JobError(problem)

    def stop(self) -> None:
        self._stopped = True
        for worker in self._started:
            worker.kill()
            worker.wait()

    def _start(self) -> subprocess.Popen[bytes]:
        command = [sys.executable, "-P", "-m", __name__]
        pipes: dict[str, Any] = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
        # A worker inherits this deafness to Ctrl-C, and prints no traceback. `stop` ends it.
        before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        self._started.append(
            worker := subprocess.Popen(command, env=os.environ | _ENVIRONMENT, **pipes)
        )
        signal.pthread_sigmask(signal.SIG_SETMASK, before)
        return worker


def run_stage(stage: str, log: Path, arguments: Mapping[str, Any]) -> str | None:
    """What went wrong, if anything. A crash leaves its traceback in the log."""
    began = time.monotonic()
    try:
        with log.open("w", 1, "utf-8") as file, redirect_stdout(file), redirect_stderr(file):
            print(f"ladders {stage}")
            importlib.import_module(f"ladders.pipeline.stages.{stage}").run(**arguments)
            print(f"done in {time.monotonic() - began:.2f} s")
    except OSError as error:
        return f"{error}. Check the disk's space and rights, and run again."
    except BoardError as error:
        return str(error)
    except Exception:
        with log.open("a", encoding="utf-8") as file:
            traceback.print_exc(file=file)
        return f"ladders crashed. This is a fault of ours, and {log} says where."
    return None


def _usable_cores() -> int:
    has_affinity = hasattr(os, "sched_getaffinity")
    return len(os.sched_getaffinity(0)) if has_affinity else os.cpu_count() or 1


def _end_with(parent: int) -> None:
    """No job outlives a Snakemake that was killed."""
    while os.getppid() == parent:
        time.sleep(0.2)
    os._exit(1)


def _serve() -> None:
    ahead = list(_AHEAD)
    while True:
        while ahead and not select.select([sys.stdin], [], [], 0)[0]:
            with suppress(Exception):  # the job that needs it will fail, and say why
                importlib.import_module(f"ladders.pipeline.{ahead.pop()}")
        os.write(sys.stdout.fileno(), pickle.dumps(run_stage(*pickle.load(sys.stdin.buffer))))


if __name__ == "__main__":
    threading.Thread(target=_end_with, args=[os.getppid()], daemon=True).start()
    gc.set_threshold(100_000)  # by default, a quarter of the imports' time goes on collecting
    with suppress(EOFError, BrokenPipeError):
        _serve()
