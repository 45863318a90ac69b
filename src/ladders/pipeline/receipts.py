"""A job's receipt: the one record of what its results were made from, and of which files are ours.

It is one of the job's own outputs, so it goes wherever the results are copied or restored to.
Each line is a JSON list of a kind, a name and a checksum:

    input   a result of an earlier job, which this job opens
    read    a user's file, as the job found it
    wrote   a result. It is listed before it appears, so that a stopped job's files are known too.
    done    the job's settings, the package's source and the versions. This line comes last.
"""

import functools
import json
import os
import platform
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from importlib.metadata import requires, version
from pathlib import Path

from ladders.config.project import PACKAGE
from ladders.formats.encoding import on_read, read_bytes
from ladders.formats.plain import UnreadableError
from ladders.output.store import on_write
from ladders.pipeline import checksums

Line = tuple[str, str, str]  # a line: its kind, its name and its checksum

_DAMAGED = "damaged"  # the kind of a line that cannot be read
_REQUIRED_NAME = re.compile(r"[\w.-]+")


def digest(*settings: object) -> str:
    """A checksum of all that a job's results depend on, apart from files."""
    return checksums.of_bytes(repr((settings, _source_digest(), versions())).encode())


@contextmanager
def issuing(receipt: Path, made_from: str, inputs: Iterable[Path]) -> Iterator[None]:
    """Note all that the job in the block reads and writes."""
    with receipt.open("w", buffering=1, encoding="ascii") as file:

        def note(kind: str, name: object, checksum: str) -> None:
            print(json.dumps([kind, str(name), checksum]), file=file)

        for result in inputs:
            note("input", os.path.relpath(result, receipt.parent), checksums.of_file(result))
        on_read.set(lambda path, content: note("read", path, checksums.of_bytes(content)))
        on_write.set(lambda path, whole: note("wrote", path.name, checksums.of_file(whole)))
        yield
        note("done", "", made_from)


def holds(receipt: Path, made_from: str, results: Iterable[Path]) -> bool:
    """Whether doing the job again would change nothing."""
    lines = _lines(receipt)
    return (
        ("done", "", made_from) in lines
        and all(_is_unchanged(receipt, *line) for line in lines)
        and all(("wrote", path.name, checksums.remembered(str(path))) in lines for path in results)
    )


def saved_since(receipt: Path) -> list[str]:
    """The user's files that are no longer as the job read them."""
    names = set()
    for kind, name, checksum in _lines(receipt):
        if kind == "read" and not _is_unchanged(receipt, kind, name, checksum):
            names.add(name)
    return sorted(names)


def is_as_written(receipt: Path, result: Path) -> bool:
    """Whether a job wrote this file and nobody has changed it. It may still be out of date."""
    return ("wrote", result.name, checksums.of_file(result)) in _lines(receipt)


def records(receipt: Path, result: Path) -> bool:
    """Whether a job wrote a file of this name, whatever it holds now."""
    return any(kind == "wrote" and name == result.name for kind, name, _ in _lines(receipt))


@functools.cache
def versions() -> dict[str, str]:
    """The versions of Python, of this package, and of each library that it depends on."""
    needed = [line for line in requires("ladders") or () if "extra ==" not in line]
    names = ["ladders", *(match[0] for line in needed if (match := _REQUIRED_NAME.match(line)))]
    return {"Python": platform.python_version()} | {name: version(name) for name in names}


def _is_unchanged(receipt: Path, kind: str, name: str, checksum: str) -> bool:
    if kind == "input":
        # Without normpath, ".." would lead astray where a folder of results is a link.
        return checksums.remembered(os.path.normpath(f"{receipt}/../{name}")) == checksum
    if kind != "read":
        return kind != _DAMAGED
    try:
        return checksums.of_bytes(read_bytes(Path(name))) == checksum
    except UnreadableError as error:
        return checksums.of_bytes(str(error).encode()) == checksum


def _lines(receipt: Path) -> set[Line]:
    try:
        return _parsed(receipt.read_text("ascii", "replace"))
    except OSError:
        return set()


@functools.lru_cache(maxsize=2**12)  # a run reads each receipt at its start and at its end
def _parsed(text: str) -> set[Line]:
    lines = set()
    for line in text.splitlines():
        try:
            kind, name, checksum = map(str, json.loads(line))
        except (ValueError, TypeError):
            kind, name, checksum = _DAMAGED, "", ""
        lines.add((kind, name, checksum))
    return lines


@functools.cache
def _source_digest() -> str:
    files = [*PACKAGE.glob("**/*.py"), *PACKAGE.glob("report/templates/**/*.*")]
    return checksums.of_bytes(b"".join(map(Path.read_bytes, sorted(files))))
