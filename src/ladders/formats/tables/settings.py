"""Rows that give a setting, such as 'finish,30' or 'overshoot: stay'."""

import re

from ladders.formats.hints import Said
from ladders.formats.numbers import is_number
from ladders.formats.plain import Keyed, UnreadableError, shown
from ladders.formats.tables.rows import Row
from ladders.formats.tables.rule_rows import is_only_a_rule
from ladders.formats.vocabulary import (
    BOARD_KEYS,
    JUMP_KEYS,
    RULE_KEYS,
    key_for,
    nearest,
    rule_for,
    words,
)

_NUMBERS = ("start", "finish", "size", "cells", "columns")
_LABEL_AND_VALUE = re.compile(r"([^\W\d][^:=\d]*?)\s*[:=]\s*(.*)")
_LABEL_AND_NUMBER = re.compile(r"(\D+) (\d+)")


class TableSettings:
    """The settings of one table, as the keys of a board file."""

    def __init__(self) -> None:
        self.keys = Keyed()
        self.rules = Keyed()

    @property
    def finish(self) -> int | None:
        for label, value in self.keys.items():
            if key_for(label) == "finish" and is_number(value) and value.isdecimal():
                return int(value)
        return None

    def take(self, row: Row) -> bool:
        """Take the row if it is a setting or a rule, and say whether it was."""
        if row.filled[0][0].isdecimal() or key_for(row.filled[0]) in JUMP_KEYS:
            return False
        match = _LABEL_AND_VALUE.fullmatch(row.text)
        if match:
            label, values = match[1], match[2].split()
        elif len(row.filled) == 1 and (match := _LABEL_AND_NUMBER.fullmatch(row.text)):
            label, values = match[1], [match[2]]
        else:
            label, *values = row.filled
        key, rule = key_for(label), rule_for(label)
        if not values or key in JUMP_KEYS:
            return False
        if key in ("rules", "roll_again") and _is_worded(row, key):
            return False
        if rule == "meet" and len(values) > 1:  # it is a title, such as 'Meet the snakes'
            return False
        if key in _NUMBERS and row.divided and _are_several(row):
            raise UnreadableError(f"{shown(label)} has several values. Keep one, without commas")
        if key in _NUMBERS and row.divided and is_number(values[0]):
            without_remarks = filter(is_number, values)
            self.keys.add(label, " ".join(without_remarks))
        elif rule:
            self.rules.add(rule, values if len(values) > 1 else values[0])
        elif key == "roll_again":
            self.keys.add(label, re.findall(r"[^\s,\[\]]+", " ".join(values)))
        elif key and (match or row.divided or is_number(values[0])):
            self.keys.add(label, " ".join(values))
        elif len(values) == 1 and is_number(values[0]) and nearest(label, BOARD_KEYS + RULE_KEYS):
            # It is probably misspelt. Keep it, so that it is reported like any unknown key.
            self.keys.add(label, values[0])
        else:
            return False
        return True


def said_in(row: Row) -> Said:
    """A row that is no setting of ours, with its label and its value if it has that shape."""
    match = _LABEL_AND_VALUE.fullmatch(row.text) or _LABEL_AND_NUMBER.fullmatch(row.text)
    label, value = row.quote, None
    if match:
        label, value = match[1], match[2]
    elif len(row.filled) == 2:
        label, value = row.filled
    return Said(label, value, place=row.place, line=row.quote)


def _is_worded(row: Row, key: str | None) -> bool:
    """Whether it is a rule in words that begins like a setting, such as 'Rules: land exactly'."""
    names_squares = key == "roll_again" and re.search(r"\d", row.text)
    return not names_squares and is_only_a_rule(row) and len(words(row.text)) > 2


def _are_several(row: Row) -> bool:
    """Whether the row has several numbers, as finish,100,200 does.

    In finish,10,000 the comma only groups the digits.
    """
    numbers = [cell for cell in row.filled if cell[-1].isdecimal()]
    return any(not re.fullmatch(r"0\d\d", cell) for cell in numbers[1:])
