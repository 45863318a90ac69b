"""Pack the run's config and files into a project that anyone can run again."""

import stat
import zipfile

from ladders.formats.encoding import read_bytes
from ladders.formats.plain import UnreadableError
from ladders.pipeline.config.portable import REQUIREMENTS, Portable
from ladders.pipeline.config.read import DEFAULT_CONFIG
from ladders.pipeline.files import RunFiles
from ladders.pipeline.receipts import versions
from ladders.pipeline.store import writing

_HOW_TO_RUN = """\
# ladders {ladders} made this project, on Python {Python}. To repeat its run, type these here.
# In place of /path/to/ladders, give a clone, a wheel or the git URL of that version.
#
#     python3 -m venv .venv && source .venv/bin/activate
#     pip install -r requirements.txt /path/to/ladders
#     ladders run
"""


def run(files: RunFiles, project: Portable) -> None:
    with writing(files.rerun) as file, zipfile.ZipFile(file, "w") as archive:
        _add(archive, str(DEFAULT_CONFIG), project.config.encode())
        _add(archive, str(REQUIREMENTS), _requirements().encode())
        for name, source in project.files.items():
            if source.is_dir():  # of a pupil who handed nothing in
                archive.mkdir(name)
                continue
            try:
                content = read_bytes(source)
            except UnreadableError:  # its board is an error, and so is that of an empty file
                content = b""
            _add(archive, name, content)


def _requirements() -> str:
    libraries = {name: at for name, at in versions().items() if name not in ("Python", "ladders")}
    pins = "".join(f"{name}=={at}\n" for name, at in libraries.items())
    return _HOW_TO_RUN.format(**versions()) + pins


def _add(archive: zipfile.ZipFile, name: str, content: bytes) -> None:
    """Without a date or an owner, so that the same run gives the same bytes."""
    # A byte that is no UTF-8 becomes a space, as it does in the board's name.
    member = zipfile.ZipInfo("".join(" " if "\ud800" <= c <= "\udfff" else c for c in name))
    member.external_attr = (stat.S_IFREG | 0o644) << 16
    archive.writestr(member, content, zipfile.ZIP_DEFLATED)
