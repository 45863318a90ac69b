"""The entry that a command or `ladders.load` is asked for."""

import os
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any

from ladders.config.entry import Entry
from ladders.config.names import entry_named, is_name
from ladders.config.read import DEFAULT_CONFIG, Config, ConfigError, read_config
from ladders.config.roster import folder_for, roster
from ladders.config.settings import EntryKeys, Settings
from ladders.config.verdicts import search_digest, verdict_of
from ladders.formats.encoding import decode, read_bytes
from ladders.formats.plain import UnreadableError, as_plain, printable
from ladders.formats.stored import composed, files_named
from ladders.formats.write import data_with_every_rule
from ladders.game.board import Game
from ladders.game.faults import BoardError, tell
from ladders.judging.verdict import SearchOutcome
from ladders.output.files import BoardFiles
from ladders.output.store import load

File = str | os.PathLike[str]
BoardSource = File | int | list[File] | Mapping[Any, Any] | Game  # a number is a name


class Lookup:
    def __init__(self, config_files: Sequence[Path] = ()) -> None:
        """A config that the user has named must be sound, even if no name is looked up in it."""
        self._config_files = config_files
        if config_files:
            self._config = self._read_config()

    @cached_property
    def settings(self) -> Settings | None:
        """The config's settings, or None if there is no sound config.

        A file can be solved without.
        """
        with suppress(BoardError):
            return self._config.settings if self._config else None
        return None

    def entry(self, source: BoardSource) -> Entry:
        match source:
            case Game():
                return _inline_entry(data_with_every_rule(source))
            case Mapping():
                return _inline_entry(source)
            case [first, *_]:
                of_first = Entry.of_file(Path(first), name=printable(str(first)))
                return replace(of_first, files=tuple(map(str, source)))
            case int():
                return self._with_its_search(self._named(str(source)))
            case str() | os.PathLike():
                return self._with_its_search(self._named(os.fspath(source)))
        raise TypeError(f"give a name, a path, a mapping or a game, and not {source!r}")

    def like(self, source: BoardSource) -> Entry:
        """The entry of a like that is given as an option. Its notes are told here, once."""
        entry = self.entry(source).game_alone
        verdict = verdict_of(entry)
        if verdict.game is None:
            raise BoardError(*verdict.faults)
        tell("note", verdict.notes)
        return entry

    def _named(self, asked: str) -> Entry:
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

    def _with_its_search(self, entry: Entry) -> Entry:
        """Give a design the search in the results, if that is the one that the config asks for."""
        if not (entry.target and self.settings):
            return entry
        files = BoardFiles(self.settings.root, folder_for(entry.name))
        try:
            search = load(files.design, SearchOutcome)
        except (OSError, ValueError):
            return entry
        is_current = search.digest == search_digest(entry, self.settings.seed)
        return replace(entry, search=search) if is_current else entry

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
        return [*default, *self._config_files]

    @cached_property
    def _config(self) -> Config | None:
        return self._read_config() if self._paths else None

    def _read_config(self) -> Config:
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


def _inline_entry(keys: Mapping[Any, Any]) -> Entry:
    try:
        return Entry("board", EntryKeys(), inline=as_plain(keys), name="board")
    except UnreadableError as error:
        raise BoardError(str(error)) from None
