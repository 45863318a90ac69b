"""The board that a command means: a file, a name in boards/, or else an entry of the config."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from ladders.config.entry import Entry
from ladders.config.read import DEFAULT_CONFIG, Config, ConfigError, read_config
from ladders.config.roster import folder_for, roster
from ladders.config.settings import Settings
from ladders.formats.plain import printable
from ladders.formats.read import is_bare_name, read_board
from ladders.formats.stored import composed, files_named, no_such_board
from ladders.game import defaults
from ladders.game.board import Game
from ladders.game.faults import BoardError, Message
from ladders.judging.verdict import Verdict
from ladders.marking.marks import Pupil, marked_pupil
from ladders.marking.work import is_handout
from ladders.output.files import BoardFiles
from ladders.output.store import load


@dataclass(frozen=True, kw_only=True)
class NamedBoard:
    name: str
    game: Game
    like: Game | None = None
    like_name: str = ""
    notes: list[Message] = field(default_factory=list)
    pupil: Pupil | None = None  # whose board it is, in a class
    is_entry: bool = False  # of the config, whose players and pace then apply


class Lookup:
    def __init__(self, config_file: Path | None) -> None:
        self._config_files = [config_file] if config_file else []

    @cached_property
    def settings(self) -> Settings | None:
        """None if there is no sound config. A file can be solved all the same."""
        with suppress(BoardError):
            return self._config.settings if self._config else None
        return None

    def players_for(self, boards: Sequence[NamedBoard]) -> int:
        if self.settings and any(board.is_entry for board in boards):
            return self.settings.players
        return defaults.PLAYERS

    def board(
        self, path: Path, like: NamedBoard | None = None, variable: str | None = None
    ) -> NamedBoard:
        """`like` and `variable` win over an entry's own."""
        entry = self.entry_for(path)
        if entry is None:
            reading = read_board(path, like.game if like else None, variable=variable)
            board = NamedBoard(name=printable(str(path)), game=reading.game, notes=reading.notes)
        else:
            if variable:
                entry = replace(entry, keys=entry.keys.model_copy(update={"variable": variable}))
            board = self._of_entry(entry, like)
        return replace(board, like=like.game, like_name=like.name) if like else board

    def entry_for(self, path: Path) -> Entry | None:
        """None for a file, which a bare name is if boards/ has it."""
        name = composed(str(path))
        if path.is_file() or files_named(name):
            return None
        if not is_bare_name(path):  # a mistyped path, unless an entry has a dot in its name
            with suppress(BoardError):
                return self._entries.get(name)
            return None
        if name not in self._entries:
            mend = "Put it there, list it in the config, or give the path of a file."
            raise BoardError(no_such_board(name, mend, self._entries))
        return self._entries[name]

    def _of_entry(self, entry: Entry, given_like: NamedBoard | None) -> NamedBoard:
        like = given_like.game if given_like else entry.like_game()
        like_name = entry.like.name if entry.like else ""
        pupil = None
        if entry.may_be_hand_in and is_handout(like):
            hand_in = entry.hand_in(like)
            pupil = marked_pupil(entry.name, hand_in, like, like_name)
            first = hand_in.works[0]
            if first.game is None:
                raise BoardError(*first.faults)
            game, notes = first.game, first.notes + hand_in.notes
        else:
            reading = entry.read(like)
            game, notes = reading.game, reading.notes
        if entry.target:
            game = self._designed(entry, game)
        return NamedBoard(
            name=entry.name,
            game=game,
            like=like,
            like_name=like_name,
            notes=notes,
            pupil=pupil,
            is_entry=True,
        )

    def _designed(self, entry: Entry, bare: Game) -> Game:
        """From the results, unless they were made for another target or other rules."""
        assert self.settings  # the entry came from the config
        files = BoardFiles(self.settings.root, folder_for(entry.name))
        with suppress(OSError, ValueError):
            verdict = load(files.verdict, Verdict)
            if verdict.design and verdict.design.target == entry.target:
                game = bare.with_board(jumps=verdict.design.jumps)
                if game == verdict.game:
                    return game
        raise BoardError(
            f"{entry.name} is designed, and {self.settings.root}/ does not have it as the config "
            "asks for it now. Type 'ladders run' first."
        )

    @cached_property
    def _config(self) -> Config | None:
        if not (self._config_files or DEFAULT_CONFIG.exists()):
            return None
        try:
            return read_config(self._config_files)
        except ConfigError as error:
            raise BoardError(*error.args) from None

    @cached_property
    def _entries(self) -> dict[str, Entry]:
        if self._config is None:
            return {}
        try:
            return {entry.name: entry for entry in roster(self._config).boards.values()}
        except ConfigError as error:
            raise BoardError(*error.args) from None
