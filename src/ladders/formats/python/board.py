"""Which of a Python program's variables are the board."""

from dataclasses import replace
from typing import Any

from ladders.formats.plain import Keyed, UnreadableError
from ladders.formats.python.settings import settings
from ladders.formats.python.variables import Binding, bindings
from ladders.formats.shapes import SHORTEST_TABLE, Found, could_hold_jumps, find_jumps
from ladders.formats.vocabulary import JUMP_KEYS, key_for, kind_in, normal, role_in, rule_for, words
from ladders.game.faults import listed

_USUAL_NAMES = {"board", "moves", "final", "cells", "squares"}


def parse_python(source: str) -> tuple[Any, list[str]]:
    """The board's variables as plain data, and notes on the others that look like boards."""
    variables = _with_parallel_lists_joined(bindings(source))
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
        notes.append(f"the board is {listed(chosen)}. Not used: {listed(others)}.")

    in_function = any(not variable.shared for variable in chosen)
    beside = [v for v in variables if v not in candidates and (v.shared or in_function)]
    data, setting_notes = settings(beside, [_found(variable) for variable in chosen])
    for variable in chosen:
        if kind_in(variable.name) and _end_in(variable) and _is_list(variable):
            raise UnreadableError(
                f"{variable} has one end of each jump. Write both, as in {{3: 22}}"
            )
        if variable.unknown_from:
            raise UnreadableError(
                f"line {variable.unknown_from}: code computes or changes {variable.name}, and the "
                f"file is never run. Write the finished board out, as in {variable.name} = "
                "{3: 22} or [0, 4, 0, 0, 0], or set single cells that exist"
            )
        data.add(_key(variable), variable.value)
    return data, notes + setting_notes


def _with_parallel_lists_joined(variables: list[Binding]) -> list[Binding]:
    """snake_heads and snake_tails become one list of records."""
    for kind in ("ladder", "snake"):
        ends = [v for v in variables if kind_in(v.name) == kind and _end_in(v) and _is_list(v)]
        if len(ends) == 2 and len(ends[0].value) == len(ends[1].value):
            rows = zip(*(end.value for end in ends), strict=True)
            records = [Keyed(zip(map(_end_in, ends), row, strict=True)) for row in rows]
            unknown_from = ends[0].unknown_from or ends[1].unknown_from
            joined = replace(ends[0], name=f"{kind}s", value=records, unknown_from=unknown_from)
            variables = [*(v for v in variables if v not in ends), joined]
    return variables


def _end_in(variable: Binding) -> str | None:
    return role_in(variable.name.lower().removesuffix("s"))


def _is_list(variable: Binding) -> bool:
    return isinstance(variable.value, list)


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
    found = _found(variable)
    if normal(variable.name) in _USUAL_NAMES and (len(value) >= SHORTEST_TABLE or not found.faults):
        return True
    return len(value) >= SHORTEST_TABLE and bool(found.jumps)


def _choose(candidates: list[Binding]) -> list[Binding]:
    if special := [v for v in candidates if normal(v.name) == "special_cells"]:
        return _only([v for v in special if v.shared] or special)
    by_kind = [[v for v in candidates if key_for(v.name) == key] for key in ("ladders", "snakes")]
    chosen = [variable for same_kind in by_kind for variable in _only(same_kind)]
    if not chosen:
        named = [v for v in candidates if key_for(v.name) == "jumps"]
        chosen = _only(named or [v for v in candidates if _jumps(v)] or candidates)
    known = {jump for variable in chosen for jump in _jumps(variable) or ()}
    for other in candidates:
        if other not in chosen and other.value and _is_rival(_jumps(other) or set(), known):
            raise _several([*chosen, other])
    return chosen


def _is_rival(jumps: set[tuple[int, int]], known: set[tuple[int, int]]) -> bool:
    """Further jumps, and not the players' positions or places on a screen."""
    furthest = 2 * max(100, *map(max, known), 0)
    return not jumps <= known and any(end for _, end in jumps) and max(map(max, jumps)) <= furthest


def _computed_half(chosen: list[Binding], variables: list[Binding]) -> list[Binding]:
    """Where only the ladders are written out, any snakes that code makes, and the reverse."""
    if len(chosen) > 1 or (kind := kind_in(chosen[0].name)) not in ("ladder", "snake"):
        return []
    others = (v for v in variables if kind_in(v.name) in {"ladder", "snake"} - {kind})
    return [v for v in others if v.unknown_from or could_hold_jumps(v.value)]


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


def _found(variable: Binding) -> Found:
    return find_jumps(variable.value, "jump", "", "")


def _jumps(variable: Binding) -> set[tuple[int, int]] | None:
    """None if the value is not just jumps."""
    found = _found(variable)
    return None if found.faults else {(jump.source, jump.end) for jump in found.jumps}


def _several(variables: list[Binding]) -> UnreadableError:
    return UnreadableError(
        f"could hold several boards: {listed(variables)}. Keep one, as ladders and snakes, "
        "or name it special_cells"
    )
