"""Whether a value that we would pass over could hold jumps."""

import re
from itertools import islice

from ladders.formats.numbers import is_number
from ladders.formats.vocabulary import JUMP_KEYS, key_for, role_in


def has_board_keys(data: object) -> bool:
    return isinstance(data, dict) and any(
        key_for(key) in JUMP_KEYS and isinstance(value, dict | list) for key, value in data.items()
    )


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
