"""Ctrl-C while a run is starting. `ladders run` starts Snakemake from here, to hear it early."""

import signal
import sys
import threading
from typing import NoReturn

STOPPED = "Stopped. Run again to go on from here."


def take_ctrl_c() -> None:
    """Unless a program that calls us has a use of its own for it."""
    is_main_thread = threading.current_thread() is threading.main_thread()
    if is_main_thread and signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, _stop)


def release_ctrl_c() -> None:
    if signal.getsignal(signal.SIGINT) is _stop:
        signal.signal(signal.SIGINT, signal.default_int_handler)


def _stop(*_: object) -> NoReturn:
    sys.exit(STOPPED)


if __name__ == "__main__":
    take_ctrl_c()
    signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGINT])
    from snakemake.cli import main

    main()
