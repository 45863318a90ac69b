"""The board that a command or `ladders.load` is asked for, by a name or by a path."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from ladders.config.entry import Entry
from ladders.config.names import entry_named, is_name
from ladders.config.read import DEFAULT_CONFIG, Config, ConfigError, read_config
from ladders.config.roster import folder_for, roster
from ladders.config.settings import Settings
from ladders.formats.encoding import decode, read_bytes
from ladders.formats.overrides import Overrides
from ladders.formats.plain import UnreadableError, printable
from ladders.formats.read import read_board
from ladders.formats.stored import composed, files_named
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
    is_listed: bool = False  # in the config, whose players and pace then apply


class Lookup:
    def __init__(self, config_file: Path | None = None) -> None:
        self._config_files = [config_file] if config_file else []

    @cached_property
    def settings(self) -> Settings | None:
        """The config's settings, or None if there is no sound config.

        A file can be solved without.
        """
        with suppress(BoardError):
            return self._config.settings if self._config else None
        return None

    def players_for(self, boards: Sequence[NamedBoard]) -> int:
        if self.settings and any(board.is_listed for board in boards):
            return self.settings.players
        return defaults.PLAYERS

    def entry(self, asked: str) -> Entry:
        """What a name or a path stands for. A file or a folder needs no config."""
        path = Path(asked)
        of_file = Entry.of_file(path, name=printable(asked))
        if not is_name(asked):
            if not path.exists():  # a mistyped path, unless an entry has a dot in its name
                with suppress(BoardError):
                    return self._entries.get(composed(asked), of_file)
            return of_file
        entries = self._entries_that_matter_for(asked)
        if path.exists() and composed(asked) not in entries and not files_named(asked):
            return of_file
        mend = "Put it there, list it in the config, or give the path of a file."
        try:
            return entry_named(asked, entries, mend)
        except UnreadableError as error:
            raise BoardError(str(error)) from None

    def board(
        self, entry: Entry, given_like: Game | None = None, overrides: Overrides | None = None
    ) -> NamedBoard:
        """Read an entry's board.

        A like or overrides that are given here win over the entry's own.
        """
        overrides = overrides or Overrides()
        like = given_like or entry.like_game()
        like_name = entry.like.name if entry.like else ""
        told = replace(entry, overrides=overrides)
        pupil = None
        if entry.target:
            reading = read_board(self._designed(entry), overrides=overrides)
            game, notes = reading.game, reading.notes
        elif entry.may_be_hand_in and is_handout(like):
            hand_in = told.hand_in(like)
            pupil = marked_pupil(entry.name, hand_in, like, like_name)
            first = hand_in.works[0]
            if first.game is None:
                raise BoardError(*first.faults)
            game, notes = first.game, first.notes + hand_in.notes
        else:
            reading = told.read(like)
            game, notes = reading.game, reading.notes
        return NamedBoard(
            name=entry.name,
            game=game,
            like=like,
            like_name=like_name,
            notes=notes,
            pupil=pupil,
            is_listed=entry.is_listed,
        )

    def _designed(self, entry: Entry) -> Game:
        """Take a designed board from the results, unless its target or rules have changed."""
        assert self.settings  # the entry came from the config
        bare = entry.read(entry.like_game()).game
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

    def _entries_that_matter_for(self, name: str) -> dict[str, Entry]:
        """The config's entries.

        A faulty config is ignored if it cannot mean this name, because it has neither the name nor
        a glob.
        """
        try:
            return self._entries
        except BoardError:
            with suppress(UnreadableError):
                text = composed("".join(decode(read_bytes(path)) for path in self._paths))
                is_elsewhere = files_named(name) or Path(name).exists()
                if is_elsewhere and composed(name) not in text and "*" not in text:
                    return {}
            raise

    @property
    def _paths(self) -> list[Path]:
        default = [DEFAULT_CONFIG] if DEFAULT_CONFIG.exists() else []
        return default + self._config_files

    @cached_property
    def _config(self) -> Config | None:
        try:
            return read_config(self._config_files) if self._paths else None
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
