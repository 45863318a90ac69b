"""A job's receipt: the one record of what its results were made from, and of which files are ours.

It is one of the job's own outputs, so it goes wherever the results are copied or restored to.
Each line is a JSON list of a kind, a name and a checksum:

    input   a result of an earlier job, which this job opens
    read    a user's file, as the job found it
    wrote   a result. It is listed before it appears, so that a stopped job's files are known too.
    done    the job's settings, the package's source and the versions. This line comes last.
"""

import functools
import hashlib
import json
import os
import platform
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from importlib.metadata import version
from pathlib import Path

from ladders.config.project import PACKAGE
from ladders.formats.encoding import on_read, read_bytes
from ladders.formats.plain import UnreadableError
from ladders.output.store import on_write

_LIBRARIES = (
    "ladders",
    "snakemake",
    "numpy",
    "scipy",
    "numba",
    "pyarrow",
    "pandas",
    "matplotlib",
    "openpyxl",
)
_LARGE, _END = 2**25, 2**20  # bytes


def digest(*settings: object) -> str:
    """A checksum of all that a job's results depend on, apart from files."""
    return _sum(repr((settings, _source_digest(), versions())).encode())


@contextmanager
def issuing(receipt: Path, made_from: str, inputs: Iterable[Path]) -> Iterator[None]:
    """Note all that the job in the block reads and writes."""
    with receipt.open("w", buffering=1, encoding="ascii") as file:

        def note(kind: str, name: object, checksum: str) -> None:
            print(_line(kind, name, checksum), file=file)

        for result in inputs:
            note("input", os.path.relpath(result, receipt.parent), _checksum(result))
        on_read.set(lambda path, content: note("read", path, _sum(content)))
        on_write.set(lambda path, whole: note("wrote", path.name, _checksum(whole)))
        yield
        note("done", "", made_from)


def holds(receipt: Path, made_from: str, results: Iterable[Path]) -> bool:
    """Whether doing the job again would change nothing."""
    lines = _lines(receipt)
    try:
        return (
            _line("done", "", made_from) in lines
            and all(_is_unchanged(receipt, *json.loads(line)) for line in lines)
            and all(_line("wrote", path.name, _checksum(path)) in lines for path in results)
        )
    except (ValueError, TypeError):  # the receipt itself is damaged
        return False


def saved_since(receipt: Path) -> list[str]:
    """The user's files that are no longer as the job read them."""
    names = set()
    for kind, name, checksum in _entries(receipt):
        if kind == "read" and not _is_unchanged(receipt, kind, name, checksum):
            names.add(name)
    return sorted(names)


def is_as_written(receipt: Path, result: Path) -> bool:
    """Whether a job wrote this file and nobody has changed it. It may still be out of date."""
    return _line("wrote", result.name, _checksum(result)) in _lines(receipt)


def records(receipt: Path, result: Path) -> bool:
    """Whether a job wrote a file of this name, whatever it holds now."""
    return any(kind == "wrote" and name == result.name for kind, name, _ in _entries(receipt))


@functools.cache
def versions() -> dict[str, str]:
    return {"Python": platform.python_version()} | {name: version(name) for name in _LIBRARIES}


def _is_unchanged(receipt: Path, kind: str, name: str, checksum: str) -> bool:
    if kind == "input":
        # Without normpath, ".." would lead astray where a folder of results is a link.
        return _checksum(Path(os.path.normpath(receipt.parent / name))) == checksum
    if kind != "read":
        return True
    try:
        return _sum(read_bytes(Path(name))) == checksum
    except UnreadableError as error:
        return _sum(str(error).encode()) == checksum


def _checksum(path: Path) -> str:
    """A file's checksum, which is empty if there is no such file.

    A table of games may be gigabytes, so only its size and its ends are taken.
    """
    try:
        with path.open("rb") as file:
            size = path.stat().st_size
            if size < _LARGE or ".parquet" not in path.suffixes:
                return hashlib.file_digest(file, "sha256").hexdigest()
            beginning = file.read(_END)
            file.seek(-_END, os.SEEK_END)
            return _sum(b"%d" % size + beginning + file.read())
    except OSError:
        return ""


def _lines(receipt: Path) -> set[str]:
    try:
        return set(receipt.read_text("ascii", "replace").splitlines())
    except OSError:
        return set()


def _entries(receipt: Path) -> Iterator[tuple[str, str, str]]:
    """The kind, the name and the checksum of each line that is not damaged."""
    for line in _lines(receipt):
        with suppress(ValueError, TypeError):
            kind, name, checksum = map(str, json.loads(line))
            yield kind, name, checksum


def _line(kind: str, name: object, checksum: str) -> str:
    return json.dumps([kind, str(name), checksum])


def _sum(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


@functools.cache
def _source_digest() -> str:
    files = [*PACKAGE.glob("**/*.py"), *PACKAGE.glob("report/templates/**/*.*")]
    return _sum(b"".join(map(Path.read_bytes, sorted(files))))
