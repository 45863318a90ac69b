"""One name is one game: the config's entry if there is one, and else the file in boards/."""

from collections.abc import Mapping

from ladders.config.entry import Entry
from ladders.formats.stored import composed, stored_board


def is_name(text: str) -> bool:
    """Anything with a slash or a dot is a path."""
    return "/" not in text and "." not in text


def entry_named(name: str, entries: Mapping[str, Entry], mend: str) -> Entry:
    """Find the board of this name.

    If there is none, raise UnreadableError, which ends with `mend` or names a likely slip.
    """
    name = composed(name)
    if name in entries:
        return entries[name]
    return Entry.of_file(stored_board(name, mend, entries), name, is_by_path=False)
