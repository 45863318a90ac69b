"""A row of a trial table, ours or someone else's."""

from collections.abc import Iterable
from dataclasses import astuple, dataclass

HEADER = "trial,games,average,shortest,longest"


@dataclass(frozen=True)
class Trial:
    trial: int
    games: int
    average: float
    shortest: int | None
    longest: int | None


def trials_csv(trials: Iterable[Trial]) -> str:
    rows = (",".join(map(str, astuple(trial))) for trial in trials)
    return "\n".join((HEADER, *rows, ""))
