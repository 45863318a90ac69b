"""Reading a board file, in any of the forms that people write."""

import re
from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter, ValidationError

from ladders.formats.assembly import Reading, assemble
from ladders.formats.draft import Draft, recognise
from ladders.formats.encoding import decode, read_bytes
from ladders.formats.markup.parse import parse_json, parse_yaml
from ladders.formats.plain import UnreadableError, as_plain, printable
from ladders.formats.python.board import parse_python
from ladders.formats.tables.rows import sheets, text_rows
from ladders.formats.schema import Change, complaint
from ladders.formats.stored import stored_board
from ladders.formats.tables.board import parse_rows, parse_sheets
from ladders.formats.write import board_data
from ladders.game.board import Game
from ladders.game.faults import BoardError

Source = str | PathLike[str] | Mapping[Any, Any] | Game

WORKBOOKS = (".xlsx", ".xlsm")
_TEXTS = (".txt", ".text", ".csv", ".tsv", ".tab", ".dat", "")
_NO_BOARD = "holds no board. Write one, as in 'finish: 30' and 'ladders: {3: 22}' on two lines"


def read_board(
    source: Source,
    like: Game | None = None,
    *,
    rules: Mapping[str, Any] | None = None,
    change: Mapping[int, int | None] | None = None,
) -> Reading:
    """As an entry of the config would: a mapping without jumps borrows those of its like."""
    try:
        if isinstance(source, Game | Mapping):
            data = board_data(source) if isinstance(source, Game) else as_plain(source)
            draft = recognise(data, "board")
        else:
            draft = read_draft(_located(Path(source)))
        drafts = [draft, recognise({"rules": as_plain(rules)}, "load")] if rules else [draft]
        changes = TypeAdapter(Change).validate_python(as_plain(change)) if change else None
    except UnreadableError as error:
        raise BoardError(f"{error}") from None
    except ValidationError as invalid:
        raise BoardError(*(f"change: {complaint(each, ())}" for each in invalid.errors())) from None
    return assemble(drafts, like, lend_jumps=isinstance(source, Mapping), change=changes)


def _located(path: Path) -> Path:
    if path.is_file() or set(str(path)) & set("/."):
        return path
    return stored_board(str(path), "Put it there, or give the path of a file.")


def read_draft(path: Path) -> Draft:
    origin = printable(str(path))
    try:
        data, notes = _plain_data(path)
        draft = recognise(None if isinstance(data, str) else data, origin)
    except UnreadableError as error:
        raise BoardError(f"{origin}: {error}.") from None
    if not (draft.jumps or draft.faults or "finish" in draft.settings):
        raise BoardError(f"{origin}: {_NO_BOARD}.")
    upwards = {jump.end > jump.source for jumps in draft.jumps.values() for jump in jumps}
    if lacking := [kind for kind, up in (("snake", False), ("ladder", True)) if up not in upwards]:
        notes.append(f"no {' and no '.join(lacking)} was found in it.")
    for note in notes:
        draft.note(note)
    return draft


def _plain_data(path: Path) -> tuple[Any, list[str]]:
    suffix, content = path.suffix.lower(), read_bytes(path)
    if suffix in WORKBOOKS:
        return parse_sheets(sheets(content))
    if suffix not in (".yaml", ".yml", ".json", ".py", *_TEXTS):
        raise UnreadableError(
            f"{printable(suffix)} files are not read. Save the board as YAML, JSON, Python, "
            "plain text, CSV, TSV or xlsx"
        )
    text = decode(content)
    if not text.strip():
        raise UnreadableError(_NO_BOARD)
    if suffix == ".json":
        return parse_json(text), []
    if suffix in (".yaml", ".yml"):
        return parse_yaml(text), []
    if suffix == ".py":
        return parse_python(text)
    return _parse_text(text)


def _parse_text(text: str) -> tuple[Any, list[str]]:
    """Text with a bracketed list is a scrap of a program, or of YAML. Any other is rows."""
    if not re.search(r"(^|[:=←]|<-)\s*[\[{][\s\[{(\"']*[-\w]+[\"']?\s*[,:|]", text, re.MULTILINE):
        return parse_rows(text_rows(text))
    text = re.sub(r"(?<=\d)\s*\|\s*(?=-?\d)", ", ", re.sub(r"←|<-", "=", text))
    if re.search(r"^[\w\[\]]+\s*=|^\s*\[\s*\(", text, re.MULTILINE):
        return parse_python(text.strip(" "))
    return parse_yaml(text), []
