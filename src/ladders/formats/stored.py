"""The boards in boards/, which go by their bare names."""

import os
import re
import unicodedata
from collections.abc import Iterable
from pathlib import Path

from ladders.formats.plain import UnreadableError, printable, shown
from ladders.formats.suffixes import OF_BOARDS
from ladders.formats.vocabulary import nearest
from ladders.game.faults import listed

BOARDS = Path("boards")
_CLUTTER = re.compile(
    r"[.~].*|#.*#|.*(~|\.(bak|swp|tmp|pyc)|\Wzone\.identifier)|thumbs\.db|desktop\.ini", re.I | re.S
)


def stored_board(name: str, mend: str, other_names: Iterable[str] = ()) -> Path:
    """The one file of this name. The other arguments word the error if there is none."""
    files = files_named(name)
    if len(files) > 1:
        raise UnreadableError(f"{listed(files)} have the same name. Rename all but one.")
    if files:
        return files[0]
    stored = [path.stem for path in board_files(BOARDS.glob("*.*"))]
    if strays := named_nearly(name):
        mend = renaming(strays[0], name)
    elif meant := nearest(name, [*other_names, *stored]):
        mend = f"Did you mean {meant}?"
    raise UnreadableError(f"{shown(name)} is no board in {BOARDS}/. {mend}")


def files_named(name: str) -> list[Path]:
    return board_files(path for path in BOARDS.glob("*.*") if composed(path.stem) == composed(name))


def named_nearly(name: str) -> list[Path]:
    """The files that have this name, but for letter case, -, _, spaces or a suffix."""

    def is_near(file: Path) -> bool:
        with_fewer_suffixes = (file.name, file.stem, Path(file.stem).stem)
        return _loosely(name) in map(_loosely, with_fewer_suffixes)

    return board_files(filter(is_near, BOARDS.glob("*")))


def renaming(stray: Path, name: str) -> str:
    """The mend for a file that nearly has a board's name."""
    suffixes = [suffix for suffix in stray.suffixes if suffix.lower() in OF_BOARDS]
    suffix = suffixes[0] if suffixes else ".yaml"
    return f"If {printable(str(stray))} is that board, rename it to {printable(name)}{suffix}."


def _loosely(name: str) -> str:
    return re.sub(r"[-_\s]", "", composed(name).casefold())


def board_files(paths: Iterable[Path]) -> list[Path]:
    """The paths without folders and clutter. A broken link stays, so that its pupil gets a row."""
    files = (path for path in paths if path.is_file() or not path.exists())
    return sorted((path for path in files if not is_clutter(path)), key=reading_order)


def board_folders(paths: Iterable[Path]) -> list[Path]:
    return sorted((path for path in paths if path.is_dir()), key=reading_order)


def is_clutter(file: Path) -> bool:
    """Whether the file is hidden, or belongs to an editor or the system."""
    return bool(_CLUTTER.fullmatch(file.name))


def is_a_tools_folder(folder: Path) -> bool:
    return folder.name.startswith(".") or folder.name in ("__pycache__", "__MACOSX", "node_modules")


def real_path(path: Path) -> Path:
    """Resolve links. Before Python 3.13, Path.resolve fails on a link that leads to itself."""
    return Path(os.path.realpath(path))


def composed(name: str) -> str:
    """Spell each accented letter as one character. A Mac spells é as two, and an editor as one."""
    return unicodedata.normalize("NFC", name)


def reading_order(path: Path) -> tuple[str, Path]:
    """A key that sorts board-2 before board-10, and Émile beside Emma."""
    text = unicodedata.normalize("NFKD", printable(str(path))).casefold()
    padded = re.sub(r"\d+", lambda digits: digits[0].zfill(12), text)
    return padded, path
