"""Nothing is guessed: what a file leaves in doubt must be stated before its board is played.

A default fills only what a file leaves unsaid. If the file says something about the game that the
reader can't take, that becomes a question. One error then asks for all that is still open.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

from pydantic import ValidationError

from ladders.formats.schema import RulesKeys
from ladders.formats.spelling import UNKNOWN_SQUARE, Form, Settings, as_options, in_entry, in_file
from ladders.formats.vocabulary import RULE_KEYS
from ladders.game.faults import Message, Place, abridged, listed
from ladders.game.words import capitalised

MOST_TOLD = 8  # findings in one error
_OVERSHOOTS = (
    "For overshoot, write stay if the last square must be hit exactly, finish if a roll past it "
    "wins, or bounce if the pawn walks back."
)


@dataclass(frozen=True)
class Question:
    finding: str  # a sentence that says what the file has, and where
    # The settings that answer it, with values to show. With none, only an edit of the file does.
    settings: Settings = field(default_factory=dict)
    # Whether the file itself points to those values. If so, a like or a default that has other
    # values is no answer. If not, a like is one and a default is not.
    points_to_values: bool = False

    def open_settings(
        self, stated: Collection[str], unstated: Mapping[str, object], has_like: bool
    ) -> Settings:
        """The settings that still need stating.

        `unstated` has the like's values or the defaults.
        """
        missing = {key: value for key, value in self.settings.items() if key not in stated}
        if self.points_to_values:
            return {k: v for k, v in missing.items() if _as_played(k, v) != unstated.get(k)}
        return {} if has_like else missing


def _as_played(key: str, value: object) -> object:
    """A rule's value as `Rules` holds it."""
    if key not in RULE_KEYS:
        return value
    try:
        return getattr(RulesKeys.model_validate({key: value}), key)
    except ValidationError:
        return value


def asking(questions: Sequence[Question], origin: str, files: Sequence[str], form: Form) -> Message:
    """The one error for these open questions. `files` hold the board, if it has any."""
    wanted: dict[str, object] = {}
    for question in questions:
        for key, value in question.settings.items():
            wanted.setdefault(key, value)
    findings = abridged(list(dict.fromkeys(each.finding for each in questions)), MOST_TOLD)
    first, *others = [finding.removesuffix(".") + "." for finding in findings]
    sentences = [first, *map(capitalised, others)]
    if wanted:
        them = "it" if len(wanted) == 1 else "them"
        sentences.append(f"State {listed(wanted, most=20)}, as your game has {them}.")
        sentences += _ways_to_state(wanted, files, form)
    if wanted.get("finish") == UNKNOWN_SQUARE:
        sentences.append(f"{UNKNOWN_SQUARE} is the last square.")
    if "overshoot" in wanted:
        sentences.append(_OVERSHOOTS)
    return Message(Place(origin), " ".join(sentences))


def _ways_to_state(wanted: Settings, files: Sequence[str], form: Form) -> list[str]:
    if not files:
        return [f"Add '{in_entry(wanted)}'."]
    ways = []
    if options := as_options(wanted):
        ways.append(f"For a command, add '{options}'.")
    file = files[0] if len(files) == 1 else list(files)
    ways.append(f"In the config, write '{{{in_entry({'file': file, **wanted})}}}'.")
    if lines := in_file(wanted, form):
        ways.append(f"Or add {lines} to the file.")
    return ways
