"""Nothing is guessed: what a file leaves in doubt must be stated before its board is played.

A default fills only what a file leaves unsaid. If the file says something about the game that the
reader can't take, that becomes a question. One error then asks for all that is open, as a form.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from pydantic import ValidationError

from ladders.formats.blanks import (
    ANY_MORE,
    BLANK,
    MEANING,
    WHOLE_GAME,
    as_command,
    as_entry,
    as_keys,
)
from ladders.formats.schema import RulesKeys
from ladders.formats.vocabulary import RULE_KEYS
from ladders.game.faults import Message, Place, abridged

MOST_TOLD = 8  # findings in one error
_IF_A_REMARK = "If a line is only a remark, delete it, or put # before it in a text file."


@dataclass(frozen=True)
class Question:
    finding: str  # a sentence that says what the file has, and where
    settings: Sequence[str] = ()  # that answer it. With none, only an edit of the file does.
    like_answers: bool = False  # it doesn't where the file may say otherwise than the like
    # The value in a line such as DICE_FACES = 6. If the game has it anyway, nothing is asked.
    value: object = None
    may_be_remark: bool = False
    is_of_the_whole_game: bool = False

    @classmethod
    def of_the_whole_game(cls, finding: str) -> "Question":
        """Ask about a file whose rules can't be read."""
        return cls(finding, WHOLE_GAME, like_answers=True, is_of_the_whole_game=True)

    def open_settings(
        self, stated: Collection[str], unstated: Mapping[str, object], has_like: bool
    ) -> list[str]:
        """The settings that still need stating.

        `unstated` has the like's values or the defaults.
        """
        if has_like and self.like_answers:
            return []
        missing = [key for key in self.settings if key not in stated]
        if self.value is None:
            return missing
        return [key for key in missing if _as_played(key, self.value) != unstated.get(key)]


def _as_played(key: str, value: object) -> object:
    """A rule's value as `Rules` holds it."""
    if key not in RULE_KEYS:
        return value
    try:
        return getattr(RulesKeys.model_validate({key: value}), key)
    except ValidationError:
        return value


def asking(questions: Sequence[Question], origin: str, files: Sequence[str]) -> Message:
    """The one error for these open questions. `files` hold the board, if it has any."""
    findings = abridged(list(dict.fromkeys(each.finding for each in questions)), MOST_TOLD)
    lines = [finding.removesuffix(".") + "." for finding in findings]
    wanted = [key for key in MEANING if any(key in each.settings for each in questions)]
    if wanted:
        width = max(map(len, wanted))
        lines.append("State what your game has:")
        lines += [f"  {key:{width}}  {MEANING[key]}" for key in wanted]
        lines += _where_to_state(wanted, files)
    if any(each.is_of_the_whole_game for each in questions):
        lines.append(ANY_MORE)
    if any(each.may_be_remark for each in questions):
        lines.append(_IF_A_REMARK)
    return Message(Place(origin), "\n  ".join(lines))


def _where_to_state(wanted: Sequence[str], files: Sequence[str]) -> list[str]:
    if not files:
        return [f"Fill in each {BLANK}, and add this to the board's keys:", f"  {as_keys(wanted)}"]
    entry = f"  {as_entry(wanted, files)}"
    opening = f"Fill in each {BLANK}, and keep what you have stated. Use this"
    command = as_command(wanted, files[0]) if len(files) == 1 else None
    if command:
        return [f"{opening} command, or this line of the config:", f"  {command}", entry]
    return [f"{opening} line of the config:", entry]
