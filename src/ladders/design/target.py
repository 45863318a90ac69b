"""What a design asks for, and what the search found."""

from dataclasses import dataclass, field
from typing import Literal

from ladders.analysis.timing import Timing
from ladders.game.pace import Pace

MEAN_WITHIN = 0.01  # turns
MINUTES_WITHIN = 0.01  # of the time asked for
MEETING_WITHIN = 0.02  # the same, for pawns that meet
DEADLINE_USED = 0.95  # of a deadline that is asked for alone, what a board should use


@dataclass(frozen=True)
class Target:
    """It is for a difference, a mean or a playing time. The players and the pace go with a time."""

    longer_by: float | None = None
    shorter_by: float | None = None
    mean: float | Literal["shortest", "longest"] | None = None
    minutes: float | None = None
    p95_minutes: float | None = None
    players: int = 1
    pace: Pace = field(default_factory=Pace)

    @property
    def is_for_a_time(self) -> bool:
        return bool(self.minutes or self.p95_minutes)

    @property
    def is_a_deadline_alone(self) -> bool:
        return bool(self.p95_minutes and not self.minutes)


@dataclass(frozen=True)
class Design:
    target: Target
    jumps: dict[int, int]
    scored: int  # boards that the search solved
    timing: Timing | None = None  # if a playing time was asked for
    leaves_time_unused: bool = False  # it keeps its deadline, but no slower board was found
    concessions: tuple[str, ...] = ()  # what a playable board should have, and this one lacks


class DesignError(Exception):
    """The target is impossible or was not reached. The message says why, and what to change."""
