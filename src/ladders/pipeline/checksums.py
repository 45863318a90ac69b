"""The checksums of files, which receipts record."""

import hashlib
import os
import time
from pathlib import Path

_LARGE, _END = 2**25, 2**20  # bytes
# A second write within one tick of the disk's clock may leave a file's dates as they are.
_COARSEST_TICK = 2 * 10**9  # nanoseconds

_remembered: dict[str, tuple[tuple[int, ...], str]] = {}


def of_bytes(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def of_file(path: str | os.PathLike[str]) -> str:
    """A file's checksum, which is empty if there is no such file.

    A table of games may be gigabytes, so only its size and its ends are taken.
    """
    try:
        with open(path, "rb") as file:  # noqa: PTH123 (making a Path would take longer)
            size = os.fstat(file.fileno()).st_size
            if size < _LARGE:
                return of_bytes(file.read())
            if ".parquet" not in Path(path).suffixes:
                return hashlib.file_digest(file, "sha256").hexdigest()
            beginning = file.read(_END)
            file.seek(-_END, os.SEEK_END)
            return of_bytes(b"%d" % size + beginning + file.read())
    except OSError:
        return ""


def remembered(path: str) -> str:
    """The same, but a file is read again only if it was written or replaced since the last time.

    A run looks at most results several times. No program can set the date that this goes by.
    """
    now = time.time_ns()
    try:
        status = os.stat(path)  # noqa: PTH116
    except OSError:
        return ""
    state = (status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns)
    earlier_state, checksum = _remembered.get(path, ((), ""))
    if state != earlier_state:
        checksum = of_file(path)
        if status.st_ctime_ns < now - _COARSEST_TICK:
            _remembered[path] = (state, checksum)
    return checksum
