"""Telling our results from a user's files, which a run must never overwrite or delete.

It goes by how a file begins, since any list of our files could be lost or out of date.
"""

import re
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path

from ladders.analysis.tables import COLUMNS
from ladders.pipeline.files import WORK

# By name, or else by suffix. They hold for the files of every release.
_OPENINGS = {
    "summary.csv": rb"board,folder,status,message,",
    **{
        f"{name}.csv": f"(board,)?{','.join(list(kinds)[:2])}".encode()
        for name, kinds in COLUMNS.items()
    },
    "table.csv": rb"[\w,]+,status,message,mean,difference,",
    "board.yaml": rb"((title|source): .*)?start: \d+\nfinish: \d+\n.*ladders: \{",
    "exact.json": rb'\{\n  "format": \d+,\n  "mean":',
    "report.md": rb"# How long does a game of Snakes and Ladders last\?\n",
    ".html": rb'<!doctype html>\n<html lang="en">\n.{,200}<link rel="icon" href="data:,">',
    ".svg": rb'<\?xml .{,400} version="1.1">\n <defs>\n  <style type="text/css">\*\{stroke-',
    ".pdf": rb"%PDF-1.4\n%\xac\xdc \xab\xba\n",
    ".xlsx": rb"PK\x03\x04.{6}\0\0!\0.{16}docProps/app.xml",  # no longer so once it has been saved
    ".parquet": rb"PAR1",
    ".log": rb"ladders \w+\n|error: |Traceback|.*\w: done in \d",
}
_READ = 2**14  # bytes


def clashes(results: Iterable[Path], inputs: Collection[Path]) -> Iterator[str]:
    """A fault for each place of a result that is taken. `inputs` are the files that a run reads."""
    names, read = {path.name for path in inputs}, {path.resolve() for path in inputs}
    folders: set[Path] = set()
    for path in results:
        folders.add(path.parent)
        if path.name in names and path.resolve() in read:
            yield f"{path}: the config reads this file, and a result would replace it."
        elif WORK not in path.parts and not _is_free(path):
            yield f"{path}: ladders did not write this, or it is damaged, and a result goes there."
    for folder in sorted(folders.union(*(lowest.parents for lowest in folders))):
        if folder.is_file():
            yield f"{folder}: this is a file, and a folder of results goes there."


def _is_free(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            opening = file.read(_READ)
    except (FileNotFoundError, NotADirectoryError):
        return not path.is_symlink()
    except IsADirectoryError:
        return False
    ours = _OPENINGS.get(path.name) or _OPENINGS[path.suffix]
    return not opening or re.match(ours, opening, re.DOTALL) is not None
