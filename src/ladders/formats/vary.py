"""The `vary` of a study: the values to try for each key."""

import math
import re
from collections.abc import Iterator, Sequence
from typing import Any

from pydantic import ValidationError

from ladders.formats.numbers import whole
from ladders.formats.plain import UnreadableError, all_pairs, shown
from ladders.formats.schema import RULES_OFF, RulesKeys, complaint, is_null, unknown_key
from ladders.formats.vocabulary import RULE_KEYS, normal, rule_for
from ladders.game.limits import MAX_PLAYERS, MAX_VARIANTS

KEYS = (*RULE_KEYS, "players", "jump_from", "jump_to")
_RANGE = re.compile(r"\s*(\d{1,18})\s*(?:\.\.\.?|…)\s*(\d{1,18})\s*")


def read_vary(data: Any) -> dict[str, list[Any]]:
    """Read a study's `vary` into a grid. A rule's values take the form that `Rules` holds."""
    if not isinstance(data, dict) or not data:
        raise UnreadableError("name a key and its values, as in {die: 2..20}")
    runs: dict[str, list[Sequence[Any]]] = {}
    for label, values in all_pairs(data):
        key = rule_for(label) or normal(label)
        if key not in KEYS:
            problem = unknown_key(label, list(KEYS)).removesuffix(".")
            raise UnreadableError(f"{label}: {problem}")
        if key in runs:
            raise UnreadableError(f"{key} is given twice. Keep one")
        runs[key] = list(_runs(key, values))
    if ("jump_from" in runs) != ("jump_to" in runs):
        raise UnreadableError("jump_from and jump_to go together. Add the other")
    values_per_key = [sum(map(len, each)) for each in runs.values()]
    size = math.prod(values_per_key)
    if size > MAX_VARIANTS:
        raise UnreadableError(f"{size:,} variants pass the limit of {MAX_VARIANTS:,}. Try fewer")
    return {key: _values(key, each) for key, each in runs.items()}


def _runs(key: str, values: Any) -> Iterator[Sequence[Any]]:
    """A key's values, in runs.

    A range stays a range until the grid is known to be within the limit.
    """
    if values in ([], range(0)):
        raise UnreadableError(f"{key}: there are no values. List some")
    given = values if isinstance(values, list) else [values]
    for value in given:
        if isinstance(value, range):
            yield value
        elif isinstance(value, str) and (ends := _RANGE.fullmatch(value)):
            first, last = int(ends[1]), int(ends[2])
            if last < first:
                raise UnreadableError(f"{key}: {shown(value)} runs backwards. Turn it round")
            yield range(first, last + 1)
        else:
            yield [value]


def _values(key: str, runs: list[Sequence[Any]]) -> list[Any]:
    try:
        values = [_value(key, value) for run in runs for value in run]
    except UnreadableError as error:
        raise UnreadableError(f"{key}: {error}") from None
    return list(dict.fromkeys(values))


def _value(key: str, value: Any) -> Any:
    if key == "players":
        return _players(value)
    if key == "jump_to" and value is None:  # this removes the jump
        return None
    if key in ("jump_from", "jump_to"):
        return whole(value)
    return _rule(key, value)


def _rule(key: str, value: Any) -> Any:
    if key in RULES_OFF and is_null(value):
        return RULES_OFF[key]
    if value is None:
        raise UnreadableError("this cannot be switched off. Give a value in place of the empty one")
    try:
        return getattr(RulesKeys.model_validate({key: value}), key)
    except ValidationError as invalid:
        raise UnreadableError(complaint(invalid.errors()[0], ()).removesuffix(".")) from None


def _players(value: Any) -> int:
    players = whole(value)
    if not 1 <= players <= MAX_PLAYERS:
        raise UnreadableError(f"{players:,} cannot play. Use 1 to {MAX_PLAYERS}")
    return players
