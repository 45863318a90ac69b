"""What a stage is handed: its settings, its files, and a safe way to write them."""

import json
import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Generic, TypeVar

from pydantic import TypeAdapter

from ladders.pipeline.files import BoardFiles, RunFiles, pictures_in

Files = TypeVar("Files", BoardFiles, RunFiles)
Record = TypeVar("Record")


class SupersededError(Exception):
    """Another run has changed this job's settings since it began."""


class Job(Generic[Files]):
    def __init__(self, files: Files, stage: str) -> None:
        self.files: Files = files
        self._order = files.order(stage)
        self.order_text = self._order.read_text()
        self.settings: dict[str, Any] = json.loads(self.order_text)

    def setting(self, key: str, kind: type[Record]) -> Record:
        return TypeAdapter(kind).validate_python(self.settings[key])

    @contextmanager
    def writing(self, path: Path) -> Iterator[Path]:
        with replacing(path, self.files.work) as unfinished:
            yield unfinished
            # A job can outlive a killed Snakemake. It must not overwrite the next run's results.
            if self._order.read_text() != self.order_text:
                raise SupersededError

    def write(self, path: Path, content: str | bytes) -> None:
        with self.writing(path) as unfinished:
            unfinished.write_bytes(content.encode() if isinstance(content, str) else content)

    def save(self, path: Path, record: object, indent: int | None = None) -> None:
        self.write(path, TypeAdapter(type(record)).dump_json(record, indent=indent) + b"\n")

    def publish(self, contents: Mapping[str, bytes]) -> None:
        """Write a report with its pictures, in place of any earlier ones, and list them all."""
        for picture in pictures_in(self.files.folder):
            picture.unlink()
        for name, content in contents.items():
            self.write(self.files.folder / name, content)
        self.write(self.files.drawn, "\n".join(contents))


def load(path: Path, kind: type[Record]) -> Record:
    return TypeAdapter(kind).validate_json(path.read_bytes())


@contextmanager
def replacing(path: Path, scratch: Path) -> Iterator[Path]:
    """A temporary file in `scratch`, which becomes `path` only once it is whole."""
    for folder in (path.parent, scratch):
        folder.mkdir(parents=True, exist_ok=True)
    for abandoned in scratch.glob(f"{path.name}.*.part"):
        abandoned.unlink(missing_ok=True)
    unfinished = scratch / f"{path.name}.{os.getpid()}.part"
    try:
        yield unfinished
        unfinished.replace(path)
    finally:
        unfinished.unlink(missing_ok=True)
