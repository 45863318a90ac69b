"""A job's receipt says what its results were made from, and how large they are.

Snakemake keeps such records in `.snakemake/`, where they stay behind when results are copied,
restored or shared. A receipt is one of the job's own outputs, so it goes wherever they go.
"""

import functools
import hashlib
import json
import platform
import re
import time
from collections.abc import Mapping, Sequence
from importlib.metadata import version
from pathlib import Path

from ladders.pipeline.store import write

PACKAGE = Path(__file__).parents[1]
_LIBRARIES = ("ladders", "snakemake", "numpy", "scipy", "numba", "pyarrow", "pandas", "matplotlib")
_IMPORT = re.compile(r"^ *from ladders\.([\w.]+) import (\([^)]*\)|.*)", re.MULTILINE)


def digest(stage: str, params: Mapping[str, object]) -> str:
    """Of all that a job's results depend on, but for the results of other jobs."""
    made_from = (dict(params), _source_digest(stage), versions())
    return hashlib.sha256(repr(made_from).encode()).hexdigest()


def issue(receipt: Path, made_from: str, results: Sequence[Path]) -> None:
    sizes = {path.name: path.stat().st_size for path in results}
    # With the time in it, Snakemake never takes a new receipt for an unchanged input.
    write(receipt, json.dumps({"digest": made_from, "sizes": sizes, "time": time.time()}))


def holds(receipt: Path, made_from: str, results: Sequence[Path]) -> bool:
    """Whether the results were made from just this, and none is gone or cut short."""
    try:
        record = json.loads(receipt.read_bytes())
        whole = all(path.stat().st_size >= record["sizes"][path.name] for path in results)
    except (OSError, ValueError, KeyError):
        return False
    return whole and record["digest"] == made_from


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
