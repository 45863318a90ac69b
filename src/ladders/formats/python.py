"""Which of a Python program's variables are the board."""

from typing import Any

from ladders.formats.plain import Keyed, UnreadableError
from ladders.formats.python_variables import Binding, bindings
from ladders.formats.shapes import SHORTEST_TABLE, could_hold_jumps, find_jumps
from ladders.formats.vocabulary import JUMP_KEYS, key_for, kind_in, normal, rule_for, words
from ladders.game.faults import listed

_USUAL_NAMES = {"board", "moves", "final", "cells", "squares"}


def parse_python(source: str) -> tuple[Any, list[str]]:
    """The board's variables as plain data, and notes on the others that look like boards."""
    variables = bindings(source)
    candidates = [variable for variable in variables if _is_candidate(variable)]
    chosen = _choose(candidates)
    if not chosen:
        raise UnreadableError(
            "no board was found. Write one as special_cells = [0, 4, 0, 0, 0], "
            "or as ladders = {3: 22} and snakes = {17: 4}"
        )
    chosen += _computed_half(chosen, variables)
    notes = [
        f"{v.name} is set on line {v.replaces} and again on line {v.line}. The last one counts."
        for v in chosen
        if v.replaces
    ]
    if others := [other for other in candidates if other not in chosen]:
        notes.append(f"the board is {_named(chosen)}. Not used: {_named(others)}.")

    data = Keyed(_settings([v for v in variables if v not in candidates], chosen, notes))
    for variable in chosen:
        if variable.unknown_from:
            raise UnreadableError(
                f"line {variable.unknown_from}: code computes or changes {variable.name}, and the "
                f"file is never run. Write the finished board out, as in {variable.name} = "
                "{3: 22} or [0, 4, 0, 0, 0], or set single cells that exist"
            )
        data.add(_key(variable), variable.value)
    return data, notes


def _key(variable: Binding) -> str:
    if key_for(variable.name) in JUMP_KEYS:
        return variable.name
    if isinstance(variable.value, dict) and any(map(key_for, variable.value)):
        return "board"
    return f"{kind_in(variable.name) or 'jump'}s"


def _is_candidate(variable: Binding) -> bool:
    """Programs are full of short lists of numbers, so those must look the part."""
    value, key = variable.value, key_for(variable.name)
    if key in ("rules", "checklist", "miss_turns") or rule_for(variable.name):
        return False
    if key in JUMP_KEYS:
        if value is None:
            return bool(variable.unknown_from and variable.shared and _is_plural(variable))
        return isinstance(value, dict | list) and bool(value or variable.shared)
    if not could_hold_jumps(value) or isinstance(value, str):
        return False
    if isinstance(value, dict) or isinstance(value[0], dict):
        return True
    if isinstance(value[0], list):
        return all(isinstance(pair, list) and len(pair) == 2 for pair in value)
    found = find_jumps(value, "jump", "", "")
    if normal(variable.name) in _USUAL_NAMES and (variable.unknown_from or not found.faults):
        return True
    return len(value) >= SHORTEST_TABLE and bool(found.jumps)


def _choose(candidates: list[Binding]) -> list[Binding]:
    if special := [v for v in candidates if normal(v.name) == "special_cells"]:
        return _only([v for v in special if v.shared] or special)
    by_kind = [[v for v in candidates if key_for(v.name) == key] for key in ("ladders", "snakes")]
    chosen = [variable for same_kind in by_kind for variable in _only(same_kind)]
    if not chosen:
        named = [v for v in candidates if key_for(v.name) == "jumps"]
        chosen = _only(named or [v for v in candidates if _jumps(v) != set()] or candidates)
    known = {jump for variable in chosen for jump in _jumps(variable) or ()}
    for other in candidates:
        if other not in chosen and other.value and not (_jumps(other) or set()) <= known:
            raise _several([*chosen, other])
    return chosen


def _computed_half(chosen: list[Binding], variables: list[Binding]) -> list[Binding]:
    """Where only the ladders are written out, any snakes that code makes, and the reverse."""
    if len(chosen) > 1 or (kind := kind_in(chosen[0].name)) not in ("ladder", "snake"):
        return []
    others = (v for v in variables if kind_in(v.name) not in (None, kind) and _is_plural(v))
    return [variable for variable in others if variable.unknown_from]


def _is_plural(variable: Binding) -> bool:
    """Not the snake of `for snake in snakes`."""
    return any(word.endswith("s") for word in words(variable.name))


def _only(variables: list[Binding]) -> list[Binding]:
    """The one board that these variables hold between them."""
    written = [v for v in variables if v.value is not None] or variables
    if len(written) == 2 and {kind_in(v.name) for v in written} == {"ladder", "snake"}:
        return written
    if any(variable.value != written[0].value for variable in written):
        raise _several(written)
    return sorted(written, key=lambda variable: not variable.unknown_from)[:1]


def _jumps(variable: Binding) -> set[tuple[int, int]] | None:
    """None if the value is not just jumps."""
    found = find_jumps(variable.value, "jump", "", "")
    return None if found.faults else {(jump.source, jump.end) for jump in found.jumps}


def _settings(
    variables: list[Binding], chosen: list[Binding], notes: list[str]
) -> list[tuple[str, Any]]:
    """Constants with the name of a setting. A name that the program also changes is its own."""
    in_function = any(not variable.shared for variable in chosen)
    settings, rules = [], Keyed()
    for variable in variables:
        key, rule = key_for(variable.name), rule_for(variable.name)
        if not (key or rule) or key in JUMP_KEYS or not (variable.shared or in_function):
            continue
        nested = key in ("rules", "checklist", "miss_turns")
        if variable.unknown_from or (key and isinstance(variable.value, dict | list) != nested):
            notes.append(f"{_named([variable])} is not a plain setting, and is ignored.")
        elif rule:
            rules.add(rule, variable.value)
            notes.append(f"{_named([variable])} is taken as the rule {rule}.")
        else:
            settings.append((variable.name, variable.value))
    return settings + [("rules", rules)] * bool(rules)


def _named(variables: list[Binding]) -> str:
    return listed(f"{variable.name} (line {variable.line})" for variable in variables)


def _several(variables: list[Binding]) -> UnreadableError:
    return UnreadableError(
        f"could hold several boards: {_named(variables)}. Keep one, as ladders and snakes, "
        "or name it special_cells"
    )
