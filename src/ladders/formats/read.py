"""Reading a board, in any of the forms that people write."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from ladders.formats.draft import Draft, joined
from ladders.formats.encoding import decode, read_bytes
from ladders.formats.markup.parse import parse_json, parse_yaml
from ladders.formats.plain import UnreadableError, printable, quoting
from ladders.formats.python import source as python
from ladders.formats.python.board import Program
from ladders.formats.python.notebook import notebook_source
from ladders.formats.recognise import recognise
from ladders.formats.suffixes import PROGRAMS, TEXTS, WORKBOOKS, can_hold_a_board
from ladders.formats.tables import workbook
from ladders.formats.tables.board import table_draft, workbook_draft
from ladders.formats.tables.remarks import add_remarks
from ladders.formats.tables.rows import text_rows
from ladders.formats.titled import titled_source, without_titles
from ladders.game.faults import BoardError, Message, Place

_NESTED_KEY = re.compile(r"(?m)^(miss_turns|rules|checklist): *\n[ \t]+\w+: ")
_BRACKETED_LIST = re.compile(r"(?m)(^|[:=←]|<-)\s*[\[{][\s\[{(\"']*[-\w]+[\"']?\s*[,:|]")
_ASSIGNMENT_OR_TUPLES = re.compile(r"(?m)^[\w\[\]]+\s*=|^\s*\[\s*\(")
_LIST_OF_CELLS = re.compile(r"(?m)^\[(\s*-?\d+\s*,){7,}\s*(-?\d+\s*)?\] *$")
_WORDS = re.compile(r"(?m)^[^\W\d][^=←<\n]*$")
NO_BOARD = "holds no board. Write one, with its finish, its ladders and its snakes"


def read_draft(paths: Sequence[Path], variable: str | None = None) -> Draft:
    """The one board that these files hold between them."""
    draft = joined([draft_of(path, variable) for path in paths])
    jumps = draft.all_jumps()
    has_ladder = any(jump.end > jump.source for jump in jumps)
    has_snake = any(jump.end <= jump.source for jump in jumps)
    if not jumps:
        draft.note("no snake and no ladder was found in it.")
    elif not (has_ladder and has_snake):
        lacking = "snake" if has_ladder else "ladder"
        draft.note(
            f"no {lacking} was found in it. "
            "If they are in a second file, name both in the entry: file: [one, other]."
        )
    return draft


@contextmanager
def naming(path: Path) -> Iterator[str]:
    """Yield the file's name as messages give it, and put it before any fault that is raised."""
    origin = printable(str(path))
    try:
        yield origin
    except UnreadableError as error:
        raise BoardError(error.fault_in(origin)) from None
    except (RecursionError, MemoryError):
        fault = Message(Place(origin), "nested too deeply to be read. Write it plainly.")
        raise BoardError(fault) from None


def draft_of(path: Path, variable: str | None) -> Draft:
    suffix = path.suffix.lower()
    with naming(path) as origin:
        if not can_hold_a_board(path):
            raise UnreadableError(
                f"{printable(suffix)} files are not read. Save the board as YAML, JSON, Python, "
                "a notebook, plain text, CSV, TSV or xlsx"
            )
        content = read_bytes(path)
        if variable and suffix not in PROGRAMS:
            raise UnreadableError("variable: only a Python file has variables. Remove it")
        if suffix in WORKBOOKS:
            draft = workbook_draft(workbook.read_workbook(content), origin)
        else:
            draft = _text_draft(decode(content), suffix, origin, variable)
        if not (draft.jumps or draft.faults or "finish" in draft.settings):
            raise UnreadableError(NO_BOARD, kind="no-board")
    draft.files = [origin]
    return draft


def source_in(text: str, suffix: str, origin: str) -> python.Source | None:
    """Parse the text as Python. Return None if it is not Python, whatever its suffix."""
    if suffix == ".ipynb":
        return notebook_source(text, origin)
    code, language = _in_its_language(text) if suffix in TEXTS else (text, suffix)
    if language != ".py":
        return None
    parse = titled_source if suffix in TEXTS else python.program_source
    with quoting(text):
        return replace(parse(code, origin), written=text)


def _text_draft(text: str, suffix: str, origin: str, variable: str | None) -> Draft:
    if source := source_in(text, suffix, origin):
        return Program(source).draft(variable)
    with quoting(text):
        return _data_draft(text, suffix, origin)


def _data_draft(text: str, suffix: str, origin: str) -> Draft:
    if not text.strip():
        raise UnreadableError(NO_BOARD, kind="no-board")
    is_text = suffix in TEXTS
    code, language = _in_its_language(text) if is_text else (text, suffix)
    if language in TEXTS:
        return table_draft(text_rows(code, written=text), origin)
    code, titles = without_titles(code) if is_text else (code, [])
    data = parse_json(code) if language == ".json" else parse_yaml(code)
    if isinstance(data, str):  # any prose is valid YAML, so it was no YAML after all
        return table_draft(text_rows(text), origin) if is_text else Draft(origin)
    draft = recognise(data, origin)
    add_remarks(draft, titles)
    return draft


def _in_its_language(text: str) -> tuple[str, str]:
    """A text file may hold Python or YAML. Return the text to parse, and the suffix that fits it.

    Every line keeps its number.
    """
    if _NESTED_KEY.search(text):
        return text, ".yaml"
    if not _BRACKETED_LIST.search(text):
        return text, ".txt"
    if _is_a_list_among_words(text):
        return _LIST_OF_CELLS.sub(_as_a_row, text), ".txt"
    # Pseudocode assigns with an arrow, and may divide its cells with bars.
    text = re.sub(r"←|<-", "=", text)
    text = re.sub(r"(?<=\d)(\s*)\|(?=\s*-?\d)", r",\1", text)
    if _ASSIGNMENT_OR_TUPLES.search(text):
        return text.strip(" "), ".py"
    return text, ".yaml"


def _is_a_list_among_words(text: str) -> bool:
    """Whether a list of cells stands under a title. That is neither YAML nor Python."""
    lists = _LIST_OF_CELLS.findall(text)
    if not lists or _ASSIGNMENT_OR_TUPLES.search(text) or not _WORDS.search(text):
        return False
    if len(lists) > 1:
        raise UnreadableError(
            "holds several lists. Give each a name, as in longer = [0, 4, 0, 0, 0]"
        )
    return True


def _as_a_row(cells: re.Match[str]) -> str:
    """Put the list on one line. Empty lines follow, so that the later ones keep their numbers."""
    return " ".join(re.findall(r"-?\d+", cells[0])) + "\n" * cells[0].count("\n")
