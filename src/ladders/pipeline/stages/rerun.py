"""Pack the run's config and files into a project that anyone can run again."""

import re
import stat
import zipfile

from ladders.config.read import DEFAULT_CONFIG
from ladders.formats.encoding import read_bytes, stand_in
from ladders.formats.plain import UnreadableError, printable
from ladders.formats.pupil_folder import LEADS_OUT
from ladders.judging.verdict import Verdict
from ladders.marking.privacy import MAY_HOLD_A_BOARD
from ladders.output.files import BoardFiles, RunFiles
from ladders.output.store import load, writing
from ladders.pipeline.portable import REQUIREMENTS, Packed, Portable
from ladders.pipeline.receipts import versions

_NO_BOARD = "no-board.txt"
_HOW_TO_RUN = """\
# ladders {ladders} made this project, on Python {Python}. To repeat its run, type these here.
# In place of /path/to/ladders, give a clone, a wheel or the git URL of that version.
#
#     python3 -m venv .venv && source .venv/bin/activate
#     pip install -r requirements.txt /path/to/ladders
#     ladders run
"""


def run(files: RunFiles, project: Portable) -> None:
    verdicts = {
        pupil: load(BoardFiles(files.root, pupil).verdict, Verdict) for pupil in project.pupils
    }
    with writing(files.rerun) as file, zipfile.ZipFile(file, "w") as archive:
        _add(archive, str(DEFAULT_CONFIG), project.config.encode())
        _add(archive, str(REQUIREMENTS), _requirements().encode())
        for name, packed in project.files.items():
            verdict = verdicts.get(packed.pupil or "")
            if packed.what == "folder":
                archive.mkdir(_in_utf_8(name), mode=0o755)
                if verdict and not verdict.marked_files:  # the repeat must not find it empty
                    _add(archive, f"{name}/{_NO_BOARD}", b"")
            elif verdict is None:
                _add(archive, name, _content(packed))
            elif (content := _of_a_pupil(packed, verdict)) is not None:
                _add(archive, name, content)


def _of_a_pupil(packed: Packed, verdict: Verdict) -> bytes | None:
    """What the repeat needs of a pupil's file. None if it needs not even the name."""
    source = printable(str(packed.source))
    if source in verdict.withheld_files:
        return stand_in(MAY_HOLD_A_BOARD)
    if source in verdict.marked_files:
        return _content(packed)
    return b"" if packed.keeps_its_name else None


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
