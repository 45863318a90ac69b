"""Rules that a file states in sentences. They are asked about, and never applied."""

import re

from ladders.formats.plain import shown
from ladders.formats.questions import Question
from ladders.formats.vocabulary import words
from ladders.formats.write import rules_data
from ladders.game.rules import Rules

FACES = {"one": "1", "two": "2", "three": "3", "four": "4", "five": "5", "six": "6", "sixes": "6"}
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


def states_a_rule(text: str) -> bool:
    if not any(map(str.isalpha, text)):  # this spares most rows of a table the slow patterns
        return False
    return bool(keys_for(text)) or says(text, _OTHER_RULE)


def question_about(text: str, place: str) -> Question:
    """Ask about a text that states a rule. Stating the nearest settings answers the question."""
    finding = f"{place}: {shown(text)} is a rule in words, and those are not read"
    settings = settings_for(text)
    if not settings:
        return Question(f"{finding}. Delete it, and state the rule as docs/boards.md shows")
    if says(text, _DENIAL):
        usual = rules_data(Rules()) | {"meet": "share"}
        return Question(finding, {key: usual[key] for key in settings})
    return Question(finding, settings, points_to_values=True)


def settings_for(text: str) -> dict[str, object]:
    settings = {key: _value_of(key, text) for key in keys_for(text)}
    # These two rules cannot be played without another.
    if "third_again" in settings:
        settings["again_on"] = _value_of("again_on", text)
    if settings.get("again_on") == "doubles":
        settings["dice_count"] = 2
    return settings


def _value_of(key: str, text: str) -> object:
    if key == "overshoot":
        return "bounce" if says(text, r"bounces?|back|backwards?") else "stay"
    if key == "third_again":
        if says(text, r"home|start|beginning"):
            return "restart"
        return "undo" if says(text, r"back|undo\w*") else "skip"
    if key == "meet":
        if says(text, r"swap\w*|(change|switch|trade) places"):
            return "swap"
        return "block" if says(text, r"block\w*|cannot|can t|may not") else "bump"
    if key == "dice_count":
        return 2
    if key == "again_on" and says(text, r"doubles?"):
        return "doubles"
    return _faces_in(text)


def _faces_in(text: str) -> int | list[int]:
    """The rolls named in 'a six' or 'a 1 or 6', as the value of a setting. 6 is the usual one."""
    named = re.findall(rf"\b(?:an?|or|on|{_ROLL}) {_FACE}\b", " ".join(words_of(text)))
    faces = sorted({int(FACES.get(groups[-1], groups[-1])) for groups in named}) or [6]
    return faces if len(faces) > 1 else faces[0]


def keys_for(text: str) -> list[str]:
    return [key for key, sign in _SIGNS.items() if says(text, sign)]


def says(text: str, sign: str) -> bool:
    return re.search(rf"\b({sign})\b", " ".join(words_of(text))) is not None


def words_of(text: str) -> list[str]:
    """The text's words, without the number that a list of rules gives it."""
    return words(re.sub(r"^(\d+[.)]|[Rr]ule \d+[.:]?)\s", "", text))
