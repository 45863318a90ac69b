"""A digest of the code behind each stage, since Snakemake does not watch imported modules."""

import functools
import hashlib
import re
from pathlib import Path

PACKAGE = Path(__file__).parents[1]
_IMPORT = re.compile(r"^ *from ladders\.([\w.]+) import (\([^)]*\)|.*)", re.MULTILINE)


@functools.cache
def source_digest(stage: str) -> str:
    digest = hashlib.sha256()
    for path in sorted(sources(stage)):
        digest.update(path.read_bytes())
    return digest.hexdigest()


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
def _imports(module: Path) -> set[Path]:
    candidates = set()
    for dotted, names in _IMPORT.findall(module.read_text(encoding="utf-8")):
        parent = PACKAGE.joinpath(*dotted.split("."))
        candidates |= {parent, *(parent / name for name in re.findall(r"\w+", names))}
    return {file for path in candidates if (file := path.with_suffix(".py")).is_file()}
