"""Keys, lines and constants that we don't know, but that may be a rule or a size."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ladders.formats.plain import shown
from ladders.formats.questions import Question
from ladders.formats.rule_words import settings_in, settings_named
from ladders.formats.vocabulary import key_for, normal, words

LONGEST_SIDE = 30  # of a board or a die. A larger number is more likely pixels.

_YES, _NO = ("true", "yes", "on"), ("false", "no", "off")
_SIDES = {"rows", "width", "height", "grid", "side", "dimension", "dimensions", "dim"}
_DICE = {"dice", "die", "roll", "spinner"}
_COUNTS = {"num", "number", "n", "count", "nb"}
_MEASURES = {*_COUNTS, "of", "size", "max", "faces", "face", "sides", "value", "board", "length"}
_BY = re.compile(r"\b(\d{1,2}) ?(?:x|×|by) ?(\d{1,2})\b")


class Said(NamedTuple):
    """A label with its value, or a line of text with no value."""

    label: str
    value: object = None
    place: str = ""  # such as "line 3", or empty if the label tells where it is
    line: str = ""  # what stands there

    def __str__(self) -> str:
        return f"{self.place}: {shown(self.line)}" if self.place else shown(self.label)


def questions_about(unknown: Iterable[Said], columns: object = None) -> list[Question]:
    """Ask about each unknown item that may bear on the game.

    `columns` is the board's own, if it has that key.
    """
    questions: list[Question] = []
    sides = []
    for said in unknown:
        if _is_a_side(said):
            sides.append(said)
        else:
            questions += _questions(said)
    if sides:
        lengths = [str(each.value) for each in sides]
        if _small_number(columns) and len(sides) == 1:
            lengths.append(str(columns))
        across, down = int(lengths[0]), int(lengths[-1])
        questions.append(_of_the_size(sides[0], across, down))
    return questions


def of_a_text(text: str, where: object) -> Iterator[Question]:
    """Ask about a text that has a word for a rule. `where` tells its place, and quotes it."""
    if settings := settings_in(text):
        yield Question(f"{where} may be a rule in words", settings, may_be_remark=True)


def _questions(said: Said) -> Iterator[Question]:
    value = said.value
    if isinstance(value, dict):
        for key, member in value.items():
            if not key_for(key):  # under another key, a title or a size is not the board's
                label = f"{said.label}: {key}"
                yield from questions_about([said._replace(label=label, value=member)])
    elif isinstance(value, bool | str) and normal(value) in (*_YES, *_NO):
        yield from _of_a_switch(said)
    elif of_the_dice := _of_the_dice(said):
        yield of_the_dice
    elif settings_named(said.label) and len(words(said.label)) > 1 and _is_set(value):
        yield Question(f"{said} may be a rule", settings_in(said.label))
    else:
        yield from _of_texts(said)


def _of_a_switch(said: Said) -> Iterator[Question]:
    settings = settings_in(said.label)
    if not settings:
        finding = f"{said} says yes or no, so it may be a rule"
        yield Question.of_the_whole_game(finding)
    # No exact landing and no overshoot are opposites. Any other rule that is off is no rule.
    elif normal(said.value) in _YES or "overshoot" in settings:
        yield Question(f"{said} may be a rule", settings)


def _of_texts(said: Said) -> Iterator[Question]:
    values = said.value if isinstance(said.value, list) else [said.value or said.label]
    for text in (value for value in values[:100] if isinstance(value, str)):
        if said.value:
            yield from of_a_text(text, said if said.place else f"{said}: {shown(text)}")
        if sides := _BY.search(text):
            yield _of_the_size(said, int(sides[1]), int(sides[2]))


def _of_the_size(said: Said, across: int, down: int) -> Question:
    squares = across * down
    finding = f"{said} may mean a board of {across} by {down}, which has {squares} squares"
    return Question(finding, ["finish"], value=squares)


def _is_a_side(said: Said) -> bool:
    rest = set(words(said.label)) - _MEASURES
    return bool(rest) and rest <= _SIDES and _small_number(said.value) is not None


def _of_the_dice(said: Said) -> Question | None:
    """Ask about an item such as DICE_MAX = 8 or dice = [1, 2, 3]."""
    label = set(words(said.label))
    subject = label - _MEASURES
    if not subject or not subject <= _DICE or label == {"roll"}:
        return None
    finding = f"{said} may be about the dice"
    if isinstance(said.value, list):
        faces = [_small_number(face) for face in said.value]
        return Question(finding, ["die"], value=faces) if len(faces) > 2 and all(faces) else None
    number = _small_number(said.value)
    if number is None:
        return None
    counts_dice = number < 4 and not label & {"faces", "sides", "max"}
    return Question(finding, ["dice_count" if counts_dice else "die"], value=number)


def _small_number(value: object) -> int | None:
    text = str(value)
    is_small = text.isdecimal() and len(text) < 3 and 1 <= int(text) <= LONGEST_SIDE
    return int(text) if is_small else None


def _is_set(value: object) -> bool:
    """Whether the value is a number above 0, or a list of such numbers."""
    members = value if isinstance(value, list) else [value]
    return bool(members) and all(str(each).isdecimal() and str(each) != "0" for each in members)
