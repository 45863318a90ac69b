"""The boards that a command's arguments and options stand for."""

from argparse import Namespace
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from ladders.config.entry import Entry
from ladders.config.lookup import Lookup, NamedBoard
from ladders.config.matching import with_namesakes_joined
from ladders.formats.overrides import Overrides
from ladders.formats.plain import Keyed
from ladders.formats.stored import board_files, board_folders, is_a_tools_folder
from ladders.game.faults import BoardError, listed, tell
from ladders.game.pace import BY_THE_TURN, Pace, pace_of
from ladders.marking.marks import Pupil, marked_pupil
from ladders.marking.work import is_handout


class Arguments:
    """Notes and errors are told as each board is read."""

    def __init__(self, options: Namespace) -> None:
        self._options = options
        self._lookup = Lookup(options.configfile)
        self._overrides = Overrides(
            origin="the options",
            finish=options.finish,
            start=options.start,
            rules=Keyed(options.rule),
            variable=options.variable,
        )
        self.pupils: list[Pupil] = []  # who handed in the boards that were read so far

    def one_board(self) -> NamedBoard:
        return self._read(self._lookup.entry(self._options.file))

    def boards(self) -> Iterator[NamedBoard | None]:
        """Each board in the files and folders, or None after its faults have been told."""
        handout = self._handout
        for asked in self._options.files:
            try:
                entries = self._entries_for(asked, with_folders=handout is not None)
            except BoardError as error:
                tell("error", error.faults)
                yield None
                continue
            for entry in entries:
                try:
                    if handout and not entry.is_listed:
                        yield from self._handed_in(entry, handout)
                    else:
                        yield self._read(entry)
                except BoardError as error:
                    tell("error", error.faults)
                    yield None

    def players(self, boards: Sequence[NamedBoard]) -> int:
        return self._options.players or self._lookup.players_for(boards)

    def pace(self, boards: Sequence[NamedBoard]) -> Pace:
        """The option's, or else the config's if it lists one of these boards."""
        options, settings = self._options, self._lookup.settings
        pace = pace_of(options.seconds_per_roll, options.seconds_per_turn)
        is_given = bool(options.seconds_per_roll or options.seconds_per_turn)
        if settings and any(board.is_listed for board in boards):
            pace = pace if is_given else settings.pace
        elif settings and settings.pace != pace:
            theirs = settings.pace
            option = f"--seconds-per-{theirs.per} {theirs.seconds:g}"
            note = f"this is at {pace}, where the config has {theirs}. For that, add {option}."
            tell("note", [note])
        if any(pace.miscounts(board.game) for board in boards):
            tell("note", [BY_THE_TURN])
        return pace

    @cached_property
    def _like(self) -> NamedBoard | None:
        if not self._options.like:
            return None
        like = self._lookup.board(self._lookup.entry(self._options.like))
        tell("note", like.notes)
        return like

    @property
    def _handout(self) -> NamedBoard | None:
        """The like, if the files are to be marked as a class. JSON is of one board a file."""
        is_class = self._like and is_handout(self._like.game)
        return self._like if is_class and not vars(self._options).get("json") else None

    def _read(self, entry: Entry) -> NamedBoard:
        like = self._like
        board = self._lookup.board(entry, like.game if like else None, self._overrides)
        tell("note", board.notes)
        if board.pupil:
            self.pupils.append(board.pupil)
        return replace(board, like_name=like.name) if like else board

    def _entries_for(self, asked: str, *, with_folders: bool) -> list[Entry]:
        """A folder stands for the files in it, and in a class for its folders too."""
        entry = self._lookup.entry(asked)
        if entry.is_listed or not Path(entry.files[0]).is_dir():
            return [entry]
        inside = list(Path(asked).iterdir())
        files = board_files(inside)
        folders = [folder for folder in board_folders(inside) if not is_a_tools_folder(folder)]
        if folders and not with_folders:
            tell("note", [f"{listed(folders, most=3)} passed over: name a folder to look in it."])
            folders = []
        found = [Entry.of_file(file, file.stem) for file in files]
        found += [Entry.of_file(folder, folder.name).with_folder(folder) for folder in folders]
        entries = [replace(each, name=each.origin) for each in with_namesakes_joined(found)]
        if not entries:
            raise BoardError(f"{asked}: this folder has no files. Name another.")
        return entries

    def _handed_in(self, entry: Entry, handout: NamedBoard) -> Iterator[NamedBoard | None]:
        """All the boards that a pupil made, as in a class."""
        hand_in = replace(entry, overrides=self._overrides).hand_in(handout.game)
        pupil = marked_pupil(entry.name, hand_in, handout.game, handout.name)
        self.pupils.append(pupil)
        notes = [note for work in hand_in.works for note in work.notes] + hand_in.notes
        tell("note", dict.fromkeys(notes))
        tell("error", [fault for work in hand_in.works for fault in work.faults])
        for work in (board.work for board in pupil.boards):
            if work.game is None:
                yield None
                continue
            name = f"{pupil.name}, {work.variable}" if len(pupil.boards) > 1 else pupil.name
            yield NamedBoard(
                name=name, game=work.game, like=handout.game, like_name=handout.name, pupil=pupil
            )
