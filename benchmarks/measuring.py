"""What the benchmarks share."""

import time
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import ladders

Answer = TypeVar("Answer")
Row = tuple[str, ...]

ROOT = Path(__file__).parents[1]
CLASSIC = ladders.load(ROOT / "boards/classic.yaml")


def timed(work: Callable[[], Answer], repeats: int) -> tuple[float, Answer]:
    """The best time in seconds, which leaves out warming up, and the answer."""
    seconds = []
    for _ in range(repeats):
        began = time.perf_counter()
        answer = work()
        seconds.append(time.perf_counter() - began)
    return min(seconds), answer
