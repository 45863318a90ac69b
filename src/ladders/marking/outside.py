"""Where a program could get a board from another file, or from the keyboard."""

import ast
import re
from collections.abc import Iterator

from ladders.formats.python.flows import label

_DATA_FILE = re.compile(
    r"(?i)\.(txt|[ct]sv|json|ya?ml|toml|ini|xlsx?|dat|np[yz]|pkl|pickle|py|db)$"
)
_READING = re.compile(
    r"(raw_)?input|textinput|askstring|open|eval|exec|load|loadtxt|genfromtxt|read_\w+|getenv"
    r"|urlopen|import_module|__import__"
)
_STREAMS = {"argv", "stdin", "environ"}


def lines_that_fetch(tree: ast.Module) -> Iterator[int]:
    for node in ast.walk(tree):
        match node:
            case ast.Constant(value=str(text)) if _DATA_FILE.search(text):
                yield node.lineno
            case ast.Call() if _READING.fullmatch(label(node.func)):
                yield node.lineno
            case ast.Call() if label(node.func) == "add_argument" and _could_be_a_board(node):
                yield node.lineno
            case ast.Name() | ast.Attribute() if label(node) in _STREAMS:
                yield node.lineno


def _could_be_a_board(option: ast.Call) -> bool:
    """An option of the command line cannot, if it is a switch or takes one number."""
    said = {keyword.arg: ast.unparse(keyword.value) for keyword in option.keywords}
    if said.get("action") == "'store_true'":
        return False
    return said.get("type") not in ("int", "float") or "nargs" in said or "action" in said
