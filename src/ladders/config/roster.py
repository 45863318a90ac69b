"""From the config's entries to the list of boards: their names, their folders and `like`."""

import glob
import hashlib
import json
import math
import os
import re
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from ladders.config.by_name import refuse_if_its_file_is_astray
from ladders.config.entry import Entry, StudyEntry
from ladders.config.matching import spread, with_namesakes_joined
from ladders.config.names import entry_named
from ladders.config.read import Config, ConfigError
from ladders.config.settings import DesignKeys, EntryKeys, Settings, StudyKeys
from ladders.config.verdicts import hand_in_of, like_of
from ladders.design.target import Target
from ladders.formats.plain import UnreadableError, printable
from ladders.formats.stored import BOARDS, composed
from ladders.game.faults import BoardError, listed
from ladders.game.limits import MAX_VARIANTS
from ladders.marking.folder import separate_hand_ins
from ladders.marking.work import is_handout

FOLDER = r"[A-Za-z0-9][A-Za-z0-9_.-]*"
MOST_LIKES = 20  # entries in a row that one board may borrow from
_LONGEST_FOLDER = 60


class Roster(NamedTuple):
    """The boards and the studies, keyed by their folders, in the order of the config."""

    boards: dict[str, Entry]
    studies: dict[str, StudyEntry]
    notes: list[str]

    @property
    def entries(self) -> list[Entry]:
        """Those of the boards, and those that stand for the likes of the studies."""
        of_studies = (entry for study in self.studies.values() for entry in study.boards.values())
        return [*self.boards.values(), *of_studies]


def roster(config: Config) -> Roster:
    faults: list[str] = []
    entries, notes = _spread(config, faults)
    boards: dict[str, Entry] = {}
    for entry in entries:
        # In lower case, since macOS and Windows would take Ann and ann for one folder.
        folder = folder_for(entry.name).lower()
        if folder in boards:
            faults.append(_clash(boards[folder], entry))
        else:
            boards[folder] = entry
    if faults:
        raise ConfigError(*faults)

    named = {entry.name: entry for entry in boards.values()}
    found = Roster(boards={}, studies={}, notes=notes)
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

    all_entries = found.entries
    for entry in found.boards.values():
        with _collecting(faults):
            refuse_if_its_file_is_astray(entry, all_entries)
    if faults:
        raise ConfigError(*faults)
    return found


def _spread(config: Config, faults: list[str]) -> tuple[list[Entry], list[str]]:
    """An entry for each board, and a note for each glob whose folders are no pupils."""
    groups, notes = [], []
    for written in config.entries:
        with _collecting(faults):
            found = spread(written, config.settings.root)
            groups.append(found.entries)
            notes += found.notes
    if faults:
        raise ConfigError(*faults)
    _refuse_a_long_row_of_likes([entry for group in groups for entry in group])
    named = {entry.name: entry for group in groups for entry in group if not entry.folder}
    entries: list[Entry] = []
    for group in groups:
        folders = [entry for entry in group if entry.folder]
        if not folders:
            entries += group
            continue
        origin = folders[0].origin
        if _is_class(folders[0], named):
            pupils = list(with_namesakes_joined(group))
            with _collecting(faults):
                _refuse_a_class_in_one_folder(pupils, named)
            entries += pupils
            continue
        passed_over = (
            f"{listed((_place_of(entry) for entry in folders), most=3)} passed over: "
            "a folder counts only as a pupil, in an entry whose like has a checklist."
        )
        if len(folders) == len(group):
            faults.append(f"{origin}: file: the glob matches no file. {passed_over}")
        notes.append(f"{origin}: {passed_over}")
        entries += [entry for entry in group if not entry.folder]
    return entries, notes


def _refuse_a_long_row_of_likes(entries: Sequence[Entry]) -> None:
    """One fault stands for the whole row, since each later entry in it would have the same."""
    like_of_name = {entry.name: composed(entry.keys.like or "") for entry in entries}
    for entry in entries:
        row = [entry.name]
        while (like := like_of_name[row[-1]]) in like_of_name and like not in row:
            row.append(like)
            if len(row) - 1 > MOST_LIKES:
                raise ConfigError(
                    f"{entry.origin}: like: {row[0]} is like {row[1]}, which is like {row[2]}, and "
                    f"so on through over {MOST_LIKES} entries, which is the limit. "
                    "Make it like a board that is nearer to the beginning of that row."
                )


def _is_class(entry: Entry, named: dict[str, Entry]) -> bool:
    entry = _with_like(entry, named)
    return entry.may_be_hand_in and entry.is_like_a_handout


def _refuse_a_class_in_one_folder(pupils: list[Entry], named: dict[str, Entry]) -> None:
    """A download often unpacks into a folder of its own, which would get everybody's ticks."""
    folders = [pupil for pupil in pupils if pupil.folder]
    only = _with_like(folders[0], named)
    if len(folders) > 1 or only.keys.name or not only.folder:
        return
    # A few late hand-ins may lie beside the download. But among many, it is one pupil's folder.
    beside = [pupil for pupil in pupils if not pupil.folder and pupil.files_to_read]
    most_of_one_pupil = max(1, 2 * len(beside))
    if len(only.folder.files) <= most_of_one_pupil:  # this spares most runs the reading
        return
    try:
        handout = like_of(only)
    except BoardError:
        return  # nobody is marked, and the like's own faults are reported
    hand_ins = separate_hand_ins(hand_in_of(only, handout)) if is_handout(handout) else []
    if len(hand_ins) > most_of_one_pupil:
        folder = only.folder.path
        names = (printable(os.path.relpath(file, folder)) for file in hand_ins)
        as_a_class = {"file": str(Path(glob.escape(str(folder)), "*"))}
        as_a_pupil = {"name": only.name, "file": str(folder)}
        fault = (
            f"{only.origin}: file: the glob matches just one folder, {printable(str(folder))}, "
            f"which holds {listed(names, most=3)}. "
            f"If each is a pupil's, write {_in_the_entry(as_a_class)}. "
            f"If all are one pupil's, write {_in_the_entry(as_a_pupil)}."
        )
        if beside:
            fault += (
                f" Neither covers {listed(map(_place_of, beside), most=3)}, "
                "so add an entry for each file beside the folder."
            )
        raise ConfigError(fault)


def _in_the_entry(keys: dict[str, str]) -> str:
    quoted = {key: json.dumps(printable(text), ensure_ascii=False) for key, text in keys.items()}
    return ", ".join(f"{key}: {text}" for key, text in quoted.items())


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
    if design.minutes or design.p95_minutes:  # a time depends on how many play, and how fast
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


def _with_like(entry: Entry, named: dict[str, Entry], likers: Sequence[str] = ()) -> Entry:
    """`likers` are the entries that led here, each like the next."""
    if not entry.keys.like:
        return entry
    name = composed(entry.keys.like)
    place = f"{entry.origin}: like"
    names = [*likers, entry.name]
    # A pupil's worksheet.py is no model for the rest of its glob, nor an entry for itself.
    is_stored = any(BOARDS.glob(f"{glob.escape(Path(name).name)}.*"))
    is_of_itself = name in named and named[name].keys is entry.keys
    candidates = {} if is_of_itself and is_stored else named
    try:
        like = entry_named(name, candidates, "Name one that is, or another entry.")
    except UnreadableError as error:
        raise ConfigError(f"{place}: {error}") from None
    if name not in candidates:
        return replace(entry, like=like)
    if name in names:
        cycle = " is like ".join([*names, name])
        raise ConfigError(f"{place}: {cycle}, which is a cycle. Break it.")
    if like.keys.design:
        raise ConfigError(
            f"{place}: {name} is designed, so its jumps are not known yet. "
            f"Copy its board.yaml from the results into {BOARDS}/, under another name."
        )
    return replace(entry, like=_with_like(like, named, names).game_alone)


def _place_of(entry: Entry) -> str:
    if entry.folder:
        return printable(str(entry.folder.path))
    return printable(", ".join(entry.files) or entry.name)


def _clash(first: Entry, second: Entry) -> str:
    one, other = _place_of(first), _place_of(second)
    mend = "Rename or remove one."
    if first.keys is second.keys and first.keys.like and Path(one).parent != Path(other).parent:
        mend += " If each folder is a pupil, let the glob match the folders, as in pupils/*."
    return (
        f"{second.origin}: {one} and {other} would share the folder {folder_for(second.name)}. "
        f"{mend}"
    )
