"""The `file` of an entry, which is a path or a glob."""

from itertools import takewhile
from pathlib import Path


def is_glob(pattern: str) -> bool:
    return any(sign in pattern for sign in "*?[")


def folder_of(pattern: str) -> Path:
    """The folder that holds all its matches: school/7b for school/7b/*.py."""
    return Path(*takewhile(lambda part: not is_glob(part), Path(pattern).parts[:-1]))


def from_its_folder_down(match: Path, pattern: str) -> Path:
    """Shorten /home/teacher/7b/ann.py to 7b/ann.py, for results that are sent on."""
    above = folder_of(pattern).parent
    return Path(*match.parts[len(above.parts) :])
