"""How fast people play, which turns a game's length into minutes."""

from dataclasses import dataclass
from typing import Literal

from ladders.game import defaults
from ladders.game.board import Game

BOTH_PACES = "give seconds_per_roll or seconds_per_turn, and not both"
BY_THE_TURN = (
    "the minutes go by the turn, so an extra roll takes no time and a missed turn does. "
    "To count rolls, give seconds_per_roll in place of seconds_per_turn."
)


@dataclass(frozen=True)
class Pace:
    seconds: float = defaults.SECONDS_PER_ROLL
    per: Literal["roll", "turn"] = "roll"

    def __str__(self) -> str:
        unit = "second" if self.seconds == 1 else "seconds"
        return f"{self.seconds:,.10g} {unit} a {self.per}"

    def seconds_for_a_turn(self, rolls_per_turn: float | None) -> float | None:
        """`rolls_per_turn` is the average for one pawn alone, or None if that is not known."""
        if self.per == "turn":
            return self.seconds
        return None if rolls_per_turn is None else self.seconds * rolls_per_turn

    def miscounts(self, game: Game) -> bool:
        """Whether it goes by the turn, in a game where a turn is not always one roll."""
        return self.per == "turn" and _has_uneven_turns(game)

    def is_rough(self, game: Game) -> bool:
        """Whether its rolls are only estimated from its turns."""
        return self.per == "roll" and _has_uneven_turns(game)


def _has_uneven_turns(game: Game) -> bool:
    return bool(game.rules.again_on or game.board.effects)


def pace_of(seconds_per_roll: float | None, seconds_per_turn: float | None) -> Pace:
    """From what the user gave, if anything."""
    if seconds_per_roll is not None and seconds_per_turn is not None:
        raise ValueError(BOTH_PACES)
    if seconds_per_turn is not None:
        return Pace(seconds_per_turn, per="turn")
    return Pace() if seconds_per_roll is None else Pace(seconds_per_roll)
