"""Writing a result so that it appears only once it is whole, and reading it back."""

import functools
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import Any, BinaryIO, TypeVar

from pydantic import TypeAdapter

Record = TypeVar("Record")

# It is told of each result, and of the file that is about to become it. A receipt listens here.
on_write: ContextVar[Callable[[Path, Path], None]] = ContextVar("on_write", default=lambda *_: None)
# It must clear the place of a result, where a file stands as the result is about to appear.
on_occupied: ContextVar[Callable[[Path], None]] = ContextVar("on_occupied", default=Path.unlink)


@contextmanager
def writing(path: Path) -> Iterator[BinaryIO]:
    """A hidden file beside `path`, which takes its name when it is closed."""
    path.parent.mkdir(parents=True, exist_ok=True)
    for abandoned in path.parent.glob(f".{path.name}.*.part"):  # by a run that was killed
        abandoned.unlink(missing_ok=True)
    unfinished = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        with unfinished.open("wb") as file:
            yield file
        on_write.get()(path, unfinished)
        while not _publish(unfinished, path):
            on_occupied.get()(path)
    finally:
        unfinished.unlink(missing_ok=True)


def _publish(unfinished: Path, path: Path) -> bool:
    """Give the file this name, unless another has it. A user may save one there at any moment."""
    try:
        os.link(unfinished, path)  # unlike a rename, this never replaces a file
    except OSError:  # the name is taken, or the disk has no links, as on a USB stick
        if os.path.lexists(path):
            return False
        unfinished.rename(path)
    return True


def write(path: Path, content: str | bytes) -> None:
    with writing(path) as file:
        file.write(content.encode() if isinstance(content, str) else content)


def save(path: Path, record: object, indent: int | None = None) -> None:
    kind: Any = type(record)
    write(path, _adapter(kind).dump_json(record, indent=indent) + b"\n")


def load(path: Path, kind: type[Record]) -> Record:
    key: Any = kind
    record: Record = _adapter(key).validate_json(path.read_bytes())
    return record


@functools.cache
def _adapter(kind: Any) -> TypeAdapter[Any]:
    return TypeAdapter(kind)
