"""What has become of the config and its globs since a run read them."""

from contextlib import suppress
from pathlib import Path

from ladders.config.read import Config, ConfigError
from ladders.config.roster import Roster, roster
from ladders.formats.encoding import read_bytes
from ladders.formats.plain import UnreadableError, printable
from ladders.game.faults import listed


def changes_since(config: Config, before: Roster) -> list[str]:
    """How the config or its globs changed during the run.

    The receipts don't notice that, as they cover only the boards' own files.
    """
    if saved := [name for name, source in config.sources.items() if _was_saved(*source)]:
        return [f"{listed(saved)} was saved during the run. Run again."]
    try:
        now = roster(config)
    except ConfigError as error:
        return ["the boards' files changed during the run. Mend this, and run again.", *error.args]
    changes = {"came": _paths(now) - _paths(before), "went": _paths(before) - _paths(now)}
    return [
        f"{listed(sorted(paths), most=3)} {verb} during the run. Run again."
        for verb, paths in changes.items()
        if paths
    ]


def _was_saved(path: Path, content: bytes) -> bool:
    with suppress(UnreadableError):
        return path.is_file() and read_bytes(path) != content  # a pipe cannot be read twice
    return True


def _paths(listing: Roster) -> set[str]:
    entries = listing.boards.values()
    paths = [file for entry in entries for file in entry.all_files]
    paths += [entry.folder.path for entry in entries if entry.folder]
    return {printable(str(path)) for path in paths}
