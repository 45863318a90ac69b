"""The model of the config. It checks each value, and generates the schema for editors."""

import os
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import (
    BeforeValidator,
    Field,
    ValidationInfo,
    WithJsonSchema,
    field_validator,
    model_validator,
)

from ladders.formats.blanks import BLANK
from ladders.formats.numbers import number
from ladders.formats.plain import UnreadableError, shown
from ladders.formats.schema import WHOLE, BoardFile, Change, Count, Flag, Strict, Text
from ladders.formats.tables.observed import MAX_TRIALS
from ladders.formats.trial import IMPOSSIBLE, Trial
from ladders.formats.vary import KEYS, read_vary
from ladders.formats.vocabulary import JUMP_KEYS, key_for, normal, words
from ladders.game import defaults
from ladders.game.limits import MAX_PLAYERS, MAX_SECONDS
from ladders.game.pace import BOTH_PACES, Pace, pace_of
from ladders.output.files import OTHER_FORMATS

MAX_GAMES = 10**11
TO_ORDER_NUMBERS = (
    f"To order so many ladders or snakes, give the entry checklist: {{ladders: {BLANK}, "
    f"snakes: {BLANK}}}"
)


def _decimal(value: Any) -> float:
    return float(number(value))


def _mean(value: Any) -> float | str:
    if normal(value) in ("shortest", "longest"):
        return normal(value)
    try:
        mean = _decimal(value)
        if mean >= 1:
            return mean
    except UnreadableError:
        pass  # the fault below says more, as it names the two words too
    raise UnreadableError(f"{shown(value)} is no mean. Write 1 or more, shortest or longest")


def _name(value: Any) -> str:
    if isinstance(value, dict | list) or value is None or not str(value).strip():
        raise UnreadableError(f"found {shown(value)}, where a name belongs. Write one, in quotes")
    return str(value)


Name = Annotated[str, BeforeValidator(_name)]
Positive = Annotated[float, Field(gt=0), BeforeValidator(_decimal)]
Seconds = Annotated[float, Field(gt=0, le=MAX_SECONDS), BeforeValidator(_decimal)]
Players = Annotated[int, Field(ge=1, le=MAX_PLAYERS), WHOLE]
Games = Annotated[int, Field(ge=1, le=MAX_GAMES), WHOLE]


class DesignKeys(Strict):
    """What the search should find. Give longer_by, shorter_by, mean or a playing time."""

    longer_by: Positive | None = None
    """At least this many turns longer than its like, with few jumps changed."""
    shorter_by: Positive | None = None
    """At least this many turns shorter than its like, with few jumps changed."""
    mean: Annotated[float | Literal["shortest", "longest"], BeforeValidator(_mean)] | None = None
    """This mean in turns, within 0.01, or the most extreme that can be found."""
    minutes: Positive | None = None
    """This mean playing time, within 1%."""
    players: Players | None = None
    """With minutes or p95_minutes: how many play. Default: the config's players."""
    p95_minutes: Positive | None = None
    """A deadline, within which 19 games in 20 must end. Give it alone, or with minutes."""

    @model_validator(mode="before")
    @classmethod
    def _no_numbers_of_jumps(cls, keys: Any) -> Any:
        for key in keys if isinstance(keys, dict) else ():
            if key_for(key) in (*JUMP_KEYS, "checklist"):
                raise UnreadableError(f"{key}: this is no key of a design. {TO_ORDER_NUMBERS}")
        return keys

    @model_validator(mode="after")
    def _one_target(self) -> Self:
        playing_time = self.minutes or self.p95_minutes
        targets = (self.longer_by, self.shorter_by, self.mean, playing_time)
        if sum(target is not None for target in targets) != 1:
            raise UnreadableError(
                "give exactly one of longer_by, shorter_by, mean and a playing time, "
                "which is minutes, p95_minutes or both"
            )
        if self.players and not playing_time:
            raise UnreadableError("players goes with minutes or p95_minutes. Remove it")
        return self


class ObservedKeys(Strict):
    """Someone else's trials: a file of them, or the games and the average of one."""

    file: Name | None = None
    source: Text | None = None
    """Whose they are, as the report should name them."""
    rule_from: Text | None = None
    """Who states the rule that the board is entered with, such as 'the paper'."""
    games: Games | None = None
    average: Positive | None = None
    shortest: Count | None = None
    longest: Count | None = None

    @property
    def trial(self) -> Trial | None:
        if self.games is None or self.average is None:
            return None
        return Trial(
            trial=1,
            games=self.games,
            average=self.average,
            shortest=self.shortest,
            longest=self.longest,
        )

    @model_validator(mode="after")
    def _one_form(self) -> Self:
        numbers = (self.games, self.average, self.shortest, self.longest)
        has_both = self.file and any(numbers)
        has_neither = not self.file and self.trial is None
        if has_both or has_neither:
            raise UnreadableError("give either a file, or games and average")
        if self.trial and not self.trial.is_possible:
            raise UnreadableError(IMPOSSIBLE)
        return self


def _listed(value: Any) -> Any:
    return value if isinstance(value, list) else [value]


def _formats(value: Any) -> list[str]:
    """Each once, in a fixed order. SVG is always saved, so to name it does no harm."""
    asked = [word for each in _listed(value) if each for word in words(each)]
    for form in asked:
        if form not in (*OTHER_FORMATS, "svg"):
            raise UnreadableError(f"{shown(form)} is no format of ours. Write png, pdf or both")
    return [form for form in OTHER_FORMATS if form in asked]


def _observed(value: Any) -> Any:
    return value if isinstance(value, dict) else {"file": value}


Files = Annotated[list[Name], BeforeValidator(_listed, json_schema_input_type=str | list[str])]
Observed = Annotated[
    ObservedKeys, BeforeValidator(_observed, json_schema_input_type=str | ObservedKeys)
]


class EntryKeys(Strict):
    name: Name | None = None
    """The board's name in the report. Alone, it reads boards/NAME.*"""
    file: Files | None = None
    """A path, a glob such as pupils/*, or a list of the files that hold one board."""
    variable: Name | None = None
    """Which board of a Python file to read."""
    like: Name | None = None
    """Another entry, or a board in boards/, that lends what this one leaves out."""
    change: Change | None = None
    """{from: to} adds or moves a jump, and {from: null} removes one."""
    observed: Observed | None = None
    """Trials to test against this board: a file's path, or a mapping."""
    design: DesignKeys | None = None
    page: Flag = True
    """With false, the board has its tables, but no page, pictures or PDF of its own."""


class BoardEntry(BoardFile, EntryKeys):
    """A board to analyse. It takes any key of a board file, and wins over its file."""


def _likes(value: Any) -> str | list[str]:
    if value and isinstance(value, list):
        return list(dict.fromkeys(map(_name, value)))
    return _name(value)


class StudyKeys(Strict):
    """A grid of variants of one board, each solved exactly."""

    name: Name
    like: Annotated[Any, BeforeValidator(_likes, json_schema_input_type=str | list[str])]
    """Another entry, a board in boards/, or a list of such."""
    vary: Annotated[
        dict[str, list[Any]],
        BeforeValidator(read_vary),
        WithJsonSchema({"type": "object", "propertyNames": {"enum": list(KEYS)}}),
    ]
    """For each key, a list of values or a range such as 2..20."""


class Settings(Strict):
    seed: Annotated[int, Field(ge=0, le=2**64 - 1), WHOLE] = defaults.SEED
    games: Annotated[Games, WithJsonSchema({"type": ["number", "string"]})] = defaults.GAMES
    """Games to simulate for each board."""
    trials: Annotated[int, Field(ge=1, le=MAX_TRIALS), WHOLE] = 10
    """Rows of the trial table."""
    games_per_trial: Games = 1000
    players: Players = defaults.PLAYERS
    """The report has figures for 1 to this many."""
    seconds_per_roll: Seconds | None = None
    """How long one roll and its move take. Default: 8."""
    seconds_per_turn: Seconds | None = None
    """In place of seconds_per_roll: how long a turn takes, however many rolls it has."""
    max_rolls: Annotated[Count, WithJsonSchema({"type": ["number", "string"]})] | None = None
    """The budget of rolls for each board. Default: the greater of 1e10 and 1,000 × games."""
    output: Name = "results"
    """The folder for the results."""
    figure_formats: Annotated[list[Literal["png", "pdf"]], BeforeValidator(_formats)] = Field([])
    """Each chart is saved in these too, beside its SVG."""

    @field_validator("seconds_per_turn")
    @classmethod
    def _one_pace(cls, seconds: float | None, so_far: ValidationInfo) -> float | None:
        if seconds is not None and so_far.data.get("seconds_per_roll") is not None:
            raise UnreadableError(f"{BOTH_PACES}. Remove one, or set it to null")
        return seconds

    @property
    def pace(self) -> Pace:
        return pace_of(self.seconds_per_roll, self.seconds_per_turn)

    @property
    def root(self) -> Path:
        root = Path(os.path.expanduser(self.output))  # noqa: PTH111 (Path's fails on ~nobody)
        # A path that begins with a dash would be taken for an option.
        return root.absolute() if self.output.startswith("-") else root

    @property
    def reported(self) -> dict[str, float]:
        """The settings that the report's numbers depend on, apart from the pace."""
        others = {"output", "figure_formats", "seconds_per_roll", "seconds_per_turn"}
        return self.model_dump(exclude=others) | {"max_rolls": self.roll_budget}

    @property
    def roll_budget(self) -> int:
        return max(10**10, 1000 * self.games) if self.max_rolls is None else self.max_rolls


class ConfigFile(Settings):
    """The config of the ladders pipeline."""

    studies: list[StudyKeys] = Field([])
    boards: list[str | BoardEntry] = Field([])
    """A string is a file if it holds a slash, a dot or a star, and else a name."""
