"""From the config's entries to the list of boards: globs, names, folders and `like`."""

import glob
import hashlib
import math
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from ladders.design.target import Target
from ladders.formats.plain import MAX_DEPTH, UnreadableError, printable, shown
from ladders.formats.stored import BOARDS, board_files, composed, stored_board
from ladders.formats.vocabulary import key_for
from ladders.game.limits import MAX_VARIANTS
from ladders.pipeline.config.entry import Entry, StudyEntry
from ladders.pipeline.config.read import Config, ConfigError
from ladders.pipeline.config.settings import DesignKeys, EntryKeys, Settings, StudyKeys

FOLDER = r"[A-Za-z0-9][A-Za-z0-9_.-]*"
_LONGEST_FOLDER = 60


class Roster(NamedTuple):
    """By folder, in the order of the config."""

    boards: dict[str, Entry]
    studies: dict[str, StudyEntry]


def roster(config: Config) -> Roster:
    faults: list[str] = []
    boards: dict[str, Entry] = {}
    for listed in config.entries:
        with _collecting(faults):
            for entry in _with_files(listed):
                # In lower case, since macOS and Windows would take Ann and ann for one folder.
                folder = folder_for(entry.name).lower()
                if folder in boards:
                    faults.append(_clash(boards[folder], entry))
                else:
                    boards[folder] = entry
    if faults:
        raise ConfigError(*faults)

    named = {entry.name: entry for entry in boards.values()}
    found = Roster(boards={}, studies={})
    for name, entry in named.items():
        with _collecting(faults):
            target = _target(entry.keys.design, config.settings)
            found.boards[folder_for(name)] = replace(_with_like(entry, named), target=target)
    for origin, keys in config.studies.items():
        with _collecting(faults):
            if folder_for(keys.name).lower() in map(str.lower, found.studies):
                raise ConfigError(f"{origin}: name: another study has its folder. Rename one.")
            found.studies[folder_for(keys.name)] = _study(keys, origin, named)
    if faults:
        raise ConfigError(*dict.fromkeys(faults))
    return found


@contextmanager
def _collecting(faults: list[str]) -> Iterator[None]:
    try:
        yield
    except ConfigError as error:
        faults += error.args


def _study(keys: StudyKeys, origin: str, named: dict[str, Entry]) -> StudyEntry:
    if isinstance(keys.like, list):
        names = [printable(name) for name in keys.like]
        grid = {"board": names, **keys.vary}
    else:
        names = [printable(keys.like)]
        grid = keys.vary
    size = math.prod(map(len, grid.values()))
    if size > MAX_VARIANTS:
        problem = f"{size:,} variants pass the limit of {MAX_VARIANTS:,}. Try fewer."
        raise ConfigError(f"{origin}: {problem}")
    boards = {name: _with_like(Entry(origin, EntryKeys(like=name)), named) for name in names}
    return StudyEntry(name=printable(keys.name), boards=boards, grid=grid)


def _target(design: DesignKeys | None, settings: Settings) -> Target | None:
    if design is None:
        return None
    wanted = design.model_dump(exclude_none=True)
    if design.minutes:  # a playing time depends on how many play, and how fast
        wanted.setdefault("players", settings.players)
        wanted["pace"] = settings.pace
    return Target(**wanted)


def folder_for(name: str) -> str:
    """The name itself if that is safe anywhere. Else what is safe of it, and a digest of it."""
    if re.fullmatch(FOLDER, name) and len(name) <= _LONGEST_FOLDER and not name.endswith("."):
        return name
    letters = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
    stem = "-".join(re.findall(r"[A-Za-z0-9]+", letters))[:40].rstrip("-") or "board"
    digest = hashlib.sha256(composed(name).encode()).hexdigest()
    return f"{stem}-{digest[:6]}"


def _with_files(entry: Entry) -> Iterator[Entry]:
    """A glob stands for several entries."""
    for files in _files_of_each_board(entry):
        name = composed(printable(entry.keys.name or files[0].stem))
        yield replace(entry, name=name, files=tuple(map(str, files)))


def _files_of_each_board(entry: Entry) -> list[list[Path]]:
    keys = entry.keys
    if keys.file and len(keys.file) > 1:
        files = [file for pattern in keys.file for file in _matches(pattern, entry)]
        if len(files) > len(keys.file):
            problem = "a list is one board. Give a glob its own entry."
            raise ConfigError(f"{entry.origin}: file: {problem}")
        return [files]
    if keys.file:
        return [[file] for file in _matches(keys.file[0], entry)]
    if keys.like or keys.design or "finish" in map(key_for, entry.inline):
        return [[]]  # one board, which needs no file
    mend = "Put it there, or give the entry a file, a like or a finish."
    return [[_stored_board(keys.name or "", f"{entry.origin}: name", mend)]]


def is_glob(pattern: str) -> bool:
    return any(sign in pattern for sign in "*?[")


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
    found = map(Path, glob.glob(pattern, recursive=True))  # noqa: PTH207 (it may be absolute)
    if files := board_files(found):
        return files
    raise ConfigError(f"{entry.origin}: file: {shown(pattern)} matches no file. Check the folder.")


def _stored_board(name: str, place: str, mend: str, entries: Iterable[str] = ()) -> Path:
    try:
        return stored_board(name, mend, entries)
    except UnreadableError as error:
        raise ConfigError(f"{place}: {error}") from None


def _with_like(entry: Entry, named: dict[str, Entry], likers: Sequence[str] = ()) -> Entry:
    """`likers` are the entries that led here, each like the next."""
    if not entry.keys.like:
        return entry
    name = composed(entry.keys.like)
    place = f"{entry.origin}: like"
    names = [*likers, entry.name]
    # A pupil's worksheet.py is no model for the rest of its glob, nor an entry for itself.
    is_stored = any(BOARDS.glob(f"{glob.escape(Path(name).name)}.*"))
    if name not in named or (named[name].keys is entry.keys and is_stored):
        file = str(_stored_board(name, place, "Name one that is, or another entry.", named))
        return replace(entry, like=Entry(file, EntryKeys(), name=name, files=(file,)))
    if name in names:
        cycle = " is like ".join([*names, name])
        raise ConfigError(f"{place}: {cycle}, which is a cycle. Break it.")
    if named[name].keys.design:
        raise ConfigError(
            f"{place}: {name} is designed, so its jumps are not known yet. "
            f"Copy its board.yaml from the results into {BOARDS}/, under another name."
        )
    if len(names) > MAX_DEPTH:
        raise ConfigError(f"{place}: over {MAX_DEPTH} in a row. Use fewer.")
    like = _with_like(named[name], named, names)
    # The like's trials are left out, so that new ones don't rerun this board too.
    without_trials = like.keys.model_copy(update={"observed": None})
    return replace(entry, like=replace(like, keys=without_trials))


def _clash(first: Entry, second: Entry) -> str:
    one = printable(", ".join(first.files) or first.name)
    other = printable(", ".join(second.files) or second.name)
    return (
        f"{second.origin}: {one} and {other} would share the folder {folder_for(second.name)}. "
        "Rename or remove one."
    )
