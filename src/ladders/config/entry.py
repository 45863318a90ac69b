"""One board of the config, and how to make its game. It is all that its jobs know of the config."""

import math
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from ladders.config.settings import EntryKeys
from ladders.design.target import Target
from ladders.formats.assembly import Reading, assemble
from ladders.formats.draft import Draft
from ladders.formats.overrides import Overrides
from ladders.formats.plain import printable
from ladders.formats.pupil_folder import PupilFolder, look_into
from ladders.formats.read import read_draft
from ladders.formats.recognise import recognise
from ladders.formats.suffixes import can_hold_a_board
from ladders.game.board import Game
from ladders.game.faults import BoardError
from ladders.marking.folder import read_folder
from ladders.marking.hand_in import read_hand_in
from ladders.marking.work import HandIn


@dataclass(frozen=True)
class Entry:
    origin: str  # its place in the config
    keys: EntryKeys
    inline: dict[str, Any] = field(default_factory=dict)  # a board's keys, for its job to judge
    # The roster fills in the rest.
    name: str = ""
    files: tuple[str, ...] = ()
    folder: PupilFolder | None = None  # that holds those files, if it stands for one pupil
    like: "Entry | None" = None
    target: Target | None = None
    overrides: Overrides = field(default_factory=Overrides)  # only from a command or from Python

    @classmethod
    def of_file(cls, path: Path, name: str) -> "Entry":
        """Make an entry for a file that the config doesn't list."""
        return cls(printable(str(path)), EntryKeys(), name=name, files=(str(path),))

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

    @property
    def may_be_hand_in(self) -> bool:
        """Whether this is a pupil's work, provided that its like turns out to be a handout."""
        return bool(self.like and (self.files or self.folder) and not self.keys.design)

    @property
    def is_like_a_handout(self) -> bool:
        """Whether its like has a checklist, judged from the files without solving a game.

        A broken like counts, since it may have one.
        """
        for like in self.lineage[1:]:
            try:
                drafts = like._drafts()
            except BoardError:
                return True
            for draft in reversed(drafts):
                if "checklist" in draft.settings:
                    return bool(draft.settings["checklist"])
        return False

    def like_game(self) -> Game | None:
        game = None
        for like in reversed(self.lineage[1:]):
            try:
                game = like.read(game).game
            except BoardError as error:
                broken = f"{self.origin}: like: {like.name} is broken. Mend it first."
                raise BoardError(broken, *error.faults) from None
        return game

    def read(self, like: Game | None) -> Reading:
        return self._assemble(self._drafts(), like)

    def hand_in(self, handout: Game) -> HandIn:
        def make(draft: Draft) -> Reading:
            return self._assemble([draft, *self._own_drafts()], handout)

        if self.folder:
            return read_folder(self.folder, self._variable, handout, make)
        return read_hand_in(list(map(Path, self.files)), self._variable, handout, make)

    def _drafts(self) -> list[Draft]:
        """The drafts of its files, if it has any, and then those of its own keys."""
        paths = list(map(Path, self.files))
        of_files = [read_draft(paths, self._variable)] if paths else []
        return [*of_files, *self._own_drafts()]

    def _own_drafts(self) -> list[Draft]:
        return [recognise(self.inline, self.origin), *self.overrides.drafts()]

    @property
    def _variable(self) -> str | None:
        return self.overrides.variable or self.keys.variable

    def _assemble(self, drafts: list[Draft], like: Game | None) -> Reading:
        designed = bool(self.keys.design)
        has_files = bool(self.files or self.folder)
        return assemble(
            drafts,
            like,
            lend_jumps=not (has_files or designed),
            changes=[self.keys.change or {}, self.overrides.changed_jumps()],
            designed=designed,
        )


@dataclass(frozen=True)
class StudyEntry:
    name: str
    boards: dict[str, Entry]  # by the name of each like: an entry that has nothing but that like
    grid: dict[str, list[Any]]  # it begins with `board` if the likes were given as a list

    def games(self) -> dict[str, Game]:
        return {name: game for name, entry in self.boards.items() if (game := entry.like_game())}

    @property
    def parts(self) -> int:
        """The number of its jobs: enough to fill the cores, but few enough to cost little."""
        variants = math.prod(map(len, self.grid.values()))
        return min(math.ceil(variants / 100), 32)
