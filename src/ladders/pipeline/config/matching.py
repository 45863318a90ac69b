"""The files that an entry of the config stands for."""

import glob
import unicodedata
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from ladders.formats.plain import UnreadableError, printable, shown
from ladders.formats.stored import (
    board_files,
    board_folders,
    composed,
    files_in,
    reading_order,
    stored_board,
)
from ladders.formats.vocabulary import key_for
from ladders.pipeline.config.entry import Entry
from ladders.pipeline.config.read import ConfigError


def entries_of(entry: Entry) -> list[Entry]:
    """With their names and their files. A glob gives one for each file, and for each folder."""
    keys = entry.keys
    if keys.file and len(keys.file) > 1:
        found = [path for pattern in keys.file for path in _matches(pattern, entry)]
        files = [path for path in found if not path.is_dir()]
        if len(files) != len(keys.file):
            problem = "a list is one board. Give a glob its own entry."
            raise ConfigError(f"{entry.origin}: file: {problem}")
        return [_with_files(entry, files)]
    if keys.file:
        return [
            _with_folder(entry, path) if path.is_dir() else _with_files(entry, [path])
            for path in _matches(keys.file[0], entry)
        ]
    if keys.like or keys.design or "finish" in map(key_for, entry.inline):
        return [_with_files(entry, [])]
    mend = "Put it there, or give the entry a file, a like or a finish."
    return [_with_files(entry, [stored_file(keys.name or "", f"{entry.origin}: name", mend)])]


def is_glob(pattern: str) -> bool:
    return any(sign in pattern for sign in "*?[")


def stored_file(name: str, place: str, mend: str, entries: Iterable[str] = ()) -> Path:
    try:
        return stored_board(name, mend, entries)
    except UnreadableError as error:
        raise ConfigError(f"{place}: {error}") from None


def _with_files(entry: Entry, files: list[Path]) -> Entry:
    name = composed(printable(entry.keys.name or files[0].stem))
    return replace(entry, name=name, files=tuple(map(str, files)))


def _with_folder(entry: Entry, folder: Path) -> Entry:
    name = composed(printable(folder.name))
    return replace(entry, name=name, files=tuple(map(str, files_in(folder))), folder=str(folder))


def _matches(pattern: str, entry: Entry) -> list[Path]:
    for form in (pattern, composed(pattern), unicodedata.normalize("NFD", pattern)):
        path = Path(form)
        if path.is_file():
            return [path]
    if not is_glob(pattern):
        problem = "there is no such file. Check the path, which starts at the working directory"
        if path.is_dir():
            problem = f"this is a folder. Write {shown(path / '*')} for the files in it"
        raise ConfigError(f"{entry.origin}: file: {shown(pattern)}: {problem}.")
    if entry.keys.name:
        raise ConfigError(
            f"{entry.origin}: name: a glob's boards take their files' names. Remove it."
        )
    found = list(map(Path, glob.glob(pattern, recursive=True)))  # noqa: PTH207 (may be absolute)
    # A glob with ** also matches what is in a folder, and then those are the boards.
    entered = {parent for path in found for parent in path.parents}
    folders = [folder for folder in board_folders(found) if folder not in entered]
    if paths := board_files(found) + folders:
        return sorted(paths, key=reading_order)
    raise ConfigError(f"{entry.origin}: file: {shown(pattern)} matches no file. Check the folder.")
