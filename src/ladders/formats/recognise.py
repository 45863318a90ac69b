"""From the keys of a board file to a draft."""

from collections.abc import Iterator, Sequence
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from ladders.formats.draft import CellList, Draft
from ladders.formats.found import FoundJumps
from ladders.formats.hints import Said, questions_about
from ladders.formats.numbers import is_number, whole
from ladders.formats.plain import Keyed, Keys, Pair, UnreadableError, all_pairs, shown
from ladders.formats.schema import KEYS_OFF, RULES_OFF, BoardFile, RulesKeys, complaint, is_null
from ladders.formats.shapes import find_jumps
from ladders.formats.suspects import has_board_keys
from ladders.formats.unknown_keys import fault_of_unknown_key
from ladders.formats.vocabulary import JUMP_KEYS, RULE_KEYS, key_for, normal, rule_for
from ladders.game.board import CHECKLIST_ITEMS
from ladders.game.faults import Place, listed
from ladders.game.validation import Kind

Model = TypeVar("Model", bound=BaseModel)

_NESTED_KEYS = {"rules": RULE_KEYS, "checklist": CHECKLIST_ITEMS}


def recognise(data: object, origin: str) -> Draft:
    """Turn plain data into a draft.

    A reader that has found the jumps already gives them as `FoundJumps`.
    """
    draft = Draft(origin)
    settings: dict[str, Any] = {}
    jump_data, ignored = [], []
    pairs = list(_top_level(data))
    for label, value in pairs:
        key = key_for(label) if label else "jumps"
        if key in ("size", "cells") and isinstance(value, list) and len(value) > 2:
            key = "jumps"  # it lists the cells, and doesn't count them
        if key in JUMP_KEYS:
            jump_data.append((JUMP_KEYS[key], label, value))
        elif key is None or (key == "size" and not is_number(value)):
            if fault := fault_of_unknown_key(label, value):
                draft.fault(f"{shown(label)}: {fault}")
            elif label != "$schema":
                draft.note(f"{shown(label)} is not a key of a board, and is ignored.")
                ignored.append(Said(str(label), value))
        elif key == "rules" and isinstance(value, dict) and isinstance(settings.get(key), dict):
            settings[key] = Keyed([*all_pairs(settings[key]), *all_pairs(value)])
        elif value is None and key not in KEYS_OFF:
            draft.empty.add(key)
        elif key in settings and settings[key] != value:
            draft.fault(f"the {key} is given twice. Keep one.", key=label)
        else:
            settings[key] = value
            if key in ("start", "finish") and normal(label) != key:
                draft.note(f"{shown(label)} is taken as the {key}.")
    draft.questions += questions_about(ignored, settings.get("columns"))
    if grid := _grid_size(pairs):
        settings.setdefault("cells", grid)
    counts = {key: settings.pop(key) for key in list(settings) if key in ("size", "cells")}
    _read_settings(settings, draft)
    listed_cells = [_read_jumps(kind, label, value, draft) for kind, label, value in jump_data]
    if not any(listed_cells):
        _read_counts(counts, draft)
    elif counts:
        draft.note(f"{listed(counts)} is ignored, as every cell is listed.")
    return draft


def _top_level(data: object) -> Iterator[Pair]:
    """The keys of a board with their values. Bare jumps come under the empty key."""
    if isinstance(data, list) and len(data) == 1 and has_board_keys(data[0]):
        data = data[0]
    if data is None:
        return
    if isinstance(data, list):
        _refuse_sections(data[:20])
    if not isinstance(data, dict):
        yield "", data
        return
    numbered = [[key, value] for key, value in all_pairs(data) if is_number(key)]
    if numbered and all(value is not None for _, value in numbered):
        yield "", numbered
    for label, value in all_pairs(data):
        if normal(label) in ("board", "game") and isinstance(value, dict | list):
            yield from _top_level(value)
        elif not is_number(label) or value is None:
            yield label or "''", value  # a key that is really empty must not pass for bare jumps


def _refuse_sections(members: list[Any]) -> None:
    """A list may hold jumps, but not boards or parts of one."""
    sections = [member for member in members if has_board_keys(member)]
    if not sections:
        return
    keys = [key_for(key) for section in sections for key in section]
    if any(keys.count(key) > 1 for key in JUMP_KEYS):
        raise UnreadableError("holds several boards. Give each its own file")
    raise UnreadableError(
        "a list of sections is not supported. Write one board, with its ladders and its "
        "snakes side by side under those two keys"
    )


def _grid_size(pairs: list[Pair]) -> int | None:
    """Rows times columns, so that 100 is not assumed for a 12×10 board."""
    sides = {normal(label): value for label, value in pairs}
    for across, down in (("columns", "rows"), ("cols", "rows"), ("width", "height")):
        lengths = [str(sides.get(side)) for side in (across, down)]
        if all(length.isdecimal() and len(length) < 3 for length in lengths):
            return int(lengths[0]) * int(lengths[1])
    return None


def _read_settings(settings: dict[str, Any], draft: Draft) -> None:
    for key in _NESTED_KEYS:
        if isinstance(settings.get(key), dict):
            settings[key] = _with_normal_keys(key, settings[key], draft)
    rules: dict[str, Any] = {}
    if isinstance(settings.get("rules"), dict):
        rules = _read_rules(settings.pop("rules"), draft)
    model = _sound_part(BoardFile, settings, draft)
    off = {key: KEYS_OFF[key] for key, value in settings.items() if value is None}
    draft.settings = model.model_dump(exclude_none=True) | off
    if rules:
        draft.settings["rules"] = rules
    draft.stated = {*draft.settings, *rules}


def _read_rules(given: dict[str, Any], draft: Draft) -> dict[str, Any]:
    """The rules, with their values as `Rules` holds them."""
    off = {rule: RULES_OFF[rule] for rule in given if rule in RULES_OFF and is_null(given[rule])}
    others = {rule: value for rule, value in given.items() if rule not in off}
    draft.empty |= {rule for rule, value in others.items() if value is None}
    model = _sound_part(RulesKeys, others, draft, section=["rules"])
    return {rule: value for rule, value in model if value is not None} | off


def _sound_part(
    model: type[Model], values: dict[str, Any], draft: Draft, section: Sequence[str] = ()
) -> Model:
    """The model of the values that have no fault. The draft gets the faults of the others."""
    try:
        return model.model_validate(values)
    except ValidationError as invalid:
        for error in invalid.errors():
            place = [*section, *map(str, error["loc"])]
            beside = _NESTED_KEYS.get(place[0], ())
            draft.fault(f"{': '.join(place)}: {complaint(error, beside)}")
            draft.spoilt.update(section, [str(error["loc"][0])])
    return model.model_validate({k: v for k, v in values.items() if k not in draft.spoilt})


def _with_normal_keys(section: str, mapping: Keys, draft: Draft) -> dict[str, Any]:
    renamed: dict[str, Any] = {}
    for label, value in all_pairs(mapping):
        known = rule_for(label) if section == "rules" else key_for(label)
        key = known or normal(label)
        if key in renamed:
            draft.fault(f"{section}: {key} is given twice. Keep one.")
        renamed[key] = value
    return renamed


def _read_jumps(kind: Kind, label: str, data: object, draft: Draft) -> bool:
    """Add the jumps under one key, and say whether they came as a list of every cell."""
    finish = draft.settings.get("finish")
    if isinstance(data, FoundJumps):
        found = data
    else:
        found = find_jumps(data, kind, Place(draft.origin, label), finish)
    if kind in draft.jumps and label:
        draft.fault(f"the {kind}s are given twice. Put them under one key.", key=label)
    draft.jumps.setdefault(kind, []).extend(found.jumps)
    draft.faults += found.faults
    if found.ignored:
        draft.note(f"{listed(found.ignored)} beside the {kind}s: not needed, and ignored.")
    if found.last_cell is None:
        return False

    if found.is_unnumbered and normal(label) != "special_cells":  # the worksheet's begins at 0
        draft.cell_list = CellList(entries=found.last_cell + 1, jumps=found.jumps)
    else:
        draft.end_at(found.last_cell)
    return True


def _read_counts(counts: dict[str, Any], draft: Draft) -> None:
    """`size` is the finish unless it looks like something else. `cells` only checks the finish."""
    for key, value in counts.items():
        try:
            count = whole(value)
        except UnreadableError as error:
            draft.fault(f"{error}.", key=key)
            continue
        highest = draft.highest_square
        looks_like_a_side = count < highest <= count**2
        looks_like_pixels = 90 < highest <= 100 and count >= 200
        if "finish" in draft.settings or "finish" in draft.spoilt:
            draft.note(f"{key} is ignored, as the finish is given.")
        elif key == "cells":
            draft.cells = count
        elif looks_like_a_side or looks_like_pixels:
            draft.spoilt.add("finish")
            draft.fault(
                f"size: {count} looks like the board's side, not its last square, as the jumps "
                f"reach {highest}. In its place, give the last square as finish."
            )
        else:
            draft.settings["finish"] = count
            draft.stated.add("finish")
            draft.note(f"the size, {count}, is taken as the finish.")
