"""A row of a trial table, ours or someone else's."""

from typing import NamedTuple

HEADER = "trial,games,average,shortest,longest"
IMPOSSIBLE = (
    "these numbers cannot be a trial. It needs a game or more, and an average between "
    "its shortest and its longest"
)


class Trial(NamedTuple):
    trial: int
    games: int
    average: float
    shortest: int | None
    longest: int | None

    @property
    def is_possible(self) -> bool:
        least = self.shortest or 1
        most = self.longest or self.average
        return self.games >= 1 and 1 <= least <= self.average <= most
