"""Stopping a run on a signal.

Python may enter a signal's handler again while it runs, and signals often come in pairs. So the
handler here takes no lock and waits for nothing. It only ends the main thread's work, once. The
killing, the waiting and the message come afterwards, in ordinary code.
"""

import signal
import socket
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

from ladders.pipeline import internals, startup


class Stopping:
    def __init__(self, wake_jobs: Callable[[], None]) -> None:
        """`wake_jobs` tells the threads that wait for a job to give up. It must not wait either."""
        self._wake_jobs = wake_jobs
        self.was_signalled = False

    @contextmanager
    def on_signals(self) -> Iterator[None]:
        """Raise SystemExit at a signal. Snakemake's own handlers would wait for the jobs."""
        before = {}
        try:
            with ExitStack() as stack:
                if threading.current_thread() is threading.main_thread():  # no other may set them
                    stack.enter_context(_waking_this_thread())
                    for number in _stopping_signals():
                        before[number] = signal.signal(number, self._handle)
                with internals.on_sigterm(self._handle):
                    yield
        finally:
            if not self.was_signalled:
                for number, handler in before.items():
                    signal.signal(number, handler or signal.SIG_DFL)

    def _handle(self, *_: object) -> None:
        if self.was_signalled:
            return
        self.was_signalled = True
        startup.ignore_further_signals()
        self._wake_jobs()
        raise SystemExit(1)


@contextmanager
def _waking_this_thread() -> Iterator[None]:
    """Pass a stopping signal on to this thread, the main one, if the system gave it to another.

    Python runs a handler only in the main thread, which would sleep on until a job ends.
    """
    main = threading.get_ident()
    listener, speaker = socket.socketpair()

    def pass_on() -> None:
        with listener:
            while heard := listener.recv(1):
                if heard[0] in startup.STOPPING_SIGNALS:
                    signal.pthread_kill(main, heard[0])
                    break
            while listener.recv(1024):  # a signal that found no listener would be an error
                pass

    with speaker:
        speaker.setblocking(False)
        before = signal.set_wakeup_fd(speaker.fileno(), warn_on_full_buffer=False)
        try:
            threading.Thread(target=pass_on, daemon=True).start()
            yield
        finally:
            signal.set_wakeup_fd(before)


def _stopping_signals() -> list[signal.Signals]:
    """Closing the terminal sends SIGHUP. Under nohup that is ignored, and the run goes on."""
    numbers = list(startup.STOPPING_SIGNALS)
    if signal.getsignal(signal.SIGHUP) is signal.SIG_IGN:
        numbers.remove(signal.SIGHUP)
    return numbers
