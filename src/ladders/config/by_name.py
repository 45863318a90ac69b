"""The file in boards/ that has an entry's name. It is read or refused, and never passed over."""

from collections.abc import Sequence
from pathlib import Path

from ladders.config.entry import Entry
from ladders.config.read import ConfigError
from ladders.formats.blanks import as_yaml
from ladders.formats.plain import UnreadableError, printable
from ladders.formats.stored import (
    BOARDS,
    files_named,
    named_nearly,
    real_path,
    renaming,
    stored_board,
)
from ladders.formats.vocabulary import key_for
from ladders.game.faults import listed


def files_by_name(entry: Entry) -> list[Path]:
    """The file that an entry without the key `file` reads, if it reads one."""
    if _is_like_its_namesake(entry):
        return []
    name = entry.keys.name or ""
    files = files_named(name)
    if files and _needs_no_file(entry):
        raise ConfigError(f"{entry.origin}: name: {_passed_over(entry, files)}")
    can_do_without = entry.keys.like or entry.keys.design or "finish" in _stated(entry)
    if can_do_without and not files:
        return []
    try:
        return [stored_board(name, "Put it there, or give the entry a file, a like or a finish.")]
    except UnreadableError as error:
        raise ConfigError(f"{entry.origin}: name: {error}") from None


def refuse_if_its_file_is_astray(entry: Entry, all_entries: Sequence[Entry]) -> None:
    """Refuse an entry that found no file, and most likely was meant to."""
    if entry.keys.file or entry.files or _needs_no_file(entry) or _is_like_its_namesake(entry):
        return
    opening = f"{entry.origin}: name: there is no file {BOARDS}/{entry.name}.*"
    if strays := [file for file in named_nearly(entry.name) if not _is_read(file, all_entries)]:
        raise ConfigError(
            f"{opening}. {renaming(strays[0], entry.name)} "
            "If it is not, give the entry a name that is less like the file's."
        )
    if not _states_something(entry):
        raise ConfigError(
            f"{opening}, and the entry changes nothing of {entry.keys.like}. "
            f"Save the board in the folder {BOARDS}/, under the entry's name. "
            f"For a plain copy of {entry.keys.like}, add change: {{}} to the entry."
        )


def _is_read(file: Path, entries: Sequence[Entry]) -> bool:
    read = {path for entry in entries for path in entry.inputs}
    return real_path(file) in map(real_path, read)


def _is_like_its_namesake(entry: Entry) -> bool:
    """Whether the file of its name is its like."""
    return entry.keys.like == entry.keys.name


def _needs_no_file(entry: Entry) -> bool:
    """Whether it is designed, or is a whole board."""
    stated = _stated(entry)
    has_all_jumps = "jumps" in stated or {"ladders", "snakes"} <= stated
    return entry.keys.design is not None or ("finish" in stated and has_all_jumps)


def _states_something(entry: Entry) -> bool:
    keys = entry.keys
    of_the_game = _stated(entry) - {"title", "source"}
    return bool(of_the_game) or keys.change is not None or keys.observed is not None


def _stated(entry: Entry) -> set[str]:
    """The keys of a board that the entry has, without those that say nothing."""
    stated = set()
    for label, value in entry.inline.items():
        key = key_for(label) or ""
        says_nothing = key in ("finish", "start", "rules") and value in (None, {})
        if not says_nothing:
            stated.add(key)
    return stated


def _passed_over(entry: Entry, files: list[Path]) -> str:
    paths = [printable(str(file)) for file in files]
    to_read_it = f"add file: {as_yaml(paths[0])}"
    if entry.keys.design:
        return (
            f"this entry is designed, so it would not read {listed(paths)}. "
            "To keep the board in that file, remove design. To design another, give the entry "
            f"another name. To design one with that file's size and rules, {to_read_it}."
        )
    return (
        f"this entry is a whole board, so it would not read {listed(paths)}. "
        f"To lay the entry's keys over that file, {to_read_it}. "
        "If they are two boards, give the entry another name."
    )
