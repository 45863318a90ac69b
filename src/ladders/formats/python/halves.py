"""Which table of ladders goes with which table of snakes."""

import ast
from collections import Counter, defaultdict
from collections.abc import Iterator

from ladders.formats.python.flows import arguments_of, label
from ladders.formats.python.variables import Binding
from ladders.formats.vocabulary import kind_in, words
from ladders.game.validation import Kind


def half_of(variable: Binding) -> Kind | None:
    """'ladder' or 'snake', if its name says so or all its jumps go one way."""
    kind = kind_in(variable.name)
    if kind in ("ladder", "snake"):
        return kind
    found = variable.found
    if found.faults or found.last_cell or not any(jump.end for jump in found.jumps):
        return None
    if all(jump.end > jump.source for jump in found.jumps):
        return "ladder"
    if all(jump.end < jump.source for jump in found.jumps):
        return "snake"
    return None


def are_halves(variables: list[Binding]) -> bool:
    return len(variables) == 2 and set(map(half_of, variables)) == {"ladder", "snake"}


def paired(halves: list[Binding], tree: ast.Module) -> list[list[Binding]]:
    """The pairs, and then each half that is in none."""
    if are_halves(halves):
        return [halves]
    pairs = list(dict.fromkeys([*_named_alike(halves), *_used_together(halves, tree)]))
    taken = {half for pair in pairs for half in pair}
    in_order = [sorted(pair, key=lambda half: half.line) for pair in pairs]
    return in_order + [[half] for half in halves if half not in taken]


def _named_alike(halves: list[Binding]) -> Iterator[tuple[Binding, Binding]]:
    """long_ladders goes with long_snakes."""
    families: dict[tuple[str, ...], list[Binding]] = defaultdict(list)
    for half in halves:
        families[tuple(word for word in words(half.name) if not kind_in(word))].append(half)
    for family in families.values():
        ladders = [half for half in family if half_of(half) == "ladder"]
        snakes = [half for half in family if half_of(half) == "snake"]
        if len(ladders) == len(snakes):  # where both are set twice, the second values go together
            yield from zip(ladders, snakes, strict=True)
        elif ladders and snakes:
            yield ladders[-1], snakes[-1]


def _used_together(halves: list[Binding], tree: ast.Module) -> Iterator[tuple[Binding, Binding]]:
    """The halves that are used together, as in average(long_ladders, snakes).

    A name that is set twice is left out, since it could mean either table.
    """
    uses = Counter(half.name for half in halves)
    by_name = {half.name: half for half in halves if uses[half.name] == 1}
    for node in ast.walk(tree):
        if isinstance(node, ast.Call) and label(node.func) != "print":
            names = map(label, arguments_of(node))
            given = [by_name[name] for name in names if name in by_name]
            if are_halves(given):
                one, other = given
                yield (one, other) if half_of(one) == "ladder" else (other, one)
