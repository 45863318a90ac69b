"""A file's bytes, and its text in whichever encoding it was saved."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

import charset_normalizer

from ladders.formats.plain import UnreadableError, one_line

MAX_BYTES = 16 * 2**20
_UTF_16 = ["utf_16", "utf_16_le", "utf_16_be"]
_UTF_32 = ["utf_32", "utf_32_le", "utf_32_be"]
_ENCODINGS = ["utf_8", "cp1252", *_UTF_16, *_UTF_32]

# It is told of each file, and of its content or why it has none. A job's receipt listens here.
on_read: ContextVar[Callable[[Path, bytes], None]] = ContextVar("on_read", default=lambda *_: None)
_refused: ContextVar[Mapping[Path, str]] = ContextVar("refused")
_STAND_IN = b"ladders could not read the file that stood here:\n"


def stand_in(problem: str) -> bytes:
    """The content for a copy of a file that cannot be read. To read it gives the same problem."""
    return _STAND_IN + problem.encode()


@contextmanager
def refusing(paths: Iterable[Path], problem: str) -> Iterator[None]:
    """In this block, these files are never opened, and to read one gives this problem."""
    token = _refused.set(dict.fromkeys(paths, problem))
    try:
        yield
    finally:
        _refused.reset(token)


def read_bytes(path: Path) -> bytes:
    if problem := _refused.get({}).get(path):
        raise UnreadableError(problem)
    try:
        content = _content(path)
    except UnreadableError as error:
        on_read.get()(path, str(error).encode())
        raise
    on_read.get()(path, content)
    return content


def _content(path: Path) -> bytes:
    try:
        if path.is_dir():
            raise UnreadableError("this is a folder. Name a file in it")
        with path.open("rb") as file:
            content = file.read(MAX_BYTES + 1)
    except FileNotFoundError:
        raise UnreadableError("there is no such file. Check its name and its folder") from None
    except OSError as error:
        raise UnreadableError(f"cannot be opened: {error.strerror}. Check the file") from None
    if len(content) > MAX_BYTES:
        raise UnreadableError("the file is over the limit of 16 MB. Keep only the board in it")
    if content.startswith(_STAND_IN):
        problem = content.removeprefix(_STAND_IN)[:200].decode(errors="replace")
        raise UnreadableError(one_line(problem))
    return content


def decode(content: bytes) -> str:
    """The text, with every kind of line end as a newline."""
    matches = charset_normalizer.from_bytes(content, cp_isolation=_ENCODINGS, threshold=1)
    # UTF-8 wins if it fits, as the library's own ranking takes some short UTF-8 files for cp1252.
    in_utf_8 = (match for match in matches if match.encoding == "utf_8" and "\0" not in str(match))
    best = next(in_utf_8, matches.best())
    text = str(best).replace("\ufeff", "").rstrip("\x1a\0")
    if best is None or "\0" in text:
        raise UnreadableError("this is not a text file in UTF-8. Save it as that, or as xlsx")
    text = re.sub(r"\r\n?", "\n", text).replace("\xa0", " ").replace("\u200b", "")
    return re.sub(r"(?m)^```\w* *$", "", text)  # the fences around a board pasted from a page
