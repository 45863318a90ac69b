"""YAML and JSON, without the guesses that lose data.

A YAML loader keeps the last of two equal keys, and reads 010 as 8 and `no` as false. Here every
scalar stays text, for the key that holds it to interpret, and repeated keys are kept.
"""

import json
import re
from collections.abc import Iterator
from typing import Any

import yaml

from ladders.formats.plain import MAX_DEPTH, Keyed, UnreadableError, shown

Event = Any  # of PyYAML, whose types know too little of them

MAX_ALIASED = 100_000  # values that all aliases together may stand for
_PARSER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_NULLS = ("", "~", "null", "Null", "NULL")
_TIGHT_PAIR = re.compile(r"(\w+):([\w.+-]+)")
_TOO_DEEP = f"nested more than {MAX_DEPTH} deep, which is the limit. Flatten it"


def parse_json(text: str) -> object:
    try:
        data = json.loads(text, object_pairs_hook=Keyed, parse_int=str, parse_constant=str)
    except json.JSONDecodeError as error:
        raise UnreadableError(
            f"not valid JSON ({error.msg.lower()}). Check the commas, quotes "
            'and brackets, as in {"finish": 30, "ladders": {"3": 22}}',
            line=error.lineno,
        ) from None
    except RecursionError:
        raise UnreadableError(_TOO_DEEP) from None
    level = [data]
    for _ in range(MAX_DEPTH + 1):
        level = _one_level_down(level)
    if level:
        raise UnreadableError(_TOO_DEEP)
    return data


def _one_level_down(values: list[object]) -> list[object]:
    members: list[object] = []
    for value in values:
        if isinstance(value, dict):
            members += value.values()
        elif isinstance(value, list):
            members += value
    return members


def parse_yaml(text: str) -> object:
    try:
        documents = _Builder(yaml.parse(text, _PARSER)).documents()
    except yaml.MarkedYAMLError as error:
        lines = _lines_of(error, text)
        # PyYAML reads ahead, so it may reach its own limit of depth before we reach ours.
        # It has no exception or code for that, only these words.
        if "nesting depth" in str(error.problem):
            raise UnreadableError(_TOO_DEEP) from None
        raise UnreadableError(
            f"not valid YAML ({error.problem}). Check the brackets and quotes, "
            "put a space after each colon, and indent with spaces",
            line=min(lines, default=None),
            last_line=max(lines, default=None),
        ) from None
    except yaml.reader.ReaderError as error:
        line = text.count("\n", 0, text.find(chr(error.character))) + 1
        raise UnreadableError("holds a control character. Delete it", line=line) from None
    if len(documents) > 1:
        raise UnreadableError("holds several documents, divided by ---. Give each its own file")
    return documents[0] if documents else None


def _lines_of(error: yaml.MarkedYAMLError, text: str) -> list[int]:
    """The lines that the error marks. None lies beyond the last line that holds anything."""
    last = text.rstrip().count("\n") + 1
    marks = [mark for mark in (error.context_mark, error.problem_mark) if mark]
    return [min(mark.line + 1, last) for mark in marks]


class _Builder:
    """Builds from the parser's events, so that it can stop at a limit before any harm is done."""

    def __init__(self, events: Iterator[Event]) -> None:
        self._events = events
        self._anchors: dict[str, tuple[object, int]] = {}  # each value, and how many it holds
        self._values = 0  # how many have been built, with those that aliases stand for
        self._aliased = 0  # only those that aliases stand for

    def documents(self) -> list[object]:
        roots = (event for event in self._events if isinstance(event, yaml.NodeEvent))
        values = [self._value(root, 0) for root in roots]
        return [value for value in values if value is not None]

    def _value(self, event: Event, depth: int) -> object:
        if depth > MAX_DEPTH:
            raise _at(event, _TOO_DEEP)
        if isinstance(event, yaml.AliasEvent):
            return self._alias(event)
        if event.tag and not re.fullmatch(r"tag:yaml.org,2002:(str|int|float|map|seq)", event.tag):
            raise _at(event, f"the tag {shown(event.tag)} is not allowed. Write plain values")
        before = self._values
        self._values += 1
        value: object
        if isinstance(event, yaml.ScalarEvent):
            is_null = not event.style and event.value in _NULLS  # in quotes, it has a style
            value = None if is_null else event.value
        else:
            members = []
            for member in self._events:
                if isinstance(member, yaml.CollectionEndEvent):
                    break
                members.append(self._value(member, depth + 1))
            is_list = isinstance(event, yaml.SequenceStartEvent)
            value = members if is_list else _mapping(event, members)
        if event.anchor:
            self._anchors[event.anchor] = (value, self._values - before)
        return value

    def _alias(self, event: Event) -> object:
        if event.anchor not in self._anchors:
            raise _at(event, f"*{event.anchor} refers to no anchor. Put text with a * in quotes")
        value, size = self._anchors[event.anchor]
        self._values += size
        self._aliased += size
        if self._aliased > MAX_ALIASED:
            raise _at(event, f"aliases pass the limit of {MAX_ALIASED:,} values. Write them out")
        return value


def _mapping(event: Event, members: list[object]) -> Keyed:
    mapping = Keyed()
    merged: list[object] = []
    for key, value in zip(members[::2], members[1::2], strict=True):
        if not isinstance(key, str):
            raise _at(event, f"a key is {shown(key)}. Write a word or a number before the colon")
        if key == "<<" and isinstance(value, dict | list):
            merged += [value] if isinstance(value, dict) else value
        elif value is None and (tight := _TIGHT_PAIR.fullmatch(key)):  # {3:22}, with no space
            mapping.add(tight[1], None if tight[2] in _NULLS else tight[2])
        else:
            mapping.add(key, value)
    for other in merged:
        if not isinstance(other, dict):
            raise _at(event, "<< can only merge mappings. Write the keys out")
        mapping.update({key: value for key, value in other.items() if key not in mapping})
    return mapping


def _at(event: Event, problem: str) -> UnreadableError:
    return UnreadableError(problem, line=event.start_mark.line + 1)
