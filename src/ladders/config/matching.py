"""The files that an entry of the config stands for."""

import glob
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from ladders.config.by_name import files_by_name
from ladders.config.entry import Entry
from ladders.config.globs import from_its_folder_down, is_glob
from ladders.config.project import is_the_projects_own
from ladders.config.read import ConfigError
from ladders.formats.plain import printable, shown
from ladders.formats.stored import (
    board_files,
    board_folders,
    composed,
    is_a_tools_folder,
    reading_order,
    real_path,
)
from ladders.game.faults import listed


class Spread(NamedTuple):
    entries: list[Entry]
    notes: list[str]  # on the folders that a glob matches, and that are no entries


def spread(entry: Entry, output: Path) -> Spread:
    """Give the entry its name and its files.

    A glob becomes an entry for each file and each folder.
    """
    keys = entry.keys
    if not keys.file:
        return Spread([_with_files(entry, files_by_name(entry))], notes=[])
    entry = replace(entry, is_by_path=True)
    if len(keys.file) > 1:
        found = [path for pattern in keys.file for path in _matches(pattern, entry, output)]
        files = [path for path in found if not path.is_dir()]
        if len(files) != len(keys.file):
            problem = "a list is one board. Give a glob its own entry."
            raise ConfigError(f"{entry.origin}: file: {problem}")
        return Spread([_with_files(entry, files)], notes=[])
    return _each_match(entry, keys.file[0], output)


def with_namesakes_joined(group: list[Entry]) -> Iterator[Entry]:
    """ann.py beside the folder ann is the same pupil's."""
    loose: dict[str, tuple[str, ...]] = defaultdict(tuple)
    for entry in group:
        if not entry.folder:
            loose[entry.name] += entry.files
    with_folders = {entry.name for entry in group if entry.folder}
    for entry in group:
        if entry.folder and loose[entry.name]:
            yield entry.with_folder(entry.folder.path, beside=loose[entry.name])
        elif entry.folder or entry.name not in with_folders:
            yield entry


def _with_files(entry: Entry, files: list[Path]) -> Entry:
    name = composed(printable(entry.keys.name or files[0].stem))
    return replace(entry, name=name, files=tuple(map(str, files)))


def _each_match(entry: Entry, pattern: str, output: Path) -> Spread:
    entries, of_tools, own = [], [], []
    for path in _matches(pattern, entry, output):
        if not path.is_dir():
            entries.append(_with_files(entry, [path]))
        elif is_a_tools_folder(path):
            of_tools.append(printable(str(from_its_folder_down(path, pattern))))
        elif is_the_projects_own(path):
            own.append(printable(str(from_its_folder_down(path, pattern))))
        else:
            name = composed(printable(entry.keys.name or path.name))
            entries.append(replace(entry, name=name).with_folder(path))
    notes = [
        f"{entry.origin}: {listed(folders, most=3)} passed over, as {whose}."
        for folders, whose in ((of_tools, "a tool's own"), (own, "the project's own"))
        if folders
    ]
    if not entries:
        raise ConfigError(
            f"{entry.origin}: file: {shown(pattern)} matches no file. Check the folder.", *notes
        )
    return Spread(entries, notes)


def _matches(pattern: str, entry: Entry, output: Path) -> list[Path]:
    for form in (pattern, composed(pattern), unicodedata.normalize("NFD", pattern)):
        path = Path(form)
        # The name shows that the folder is meant as one pupil, and not as a whole class.
        is_a_pupil = path.is_dir() and entry.keys.name and entry.keys.like
        if path.is_file() or is_a_pupil:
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
    found = [path for path in found if path not in entered]
    if not _lies_in(Path(pattern), output):  # or each run would take the last one's results
        found = [path for path in found if not _is_of_the_results(path, output)]
    return sorted(board_files(found) + board_folders(found), key=reading_order)


def _is_of_the_results(path: Path, output: Path) -> bool:
    return _lies_in(path, output) or _lies_in(output, path)


def _lies_in(path: Path, folder: Path) -> bool:
    return (real_path(path.parent) / path.name).is_relative_to(real_path(folder))
