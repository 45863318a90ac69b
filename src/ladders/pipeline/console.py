"""The terminal during a run: a line of progress in place of Snakemake's account of each job.

That account is still in `.snakemake/log/`, and `--verbose` shows it. Warnings and errors pass.
"""

import logging
import shutil
import sys
import time
from contextlib import suppress

from snakemake_interface_logger_plugins.common import LogEvent

BAR = 24  # characters
FIRST_LOGGED_AFTER = 20  # seconds. Each later line waits four times as long, so a log stays short.


class Progress(logging.Filter):
    def __init__(self) -> None:
        super().__init__()
        self.failed_rules: set[str] = set()  # whose faults are told at the end, in our own words
        self._running: dict[int, str] = {}
        self._done = self._total = 0
        self._began, self._logged_after = time.monotonic(), FIRST_LOGGED_AFTER
        self._in_terminal = sys.stderr.isatty()

    def filter(self, record: logging.LogRecord) -> bool:
        facts = vars(record)
        match facts.get("event"):
            case LogEvent.JOB_INFO:
                names = list(dict(facts["wildcards"]).values())
                self._running[facts["jobid"]] = " ".join([facts["rule_name"], *names])
                self._show()
            case LogEvent.JOB_FINISHED:
                self._running.pop(facts["job_id"], None)
            case LogEvent.PROGRESS:
                self._done, self._total = facts["done"], facts["total"]
                self._show()
        if record.levelno < logging.WARNING:
            return False
        is_of_another_rule = facts.get("rule_name") not in (None, *self.failed_rules)
        if self.failed_rules and not is_of_another_rule:
            return False
        self.clear()
        return True

    def clear(self) -> None:
        if self._in_terminal:
            _write("\r\033[K")

    def _show(self) -> None:
        steps = f"{self._done} of {self._total} steps" if self._total else "starting"
        seconds = time.monotonic() - self._began
        if self._in_terminal:
            bar = "#" * (BAR * self._done // max(self._total, 1))
            line = f"[{bar:-<{BAR}}] {steps}: {', '.join(self._running.values())}"
            width = shutil.get_terminal_size().columns - 1
            _write(f"\r\033[K{line[:width]}")
        elif seconds > self._logged_after:
            self._logged_after = 4 * int(seconds)
            _write(f"{steps} done after {seconds:.0f} s\n")


def _write(text: str) -> None:
    with suppress(OSError):  # the terminal may have been closed, and the run must still clean up
        print(text, end="", file=sys.stderr, flush=True)
