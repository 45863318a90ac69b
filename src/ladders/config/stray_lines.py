"""A board that was added at the end of the config, after another key had been put there."""

import re

from ladders.formats.plain import UnreadableError, shown

# A top-level key whose value stands on the same line. The signs | > & ! begin one that goes on.
_COMPLETE_KEY = re.compile(r"\w+: +[^\s#|>&!]")
_LIST_ITEM = re.compile(r"\s*- ")


def refuse_stray_board(text: str) -> None:
    """Refuse a list item that follows a complete key.

    YAML would join `- classic` to the value above it, or would blame another line.
    """
    above = ""  # the last line that is neither empty nor a comment
    for number, line in enumerate(text.split("\n"), 1):
        if _LIST_ITEM.match(line) and _COMPLETE_KEY.match(above):
            raise UnreadableError(
                f"{shown(line)} follows {shown(above)}, which takes no more lines. "
                "A board belongs under boards, so move the line there. Write 'boards:' on a line "
                "of its own, with a line for each board below it",
                line=number,
            )
        if line.strip() and not line.lstrip().startswith("#"):
            above = line
