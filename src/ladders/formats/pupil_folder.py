"""What a pupil's folder holds, and which of that may be read."""

import os
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from ladders.formats.stored import (
    board_files,
    is_a_tools_folder,
    is_clutter,
    reading_order,
    real_path,
)
from ladders.formats.suffixes import OF_BOARDS, PROGRAMS

MOST_FILES = 100  # that are read, and as many more of which only the name counts
LEADS_OUT = "this link leads out of the folder, so it is not read. Hand in the file itself"
_READ = (*OF_BOARDS, ".md")  # written answers may quote a board
_OF_AN_ENVIRONMENT = {"bin", "include", "lib", "lib64", "share", "scripts", "etc", "pyvenv.cfg"}


@dataclass(frozen=True)
class PupilFolder:
    path: Path
    # Of each kind, one more than MOST_FILES at most, which shows that there are too many.
    texts: tuple[Path, ...]  # those that may hold a board, with the programs first
    others: tuple[Path, ...]
    links_out: tuple[Path, ...]  # those of the texts that lead out of the folder

    @property
    def files(self) -> list[Path]:
        return [*self.texts, *self.others]

    @property
    def is_cut(self) -> bool:
        return max(len(self.texts), len(self.others)) > MOST_FILES

    @property
    def to_read(self) -> list[Path]:
        return [file for file in self.texts[:MOST_FILES] if file not in self.links_out]


def look_into(folder: Path, beside: tuple[Path, ...] = ()) -> PupilFolder:
    """List the folder's files at any depth.

    The files `beside` it have the pupil's name, and count as if they were in it.
    """
    inside = list(_walk(folder))
    files = sorted([*beside, *inside], key=_programs_first)
    texts = [file for file in files if file.suffix.lower() in _READ][: MOST_FILES + 1]
    others = [file for file in files if file.suffix.lower() not in _READ][: MOST_FILES + 1]
    links_out = [file for file in texts if file not in beside and _leads_out(file, folder)]
    return PupilFolder(
        path=folder, texts=tuple(texts), others=tuple(others), links_out=tuple(links_out)
    )


def _walk(folder: Path) -> Iterator[Path]:
    """A link to a folder is not followed. If it leads out, it stands as a file."""
    for parent, subfolders, names in os.walk(folder):
        if "pyvenv.cfg" in names:  # the pupil has made an environment of the folder itself
            names = [name for name in names if name not in _OF_AN_ENVIRONMENT]
            subfolders[:] = [name for name in subfolders if name.lower() not in _OF_AN_ENVIRONMENT]
        inner = [Path(parent, name) for name in subfolders]
        inner = [path for path in inner if not (is_a_tools_folder(path) or _is_environment(path))]
        subfolders[:] = [path.name for path in inner]  # this tells the walk where to go on
        yield from board_files(Path(parent, name) for name in names)
        links = (path for path in inner if path.is_symlink() and not is_clutter(path))
        yield from (link for link in links if _leads_out(link, folder))


def _is_environment(folder: Path) -> bool:
    return not folder.is_symlink() and os.path.lexists(folder / "pyvenv.cfg")


def _leads_out(path: Path, folder: Path) -> bool:
    return not real_path(path).is_relative_to(real_path(folder))


def _programs_first(file: Path) -> tuple[bool, tuple[str, Path]]:
    return file.suffix.lower() not in PROGRAMS, reading_order(file)
