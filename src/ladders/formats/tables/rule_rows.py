"""Rows that state a rule in words, and nothing else."""

from ladders.formats.tables import phrases
from ladders.formats.tables.rows import Row
from ladders.formats.vocabulary import kind_in, role_in
from ladders.formats.worded_rules import FACES, keys_for, says, states_a_rule, words_of


def is_only_a_rule(row: Row) -> bool:
    """Whether it states a rule, and no jump or special square is lost if it is passed over."""
    if row.divided and (row.has_digits or row.count_numbers()):
        return False
    if not states_a_rule(row.text):
        return False
    keys = keys_for(row.text)
    if phrases.heads_missed_turns(row.text) and "third_again" not in keys:
        return False
    said = words_of(row.text)
    numbers = [word for word in said if word.isdecimal()]
    if not numbers:
        return True
    if kind_in(row.text) or said[0].isdecimal():
        return False
    if keys == ["overshoot"]:
        return len(set(numbers)) == 1  # which is the finish
    are_faces = set(numbers) <= set(FACES.values())
    return bool(keys) and are_faces and not says(row.text, r"(square|cell|land\w* on) \d+|\d to \d")


def names_the_finish(row: Row) -> bool:
    """Whether a number in this rule is the last square, and not the face of a die."""
    return keys_for(row.text) == ["overshoot"]


def is_a_sentence(header: Row) -> bool:
    """'To win, land exactly on the finish' has the words of a header, but only one kind of end."""
    roles = {role_in(cell) for cell in header.filled} - {None}
    return len(roles) == 1 and not kind_in(header.text) and is_only_a_rule(header)
