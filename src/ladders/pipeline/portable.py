"""The config as a run used it, and its files, in a form that works in any folder."""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain
from pathlib import Path, PurePath
from typing import Any, Literal, NamedTuple

import yaml

from ladders.config.entry import Entry
from ladders.config.globs import folder_of
from ladders.config.read import DEFAULT_CONFIG, Config
from ladders.config.roster import Roster, folder_for
from ladders.formats.plain import as_plain

REQUIREMENTS = Path("requirements.txt")
_OUTSIDE = "outside"  # the folder for copies of files from elsewhere


class Packed(NamedTuple):
    source: Path
    # Of a file that the run does not read, only the name is passed on.
    what: Literal["content", "name", "link out", "folder"]
    # For a pupil's file, that pupil's folder of results. The marks decide if its content goes.
    pupil: str | None = None
    # Its name goes in any case: it is the pupil's only file, or shows that a folder has too many.
    keeps_its_name: bool = False


@dataclass(frozen=True)
class Portable:
    config: str  # as YAML
    files: dict[str, Packed]  # by their path in the new project

    @property
    def read(self) -> list[Path]:
        return [each.source for each in self.files.values() if each.what == "content"]

    @property
    def pupils(self) -> list[str]:
        """The pupils' folders of results."""
        return sorted({each.pupil for each in self.files.values() if each.pupil})


def portable(config: Config, roster: Roster) -> Portable:
    places = _Places()
    boards = [_board(listed, roster, places) for listed in config.entries]
    for entry in chain.from_iterable(each.lineage for each in roster.entries):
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
    is_class = entries[0].may_be_hand_in and entries[0].is_like_a_handout
    files = [each for entry in entries for each in _packed(entry, is_a_pupil=is_class)]
    if keys.file and len(keys.file) == 1:
        data["file"] = places.add(keys.file[0], files, may_be_class=bool(keys.like))
    elif keys.file:
        pairs = zip(keys.file, files, strict=True)
        data["file"] = [places.add(pattern, [file]) for pattern, file in pairs]
    if keys.observed and keys.observed.file:
        trials = Packed(Path(keys.observed.file), "content")
        data["observed"]["file"] = places.add(keys.observed.file, [trials])
    data.update(as_plain(listed.inline))
    return data


def _packed(entry: Entry, *, is_a_pupil: bool = False) -> Iterator[Packed]:
    read = set(entry.files_to_read)
    folder = entry.folder
    for file in entry.all_files:
        packed = Packed(file, "content" if file in read else "name")
        if folder and file in folder.links_out:
            packed = packed._replace(what="link out")
        if is_a_pupil:
            keeps_its_name = folder is None or folder.is_cut
            packed = packed._replace(pupil=folder_for(entry.name), keeps_its_name=keeps_its_name)
        yield packed
    if folder:  # it may be empty
        yield Packed(folder.path, "folder", pupil=folder_for(entry.name) if folder.files else None)


class _Places:
    """Where each file goes in the new project."""

    def __init__(self) -> None:
        self.files: dict[str, Packed] = {}
        self._copies: dict[Path, Path] = {}  # for each folder that cannot keep its place

    def add(self, pattern: str, matches: list[Packed], *, may_be_class: bool = False) -> str:
        """Take in the files that a path or a glob stands for, and give its new form."""
        parts = PurePath(pattern).parts
        depth = len(folder_of(pattern).parts)
        folder = self._new_folder(Path(*parts[:depth]), Path(*parts[depth:]))
        if may_be_class and folder in self._copies.values():
            folder /= folder_of(pattern).resolve().name  # the results name the class's folder
        for match in matches:
            name = str(folder.joinpath(*match.source.parts[depth:]))
            is_read_anyway = match.what == "content" and not match.pupil  # by another entry
            if name not in self.files or is_read_anyway:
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
