"""One board of the config. It is all that the board's jobs know of the config."""

import math
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from ladders.config.settings import EntryKeys
from ladders.design.target import Target
from ladders.formats.draft import Draft
from ladders.formats.overrides import Overrides
from ladders.formats.plain import printable
from ladders.formats.pupil_folder import PupilFolder, look_into
from ladders.formats.read import read_draft
from ladders.formats.recognise import recognise
from ladders.formats.suffixes import can_hold_a_board
from ladders.game.faults import BoardError
from ladders.judging.verdict import SearchOutcome


@dataclass(frozen=True)
class Entry:
    origin: str  # its place in the config
    keys: EntryKeys
    inline: dict[str, Any] = field(default_factory=dict)  # a board's keys, for its job to judge
    # The roster fills in the rest.
    name: str = ""
    files: tuple[str, ...] = ()
    is_by_path: bool = False  # they were given by a path or a glob, and not found by a name
    folder: PupilFolder | None = None  # that holds those files, if it stands for one pupil
    like: "Entry | None" = None
    target: Target | None = None
    search: SearchOutcome | None = None  # for that target, once it has run
    overrides: Overrides = field(default_factory=Overrides)  # only from a command or from Python

    @classmethod
    def of_file(cls, path: Path, name: str, *, is_by_path: bool = True) -> "Entry":
        """Make an entry for a file that the config doesn't list."""
        origin = printable(str(path))
        return cls(origin, EntryKeys(), name=name, files=(str(path),), is_by_path=is_by_path)

    @property
    def is_listed(self) -> bool:
        """Whether the config has it, and it is not just a file."""
        return bool(self.keys.name or self.keys.file)

    @property
    def lineage(self) -> list["Entry"]:
        """Itself, its like, the like of that, and so on."""
        if self.like is None:
            return [self]
        return [self, *self.like.lineage]

    @property
    def inputs(self) -> list[Path]:
        """The files that it is made from: its own, those of its likes, and its observed trials."""
        files = [file for entry in self.lineage for file in entry.files_to_read]
        if self.keys.observed and self.keys.observed.file:
            files.append(Path(self.keys.observed.file))
        return list(dict.fromkeys(files))

    @property
    def files_to_read(self) -> list[Path]:
        """The files that are opened. Only the names of its other files are looked at."""
        if self.folder:
            return self.folder.to_read
        return list(filter(can_hold_a_board, map(Path, self.files)))

    @property
    def all_files(self) -> list[Path]:
        return self.folder.files if self.folder else list(map(Path, self.files))

    def with_folder(self, folder: Path, beside: tuple[str, ...] = ()) -> "Entry":
        found = look_into(folder, tuple(map(Path, beside)))
        return replace(self, folder=found, files=tuple(map(str, found.to_read)))

    def with_options(self, like: "Entry | None", overrides: Overrides) -> "Entry":
        """The entry as a command or `ladders.load` asks for it."""
        return replace(self, like=like or self.like, overrides=overrides)

    @property
    def game_alone(self) -> "Entry":
        """The entry without the keys that have no bearing on its game, as a like lends it.

        So a fault or a change in those leaves the boards that are like it alone.
        """
        return replace(self, keys=self.keys.model_copy(update={"observed": None, "page": True}))

    @property
    def before_its_search(self) -> "Entry":
        """The entry of a design, without the jumps that its search places."""
        return replace(self.game_alone, target=None, search=None)

    @property
    def variable(self) -> str | None:
        return self.overrides.variable or self.keys.variable

    @property
    def may_be_hand_in(self) -> bool:
        """Whether this is a pupil's work, provided that its like turns out to be a handout."""
        return bool(self.like and self.is_by_path and not self.keys.design)

    @property
    def is_like_a_handout(self) -> bool:
        """Whether its like has a checklist, judged from the files without solving a game.

        A broken like counts, since it may have one.
        """
        for like in self.lineage[1:]:
            try:
                drafts = [*like.file_drafts(), like.own_draft()]
            except BoardError:
                return True
            for draft in reversed(drafts):
                if "checklist" in draft.settings:
                    return bool(draft.settings["checklist"])
        return False

    def file_drafts(self) -> list[Draft]:
        """What its files say between them. The list is empty if it has none."""
        if self.files:
            return [read_draft(list(map(Path, self.files)), self.variable)]
        if self.variable:
            raise BoardError(
                f"{self.origin}: variable: this board has no file to look in. "
                "Give it a file, or leave the variable out."
            )
        return []

    def own_draft(self) -> Draft:
        return recognise(self.inline, self.origin)


@dataclass(frozen=True)
class StudyEntry:
    name: str
    boards: dict[str, Entry]  # by the name of each like: an entry that has nothing but that like
    grid: dict[str, list[Any]]  # it begins with `board` if the likes were given as a list

    @property
    def parts(self) -> int:
        """The number of its jobs: enough to fill the cores, but few enough to cost little."""
        variants = math.prod(map(len, self.grid.values()))
        return min(math.ceil(variants / 100), 32)
