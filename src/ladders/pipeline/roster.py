"""From the config's entries to the list of boards: globs, names, folders and `like`."""

import glob
import hashlib
import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from ladders.formats.plain import MAX_DEPTH, printable, shown
from ladders.formats.vocabulary import JUMP_KEYS, key_for, nearest
from ladders.game.faults import listed
from ladders.pipeline.config import ConfigError, Listing
from ladders.pipeline.recipe import Recipe

BOARDS = Path("boards")
FOLDER = r"[A-Za-z0-9][A-Za-z0-9_.-]*"
_LONGEST_FOLDER = 60
_CLUTTER = re.compile(r"[.~].*|#.*#|.*(~|\.(bak|swp|tmp|pyc))|thumbs\.db|desktop\.ini", re.I | re.S)


@dataclass(frozen=True)
class Member:
    listing: Listing
    lineage: list[Recipe]  # the boards that it is like, the furthest first, and last its own

    @property
    def name(self) -> str:
        return self.lineage[-1].name


def roster(listings: Sequence[Listing]) -> dict[str, Member]:
    """Every board, by its folder, in the order of the config."""
    faults: list[str] = []
    boards: dict[str, tuple[Listing, Recipe]] = {}
    for listing in listings:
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
            members[folder_for(recipe.name)] = Member(listing, _lineage(listing, recipe, named))
        except ConfigError as error:
            faults += error.args
    if faults:
        raise ConfigError(*dict.fromkeys(faults))
    return members


def folder_for(name: str) -> str:
    """The name itself if that is safe anywhere. Else what is safe of it, and a digest of it."""
    if re.fullmatch(FOLDER, name) and len(name) <= _LONGEST_FOLDER and not name.endswith("."):
        return name
    letters = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
    stem = "-".join(re.findall(r"[A-Za-z0-9]+", letters))[:40].rstrip("-") or "board"
    return f"{stem}-{hashlib.sha256(unicodedata.normalize('NFC', name).encode()).hexdigest()[:6]}"


def _recipes(listing: Listing) -> Iterator[Recipe]:
    keys = listing.keys
    files: Sequence[Path | None] = [None]
    if keys.file:
        files = _matches(keys.file, listing)
    elif not (keys.like or keys.design or "finish" in map(key_for, listing.inline)):
        files = [_stored_board(keys.name or "", listing)]
    for file in files:
        name = printable(keys.name or (file.stem if file else ""))
        path = str(file) if file else None
        yield Recipe(
            name, listing.origin, path, listing.inline, keys.change or {}, bool(keys.design)
        )


def _matches(pattern: str, listing: Listing) -> list[Path]:
    if (path := Path(pattern)).is_file():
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
    if files := sorted(filter(_is_board_file, found), key=_reading_order):
        return files
    raise ConfigError(
        f"{listing.origin}: file: {shown(pattern)} matches no file. Check the folder."
    )


def _is_board_file(path: Path) -> bool:
    """A broken link counts, so that its pupil gets a row that says so."""
    return (path.is_file() or not path.exists()) and not _CLUTTER.fullmatch(path.name)


def _reading_order(path: Path) -> tuple[list[str], str]:
    """board-2 before board-10, and Émile beside Emma."""
    text = unicodedata.normalize("NFKD", str(path)).casefold()
    return [part.zfill(12) if part.isdigit() else part for part in re.split(r"(\d+)", text)], str(
        path
    )


def _stored_board(
    name: str, listing: Listing, key: str = "name", others: Sequence[str] = ()
) -> Path:
    stored = sorted(filter(_is_board_file, BOARDS.glob("*.*")))
    files = [path for path in stored if path.stem == name]
    if len(files) == 1:
        return files[0]
    if files:
        problem = f"{listed(files)} both match. Remove one, or choose one with the key file"
    elif meant := nearest(name, [*others, *(path.stem for path in stored)]):
        problem = f"there is no {BOARDS}/{printable(name)}.*. Did you mean {meant}?"
    elif key == "like":
        problem = (
            f"{shown(name)} is neither another entry nor a board in {BOARDS}/. Name one that is"
        )
    else:
        inline = any(key_for(label) in JUMP_KEYS for label in listing.inline)
        mend = "Give the entry a finish" if inline else "Put the board there, or give its file"
        problem = f"there is no {BOARDS}/{printable(name)}.*. {mend}"
    raise ConfigError(f"{listing.origin}: {key}: {problem}{'.' * (problem[-1] != '?')}")


def _lineage(
    listing: Listing, recipe: Recipe, named: dict[str, tuple[Listing, Recipe]]
) -> list[Recipe]:
    lineage = [recipe]
    while like := listing.keys.like:
        names = [recipe.name for recipe in lineage]
        # A pupil's worksheet.py is no model for the rest of its glob, nor an entry for itself.
        if like not in named or (
            named[like][0] is listing and any(BOARDS.glob(f"{glob.escape(like)}.*"))
        ):
            file = _stored_board(like, listing, "like", list(named))
            return [Recipe(like, str(file), str(file)), *lineage]
        if like in names:
            cycle = " is like ".join([*names[::-1], like])
            raise ConfigError(
                f"{listing.origin}: like: {cycle}, which is a cycle. Remove one like."
            )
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
    one, other = (printable(recipe.file or recipe.name) for recipe in (first, second))
    return (
        f"{second.origin}: {one} and {other} would share the folder {folder_for(second.name)}. "
        "Rename or remove one."
    )
