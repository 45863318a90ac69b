"""How settings are written: in each form of file, in an entry of the config, and as options.

All advice to add a setting is spelt here, so that it works word for word where it is given.
"""

import json
import re
import shlex
from collections.abc import Mapping
from typing import Literal

from ladders.formats.vocabulary import RULE_KEYS
from ladders.game.faults import listed

# A file has no form if no setting can be added to it, as when it is nothing but a list.
Form = Literal["yaml", "json", "python", "table"] | None
Settings = Mapping[str, object]  # keys of a board file and rules, side by side

UNKNOWN_SQUARE = "N"  # in advice, for a number that only the user knows
PYTHON_START = "start_square"  # as `start` has so many other uses in a program


def to_write(settings: Settings, form: Form) -> str:
    """Words that can follow 'write': for the file if it can hold them, and else for its entry."""
    return in_file(settings, form) or f"'{in_entry(settings)}' in its entry in the config"


def in_file(settings: Settings, form: Form) -> str | None:
    """Each line in quotes. None if this form of file cannot hold them."""
    match form:
        case "yaml":
            lines = [f"{key}: {_flow(value)}" for key, value in _nested(settings).items()]
        case "json":
            lines = [f'"{key}": {json.dumps(value)}' for key, value in _nested(settings).items()]
        case "python":
            names = {"start": PYTHON_START}
            lines = [f"{names.get(k, k)} = {_python(value)}" for k, value in settings.items()]
        case "table" if not any(isinstance(value, dict) for value in settings.values()):
            lines = [f"{key}: {_bare(value, ' ')}" for key, value in settings.items()]
        case _:
            return None
    return listed(f"'{line}'" for line in lines)


def in_entry(settings: Settings) -> str:
    """The settings as keys between the braces of an entry."""
    return _flow(_nested(settings))[1:-1]


def as_options(settings: Settings) -> str | None:
    """The settings as options of a command, or None if one of them has no option."""
    options = []
    for key, value in settings.items():
        if key in RULE_KEYS:
            options += ["--rule", f"{key}={_bare(value, ',')}"]
        elif key in ("finish", "start"):
            options += [f"--{key}", str(value)]
        else:
            return None
    return shlex.join(options)


def _nested(settings: Settings) -> dict[str, object]:
    keys = {key: value for key, value in settings.items() if key not in RULE_KEYS}
    if rules := {key: value for key, value in settings.items() if key in RULE_KEYS}:
        keys["rules"] = rules
    return keys


def _flow(value: object) -> str:
    """The value as YAML on one line."""
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key}: {_flow(each)}" for key, each in value.items()) + "}"
    if isinstance(value, list):
        return f"[{', '.join(map(_flow, value))}]"
    text = str(value)
    return text if re.fullmatch(r"[\w./-]+", text) else json.dumps(text, ensure_ascii=False)


def _bare(value: object, divider: str) -> str:
    """A list has no brackets, which would make a text pass for YAML, and trouble a shell."""
    return divider.join(map(str, value)) if isinstance(value, list) and value else str(value)


def _python(value: object) -> str:
    return json.dumps(value) if isinstance(value, str) and value != UNKNOWN_SQUARE else str(value)
