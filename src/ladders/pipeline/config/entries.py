"""From the config's entries to the list of boards: globs, names, folders and `like`."""

import glob
import hashlib
import math
import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from ladders.design.target import Target
from ladders.formats.plain import MAX_DEPTH, UnreadableError, printable, shown
from ladders.formats.stored import BOARDS, board_files, composed, stored_board
from ladders.formats.vocabulary import key_for
from ladders.game.board import Game
from ladders.pipeline.config.read import Config, ConfigError, Listing
from ladders.pipeline.config.recipe import Recipe, make_like
from ladders.pipeline.config.settings import EntryKeys, ObservedKeys, Settings

FOLDER = r"[A-Za-z0-9][A-Za-z0-9_.-]*"
_LONGEST_FOLDER = 60


@dataclass(frozen=True)
class Member:
    """All that a board's jobs know of the config."""

    lineage: list[Recipe]  # the boards that it is like, the furthest first, and last its own
    observed: ObservedKeys | None
    target: Target | None

    @property
    def files(self) -> list[str]:
        trials = [self.observed.file] if self.observed and self.observed.file else []
        return [file for recipe in self.lineage for file in recipe.files] + trials

    @property
    def could_be_pupil(self) -> bool:
        return len(self.lineage) > 1 and bool(self.lineage[-1].files)


@dataclass(frozen=True)
class StudyMember:
    name: str
    lineage: list[Recipe]  # the last stands for the study itself
    grid: dict[str, list[Any]]

    @property
    def files(self) -> list[str]:
        return [file for recipe in self.lineage for file in recipe.files]

    @property
    def parts(self) -> int:
        """Enough to fill the cores and to show progress, and few enough to cost little."""
        return min(math.ceil(math.prod(map(len, self.grid.values())) / 100), 32)

    def like(self) -> Game:
        like = make_like(self.lineage)
        assert like  # the config asks for one
        return like


class Roster(NamedTuple):
    """By folder, in the order of the config."""

    boards: dict[str, Member]
    studies: dict[str, StudyMember]


def roster(config: Config) -> Roster:
    faults: list[str] = []
    boards: dict[str, tuple[Listing, Recipe]] = {}
    for listing in config.listings:
        try:
            for recipe in _recipes(listing):
                # In lower case, since macOS and Windows would take Ann and ann for one folder.
                _, other = boards.setdefault(folder_for(recipe.name).lower(), (listing, recipe))
                if other is not recipe:
                    faults.append(_clash(other, recipe))
        except ConfigError as error:
            faults += error.args
    if faults:
        raise ConfigError(*faults)

    named = {recipe.name: (listing, recipe) for listing, recipe in boards.values()}
    members = {}
    for listing, recipe in boards.values():
        try:
            lineage = _lineage(listing, recipe, named)
            members[folder_for(recipe.name)] = _member(listing.keys, lineage, config.settings)
        except ConfigError as error:
            faults += error.args
    studies: dict[str, StudyMember] = {}
    for origin, keys in config.studies.items():
        try:
            if folder_for(keys.name).lower() in map(str.lower, studies):
                raise ConfigError(f"{origin}: name: another study has its folder. Rename one.")
            listing = Listing(EntryKeys(like=keys.like), {}, origin)
            lineage = _lineage(listing, Recipe("", origin), named)
            studies[folder_for(keys.name)] = StudyMember(printable(keys.name), lineage, keys.vary)
        except ConfigError as error:
            faults += error.args
    if faults:
        raise ConfigError(*dict.fromkeys(faults))
    return Roster(members, studies)


def _member(keys: EntryKeys, lineage: list[Recipe], settings: Settings) -> Member:
    target = None
    if keys.design:
        wanted = keys.design.model_dump(exclude_none=True)
        if keys.design.minutes:
            wanted = settings.model_dump(include={"players", "seconds_per_turn"}) | wanted
        target = Target(**wanted)
    return Member(lineage, keys.observed, target)


def folder_for(name: str) -> str:
    """The name itself if that is safe anywhere. Else what is safe of it, and a digest of it."""
    if re.fullmatch(FOLDER, name) and len(name) <= _LONGEST_FOLDER and not name.endswith("."):
        return name
    letters = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
    stem = "-".join(re.findall(r"[A-Za-z0-9]+", letters))[:40].rstrip("-") or "board"
    return f"{stem}-{hashlib.sha256(unicodedata.normalize('NFC', name).encode()).hexdigest()[:6]}"


def _recipes(listing: Listing) -> Iterator[Recipe]:
    keys = listing.keys
    boards: list[list[Path]] = [[]]  # the files of each
    if keys.file and keys.file[1:]:
        boards = [[file for pattern in keys.file for file in _matches(pattern, listing)]]
        if len(boards[0]) > len(keys.file):
            raise ConfigError(
                f"{listing.origin}: file: a list is one board. Give a glob its own entry."
            )
    elif keys.file:
        boards = [[file] for file in _matches(keys.file[0], listing)]
    elif not (keys.like or keys.design or "finish" in map(key_for, listing.inline)):
        mend = "Put it there, or give the entry a file, a like or a finish."
        boards = [[_stored_board(keys.name or "", f"{listing.origin}: name", mend)]]
    for files in boards:
        name, paths = composed(printable(keys.name or files[0].stem)), tuple(map(str, files))
        change, designed = keys.change or {}, bool(keys.design)
        yield Recipe(name, listing.origin, paths, listing.inline, change, designed, keys.variable)


def _matches(pattern: str, listing: Listing) -> list[Path]:
    for form in (pattern, composed(pattern), unicodedata.normalize("NFD", pattern)):
        if (path := Path(form)).is_file():
            return [path]
    if not set(pattern) & set("*?["):
        problem = "there is no such file. Check the path, which starts at the working directory"
        if path.is_dir():
            problem = f"this is a folder. Write {shown(path / '*')} for the files in it"
        raise ConfigError(f"{listing.origin}: file: {shown(pattern)}: {problem}.")
    if listing.keys.name:
        raise ConfigError(
            f"{listing.origin}: name: a glob's boards take their files' names. Remove it."
        )
    found = map(Path, glob.glob(pattern, recursive=True))  # noqa: PTH207 (it may be absolute)
    if files := board_files(found):
        return files
    raise ConfigError(
        f"{listing.origin}: file: {shown(pattern)} matches no file. Check the folder."
    )


def _stored_board(name: str, place: str, mend: str, entries: Iterable[str] = ()) -> Path:
    try:
        return stored_board(name, mend, entries)
    except UnreadableError as error:
        raise ConfigError(f"{place}: {error}") from None


def _lineage(
    listing: Listing, recipe: Recipe, named: dict[str, tuple[Listing, Recipe]]
) -> list[Recipe]:
    lineage = [recipe]
    while like := composed(listing.keys.like or ""):
        names = [recipe.name for recipe in lineage]
        # A pupil's worksheet.py is no model for the rest of its glob, nor an entry for itself.
        is_stored = any(BOARDS.glob(f"{glob.escape(Path(like).name)}.*"))
        if like not in named or (named[like][0] is listing and is_stored):
            mend = "Name one that is, or another entry."
            file = _stored_board(like, f"{listing.origin}: like", mend, named)
            return [Recipe(like, str(file), (str(file),)), *lineage]
        if like in names:
            cycle = " is like ".join([*names[::-1], like])
            raise ConfigError(f"{listing.origin}: like: {cycle}, which is a cycle. Break it.")
        if named[like][1].designed:
            raise ConfigError(
                f"{listing.origin}: like: {like} is designed, so its jumps are not known yet. "
                f"Copy its board.yaml from the results into {BOARDS}/, under another name."
            )
        if len(lineage) > MAX_DEPTH:
            raise ConfigError(f"{listing.origin}: like: over {MAX_DEPTH} in a row. Use fewer.")
        listing, recipe = named[like]
        lineage.insert(0, recipe)
    return lineage


def _clash(first: Recipe, second: Recipe) -> str:
    one, other = (printable(", ".join(recipe.files) or recipe.name) for recipe in (first, second))
    return (
        f"{second.origin}: {one} and {other} would share the folder {folder_for(second.name)}. "
        "Rename or remove one."
    )
