"""Rows that no header explains, read as words."""

import re

from ladders.formats.numbers import is_number
from ladders.formats.shapes import ARROW
from ladders.formats.tables.rows import Row
from ladders.formats.vocabulary import kind_for, kind_in, names_a_distance, normal, words
from ladders.game.validation import Kind

_FILLER = {
    "",
    "a",
    "the",
    "my",
    "our",
    "from",
    "to",
    "at",
    "on",
    "goes",
    "square",
    "cell",
    "jump",
    "jumps",
}
_SIZE_WORDS = {"squares", "cells", "finish", "finishes", "ends"}
_MOVE_WORDS = {"square", "cell", "miss", "turn", "back", "forward", "again", "land", "lands"}
_PLAIN_PAIR = re.compile(r"(\d{1,9}) ?(?: |->|→) ?(\d{1,9})")
# A title may be set off by signs, or begin with its year. But -s is an option, and no word.
_OPENS_WITH_A_WORD = re.compile(r"([-=~]+ |[*_(\[\"'“«]+ ?|(19|20)\d\d\S* )?[^\W\d_]")
_DATE = re.compile(
    r"\b(\d{4}-\d\d-\d\d|\d\d?[./]\d\d?[./]\d{2,4}|(\d\d?,? (\w+ )?)?(19|20)\d\d([-/]\d{2,4})?)"
    r"([ T,]+\d\d?:\d\d(:\d\d)?)?\b"
)
_LIST_MARK = re.compile(r"^\s*([-*•]|\d+[.)])\s+|(?<=[a-z]) \d+: (?=\d+\D+\d)")


def jumps_in(row: Row, kind: Kind) -> list[tuple[str, str, Kind]]:
    """The jumps in '3 22', 'ladder from 3 to 22' or '3→22, 5→8'. None if anything is left over."""
    if plain := _PLAIN_PAIR.fullmatch(row.text):  # as in most rows of a long table
        return [(plain[1], plain[2], kind)]
    tokens = _tokens(row)
    squares = [token for token in tokens if is_number(token)]
    rest = [normal(token) for token in tokens if not is_number(token) and token != "→"]
    kinds = {kind_for(word) for word in rest if word not in _FILLER}
    jump_count = max(tokens.count("→"), 1)
    if len(squares) != 2 * jump_count or None in kinds or len(kinds) > 1:
        return []
    # A sign that we don't know, such as ←, leaves an empty word. It may reverse the jump.
    if "" in rest:
        return []
    # So may a late 'from', as in 'to 22 from 3'.
    first_square = tokens.index(squares[0])
    if "from" in map(normal, tokens[first_square:]):
        return []
    said = kinds.pop() if kinds else kind
    pairs = zip(squares[::2], squares[1::2], strict=True)
    return [(source, end, said or kind) for source, end in pairs]


def heading_in(row: Row) -> Kind | None:
    """The kind of the jumps under 'Snakes', 'My ladders:' or 'Ladders (6)'."""
    without_count = re.sub(r"\(\d+\)", "", row.text)
    said = [word for word in words(without_count) if word not in _FILLER]
    named = all(kind_in(word) or word == "and" for word in said)
    is_one_phrase = len(row.filled) == 1 or not row.divided
    return kind_in(row.text) if named and is_one_phrase else None


def size_in(row: Row) -> str | None:
    """The number in a remark such as 'The board has 120 squares'."""
    numbers = numbers_in(row)
    return numbers[0] if len(numbers) == 1 and _SIZE_WORDS & set(words(row.text)) else None


def _bears_on_play(row: Row) -> bool:
    """Such as 'Miss a turn on 19', which must not pass for a title."""
    return bool(numbers_in(row) and _MOVE_WORDS & set(words(row.text)))


def heads_missed_turns(text: str) -> bool:
    """The rows under such a heading would pass for snakes."""
    said = set(words(text))
    missed = any(word.startswith(("miss", "skip", "los", "wait")) for word in said)
    return missed and bool(said & {"turn", "turns", "go"})


def is_a_remark(row: Row) -> bool:
    """Words that cannot be a slip for a jump, or a header that gives the columns another sense."""
    if not _OPENS_WITH_A_WORD.match(row.text) or (row.divided and len(row.filled) > 1):
        return False
    one_kind = kind_in(row.text) in ("ladder", "snake")
    may_be_a_jump = one_kind or len(_values_in(row)) > 1
    return not (may_be_a_jump or names_a_distance(row.text) or _bears_on_play(row))


def has_only_words(row: Row) -> bool:
    """Whether it has no value to lose. Then it is a title if the real header follows."""
    return bool(_OPENS_WITH_A_WORD.match(row.text)) and not _values_in(row)


def _values_in(row: Row) -> list[str]:
    """Its numbers, without those of a date."""
    return numbers_in(Row(row.place, [_DATE.sub("", row.text)], divided=False))


def numbers_in(row: Row) -> list[str]:
    return [token for token in _tokens(row) if is_number(token)]


def _tokens(row: Row) -> list[str]:
    if all(map(is_number, row.filled)) and not _LIST_MARK.match(row.text):
        return row.filled
    text = _LIST_MARK.sub(" ", row.text)
    text = re.sub(r"\((\d+)[, ]+(\d+)\)", r"\1→\2", text)  # (3, 22) is a jump
    text = ARROW.sub(" → ", text)
    text = re.sub(r"[();:\"]|,(?!0+\b)", " ", text)  # punctuation goes, but for the comma of 1,000
    return text.split()
