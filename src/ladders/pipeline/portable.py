"""The config as a run used it, and its files, in a form that works in any folder."""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, takewhile
from pathlib import Path, PurePath
from typing import Any, Literal, NamedTuple

import yaml

from ladders.config.entry import Entry
from ladders.config.matching import is_glob
from ladders.config.read import DEFAULT_CONFIG, Config
from ladders.config.roster import Roster
from ladders.formats.plain import as_plain

REQUIREMENTS = Path("requirements.txt")
_OUTSIDE = "outside"  # the folder for copies of files from elsewhere


class Packed(NamedTuple):
    source: Path
    # Of a file that the run does not read, only the name is passed on.
    what: Literal["content", "name", "link out", "folder"]


@dataclass(frozen=True)
class Portable:
    config: str  # as YAML
    files: dict[str, Packed]  # by their path in the new project

    @property
    def read(self) -> list[Path]:
        return [each.source for each in self.files.values() if each.what == "content"]


def portable(config: Config, roster: Roster) -> Portable:
    places = _Places()
    boards = [_board(listed, roster, places) for listed in config.entries]
    entries = [*roster.boards.values()]
    entries += [entry for study in roster.studies.values() for entry in study.boards.values()]
    for entry in chain.from_iterable(each.lineage for each in entries):
        if not entry.keys.file:  # so it goes by a bare name, and must be in boards/
            places.files |= {str(each.source): each for each in _packed(entry)}

    settings = config.settings
    keys = settings.reported | {f"seconds_per_{settings.pace.per}": settings.pace.seconds}
    lists = {
        "figure_formats": settings.figure_formats,
        "boards": boards,
        "studies": config.listed_studies,
    }
    data = _as_typed(keys | lists)
    text = yaml.safe_dump(data, default_flow_style=None, sort_keys=False, allow_unicode=True)
    return Portable(config=text, files=dict(sorted(places.files.items())))


def _board(listed: Entry, roster: Roster, places: "_Places") -> dict[str, Any]:
    """An entry as the config has it. A glob stays a glob."""
    keys = listed.keys
    data = keys.model_dump(exclude_defaults=True)
    entries = [entry for entry in roster.boards.values() if entry.keys is keys]
    files = [each for entry in entries for each in _packed(entry)]
    if keys.file and len(keys.file) == 1:
        data["file"] = places.add(keys.file[0], files)
    elif keys.file:
        pairs = zip(keys.file, files, strict=True)
        data["file"] = [places.add(pattern, [file]) for pattern, file in pairs]
    if keys.observed and keys.observed.file:
        trials = Packed(Path(keys.observed.file), "content")
        data["observed"]["file"] = places.add(keys.observed.file, [trials])
    data.update(as_plain(listed.inline))
    return data


def _packed(entry: Entry) -> Iterator[Packed]:
    read = set(entry.files_to_read)
    links_out = entry.folder.links_out if entry.folder else ()
    for file in entry.all_files:
        if file in links_out:
            yield Packed(file, "link out")
        else:
            yield Packed(file, "content" if file in read else "name")
    if entry.folder:  # it may be empty
        yield Packed(entry.folder.path, "folder")


class _Places:
    """Where each file goes in the new project."""

    def __init__(self) -> None:
        self.files: dict[str, Packed] = {}
        self._copies: dict[Path, Path] = {}  # for each folder that cannot keep its place

    def add(self, pattern: str, matches: list[Packed]) -> str:
        """Take in the files that a path or a glob stands for, and give its new form."""
        parts = PurePath(pattern).parts
        depth = len(list(takewhile(lambda part: not is_glob(part), parts[:-1])))
        folder = self._new_folder(Path(*parts[:depth]), Path(*parts[depth:]))
        for match in matches:
            name = str(folder.joinpath(*match.source.parts[depth:]))
            if name not in self.files or match.what == "content":  # another entry may read it
                self.files[name] = match
        only_folders = "/" if pattern.endswith("/") else ""
        return f"{folder.joinpath(*parts[depth:])}{only_folders}"

    def _new_folder(self, folder: Path, rest: Path) -> Path:
        if ".." in folder.parts:  # after a link, that is not the folder that it seems to be
            folder = folder.resolve()
        folder = Path(os.path.relpath(folder))
        pattern = folder / rest
        is_elsewhere = pattern.parts[0] in ("..", "results", _OUTSIDE)
        would_match_ours = any(
            Path("/", own).match(f"/{pattern}") for own in (DEFAULT_CONFIG, REQUIREMENTS)
        )
        if is_elsewhere or would_match_ours or pattern.parts[0] == "**":
            return self._copies.setdefault(folder, Path(_OUTSIDE, str(len(self._copies) + 1)))
        return folder


def _as_typed(value: Any) -> Any:
    """Our reader keeps numbers as text, which the writer would put in quotes."""
    if isinstance(value, dict):
        return {_as_typed(key): _as_typed(member) for key, member in value.items()}
    if isinstance(value, list):
        return list(map(_as_typed, value))
    if isinstance(value, str):
        return int(value) if re.fullmatch(r"0|[1-9][0-9]{0,17}", value) else value
    return value if isinstance(value, int | float | None) else str(value)
