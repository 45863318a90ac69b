"""The start of a run. `ladders run` starts Snakemake from here, to hear Ctrl-C early."""

import atexit
import gc
import os
import signal
import sys
import threading
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

STOPPED = "Stopped. Run again to go on from here."
STOPPING_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)


def collect_garbage_rarely() -> None:
    """Imports and Snakemake's graph make many objects that stay. To scan them often takes long."""
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)  # so that Python doesn't scan them all again as it exits


def take_ctrl_c() -> None:
    """Answer Ctrl-C with one line, unless a program that calls us has its own use for it."""
    is_main_thread = threading.current_thread() is threading.main_thread()
    if is_main_thread and signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, _stop)


def release_ctrl_c() -> None:
    if signal.getsignal(signal.SIGINT) is _stop:
        signal.signal(signal.SIGINT, signal.default_int_handler)


def ignore_further_signals() -> None:
    """Programs that we start ignore them too, such as the one that cancels a cluster's jobs."""
    # A signal that came with the first still waits its turn. Python would report it as an error.
    sys.unraisablehook = lambda _: None
    for number in STOPPING_SIGNALS:
        signal.signal(number, signal.SIG_IGN)


def _stop(*_: object) -> NoReturn:
    ignore_further_signals()
    sys.exit(STOPPED)


def _refuse_an_unwritable_cache() -> None:
    """Snakemake needs this folder before it reads our workflow, and would give a traceback."""
    from snakemake.common import get_appdirs

    cache = Path(get_appdirs().user_cache_dir)
    with suppress(OSError):
        cache.mkdir(parents=True, exist_ok=True)
    if not os.access(cache, os.W_OK):
        sys.exit(
            f"error: Snakemake cannot write its cache in {cache}. Name a folder that it can "
            "write, as in 'XDG_CACHE_HOME=$PWD/.cache ladders run'."
        )


if __name__ == "__main__":
    take_ctrl_c()
    collect_garbage_rarely()
    signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGINT])
    from snakemake.cli import main

    _refuse_an_unwritable_cache()
    main()
