"""A file's bytes, and its text in whichever encoding it was saved."""

import codecs
import re
from pathlib import Path

from ladders.formats.plain import UnreadableError

MAX_BYTES = 16 * 2**20
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def read_bytes(path: Path) -> bytes:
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
    return content


def decode(content: bytes) -> str:
    """The text, with every kind of line end as a newline."""
    text = _characters(content).replace("\ufeff", "").rstrip("\x1a\0")
    if "\0" in text:
        raise UnreadableError("this is not a text file. Save it as text, CSV or xlsx")
    text = re.sub(r"\r\n?", "\n", text).replace("\xa0", " ").replace("\u200b", "")
    return re.sub(r"(?m)^```\w* *$", "", text)  # the fences around a board pasted from a page


def _characters(content: bytes) -> str:
    for mark, encoding in _MARKS:
        if content.startswith(mark):
            return content.decode(encoding, errors="replace")
    for zeros, encoding in ((content[1::2], "utf-16-le"), (content[::2], "utf-16-be")):
        if zeros.count(0) > len(zeros) * 0.6:
            return content.decode(encoding, errors="replace")
    try:
        return content.decode()
    except UnicodeDecodeError:
        return content.decode("cp1252", errors="replace")
