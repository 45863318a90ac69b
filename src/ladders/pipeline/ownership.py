"""Other people's files in the places of our results, which a run never overwrites or deletes."""

import errno
import os
import shutil
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from ladders.formats.stored import real_path
from ladders.output.files import OTHER_FORMATS, BoardFiles, RunFiles, copies
from ladders.pipeline.receipts import is_as_written, records

# Windows lets nobody rename or remove a file that is open, also on a share or under WSL.
_OF_AN_OPEN_FILE = (errno.EACCES, errno.EPERM, errno.EBUSY, errno.ETXTBSY)


class InUseError(OSError):
    """A result's place can't be cleared. The message has the cause and the mend."""


def clashes(run: RunFiles, results: Iterable[Path], inputs: Collection[Path]) -> Iterator[str]:
    """A fault for each place that a run may not take. `inputs` are the files that it reads."""
    read = {real_path(path) for path in inputs}
    names = {path.name for path in read}
    is_ours = _is_ours(run)
    folders = set()
    for path in results:
        folders.add(path.parent)
        could_be_read = path.name in names or path.is_symlink()  # resolving all would be slow
        if could_be_read and real_path(path) in read:
            yield f"{path}: the config reads this file, and a result would replace it."
        elif not is_ours and os.path.lexists(path):
            yield f"{path}: ladders did not write this, and a result goes there."
    for folder in sorted(folders.union(*(lowest.parents for lowest in folders))):
        if folder.is_file():
            yield f"{folder}: this is a file, and a folder of results goes there."


def make_way(run: RunFiles, path: Path, receipt: Path) -> None:
    """Clear a result's place. What stands there goes under kept/, unless it is as we wrote it."""
    try:
        if path.is_relative_to(run.work) or is_as_written(receipt, path):
            path.unlink(missing_ok=True)
        elif os.path.lexists(path):
            put_aside(run, path)
    except OSError as error:
        if error.errno not in _OF_AN_OPEN_FILE:
            raise
        raise InUseError(
            f"{path} cannot be moved or replaced. If it is open in a program such as Excel, close "
            "it, and run again. If it is not, check the rights of its folder and of kept/."
        ) from None


def remove_copies(run: RunFiles, result: Path, receipt: Path) -> None:
    """A chart's PNG and PDF go with it, or they would be stale once the config drops a format.

    If the receipt shows that the user made or retouched one, it stays. If the receipt is lost,
    nobody can tell, so the copy is moved under kept/.
    """
    if result.suffix != ".svg":
        return
    for copy in filter(Path.exists, copies([result], OTHER_FORMATS)):
        if is_as_written(receipt, copy) or not records(receipt, result):
            make_way(run, copy, receipt)


def former_pupils(run: RunFiles, boards: Collection[str]) -> Iterator[str]:
    """The pupils who have left the config, and still have a page of feedback that a run wrote."""
    for page in sorted(run.feedback.glob("*.html")):
        files = BoardFiles(run.root, page.stem)
        was_written = files.receipt("feedback").exists() or files.log("feedback").exists()
        if was_written and page.stem not in boards:
            yield page.stem


def put_aside(run: RunFiles, path: Path) -> Path:
    """Move the file into this run's folder under kept/, where it replaces nothing."""
    place = run.newly_kept / path.relative_to(run.root)
    while os.path.lexists(place):  # it was put back, and is kept a second time in one run
        place = place.with_stem(f"{place.stem}-again")
    place.parent.mkdir(parents=True, exist_ok=True)
    try:
        shutil.move(path, place)  # a folder of results may be a link to another disk
    except OSError:
        if path.is_file():  # it stays where it is, so each try would leave one more copy
            with suppress(OSError):
                place.unlink(missing_ok=True)
                os.removedirs(place.parent)
        raise
    return place


def _is_ours(run: RunFiles) -> bool:
    if any(path.exists() for path in (run.claim, run.work / "boards", run.work / "studies")):
        return True
    if not run.summary.is_file():
        return False
    with run.summary.open("rb") as file:
        return file.readline(100).startswith(b"board,folder,status,message,")
