"""Users' text as Markdown that shows just that text, and Markdown that reads well as it is."""

import re
import textwrap
from collections.abc import Sequence
from typing import Any

from markupsafe import Markup

_SPECIAL = re.compile(
    r"[\\`*\[\]|~$#]"
    r"|(?<![^\W_])_|_(?![^\W_])"  # inside a word, an underscore is plain
)
_LIST_MARK = re.compile(r"^\s*(\d+(?=[.)] )|(?=[-+] ))")
_OPENS_BLOCK = re.compile(r"[#|<]|- |```")
_WHOLE_LINE = re.compile(r"[#|<]|```")
_PUNCTUATION = re.compile(r"[.,:;](\s|$)")
_ENTITIES = {"<": "&lt;", ">": "&gt;", "&": "&amp;"}


def escaped(value: Any) -> Markup:
    """Everything that a template prints passes through here. Only its own markup is spared."""
    if isinstance(value, Markup):
        return value
    text = _SPECIAL.sub(r"\\\g<0>", str(value).replace("\n", " "))
    text = _LIST_MARK.sub(r"\1\\", text)
    return Markup(re.sub(r"[<>]|&(?=[\w\\#]+;)", lambda match: _ENTITIES[match[0]], text))


def as_code(lines: Sequence[str]) -> Markup:
    """A block that shows these lines as they are. It is on one line, so none of them can end it."""
    dedented = textwrap.dedent("\n".join(lines)).splitlines()
    return Markup("<pre>{}</pre>").format(Markup("&#10;").join(dedented))


def tidied(text: str) -> str:
    """Remove indentation and spare blank lines, and put each paragraph on one line."""
    lines = [""]
    in_code = False
    for line in map(str.strip, text.split("\n")):
        if line.startswith("```"):
            in_code = not in_code
        in_paragraph = lines[-1] and not in_code and not _WHOLE_LINE.match(lines[-1])
        if line and in_paragraph and not _OPENS_BLOCK.match(line):
            lines[-1] += line if _PUNCTUATION.match(line) else f" {line}"
        elif line or lines[-1]:
            lines.append(line)
    return "\n".join(lines).strip() + "\n"
