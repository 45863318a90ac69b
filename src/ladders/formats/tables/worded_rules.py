"""Rules that a text or a table states in sentences. They are pointed out, and never applied."""

import re
from collections.abc import Sequence

from ladders.formats.tables import phrases
from ladders.formats.tables.rows import Row
from ladders.formats.vocabulary import kind_in, role_in, words
from ladders.game.faults import listed

_FACES = {"one": "1", "two": "2", "three": "3", "four": "4", "five": "5", "six": "6", "sixes": "6"}
_ROLL = r"(roll|throw)(s|n|ed|ing)?"
_FACE = r"([1-6]|one|two|three|four|five|six)"
_RIVAL = r"(opponent|occupied|(another|other|someone|somebody) (player|pawn|piece|counter|else))s?"
_LANDS_ON_RIVAL = rf"land\w* on (\w+ )?{_RIVAL}|(players|pawns) (\w+ ){{0,2}}(same|share a) square"

# Each sign takes several words, as one alone may be in a title: 'Exact answers', 'Bounce!'.
_SIGNS = {
    "overshoot": rf"(land\w*|reach\w*|finish|{_ROLL}) (\w+ ){{0,4}}exactly|exactly (on )?\d+ to"
    r"|exactly to (win|finish)|exact (roll|throw|landing|finish|number to|count to)"
    rf"|bounces? back|you overshoot|(go|goes|move|{_ROLL}) (past|beyond|over) (\d+|the end)",
    "again_on": rf"({_ROLL}|go|goes) (the \w+ )?again|(extra|another|second) (roll|throw|turn|go)",
    "third_again": r"(three|third|3) (consecutive )?(six|sixes|6s|doubles?)",
    "enter_on": rf"(need\w*|{_ROLL}|get) (an? )?({_FACE} or (an? )?)?{_FACE} "
    r"(to|before you( can)?) (start|begin|enter|get on)",
    "meet": _LANDS_ON_RIVAL,
    "dice_count": rf"(use|with|{_ROLL}) (two|2) dice",
}
_OTHER_RULE = (
    r"(if|when|whenever) (you|a player) (land|roll|throw|reach)s?"
    r"|(you|players?) must (land|roll|throw|move|go|climb|slide|wait)"
)
_DENIAL = r"(no|not|t|never) (need|needed|have to|required|get|bounce|roll again)|no (extra|exact)"


def states_a_rule(row: Row) -> bool:
    if not any(map(str.isalpha, row.text)):  # this spares most rows the slow patterns
        return False
    return bool(_keys_for(row)) or _says(row, _OTHER_RULE)


def is_only_a_rule(row: Row) -> bool:
    """Whether it states a rule, and no jump or special square is lost if it is passed over."""
    if row.divided and (row.has_digits or row.count_numbers()):
        return False
    if not states_a_rule(row):
        return False
    keys = _keys_for(row)
    if phrases.heads_missed_turns(row.text) and "third_again" not in keys:
        return False
    said = _words_of(row)
    numbers = [word for word in said if word.isdecimal()]
    if not numbers:
        return True
    if kind_in(row.text) or said[0].isdecimal():
        return False
    if keys == ["overshoot"]:
        return len(set(numbers)) == 1  # which is the finish
    are_faces = set(numbers) <= set(_FACES.values())
    return bool(keys) and are_faces and not _says(row, r"(square|cell|land\w* on) \d+|\d to \d")


def names_the_finish(row: Row) -> bool:
    """Whether a number in this rule is the last square, and not the face of a die."""
    return _keys_for(row) == ["overshoot"]


def is_a_sentence(header: Row) -> bool:
    """'To win, land exactly on the finish' has the words of a header, but only one kind of end."""
    roles = {role_in(cell) for cell in header.filled} - {None}
    return len(roles) == 1 and not kind_in(header.text) and is_only_a_rule(header)


def note_on(rows: Sequence[Row]) -> str:
    """One note for all of a file's rules, with the settings that come nearest to them."""
    settings: dict[str, str] = {}
    for row in rows:
        if not _says(row, _DENIAL):
            settings |= _settings_for(row)
    places = listed((row.place for row in rows), most=20)
    problem = f"rules in words are not applied: {places}."
    manual = "docs/boards.md lists the rules that there are."
    if not settings:
        return f"{problem} Set them under rules in the board's entry: {manual}"
    in_the_file = listed(f"'{key}: {value}'" for key, value in settings.items())
    in_the_entry = ", ".join(f"{key}: {_as_yaml(value)}" for key, value in settings.items())
    return (
        f"{problem} Replace the words with {in_the_file} (a line or row for each setting), "
        f"or with rules: {{{in_the_entry}}} in the board's entry. "
        f"Check that this is what they mean: {manual}"
    )


def _as_yaml(value: str) -> str:
    """Only YAML gets brackets round a list. In a text they would make the file pass for YAML."""
    members = value.split()
    return value if len(members) == 1 else f"[{', '.join(members)}]"


def _settings_for(row: Row) -> dict[str, str]:
    settings = {key: _value_of(key, row) for key in _keys_for(row)}
    # These two rules cannot be played without another.
    if "third_again" in settings:
        settings["again_on"] = _value_of("again_on", row)
    if settings.get("again_on") == "doubles":
        settings["dice_count"] = "2"
    return settings


def _value_of(key: str, row: Row) -> str:
    if key == "overshoot":
        return "bounce" if _says(row, r"bounces?|back|backwards?") else "stay"
    if key == "third_again":
        if _says(row, r"home|start|beginning"):
            return "restart"
        return "undo" if _says(row, r"back|undo\w*") else "skip"
    if key == "meet":
        if _says(row, r"swap\w*|(change|switch|trade) places"):
            return "swap"
        return "block" if _says(row, r"block\w*|cannot|can t|may not") else "bump"
    if key == "dice_count":
        return "2"
    if key == "again_on" and _says(row, r"doubles?"):
        return "doubles"
    return _faces_in(row)


def _faces_in(row: Row) -> str:
    """The rolls named in 'a six' or 'a 1 or 6', as the value of a setting. 6 is the usual one."""
    named = re.findall(rf"\b(?:an?|or|on|{_ROLL}) {_FACE}\b", " ".join(_words_of(row)))
    faces = sorted({_FACES.get(groups[-1], groups[-1]) for groups in named}) or ["6"]
    return " ".join(faces)


def _keys_for(row: Row) -> list[str]:
    return [key for key, sign in _SIGNS.items() if _says(row, sign)]


def _says(row: Row, sign: str) -> bool:
    return re.search(rf"\b({sign})\b", " ".join(_words_of(row))) is not None


def _words_of(row: Row) -> list[str]:
    """Without the number that a list of rules gives it."""
    return words(re.sub(r"^(\d+[.)]|[Rr]ule \d+[.:]?)\s", "", row.text))
