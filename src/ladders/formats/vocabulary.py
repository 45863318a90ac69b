"""The words that people use for the parts of a board."""

import difflib
import functools
import re
import unicodedata
from collections.abc import Callable, Iterable
from dataclasses import fields
from typing import TypeVar

from ladders.game.rules import Rules
from ladders.game.validation import Kind

Answer = TypeVar("Answer")
Name = TypeVar("Name", bound=str)

RULE_KEYS = tuple(field.name for field in fields(Rules))
JUMP_KEYS: dict[str, Kind] = {"ladders": "ladder", "snakes": "snake", "jumps": "jump"}

# Each name, and the other words for it.
_KEYS = {
    "title": "",
    "source": "",
    "columns": "cols",
    "start": "start_square start_cell start_position first_square",
    "finish": "finish_square finish_cell last last_square last_cell end end_square end_cell goal "
    "target final_square final_position winning_square winning_position win_position "
    "max_val max_square max_position winning_score win",
    "size": "board_size squares num_squares total_squares number_of_squares",
    "cells": "nb_cells num_cells cell_count number_of_cells total_cells",
    "jumps": "special_cells",
    "miss_turns": "",
    "roll_again": "",
    "checklist": "",
    "rules": "",
}
_RULES = dict.fromkeys(RULE_KEYS, "") | {
    "die": "sides die_sides dice_sides die_faces dice_faces dice_face",
    "dice_count": "num_dice number_of_dice",
}
# The ends of a jump. `at` is where it starts only if nothing else says so.
_ROLES = {
    "from": "from start begin source src origin départ von",
    "to": "to end destination dest dst target finish goto value special arrivée nach",
    "head": "head mouth",
    "tail": "tail",
    "top": "top",
    "bottom": "bottom foot base",
    "kind": "kind type",
    "at": "cell square position index",
}
_KINDS: dict[Kind, str] = {
    "ladder": "ladder ladders",
    "snake": "snake snakes chute chutes slide slides",
}
_FILLER = {"and", "n", "or", "dict", "list", "map", "mapping", "positions", "pos", "pairs", "data"}
_TOTALS = {"total", "totals", "sum", "count", "mean", "average", "overall", "all", "pooled"}
_DISTANCES = {"offset", "distance", "length", "delta", "steps", "move", "shift", "gain", "change"}


def _index(synonyms: dict[Name, str]) -> dict[str, Name]:
    """From each word to the name that it stands for. A name stands for itself."""
    return {word: name for name, others in synonyms.items() for word in f"{name} {others}".split()}


_KEY_OF = _index(_KEYS)
_RULE_OF = _index(_RULES)
_KIND_OF = _index(_KINDS)
_ROLE_OF = {word: role for word, role in _index(_ROLES).items() if word != "at"}
BOARD_KEYS = (*(key for key in _KEYS if key not in ("size", "cells")), "ladders", "snakes")


def _remembered(function: Callable[[str], Answer]) -> Callable[[object], Answer]:
    """A table asks about the same few labels in every row."""
    cached = functools.lru_cache(maxsize=1024)(function)
    return functools.wraps(function)(lambda label: cached(str(label)))


@_remembered
def words(label: str) -> list[str]:
    """['board', 'size'] from 'BOARD_SIZE', 'boardSize' or 'Board size'."""
    text = unicodedata.normalize("NFKC", label)
    spaced = re.sub(r"(?<=[a-z]{2})(?=[A-Z][a-z])", " ", text)
    return re.findall(r"[^\W_]+", spaced.lower())


@_remembered
def normal(label: str) -> str:
    return "_".join(words(label))


@_remembered
def key_for(label: str) -> str | None:
    """The key of a board file that this label means."""
    kind = kind_in(label)
    if kind and all(word in _KIND_OF or word in _FILLER for word in words(label)):
        return f"{kind}s"
    return _KEY_OF.get(normal(label))


@_remembered
def rule_for(label: str) -> str | None:
    return _RULE_OF.get(normal(label))


@_remembered
def kind_in(label: str) -> Kind | None:
    """'ladder' or 'snake' if the label names one of them, and 'jump' if it names both."""
    kinds: set[Kind] = {_KIND_OF[word] for word in words(label) if word in _KIND_OF}
    return "jump" if len(kinds) > 1 else next(iter(kinds), None)


@_remembered
def kind_for(value: str) -> Kind | None:
    """What a cell of a kind column says."""
    short: dict[str, Kind] = {"l": "ladder", "up": "ladder", "s": "snake", "down": "snake"}
    return kind_in(value) or short.get(normal(value))


@_remembered
def role_in(label: str) -> str | None:
    """Which end of a jump a column or a record's key holds."""
    if names_a_distance(label):
        return None
    roles = {_ROLE_OF[word] for word in words(label) if word in _ROLE_OF}
    return next((role for role in _ROLES if role in roles), None)


@_remembered
def names_a_distance(label: str) -> bool:
    said = words(label)
    return "far" in said or (not _DISTANCES.isdisjoint(said) and "to" not in said)


@_remembered
def names_a_total(label: str) -> bool:
    """Whether a row that begins so sums up the others."""
    said = set(words(label))
    return bool(said & _TOTALS) and said <= _TOTALS | {"grand", "of", "trials", "games", "jumps"}


def nearest(label: object, known: Iterable[str]) -> str | None:
    """The known word that this label is probably a slip for."""
    typed = normal(label)
    alike = [word for word in known if abs(len(word) - len(typed)) <= 2]
    matches = difflib.get_close_matches(typed, alike, n=1, cutoff=0.75)
    return matches[0] if matches else None
