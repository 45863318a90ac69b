"""What one file or config entry says about a board, before `like` fills in the rest."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from pydantic import ValidationError

from ladders.formats.house_rules import advice_within
from ladders.formats.numbers import is_number, whole
from ladders.formats.plain import Keys, Pair, UnreadableError, all_pairs, shown
from ladders.formats.schema import BoardFile, complaint
from ladders.formats.shapes import Found, could_hold_jumps, find_jumps
from ladders.formats.vocabulary import (
    BOARD_KEYS,
    JUMP_KEYS,
    RULE_KEYS,
    key_for,
    kind_in,
    nearest,
    normal,
    role_in,
    rule_for,
    words,
)
from ladders.game.board import CHECKLIST_ITEMS
from ladders.game.faults import Message, MessageKind, Place, listed
from ladders.game.validation import Kind, WrittenJump

_NESTED_KEYS = {"rules": RULE_KEYS, "checklist": CHECKLIST_ITEMS}
_GUESSED_RULES = [key for key in RULE_KEYS if key != "meet"]  # too many words resemble that one
_SINGLE_VALUED = {"title", "source", "columns", "start", "finish"}
_RULE_WORDS = {"exact", "overshoot", "bounce", "again"}
IF_FROM_ONE = "If its first entry is square 1, put a 0 in front of that"
_CONFIG_KEYS = ("like", "change", "design", "observed")


@dataclass
class Draft:
    origin: str  # the file, or the place in the config
    settings: dict[str, Any] = field(default_factory=dict)  # keys of BoardFile, but for jumps
    jumps: dict[Kind, list[WrittenJump]] = field(default_factory=dict)  # by the key they are under
    cells: int | None = None  # a count of cells, which may or may not include the start
    spoilt: set[str] = field(default_factory=set)  # settings that were given, but wrongly
    faults: list[Message] = field(default_factory=list)
    notes: list[Message] = field(default_factory=list)
    assumed_cells: int | None = None  # the length of a list that is only taken to begin at cell 0
    is_program: bool = False  # whose code may hold rules
    limits: set[int] = field(default_factory=set)  # numbers that its code compares with

    def fault(self, text: str, *, key: str = "") -> None:
        self.faults.append(Message(Place(self.origin, key), text))

    def note(self, text: str, *, kind: MessageKind = "other") -> None:
        self.notes.append(Message(Place(self.origin), text, kind))

    def absorb(self, other: "Draft") -> None:
        """Take on what the other has found out, apart from its settings and its jumps."""
        self.cells = other.cells or self.cells
        self.assumed_cells = other.assumed_cells or self.assumed_cells
        self.is_program |= other.is_program
        self.spoilt |= other.spoilt
        self.limits |= other.limits
        self.faults += other.faults
        self.notes += other.notes

    def all_jumps(self) -> list[WrittenJump]:
        return [jump for jumps in self.jumps.values() for jump in jumps]

    @property
    def highest_square(self) -> int:
        return max((max(jump.source, jump.end) for jump in self.all_jumps()), default=0)


def joined(parts: Sequence[Draft]) -> Draft:
    """One board from several files. None of them wins over another."""
    whole = Draft(" and ".join(part.origin for part in parts))
    for part in parts:
        for key, value in part.settings.items():
            first = whole.settings.setdefault(key, value)
            if value != first and key not in ("title", "source"):
                whole.fault("the files differ. Give it in one of them.", key=key)
        for kind, jumps in part.jumps.items():
            whole.jumps.setdefault(kind, []).extend(jumps)
        whole.absorb(part)
    return whole


def recognise(data: object, origin: str) -> Draft:
    """From the keys of a board file. A reader that has found the jumps already gives a `Found`."""
    draft = Draft(origin)
    settings: dict[str, Any] = {}
    jump_data = []
    pairs = list(_top_level(data))
    for label, value in pairs:
        key = key_for(label) if label else "jumps"
        if key in ("size", "cells") and isinstance(value, list) and len(value) > 2:
            key = "jumps"  # it lists the cells, and doesn't count them
        if key in JUMP_KEYS:
            jump_data.append((JUMP_KEYS[key], label, value))
        elif key is None or (key == "size" and not is_number(value)):
            _judge_unknown(label, value, draft)
        elif key in settings and settings[key] != value:
            draft.fault(f"the {key} is given twice. Keep one.", key=label)
        elif value is not None:
            settings[key] = value
            if key in ("start", "finish") and normal(label) != key:
                draft.note(f"{shown(label)} is taken as the {key}.")
    if grid := _grid_size(pairs):
        settings.setdefault("cells", grid)
    counts = {key: settings.pop(key) for key in list(settings) if key in ("size", "cells")}
    _read_settings(settings, draft)
    listed_cells = [_read_jumps(kind, label, value, draft) for kind, label, value in jump_data]
    if not any(listed_cells):
        _read_counts(counts, draft)
    elif counts:
        draft.note(f"the list of cells gives the finish, {draft.settings['finish']}.")
    return draft


def _top_level(data: object) -> Iterator[Pair]:
    """The keys of a board with their values. Bare jumps come under the empty key."""
    if isinstance(data, list) and len(data) == 1 and _has_board_keys(data[0]):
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
    sections = [member for member in members if _has_board_keys(member)]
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


def _has_board_keys(data: object) -> bool:
    return isinstance(data, dict) and any(
        key_for(key) in JUMP_KEYS and isinstance(value, dict | list) for key, value in data.items()
    )


def _judge_unknown(label: object, value: object, draft: Draft) -> None:
    name = shown(label)
    meant = nearest(label, (*BOARD_KEYS, "chutes", "special_cells"))
    if is_number(label):
        draft.fault(
            f"{name}: a number stands alone. Give a jump its end, or write 10000 for 10,000."
        )
    elif normal(label) in ("tile", "tiles") and is_number(value):
        draft.fault(f"{name}: unknown key. If that is the last square, write finish: {value}.")
    elif meant in _SINGLE_VALUED and (_are_records(value) or could_hold_jumps(value)):
        draft.fault(
            f"{name}: unknown key, which could hold a board in a form that is not read. "
            "Give just the finish and the jumps, as in 'finish: 30' and 'jumps: {3: 22, 17: 4}'."
        )
    elif meant:
        draft.fault(f"{name}: unknown key. Did you mean {meant}?")
    elif normal(label) == "dice":
        draft.fault(
            f"{name}: write rules: {{dice_count: 2}} for two dice, or {{die: 8}} for eight sides."
        )
    elif not rule_for(label) and (advice := advice_within(label, value)):
        draft.fault(f"{name}: this looks like a rule. {advice}.")
    elif rule := rule_for(label) or nearest(label, _GUESSED_RULES):
        draft.fault(f"{name}: a rule belongs under rules. Write rules: {{{rule}: …}}.")
    elif _RULE_WORDS.intersection(words(label)):
        rules = listed(RULE_KEYS, "or", most=20)
        draft.fault(f"{name}: this looks like a rule. Under rules, use {rules}.")
    elif isinstance(value, list) and could_hold_jumps(value) and _are_squares(value):
        draft.fault(
            f"{name}: unknown key. Squares can have miss_turns or roll_again. Other kinds of "
            "square are not supported: remove it, to solve the game without them."
        )
    elif _belongs_in_the_config(label, value):
        draft.fault(f"{name}: this key belongs in the board's entry in the config. Move it there.")
    elif could_hold_jumps(value) or (kind_in(label) and role_in(label)):
        draft.fault(
            f"{name}: unknown key, which could hold jumps or another board. "
            "Call it ladders, snakes or jumps, or remove it."
        )
    elif label != "$schema":
        draft.note(f"{name} is not a key of a board, and is ignored.")


def _are_records(value: object) -> bool:
    return isinstance(value, list) and any(isinstance(member, dict) for member in value[:20])


def _belongs_in_the_config(label: object, value: object) -> bool:
    if normal(label) == "design":  # as mere text, it describes the board's look
        return isinstance(value, dict)
    return normal(label) in _CONFIG_KEYS


def _are_squares(values: list[Any]) -> bool:
    """And not a list per cell, whose plain cells repeat a marker or begin at 0."""
    numbers = [str(value) for value in values]
    are_distinct = len(set(numbers)) == len(numbers)
    return all(map(str.isdecimal, numbers)) and are_distinct and "0" not in numbers


def _read_settings(settings: dict[str, Any], draft: Draft) -> None:
    for key in _NESTED_KEYS:
        if isinstance(settings.get(key), dict):
            settings[key] = _with_normal_keys(key, settings[key], draft)
    try:
        model = BoardFile.model_validate(settings)
    except ValidationError as invalid:
        for error in invalid.errors():
            key = str(error["loc"][0])
            place = ": ".join(map(str, error["loc"]))
            draft.fault(f"{place}: {complaint(error, _NESTED_KEYS.get(key, ()))}")
            draft.spoilt.add(key)
        sound = {key: value for key, value in settings.items() if key not in draft.spoilt}
        model = BoardFile.model_validate(sound)
    draft.settings = model.model_dump(exclude_none=True)
    if model.rules:  # a dump would turn each Fraction into text
        draft.settings["rules"] = {rule: value for rule, value in model.rules if value is not None}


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
    if isinstance(data, Found):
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
    if first := found.first_cell:
        if first.square == 1:
            draft.note(f"the list is read from square 1, as {first.shown_by}.")
        elif not first.shown_by and finish != found.last_cell:
            draft.assumed_cells = found.last_cell + 1
    finish = draft.settings.setdefault("finish", found.last_cell)
    if finish > found.last_cell:
        mend = "List every cell from 0 to the finish"
        if finish == draft.assumed_cells:
            mend = IF_FROM_ONE
        draft.fault(
            f"the list of cells ends on {found.last_cell}, but the finish is {finish}. {mend}."
        )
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
            meant = count**2 if looks_like_a_side else 100
            draft.fault(
                f"size: {count} looks like the board's side, not its last square, as the jumps "
                f"reach {highest}. Write finish: {meant}, or whichever square ends the game."
            )
        else:
            draft.settings["finish"] = count
            draft.note(f"the size, {count}, is taken as the finish.")
