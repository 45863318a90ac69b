"""How to ask for a setting. Advice shows a blank where the value goes, and never a guess.

No setting takes a blank as its value, so advice that is pasted unchanged is refused.
"""

import json
import re
import shlex
from collections.abc import Sequence

from ladders.formats.vocabulary import RULE_KEYS
from ladders.game.faults import listed

BLANK = "___"
# What each setting says, with its possible answers. A form asks in this order.
MEANING = {
    "ladders": "Where each ladder begins and ends, as {foot: top, foot: top}",
    "snakes": "Where each snake begins and ends, as {head: tail, head: tail}",
    "finish": "The last square",
    "start": "Where a pawn stands before its first roll: 0 is off the board, 1 is the first square",
    "overshoot": "What a roll past the finish does: finish (wins), stay (no move) or bounce (back)",
    "dice_count": "How many dice. If a die hasn't six sides, add the rule die, with its sides.",
    "again_on": "Which rolls earn another: none, doubles, a number, or a list such as [1, 6]",
    "chains": "Whether a pawn takes a jump that begins where another has put it: true or false",
    "die": "How many sides a die has, or a [list] of its faces",
    "third_again": "What a third extra roll in one turn does: play, skip, undo or restart",
    "enter_on": "Which rolls let a pawn leave the start: none if any does, a number or a [list]",
    "one_die_from": "The square from which only one die is rolled, or none",
    "ladder_chance": "The chance that a ladder works, the same for all: 1 if always, or a fraction",
    "snake_chance": "The chance that a snake bites, the same for all: 1 if always, or a fraction",
    "meet": "What happens when a pawn lands on another: share, bump, swap or block",
    "miss_turns": "The squares that cost turns, as {square: turns}, or null",
    "roll_again": "The squares that give another roll, as a [list], or null",
    "change": "The jumps to add or move, as {from: to}, and those to remove, as {from: null}",
}
# What is asked of a file whose rules can't be read. `chains` is asked too, if jumps are chained.
WHOLE_GAME = ("finish", "start", "overshoot", "dice_count", "again_on")
ANY_MORE = (
    "If your game has more, such as a six to start, state that too. "
    "The manual lists every rule, in docs/boards.md."
)


def as_board_file() -> list[str]:
    """The lines of a YAML board with a blank for the jumps and for the whole game."""

    def line(key: str, indent: str = "") -> str:
        blank = f"{indent}{key}: {BLANK}"
        return f"{blank:18} # {MEANING[key]}"

    keys = [line(key) for key in ("ladders", "snakes", *WHOLE_GAME) if key not in RULE_KEYS]
    rules = [line(key, indent="  ") for key in WHOLE_GAME if key in RULE_KEYS]
    return [*keys, "rules:", *rules, f"# {ANY_MORE}"]


def as_keys(settings: Sequence[str]) -> str:
    """'finish: ___, rules: {die: ___}', as the settings stand between the braces of an entry."""
    keys = [f"{key}: {BLANK}" for key in settings if key not in RULE_KEYS]
    if rules := [f"{key}: {BLANK}" for key in settings if key in RULE_KEYS]:
        keys.append(f"rules: {{{', '.join(rules)}}}")
    return ", ".join(keys)


def as_entry(settings: Sequence[str], files: Sequence[str]) -> str:
    """A line for the config's list of boards."""
    paths = ", ".join(map(as_yaml, files))
    file = paths if len(files) == 1 else f"[{paths}]"
    return f"- {{file: {file}, {as_keys(settings)}}}"


def as_command(settings: Sequence[str], file: str) -> str | None:
    """A command with an option for each setting, or None if one of them has no option."""
    path = f"./{file}" if file.startswith("-") else file
    command = ["ladders", "solve", path]
    for key in settings:
        if key in RULE_KEYS:
            command += ["--rule", f"{key}={BLANK}"]
        elif key in ("finish", "start"):
            command += [f"--{key}", BLANK]
        else:
            return None
    return shlex.join(command)


def meaning_of(setting: str) -> str:
    """What a setting says and takes, as a sentence."""
    return MEANING[setting].removesuffix(".") + "."


def instead(settings: Sequence[str]) -> str:
    """The mend for a key that stands for one of these settings."""
    meanings = " ".join(f"{key}: {meaning_of(key)}" for key in settings)
    place = " In YAML and JSON, a rule goes under rules." if settings[0] in RULE_KEYS else ""
    return f"Delete it, and state {listed(settings, 'or')} instead.{place} {meanings}"


def as_yaml(text: str) -> str:
    return text if re.fullmatch(r"\w[\w./-]*", text) else json.dumps(text, ensure_ascii=False)
