"""How fast people play, which turns a game's length into minutes."""

import math
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from ladders.game import defaults
from ladders.game.board import Game

Unit = Literal["roll", "turn"]

BOTH_PACES = "give seconds_per_roll or seconds_per_turn, and not both"
BY_THE_TURN = (
    "the minutes go by the turn, so an extra roll takes no time and a missed turn does. "
    "To count rolls, give seconds_per_roll in place of seconds_per_turn."
)


@dataclass(frozen=True)
class Pace:
    seconds: float = defaults.SECONDS_PER_ROLL
    per: Unit = "roll"

    def __str__(self) -> str:
        unit = "second" if self.seconds == 1 else "seconds"
        return f"{self.seconds:,.10g} {unit} a {self.per}"

    def unit_in(self, game: Game) -> Unit:
        """What must be counted to time this game. Where each turn is one roll, turns will do."""
        return self.per if _has_uneven_turns(game) else "turn"

    def minutes(self, count: float | None) -> float | None:
        """The time that so many rolls or turns take."""
        return None if count is None else count * self.seconds / 60

    def count_within(self, minutes: float) -> int:
        """How many whole rolls or turns fit into this time."""
        return math.floor(Fraction(str(minutes)) * 60 / self._decimal_seconds)

    def whole_minutes(self, count: int) -> int:
        """The time that so many rolls or turns take, rounded up."""
        return math.ceil(count * self._decimal_seconds / 60)

    @property
    def _decimal_seconds(self) -> Fraction:
        """The seconds as they were typed, so that 50 rolls of 1.2 seconds are exactly a minute."""
        return Fraction(str(self.seconds))

    def miscounts(self, game: Game) -> bool:
        """Whether it goes by the turn, in a game where a turn is not always one roll."""
        return self.per == "turn" and _has_uneven_turns(game)


def _has_uneven_turns(game: Game) -> bool:
    return bool(game.rules.again_on or game.board.effects)


def pace_of(seconds_per_roll: float | None, seconds_per_turn: float | None) -> Pace:
    """The pace that the user gave, or else the default."""
    if seconds_per_roll is not None and seconds_per_turn is not None:
        raise ValueError(BOTH_PACES)
    if seconds_per_turn is not None:
        return Pace(seconds_per_turn, per="turn")
    return Pace() if seconds_per_roll is None else Pace(seconds_per_roll)
