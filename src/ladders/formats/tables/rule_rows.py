"""Rows that may state a rule in words, and nothing else."""

import re

from ladders.formats.rule_words import settings_in
from ladders.formats.tables import phrases
from ladders.formats.tables.rows import Row
from ladders.formats.vocabulary import kind_in, role_in, words

_FACES = set("123456")
_NUMBER_IN_A_LIST = re.compile(r"^(\d+[.)]|[Rr]ule \d+[.:]?)\s")
_OF_A_SQUARE = re.compile(r"\b((square|cell|land\w* on) \d|\d to \d)")


def is_only_a_rule(row: Row) -> bool:
    """Whether it has a word for a rule, and no jump or special square would be lost with it."""
    if row.divided and (row.has_digits or row.count_numbers()):
        return False
    settings = settings_in(row.text)
    if not settings:
        return False
    if phrases.heads_missed_turns(row.text) and "third_again" not in settings:
        return False
    said = words(_NUMBER_IN_A_LIST.sub("", row.text))
    numbers = {word for word in said if word.isdecimal()}
    if not numbers:
        return True
    if kind_in(row.text) or said[0].isdecimal():
        return False
    if names_the_finish(row):
        return len(numbers) == 1
    return numbers <= _FACES and not _OF_A_SQUARE.search(" ".join(said))


def names_the_finish(row: Row) -> bool:
    """Whether a number in this rule is the last square, and not the face of a die."""
    return settings_in(row.text) == ["overshoot"]


def is_a_sentence(header: Row) -> bool:
    """'To win, land exactly on the finish' has the words of a header, but only one kind of end."""
    roles = {role_in(cell) for cell in header.filled} - {None}
    return len(roles) == 1 and not kind_in(header.text) and is_only_a_rule(header)
