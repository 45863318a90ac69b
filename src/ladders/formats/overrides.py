"""What a command's options, or the arguments of `ladders.load`, lay over a board."""

from collections.abc import Mapping
from dataclasses import dataclass

from pydantic import TypeAdapter, ValidationError

from ladders.formats.draft import Draft
from ladders.formats.plain import Keyed, UnreadableError, as_plain
from ladders.formats.recognise import recognise
from ladders.formats.schema import Change, complaint
from ladders.formats.vocabulary import RULE_KEYS
from ladders.game.faults import BoardError


@dataclass(frozen=True, kw_only=True)
class Overrides:
    """Settings from a command or from Python.

    Each works as that key does in an entry of the config, and wins over the entry's own.
    """

    origin: str = ""  # what a message calls them
    finish: object = None
    start: object = None
    rules: Mapping[str, object] | None = None
    change: Mapping[int, int | None] | None = None
    variable: str | None = None

    def drafts(self) -> list[Draft]:
        """The settings as a draft. The list is empty if no setting is given."""
        options = {"finish": self.finish, "start": self.start, "rules": self.rules or None}
        given = {key: value for key, value in options.items() if value is not None}
        if not given:
            return []
        try:
            keys = Keyed((k, v if isinstance(v, Keyed) else as_plain(v)) for k, v in given.items())
        except UnreadableError as error:
            raise BoardError(f"{self.origin}: {error}.") from None
        draft = recognise(keys, self.origin)
        # An option is typed in order to change something, so it is never left to say nothing.
        for rule in sorted(draft.empty.intersection(RULE_KEYS)):
            draft.fault(f"rules: {rule}: this cannot be switched off. Give it a value.")
            draft.spoilt |= {"rules", rule}
        draft.empty.clear()
        return [draft]

    def changed_jumps(self) -> dict[int, int | None]:
        if not self.change:
            return {}
        try:
            keys = TypeAdapter(dict[str, Change]).validate_python({"change": as_plain(self.change)})
        except UnreadableError as error:
            raise BoardError(f"change: {error}.") from None
        except ValidationError as invalid:
            faults = [f"change: {complaint(each, ())}" for each in invalid.errors()]
            raise BoardError(*faults) from None
        return keys["change"]
