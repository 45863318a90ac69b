"""The one place that recognises jumps: as a mapping, pairs, records, or a list per cell."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, NamedTuple, TypeGuard

from ladders.formats.house_rules import advice_within
from ladders.formats.numbers import is_number, whole
from ladders.formats.plain import Keys, UnreadableError, all_pairs, shown
from ladders.formats.vocabulary import kind_for, kind_in, names_a_distance, normal, role_in
from ladders.game.faults import Message, Place, listed, named_squares
from ladders.game.validation import Kind, WrittenJump

ARROW = re.compile(r"\s*(?:[-=–—]*>|[→⟶➔➜➝⇒↦])\s*|(?<=\d)(?:[-–—:]| [-–—] | ?: | to )(?=\d)")
EXAMPLE = "Write each jump as the square where it starts and the one where it ends, as in 3: 22"
SHORTEST_TABLE = 8  # fewer rows than this are never taken for a row per cell
_SERIALS = {"id", "no", "nr", "n", "number", "index", ""}


class FirstCell(NamedTuple):
    square: int
    shown_by: str = ""  # how the file shows that, in words. Empty if it is only assumed.


@dataclass
class Found:
    jumps: list[WrittenJump] = field(default_factory=list)
    last_cell: int | None = None  # known only when every cell is listed
    first_cell: FirstCell | None = None  # of a list, whose cells have no numbers beside them
    faults: list[Message] = field(default_factory=list)
    ignored: dict[str, None] = field(default_factory=dict)  # columns and keys, in order

    def fault(self, place: Place, problem: str | UnreadableError) -> None:
        self.faults.append(Message(place, f"{problem}."))


class Ends(NamedTuple):
    source: int
    end: int | None
    kind: Kind
    place: Place


def find_jumps(
    data: object,
    kind: Kind,
    place: Place,
    finish: int | None = None,
    first_cell: FirstCell | None = None,
) -> Found:
    """The jumps that `data` holds, and a fault for every part of it that is none.

    `first_cell` is for a list, if something other than the list shows where it begins.
    """
    found = Found()
    try:
        if _is_list_of_numbers(data) and kind == "jump":
            cells = [_end(cell) for cell in data]
            found.first_cell = _shown_by_own_numbers(cells) or first_cell or FirstCell(0)
            _read_cells(cells, found.first_cell.square, place, found)
            return found
        members = _members(data)
    except UnreadableError as error:
        return Found(faults=[Message(place, f"{error}.")])

    ends = []
    for member in members:
        if jump := one_jump(member, kind, place, found):
            ends.append(jump)
    return settled(ends, kind, place, finish, found)


def one_jump(member: object, kind: Kind, place: Place, found: Found) -> Ends | None:
    """A pair, a record or text. If it is no jump, `found` gets the fault."""
    try:
        source, end, kind = _read_jump(member, kind, found)
    except UnreadableError as error:
        found.fault(place, error)
        return None
    return Ends(source, end, kind, place)


def settled(ends: list[Ends], kind: Kind, place: Place, finish: int | None, found: Found) -> Found:
    """`found`, with these as its jumps, or as its cells if there is one for each."""
    if kind == "jump" and _is_table_of_cells(ends, finish):
        cells = sorted(ends, key=lambda cell: cell.source)
        try:
            _require_each_cell_once(cells)
            _read_cells([cell.end for cell in cells], cells[0].source, place, found)
        except UnreadableError as error:
            found.fault(place, error)
        return found
    for source, end, its_kind, where in ends:
        if end is None:
            found.fault(where, f"the jump from {source} has no end. {EXAMPLE}")
        elif end < 0:
            found.fault(where, _distance(end))
        else:
            found.jumps.append(WrittenJump(source, end, its_kind, where))
    return found


def could_hold_jumps(data: object, depth: int = 4) -> bool:
    if isinstance(data, str):
        return re.search(r"\d\s*(?:[-=]>|→)\s*\d", data) is not None
    if not isinstance(data, dict | list) or depth == 0:
        return False
    if isinstance(data, list):
        members = data[:20]
        if len(members) > 1 and all(map(is_number, members)):
            return True
    else:
        pairs = list(islice(data.items(), 20))
        members = [value for _, value in pairs]
        numbered = [key for key, value in pairs if is_number(value)]
        named_ends = [key for key in numbered if role_in(key)]
        if any(map(is_number, numbered)) or len(named_ends) > 1:
            return True
    return any(could_hold_jumps(member, depth - 1) for member in members)


def _is_list_of_numbers(data: object) -> TypeGuard[list[object]]:
    if not isinstance(data, list) or any(isinstance(cell, dict | list) for cell in data):
        return False
    return any(map(is_number, data))


def _members(data: object) -> Sequence[Any]:
    """The jumps one by one, each still a pair, a record or text."""
    if data is None:
        return []
    if isinstance(data, dict):
        if data and all(role_in(key) for key in data):
            return [data]
        for key, member in data.items():
            if not is_number(key) and isinstance(member, dict | list):
                mend = "Put them directly under ladders, snakes or jumps, without a count"
                raise UnreadableError(f"jumps under {shown(key)} are not supported. {mend}")
        return [list(pair) for pair in all_pairs(data)]
    if isinstance(data, str) and ARROW.search(data):
        return re.split(r"\s*[,;\n]\s*|\s+", ARROW.sub("→", data).strip())
    if not isinstance(data, list):
        raise UnreadableError(f"{shown(data)} holds no jumps. {EXAMPLE}")
    if _is_list_of_numbers(data):
        raise UnreadableError(f"this list has single numbers, where pairs belong. {EXAMPLE}")
    if len(data) > 1 and all(_is_list_of_numbers(row) and len(row) > 2 for row in data):
        raise UnreadableError(f"this is a grid, whose numbering cannot be told. {EXAMPLE}")
    return data


def _read_jump(member: object, kind: Kind, found: Found) -> tuple[int, int | None, Kind]:
    if isinstance(member, dict):
        pairs = list(all_pairs(member))
        is_one_pair = len(pairs) == 1 and is_number(pairs[0][0])  # as in {3: 22}
        if not is_one_pair:
            return _read_record(member, kind, found)
        member = list(pairs[0])
    parts = ARROW.split(member) if isinstance(member, str) else member
    if not isinstance(parts, list) or len(parts) != 2:
        raise UnreadableError(f"{_spelt_out(member)} is not one jump. {EXAMPLE}")
    return whole(parts[0]), _end(parts[1]), kind


def _spelt_out(member: object) -> str:
    if isinstance(member, list):
        return f"[{', '.join(map(shown, member[:6]))}]"
    return shown(member)


def _read_record(record: Keys, kind: Kind, found: Found) -> tuple[int, int | None, Kind]:
    roles: dict[str, Any] = {}
    suspects = []  # ignored keys, once for each square that they could hold
    has_start = any(role_in(key) in ("from", "head", "bottom", "top") for key in record)
    for key, value in all_pairs(record):
        role = role_in(key)
        if role is None or (role == "at" and has_start):
            advice = advice_within(key, value)
            if advice and str(value) not in ("1", "1.0"):  # a chance of 1 changes nothing
                raise UnreadableError(f"{shown(key)} looks like a rule. {advice}")
            found.ignored[shown(key)] = None
            suspects += [shown(key) for _ in range(_squares_within(key, value))]
        elif role in roles:
            raise UnreadableError(f"{shown(key)} repeats another key or column. Keep one of them")
        else:
            roles[role] = value
            kind = _agreed(kind, kind_in(key))
    if len(suspects) > 1:
        names = listed(dict.fromkeys(suspects))
        raise UnreadableError(f"{names} could hold a jump. Name its squares 'from' and 'to'")
    said = roles.pop("kind", None)
    if said not in (None, ""):
        if kind_for(said) is None and normal(said) not in ("jump", "plain", "normal"):
            raise UnreadableError(f"{shown(said)} is no kind of jump. Write ladder or snake")
        kind = _agreed(kind, kind_for(said))
    if len(roles) != 2:
        raise UnreadableError("a jump needs exactly two squares. Name them 'from' and 'to'")
    return _orient(roles, kind)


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
            return source, _end(other), kind
    if "to" in roles:
        end = _end(roles.pop("to"))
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
    if kind == "ladder":
        return low, high, "ladder"
    return high, low, "snake"


def _agreed(kind: Kind, other: Kind | None) -> Kind:
    if other in (None, "jump", kind):
        return kind
    if kind != "jump":
        raise UnreadableError(f"a {other} is listed with the {kind}s. Move it, or change its kind")
    return other or kind


def _end(value: object) -> int | None:
    if value in (None, ""):
        return None
    if isinstance(value, str) and value.strip().startswith("+") and is_number(value):
        raise UnreadableError(_distance(value))
    return whole(value)


def _distance(value: object) -> str:
    return f"{shown(value)} is a distance, not a square. {EXAMPLE}"


def _is_table_of_cells(ends: list[Ends], finish: int | None) -> bool:
    """Whether these are a row for each cell, in any order, and not a row for each jump."""
    if len(ends) < SHORTEST_TABLE:
        return False
    sources = [jump.source for jump in ends]
    first = min(sources)
    last = max(ends, key=lambda jump: jump.source)
    if finish not in (None, last.source) or not _could_be_plain(last):
        return False
    counts_up = all(source == first + row for row, source in enumerate(sources))
    if first <= 1 and counts_up:
        return True
    # '5 0' may also be a snake to the start, so without the order we need more evidence.
    mostly_plain = sum(map(_could_be_plain, ends)) > len(ends) / 2
    nearly_every_cell = len(set(sources)) >= 0.85 * last.source
    return mostly_plain and nearly_every_cell


def _could_be_plain(cell: Ends) -> bool:
    return cell.end in (None, -1, 0, cell.source)


def _require_each_cell_once(cells: list[Ends]) -> None:
    """A cell that was left out may have had a jump, so we don't take it for a plain one."""
    times = Counter(cell.source for cell in cells)
    slips = []
    if missing := [cell for cell in range(1, max(times)) if cell not in times]:
        slips.append(f"leaves out {named_squares(missing)}")
    if repeated := [cell for cell, count in times.items() if count > 1]:
        slips.append(f"repeats {named_squares(repeated)}")
    if slips:
        raise UnreadableError(
            f"this lists plain squares too, but {listed(slips)}. Give every square once, "
            "in any order, or give only the jumps and the finish"
        )


def _shown_by_own_numbers(ends: list[int | None]) -> FirstCell | None:
    """Plain cells that hold their own number show whether the list counts from 0 or from 1."""
    for first in (0, 1):
        own = [end == cell for cell, end in enumerate(ends, first)]
        # Each number just once, in any order, is how the squares are laid out, and no jumps.
        is_a_numbering = first == 1 and set(ends) == set(range(1, len(ends) + 1))
        if own[-1] and sum(own) > len(ends) / 2 and not is_a_numbering:
            return FirstCell(first, "its plain cells hold their own numbers")
    return None


def _read_cells(ends: list[int | None], first: int, place: Place, found: Found) -> None:
    cells = dict(enumerate(ends, first))
    found.last_cell = first + len(ends) - 1
    for cell, end in _special_cells(cells):
        if end < 0:
            raise UnreadableError(f"cell {cell}: {_distance(end)}")
        found.jumps.append(WrittenJump(cell, end, "jump", place))


def _special_cells(cells: dict[int, int | None]) -> Iterator[tuple[int, int]]:
    """The commonest marker is the one for plain cells. Any other value is where a jump ends."""
    plain = {
        "nothing": {cell for cell, end in cells.items() if end is None},
        "-1": {cell for cell, end in cells.items() if end == -1},
        "its own number": {cell for cell, end in cells.items() if end == cell},
        "0": {cell for cell, end in cells.items() if end == 0},
    }
    # No jump starts on the finish, so the last cell shows the marker unless the list is wrong.
    last = max(cells)
    marker = max(plain, key=lambda name: (last in plain[name], len(plain[name])))
    shifted = sum(end == cell + 1 for cell, end in cells.items())
    too_few_are_plain = 4 * len(plain[marker]) < len(cells)
    counts_from_one = shifted > len(cells) / 2 and last > 2
    if too_few_are_plain or counts_from_one:
        raise UnreadableError(
            "this list is not one entry per cell, counted from cell 0, with 0, -1 or its own "
            "number on each plain cell. Write it so, as in [0, 4, 0, 0, 0], or as pairs"
        )
    if len(plain["0"] - {0}) > len(plain[marker]):
        raise UnreadableError(f"plain cells hold both 0 and {marker}. Use one of them throughout")
    for cell, end in cells.items():
        if end is not None and cell not in plain[marker] and (cell, end) != (0, 0):
            yield cell, end
