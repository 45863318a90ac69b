"""Which of a Python program's variables hold a board."""

import ast
from dataclasses import replace

from ladders.formats.cell_lists import SHORTEST_TABLE
from ladders.formats.plain import Keyed, UnreadableError
from ladders.formats.python.flows import label
from ladders.formats.python.halves import are_halves, half_of, paired
from ladders.formats.python.variables import Binding, with_their_sources
from ladders.formats.suspects import could_hold_jumps
from ladders.formats.vocabulary import JUMP_KEYS, key_for, kind_in, normal, role_in, rule_for, words
from ladders.game.faults import listed

_USUAL_NAMES = {"board", "moves", "final", "cells", "squares"}


class _SeveralError(Exception):
    def __init__(self, rivals: list[Binding]) -> None:
        self.rivals = rivals


def with_parallel_lists_joined(variables: list[Binding]) -> list[Binding]:
    """snake_heads and snake_tails become one list of records."""
    for kind in ("ladder", "snake"):
        ends = [v for v in variables if kind_in(v.name) == kind and is_one_end(v)]
        if len(ends) != 2 or len(ends[0].value) != len(ends[1].value):
            continue
        one, other = ends
        records = [
            Keyed([(_end_in(one), first), (_end_in(other), second)])
            for first, second in zip(one.value, other.value, strict=True)
        ]
        unknown_from = one.unknown_from or other.unknown_from
        joined = replace(
            one, name=f"{kind}s", value=records, unknown_from=unknown_from, inputs=ends
        )
        variables = [v for v in variables if v not in ends] + [joined]
    return variables


def is_one_end(variable: Binding) -> bool:
    return bool(kind_in(variable.name) and _end_in(variable) and isinstance(variable.value, list))


def is_named_for_a_board(variable: Binding) -> bool:
    name = variable.name
    return bool(key_for(name) in JUMP_KEYS or kind_in(name) or normal(name) in _USUAL_NAMES)


def is_surely_a_board(variable: Binding) -> bool:
    """Whether the variable has a board's name, or lists every cell."""
    return is_named_for_a_board(variable) or bool(variable.found.last_cell)


def is_candidate(variable: Binding) -> bool:
    """Programs are full of short lists of numbers, so those must look the part."""
    value, key = variable.value, key_for(variable.name)
    if key in ("rules", "checklist", "miss_turns", "roll_again") or rule_for(variable.name):
        return False
    if _is_a_game(variable):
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


def the_board(
    candidates: list[Binding], variables: list[Binding], tree: ast.Module
) -> list[Binding]:
    """The variables of the file's one board, if it has any."""
    try:
        chosen = _choose(candidates)
    except _SeveralError as several:
        if computed := [rival for rival in several.rivals if rival.value is None]:
            return computed[:1]  # it cannot be picked, so the error must be about that
        raise UnreadableError(_advice_on(several.rivals, candidates, tree)) from None
    if not chosen:
        return []
    return chosen + computed_half(chosen, variables)


def every_board(candidates: list[Binding], tree: ast.Module) -> list[list[Binding]]:
    """The variables of each board, in the order of the file.

    A table of ladders goes with one of snakes.
    """
    in_order = sorted(candidates, key=lambda variable: variable.line)
    boards = [v for v in in_order if is_surely_a_board(v) or _is_rival(v, set())]
    wholes = [[variable] for variable in boards if not half_of(variable)]
    groups = wholes + paired(list(filter(half_of, boards)), tree)
    return sorted(groups, key=lambda group: group[0].line)


def _choose(candidates: list[Binding]) -> list[Binding]:
    if special := [v for v in candidates if normal(v.name) == "special_cells"]:
        return _only([v for v in special if v.shared] or special)
    ladders = [v for v in candidates if key_for(v.name) == "ladders"]
    snakes = [v for v in candidates if key_for(v.name) == "snakes"]
    chosen = _only(ladders) + _only(snakes)
    if not chosen:
        named = [v for v in candidates if key_for(v.name) == "jumps"]
        with_jumps = [v for v in candidates if _jumps(v)]
        chosen = _only(named or with_jumps or candidates)
    known = {jump for variable in chosen for jump in _jumps(variable)}
    used = with_their_sources(chosen)
    rivals = [v for v in candidates if v not in used and v.value and _is_rival(v, known)]
    if rivals and not are_halves(chosen + rivals):
        raise _SeveralError(chosen + rivals)
    return chosen + rivals


def _is_rival(variable: Binding, known: set[tuple[int, int]]) -> bool:
    """Whether it holds further jumps, and not players' positions or places on a screen."""
    jumps = _jumps(variable)
    if jumps <= known or all(end == 0 for _, end in jumps):
        return False
    board_size = max(100, _highest_square(known))
    return _highest_square(jumps) <= 2 * board_size


def _highest_square(jumps: set[tuple[int, int]]) -> int:
    return max((max(ends) for ends in jumps), default=0)


def computed_half(chosen: list[Binding], variables: list[Binding]) -> list[Binding]:
    """The snakes that code makes, if only the ladders are written out, or the reverse."""
    kind = kind_in(chosen[0].name)
    if len(chosen) > 1 or kind not in ("ladder", "snake"):
        return []
    other_kind = "snake" if kind == "ladder" else "ladder"
    others = [v for v in variables if kind_in(v.name) == other_kind and not _is_a_game(v)]
    return [v for v in others if v.unknown_from or could_hold_jumps(v.value)]


def _is_a_game(variable: Binding) -> bool:
    """Whether it is like `snakes_and_ladders = Game(…)`: named after the game, but no table."""
    match variable.parts:
        case [ast.Call(func=maker), *_] if label(maker)[:1].isupper():
            is_a_table = "dict" in words(label(maker))
            return not (is_a_table or normal(variable.name) in (*JUMP_KEYS, "special_cells"))
    return False


def _end_in(variable: Binding) -> str | None:
    return role_in(variable.name.lower().removesuffix("s"))


def _is_plural(variable: Binding) -> bool:
    """Whether its name is a plural, unlike the `snake` of `for snake in snakes`."""
    return any(word.endswith("s") for word in words(variable.name))


def _only(variables: list[Binding]) -> list[Binding]:
    """The one board that these variables hold between them."""
    written = [v for v in variables if v.value is not None] or variables
    if are_halves(written):
        return written
    if any(variable.value != written[0].value for variable in written):
        raise _SeveralError(written)
    # They are all alike. Prefer one that code changes, so that the change is reported.
    changed = [variable for variable in written if variable.unknown_from]
    return (changed or written)[:1]


def _jumps(variable: Binding) -> set[tuple[int, int]]:
    """The variable's jumps. There are none if it holds anything but jumps."""
    found = variable.found
    return set() if found.faults else {(jump.source, jump.end) for jump in found.jumps}


def _advice_on(rivals: list[Binding], candidates: list[Binding], tree: ast.Module) -> str:
    """Whoever keeps only one half of a board loses its snakes, so halves are named together."""
    tables = [v for v in candidates if half_of(v) and v.value]
    groups = paired(tables, tree)
    has_both_kinds = len(set(map(half_of, tables))) == 2
    if has_both_kinds and not all(map(are_halves, groups)):
        ladders = listed(v for v in tables if half_of(v) == "ladder")
        snakes = listed(v for v in tables if half_of(v) == "snake")
        return (
            f"could hold several boards, with ladders in {ladders}, and snakes in {snakes}. "
            "Keep one table of each"
        )
    groups += [[variable] for variable in rivals if variable not in tables]
    groups.sort(key=lambda group: group[0].line)
    boards = listed(" with ".join(map(str, group)) for group in groups)
    return f"could hold several boards: {boards}. Keep one, or pick one with variable"
