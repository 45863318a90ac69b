"""Pack the run's config and files into a project that anyone can run again."""

import re
import stat
import zipfile

from ladders.config.read import DEFAULT_CONFIG
from ladders.formats.encoding import read_bytes, stand_in
from ladders.formats.plain import UnreadableError, printable
from ladders.formats.pupil_folder import LEADS_OUT
from ladders.judging.verdict import Verdict
from ladders.output.files import BoardFiles, RunFiles
from ladders.output.store import load, writing
from ladders.pipeline.portable import REQUIREMENTS, Packed, Portable
from ladders.pipeline.receipts import versions

_HOW_TO_RUN = """\
# ladders {ladders} made this project, on Python {Python}. To repeat its run, type these here.
# In place of /path/to/ladders, give a clone, a wheel or the git URL of that version.
#
#     python3 -m venv .venv && source .venv/bin/activate
#     pip install -r requirements.txt /path/to/ladders
#     ladders run
"""


def run(files: RunFiles, project: Portable) -> None:
    marked = {
        pupil: load(BoardFiles(files.root, pupil).verdict, Verdict).marked_files
        for pupil in project.pupils
    }
    with writing(files.rerun) as file, zipfile.ZipFile(file, "w") as archive:
        _add(archive, str(DEFAULT_CONFIG), project.config.encode())
        _add(archive, str(REQUIREMENTS), _requirements().encode())
        for name, packed in project.files.items():
            if packed.what == "folder":
                archive.mkdir(_in_utf_8(name), mode=0o755)
            elif packed.pupil is None or printable(str(packed.source)) in marked[packed.pupil]:
                _add(archive, name, _content(packed))
            elif packed.is_counted or not marked[packed.pupil]:
                # The repeat must find that the folder is too full, or that it is not empty.
                _add(archive, name, b"")


def _content(packed: Packed) -> bytes:
    if packed.what == "name":
        return b""
    if packed.what == "link out":
        return stand_in(LEADS_OUT)
    try:
        return read_bytes(packed.source)
    except UnreadableError as error:
        return stand_in(error.problem)


def _requirements() -> str:
    libraries = {name: at for name, at in versions().items() if name not in ("Python", "ladders")}
    pins = "".join(f"{name}=={at}\n" for name, at in libraries.items())
    return _HOW_TO_RUN.format(**versions()) + pins


def _add(archive: zipfile.ZipFile, name: str, content: bytes) -> None:
    """Add a file without a date or an owner, so that the same run gives the same bytes."""
    member = zipfile.ZipInfo(_in_utf_8(name))
    member.external_attr = (stat.S_IFREG | 0o644) << 16
    archive.writestr(member, content, zipfile.ZIP_DEFLATED)


def _in_utf_8(name: str) -> str:
    """Replace each byte that is not UTF-8 by a private character. Messages show both as a space."""
    return re.sub("[\udc80-\udcff]", lambda byte: chr(ord(byte[0]) - 0xDC00 + 0xE000), name)
