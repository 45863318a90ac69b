"""Which of a Python program's variables hold a board."""

from collections import defaultdict
from dataclasses import replace

from ladders.formats.plain import Keyed, UnreadableError
from ladders.formats.python.variables import Binding
from ladders.formats.shapes import SHORTEST_TABLE, could_hold_jumps
from ladders.formats.vocabulary import JUMP_KEYS, key_for, kind_in, normal, role_in, rule_for, words
from ladders.game.faults import listed

_USUAL_NAMES = {"board", "moves", "final", "cells", "squares"}


def with_parallel_lists_joined(variables: list[Binding]) -> list[Binding]:
    """snake_heads and snake_tails become one list of records."""
    for kind in ("ladder", "snake"):
        ends = [v for v in variables if kind_in(v.name) == kind and is_one_end(v)]
        if len(ends) == 2 and len(ends[0].value) == len(ends[1].value):
            rows = zip(*(end.value for end in ends), strict=True)
            records = [Keyed(zip(map(_end_in, ends), row, strict=True)) for row in rows]
            unknown_from = ends[0].unknown_from or ends[1].unknown_from
            joined = replace(ends[0], name=f"{kind}s", value=records, unknown_from=unknown_from)
            variables = [*(v for v in variables if v not in ends), joined]
    return variables


def is_one_end(variable: Binding) -> bool:
    return bool(kind_in(variable.name) and _end_in(variable) and isinstance(variable.value, list))


def is_named_for_a_board(variable: Binding) -> bool:
    name = variable.name
    return bool(key_for(name) in JUMP_KEYS or kind_in(name) or normal(name) in _USUAL_NAMES)


def is_candidate(variable: Binding) -> bool:
    """Programs are full of short lists of numbers, so those must look the part."""
    value, key = variable.value, key_for(variable.name)
    if key in ("rules", "checklist", "miss_turns", "roll_again") or rule_for(variable.name):
        return False
    if key in JUMP_KEYS:
        if value is None:
            return bool(variable.unknown_from and variable.shared and _is_plural(variable))
        return isinstance(value, dict | list) and bool(value or variable.shared)
    if not could_hold_jumps(value) or isinstance(value, str):
        return False
    if isinstance(value, dict) or isinstance(value[0], dict):
        return True
    found = variable.found
    if isinstance(value[0], list):
        are_pairs = all(isinstance(pair, list) and len(pair) == 2 for pair in value)
        # Places on a screen line up, where no two jumps start on one square.
        shared_starts = len(found.jumps) - len({jump.source for jump in found.jumps})
        return are_pairs and (shared_starts < 2 or is_named_for_a_board(variable))
    if normal(variable.name) in _USUAL_NAMES and (len(value) >= SHORTEST_TABLE or not found.faults):
        return True
    return len(value) >= SHORTEST_TABLE and bool(found.jumps)


def the_board(candidates: list[Binding], variables: list[Binding]) -> list[Binding]:
    """The variables of the file's one board, if it has any."""
    chosen = _choose(candidates)
    return chosen and chosen + _computed_half(chosen, variables)


def every_board(candidates: list[Binding]) -> list[list[Binding]]:
    """In the order of the file. long_ladders goes with long_snakes, and any other stands alone."""
    groups: dict[object, list[Binding]] = defaultdict(list)
    for variable in sorted(candidates, key=lambda variable: variable.line):
        kind = kind_in(variable.name)
        if kind not in ("ladder", "snake"):
            if (
                variable.found.last_cell
                or is_named_for_a_board(variable)
                or _is_rival(variable, set())
            ):
                groups[variable].append(variable)
            continue
        family = tuple(word for word in words(variable.name) if not kind_in(word))
        earlier = sum(v.name == variable.name and v.line < variable.line for v in candidates)
        groups[family, earlier].append(variable)
    return list(groups.values())


def _choose(candidates: list[Binding]) -> list[Binding]:
    if special := [v for v in candidates if normal(v.name) == "special_cells"]:
        return _only([v for v in special if v.shared] or special)
    by_kind = [[v for v in candidates if key_for(v.name) == key] for key in ("ladders", "snakes")]
    chosen = [variable for same_kind in by_kind for variable in _only(same_kind)]
    if not chosen:
        named = [v for v in candidates if key_for(v.name) == "jumps"]
        chosen = _only(named or [v for v in candidates if _jumps(v)] or candidates)
    known = {jump for variable in chosen for jump in _jumps(variable)}
    for other in candidates:
        if other not in chosen and other.value and _is_rival(other, known):
            raise _several([*chosen, other])
    return chosen


def _is_rival(variable: Binding, known: set[tuple[int, int]]) -> bool:
    """Further jumps, and not the players' positions or places on a screen."""
    jumps, furthest = _jumps(variable), 2 * max(100, *map(max, known), 0)
    return not jumps <= known and any(end for _, end in jumps) and max(map(max, jumps)) <= furthest


def _computed_half(chosen: list[Binding], variables: list[Binding]) -> list[Binding]:
    """Where only the ladders are written out, any snakes that code makes, and the reverse."""
    if len(chosen) > 1 or (kind := kind_in(chosen[0].name)) not in ("ladder", "snake"):
        return []
    others = (v for v in variables if kind_in(v.name) in {"ladder", "snake"} - {kind})
    return [v for v in others if v.unknown_from or could_hold_jumps(v.value)]


def _end_in(variable: Binding) -> str | None:
    return role_in(variable.name.lower().removesuffix("s"))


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


def _jumps(variable: Binding) -> set[tuple[int, int]]:
    """None if the value is not just jumps."""
    found = variable.found
    return set() if found.faults else {(jump.source, jump.end) for jump in found.jumps}


def _several(variables: list[Binding]) -> UnreadableError:
    return UnreadableError(
        f"could hold several boards: {listed(variables)}. Keep one, name it special_cells, "
        "or pick one with variable"
    )
