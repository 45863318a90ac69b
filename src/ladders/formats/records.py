"""A jump whose ends have names, as in {from: 3, to: 22} or a row under a header."""

from typing import Any

from ladders.formats.blanks import instead
from ladders.formats.found import FoundJumps, end_in
from ladders.formats.numbers import is_number, whole
from ladders.formats.plain import Keys, UnreadableError, all_pairs, shown
from ladders.formats.rule_words import settings_under
from ladders.formats.suspects import could_hold_jumps
from ladders.formats.vocabulary import kind_for, kind_in, names_a_distance, normal, role_in
from ladders.game.faults import listed
from ladders.game.validation import Kind

_SERIALS = {"id", "no", "nr", "n", "number", "index", ""}
_NAME_THEM = "Name the square where a jump starts 'from', and the one where it ends 'to'"


def read_record(record: Keys, kind: Kind, found: FoundJumps) -> tuple[int, int | None, Kind]:
    """The start, the end and the kind of a record's jump. `found` notes the keys passed over."""
    roles: dict[str, Any] = {}
    keys: dict[str, Any] = {}  # that have those roles
    suspects = []  # ignored keys, once for each square that they could hold
    has_start = any(role_in(key) in ("from", "head", "bottom", "top") for key in record)
    for key, value in all_pairs(record):
        role = role_in(key)
        if role is None or (role == "at" and has_start):
            settings = settings_under(key, value)
            if settings and str(value) not in ("1", "1.0"):  # a chance of 1 changes nothing
                mend = instead(settings).removesuffix(".")
                raise UnreadableError(f"{shown(key)} looks like a rule. {mend}")
            found.ignored[shown(key)] = None
            suspects += [shown(key) for _ in range(_squares_within(key, value))]
        elif role in roles:
            raise _of_one_role(keys[role], key)
        else:
            roles[role], keys[role] = value, key
            kind = _agreed(kind, kind_in(key))
    if len(suspects) > 1:
        names = listed(dict.fromkeys(suspects))
        raise UnreadableError(f"{names} could hold a jump. {_NAME_THEM}", kind="about-keys")
    said = roles.pop("kind", None)
    if said not in (None, ""):
        if kind_for(said) is None and normal(said) not in ("jump", "plain", "normal"):
            raise UnreadableError(f"{shown(said)} is no kind of jump. Write ladder or snake")
        kind = _agreed(kind, kind_for(said))
    if len(roles) != 2:
        raise UnreadableError(f"a jump needs exactly two squares. {_NAME_THEM}")
    return _orient(roles, kind)


def _of_one_role(first: object, second: object) -> UnreadableError:
    if normal(first) == normal(second):
        return UnreadableError(f"{shown(second)} is given twice. Keep one", kind="about-keys")
    problem = f"{shown(first)} and {shown(second)} can't be told apart"
    return UnreadableError(f"{problem}. {_NAME_THEM}", kind="about-keys")


def _squares_within(key: object, value: object) -> int:
    """How many ends of a jump would be lost if this key were wrongly ignored."""
    if normal(key) in _SERIALS or names_a_distance(key):
        return 0
    if is_number(value):
        return 1
    return 2 if could_hold_jumps(value) else 0


def _orient(roles: dict[str, Any], kind: Kind) -> tuple[int, int | None, Kind]:
    """'From' and 'to' give a direction. 'Head' and 'top' don't, so the kind of jump gives it."""
    for role in ("from", "at"):
        if role in roles:
            source = whole(roles.pop(role))
            (other,) = roles.values()
            return source, end_in(other), kind
    if "to" in roles:
        end = end_in(roles.pop("to"))
        (other,) = roles.values()
        return whole(other), end, kind
    squares = {role: whole(square) for role, square in roles.items()}
    is_a_snake = squares.keys() == {"head", "tail"} and squares["head"] > squares["tail"]
    if kind == "jump" and not is_a_snake:
        raise UnreadableError(
            f"{listed(squares.values())} could be the ends of a snake or of a ladder. "
            "Add its kind, or name the squares 'from' and 'to'"
        )
    low, high = sorted(squares.values())
    # People use 'head' and 'tail' either way round, but not these two.
    if squares.get("top", high) < high or squares.get("bottom", low) > low:
        ends = listed(f"its {role} on {square}" for role, square in squares.items())
        mend = "Swap the two squares, or mend the wrong one"
        raise UnreadableError(f"the {kind} with {ends} is upside down. {mend}")
    if kind == "ladder":
        return low, high, "ladder"
    return high, low, "snake"


def _agreed(kind: Kind, other: Kind | None) -> Kind:
    if other in (None, "jump", kind):
        return kind
    if kind != "jump":
        raise UnreadableError(f"a {other} is listed with the {kind}s. Move it, or change its kind")
    return other or kind
