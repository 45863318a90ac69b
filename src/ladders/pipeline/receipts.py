"""A job's receipt says what its results were made from, and how to know them again.

Snakemake keeps such records in `.snakemake/`, where they stay behind when results are copied,
restored or shared. A receipt is one of the job's own outputs, so it goes wherever they go.
"""

import functools
import hashlib
import json
import os
import platform
import re
import time
import zlib
from collections.abc import Mapping, Sequence
from importlib.metadata import version
from pathlib import Path

from ladders.pipeline.store import write

PACKAGE = Path(__file__).parents[1]
_LIBRARIES = ("ladders", "snakemake", "numpy", "scipy", "numba", "pyarrow", "pandas", "matplotlib")
_ANNOTATED = ("report.md", "summary.csv", "marks.csv")  # an idle run keeps what a reader adds
_IMPORT = re.compile(r"^ *from ladders\.([\w.]+) import (\([^)]*\)|.*)", re.MULTILINE)


def digest(stage: str, params: Mapping[str, object]) -> str:
    """Of all that a job's results depend on, but for the results of other jobs."""
    made_from = (dict(params), _source_digest(stage), versions())
    return hashlib.sha256(repr(made_from).encode()).hexdigest()


def issue(receipt: Path, made_from: str, results: Sequence[Path]) -> None:
    marks = {path.name: _fingerprint(path) for path in results}
    # With the time in it, Snakemake never takes a new receipt for an unchanged input.
    write(receipt, json.dumps({"digest": made_from, "results": marks, "time": time.time()}))


def holds(receipt: Path, made_from: str, results: Sequence[Path]) -> bool:
    """Whether the results were made from just this, and are still as they were made."""

    def is_intact(path: Path) -> bool:
        made, found = record["results"][path.name], _fingerprint(path)
        return bool(found == made or (path.name in _ANNOTATED and found[0] > made[0]))

    try:
        record = json.loads(receipt.read_bytes())
        return record["digest"] == made_from and all(map(is_intact, results))
    except (OSError, ValueError, KeyError):
        return False


def _fingerprint(path: Path) -> list[int]:
    """The size, and a checksum of the beginning: a table of games may be gigabytes."""
    with path.open("rb", buffering=0) as file:
        return [os.fstat(file.fileno()).st_size, zlib.crc32(file.read(2**15))]


@functools.cache
def versions() -> dict[str, str]:
    return {"Python": platform.python_version()} | {name: version(name) for name in _LIBRARIES}


def sources(stage: str) -> set[Path]:
    """The stage's module, those that it imports at any remove, and the templates if it renders."""
    found: set[Path] = set()
    waiting = {PACKAGE / "pipeline" / "stages" / f"{stage}.py"}
    while waiting:
        found.add(module := waiting.pop())
        waiting |= _imports(module) - found
    if PACKAGE / "report" / "render.py" in found:
        found.update(PACKAGE.glob("report/templates/**/*.*"))
    return found


@functools.cache
def _source_digest(stage: str) -> str:
    return hashlib.sha256(b"".join(map(Path.read_bytes, sorted(sources(stage))))).hexdigest()


@functools.cache
def _imports(module: Path) -> set[Path]:
    candidates = set()
    for dotted, names in _IMPORT.findall(module.read_text(encoding="utf-8")):
        parent = PACKAGE.joinpath(*dotted.split("."))
        candidates |= {parent, *(parent / name for name in re.findall(r"\w+", names))}
    return {file for path in candidates if (file := path.with_suffix(".py")).is_file()}
