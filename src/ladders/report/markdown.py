"""Users' text as Markdown that shows just that text, and tables that line up in a plain editor."""

import re
from typing import Any

from markupsafe import Markup
from tabulate import tabulate

_SPECIAL = re.compile(
    r"[\\`*\[\]|~$#]"
    r"|(?<![^\W_])_|_(?![^\W_])"  # inside a word, an underscore is plain
)
_LIST_MARK = re.compile(r"^\s*(\d+(?=[.)] )|(?=[-+] ))")
_ENTITIES = {"<": "&lt;", ">": "&gt;", "&": "&amp;"}


def escaped(value: Any) -> Markup:
    """Everything that a template prints passes through here. Only its own markup is spared."""
    if isinstance(value, Markup):
        return value
    text = _SPECIAL.sub(r"\\\g<0>", str(value).replace("\n", " "))
    text = _LIST_MARK.sub(r"\1\\", text)
    return Markup(re.sub(r"[<>]|&(?=[\w\\#]+;)", lambda match: _ENTITIES[match[0]], text))


def table(rows: str, alignment: str) -> Markup:
    """From lines of cells between bars. `alignment` has an l or r a column; the last repeats."""
    lines = (line.strip() for line in rows.splitlines() if line.strip())
    header, *body = ([cell.strip() for cell in re.split(r"(?<!\\)\|", ln)[1:-1]] for ln in lines)
    sides = ["left" if s == "l" else "right" for s in alignment.ljust(len(header), alignment[-1])]
    text = tabulate(body, header, "pipe", colalign=sides[: len(header)], disable_numparse=True)
    return Markup(f"\n{text}\n\n")


def tidied(text: str) -> str:
    """Without the templates' indentation and spare blank lines."""
    return re.sub(r"\n{3,}", "\n\n", re.sub(r"(?m)^ +| +$", "", text)).strip() + "\n"
