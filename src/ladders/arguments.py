"""The boards and the settings that a command's arguments and options stand for."""

from argparse import Namespace
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from ladders.config.entry import Entry
from ladders.config.lookup import Lookup
from ladders.config.matching import with_namesakes_joined
from ladders.config.settings import Settings
from ladders.config.verdicts import verdict_of
from ladders.formats.overrides import Overrides
from ladders.formats.plain import Keyed
from ladders.formats.stored import board_files, board_folders, is_a_tools_folder
from ladders.game.faults import BoardError, listed, tell
from ladders.game.pace import BY_THE_TURN, Pace, pace_of
from ladders.judging.verdict import Verdict
from ladders.marking.marks import Pupil


class Arguments:
    """Notes and errors are told as each board is read. Ask for the settings after the boards."""

    def __init__(self, options: Namespace) -> None:
        self._options = options
        self._lookup = Lookup(options.configfile)
        self._like = self._lookup.like(options.like) if options.like else None
        self._overrides = Overrides(
            origin="the options",
            finish=options.finish,
            start=options.start,
            rules=Keyed(options.rule),
            variable=options.variable,
        )
        self._config_applies = bool(options.configfile)  # as it does once it lists a board
        self.pupils: list[Pupil] = []  # who handed in the boards that were read so far

    def one_board(self) -> Verdict:
        """The verdict of a good board. A bad one raises BoardError."""
        verdict = self._verdict(self._lookup.entry(self._options.file))
        if verdict.game is None:
            raise BoardError(*verdict.faults)
        tell("note", verdict.notes)
        return verdict

    def boards(self, *, one_for_each_pupil: bool = False) -> Iterator[Verdict]:
        """A verdict for each board in the files and folders, good or bad."""
        for asked in self._options.files:
            for verdict in self._verdicts_for(asked, one_for_each_pupil):
                tell("note", verdict.notes)
                tell("error", verdict.faults)
                yield verdict

    @property
    def players(self) -> int:
        return self._options.players or self._settings.players

    @property
    def seed(self) -> int:
        if self._options.seed is not None:
            return int(self._options.seed)
        seed, config = self._settings.seed, self._lookup.settings
        if config and config.seed != seed:
            _note_other_setting(f"seed {seed}", config.seed, option=f"--seed {config.seed}")
        return seed

    def pace(self, boards: Sequence[Verdict]) -> Pace:
        options, config = self._options, self._lookup.settings
        pace = self._settings.pace
        if options.seconds_per_roll or options.seconds_per_turn:
            pace = pace_of(options.seconds_per_roll, options.seconds_per_turn)
        elif config and config.pace != pace:
            option = f"--seconds-per-{config.pace.per} {config.pace.seconds:g}"
            _note_other_setting(pace, config.pace, option)
        if any(pace.miscounts(board.good_game) for board in boards):
            tell("note", [BY_THE_TURN])
        return pace

    @property
    def _settings(self) -> Settings:
        """The config's settings if they apply, and else the defaults."""
        config = self._lookup.settings
        return config if config and self._config_applies else Settings()

    def _verdict(self, entry: Entry) -> Verdict:
        self._config_applies |= entry.is_listed
        verdict = verdict_of(entry.with_options(self._like, self._overrides))
        if verdict.pupil:
            self.pupils.append(verdict.pupil)
        return verdict

    def _verdicts_for(self, asked: str, one_for_each_pupil: bool) -> Iterator[Verdict]:
        try:
            entries = self._entries_for(asked)
        except BoardError as error:
            yield Verdict(name=asked, like_name=None, like=None, faults=error.faults)
            return
        for entry in entries:
            verdict = self._verdict(entry)
            # A name is one game, so a pupil of the config has just the board of the report.
            if verdict.pupil and not (entry.is_listed or one_for_each_pupil):
                yield from _each_board_of(verdict.pupil, verdict)
            else:
                yield verdict

    def _entries_for(self, asked: str) -> list[Entry]:
        """A folder stands for the files in it, and in a class for its folders too."""
        entry = self._lookup.entry(asked)
        if entry.is_listed or not Path(entry.files[0]).is_dir():
            return [entry]
        inside = list(Path(asked).iterdir())
        files = board_files(inside)
        folders = [folder for folder in board_folders(inside) if not is_a_tools_folder(folder)]
        if folders and not replace(entry, like=self._like).is_like_a_handout:
            tell("note", [f"{listed(folders, most=3)} passed over: name a folder to look in it."])
            folders = []
        found = [Entry.of_file(file, file.stem) for file in files]
        found += [Entry.of_file(folder, folder.name).with_folder(folder) for folder in folders]
        entries = [replace(each, name=each.origin) for each in with_namesakes_joined(found)]
        if not entries:
            raise BoardError(f"{asked}: this folder has no files. Name another.")
        return entries


def _each_board_of(pupil: Pupil, verdict: Verdict) -> Iterator[Verdict]:
    """A verdict for each board that the pupil made. The first has all the notes."""
    notes = [f"{pupil.name}: {note}" for note in pupil.notes]
    for board in pupil.boards:
        work = board.work
        name = f"{pupil.name}, {work.variable}" if len(pupil.boards) > 1 else pupil.name
        faults = [f"{name}: {fault}" for fault in work.faults]
        yield replace(verdict, name=name, game=work.game, faults=faults, notes=notes)
        notes = []


def _note_other_setting(used: object, in_config: object, option: str) -> None:
    tell("note", [f"this is at {used}, where the config has {in_config}. For that, add {option}."])
