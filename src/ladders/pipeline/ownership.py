"""Other people's files in the places of our results, which a run never overwrites or deletes."""

import os
import shutil
from collections.abc import Collection, Iterable, Iterator
from itertools import count
from pathlib import Path

from ladders.output.files import OTHER_FORMATS, BoardFiles, RunFiles, copies
from ladders.pipeline.receipts import vouches_for


def clashes(run: RunFiles, results: Iterable[Path], inputs: Collection[Path]) -> Iterator[str]:
    """A fault for each place that a run may not take. `inputs` are the files that it reads."""
    read = {_real(path) for path in inputs}
    names = {path.name for path in read}
    is_ours = _is_ours(run)
    folders = set()
    for path in results:
        folders.add(path.parent)
        could_be_read = path.name in names or path.is_symlink()  # resolving all would be slow
        if could_be_read and _real(path) in read:
            yield f"{path}: the config reads this file, and a result would replace it."
        elif not is_ours and os.path.lexists(path):
            yield f"{path}: ladders did not write this, and a result goes there."
    for folder in sorted(folders.union(*(lowest.parents for lowest in folders))):
        if folder.is_file():
            yield f"{folder}: this is a file, and a folder of results goes there."


def keep_if_foreign(run: RunFiles, path: Path, receipt: Path) -> None:
    """Move the file to the first of kept/1/, kept/2/ and so on that has its place free."""
    if path.is_relative_to(run.work) or not os.path.lexists(path) or vouches_for(receipt, path):
        return
    places = (run.kept / str(number) / path.relative_to(run.root) for number in count(1))
    place = next(place for place in places if not os.path.lexists(place))
    place.parent.mkdir(parents=True, exist_ok=True)
    shutil.move(path, place)  # a folder of results may be a link to another disk


def remove_copies(result: Path, receipt: Path) -> None:
    """Our copies of a chart go with it, or they would be stale once the config drops a format."""
    if result.suffix == ".svg":
        for copy in copies([result], OTHER_FORMATS):
            if vouches_for(receipt, copy):
                copy.unlink()


def former_pupils(run: RunFiles, boards: Collection[str]) -> Iterator[str]:
    """Those who have left the config, and still have a page of feedback that a run wrote."""
    for page in sorted(run.feedback.glob("*.html")):
        files = BoardFiles(run.root, page.stem)
        was_written = files.receipt("feedback").exists() or files.log("feedback").exists()
        if was_written and page.stem not in boards:
            yield page.stem


def kept_files(run: RunFiles) -> set[Path]:
    return {path for path in run.kept.glob("**/*") if not path.is_dir()}


def _is_ours(run: RunFiles) -> bool:
    if any(path.exists() for path in (run.claim, run.work / "boards", run.work / "studies")):
        return True
    if not run.summary.is_file():
        return False
    with run.summary.open("rb") as file:
        return file.readline(100).startswith(b"board,folder,status,message,")


def _real(path: Path) -> Path:
    """Before Python 3.13, Path.resolve fails on a link that leads to itself."""
    return Path(os.path.realpath(path))
