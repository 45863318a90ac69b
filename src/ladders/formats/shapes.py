"""Which shape some jumps come in: a mapping, pairs, records, or a list per cell."""

import re
from collections.abc import Sequence
from typing import Any, TypeGuard

from ladders.formats import cell_lists
from ladders.formats.found import EXAMPLE, UNWRAP, FoundJumps, WrittenPair, end_in, is_a_distance
from ladders.formats.numbers import is_number, whole
from ladders.formats.plain import UnreadableError, all_pairs, shown
from ladders.formats.records import read_record
from ladders.formats.suspects import has_board_keys
from ladders.formats.vocabulary import role_in
from ladders.game.faults import Message, Place
from ladders.game.validation import Kind, WrittenJump

ARROW = re.compile(r"\s*(?:[-=–—]*>|[→⟶➔➜➝⇒↦])\s*|(?<=\d)(?:[-–—:]| [-–—] | ?: | to )(?=\d)")


def find_jumps(data: object, kind: Kind, place: Place, finish: int | None = None) -> FoundJumps:
    """The jumps that `data` holds, and a fault for every part of it that is none."""
    found = FoundJumps()
    try:
        if _is_list_of_numbers(data) and kind == "jump":
            cell_lists.read_list([end_in(cell) for cell in data], place, found)
            return found
        members = _members(data)
    except UnreadableError as error:
        return FoundJumps(faults=[Message(place, f"{error}.")])

    ends = []
    for member in members:
        if jump := one_jump(member, kind, place, found):
            ends.append(jump)
    return settled(ends, kind, place, finish, found)


def one_jump(member: object, kind: Kind, place: Place, found: FoundJumps) -> WrittenPair | None:
    """A pair, a record or text. If it is no jump, `found` gets the fault."""
    try:
        source, end, kind = _read_jump(member, kind, found)
    except UnreadableError as error:
        found.fault(place, error)
        return None
    return WrittenPair(source, end, kind, place)


def settled(
    ends: list[WrittenPair], kind: Kind, place: Place, finish: int | None, found: FoundJumps
) -> FoundJumps:
    """`found`, with these as its jumps, or as its cells if there is one for each."""
    if kind == "jump" and cell_lists.is_table_of_cells(ends, finish):
        try:
            cell_lists.read_table(ends, place, found)
        except UnreadableError as error:
            found.fault(place, error)
        return found
    for source, end, its_kind, where in ends:
        if end is None:
            found.fault(where, f"the jump from {source} has no end. {EXAMPLE}")
        elif end < 0:
            found.fault(where, is_a_distance(end))
        else:
            found.jumps.append(WrittenJump(source, end, its_kind, where))
    return found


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
        if has_board_keys(data):
            raise UnreadableError(f"a board stands here, where only jumps belong. {UNWRAP}")
        for key, member in data.items():
            if not is_number(key) and isinstance(member, dict | list):
                raise UnreadableError(
                    f"{shown(key)} is no square, so what stands under it is not read. Put the "
                    "jumps directly under ladders, snakes or jumps, with no names or other keys"
                )
        return [list(pair) for pair in all_pairs(data)]
    if isinstance(data, str) and ARROW.search(data):
        return re.split(r"\s*[,;\n]\s*|\s+", ARROW.sub("→", data).strip())
    if is_number(data):
        count = "If it is their number, it belongs under checklist"
        raise UnreadableError(f"{shown(data)} holds no jumps. {EXAMPLE}. {count}")
    if not isinstance(data, list):
        raise UnreadableError(f"{shown(data)} holds no jumps. {EXAMPLE}")
    if _is_list_of_numbers(data):
        raise UnreadableError(f"this list has single numbers, where pairs belong. {EXAMPLE}")
    if len(data) > 1 and all(_is_list_of_numbers(row) and len(row) > 2 for row in data):
        raise UnreadableError(f"this is a grid, whose numbering cannot be told. {EXAMPLE}")
    return data


def _read_jump(member: object, kind: Kind, found: FoundJumps) -> tuple[int, int | None, Kind]:
    if isinstance(member, dict):
        pairs = list(all_pairs(member))
        is_one_pair = len(pairs) == 1 and is_number(pairs[0][0])  # as in {3: 22}
        if not is_one_pair:
            return read_record(member, kind, found)
        member = list(pairs[0])
    parts = ARROW.split(member) if isinstance(member, str) else member
    if not isinstance(parts, list) or len(parts) != 2:
        raise UnreadableError(f"{_spelt_out(member)} is not one jump. {EXAMPLE}")
    return whole(parts[0]), end_in(parts[1]), kind


def _spelt_out(member: object) -> str:
    if isinstance(member, list):
        return f"[{', '.join(map(shown, member[:6]))}]"
    return shown(member)
