"""The tables by name, and how their rows become a DataFrame.

pandas loads only when a table is made, since reading the workflow needs just the names.
"""

import functools
from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any, TypeVar, get_args, get_type_hints

from ladders.analysis import rows
from ladders.formats.trial import Trial

if TYPE_CHECKING:
    from pandas import DataFrame as DataFrame
else:
    DataFrame = "pandas.DataFrame"

RowType = TypeVar("RowType", bound=tuple[Any, ...])


class _Solved:
    exact: list[rows.Exact]
    curve: list[rows.CurvePoint]
    squares: list[rows.Square]
    jumps: list[rows.JumpEffect]
    players: list[rows.Players]
    playing_time: list[rows.PlayingTime]
    head_starts: list[rows.HeadStart]
    odds: list[rows.Odds]
    owing_odds: list[rows.OwingOdds]
    seats: list[rows.Seat]
    meeting: list[rows.MeetingEffect]
    rules: list[rows.HouseRule]
    dice: list[rows.Die]
    observed: list[rows.Observed]
    observed_trials: list[Trial]
    checklist: list[rows.ChecklistItem]
    difference: list[rows.Difference]
    transitions: list[rows.Transition]
    chain: list[rows.Step]
    shortest_game: list[rows.GameMove]


class _Compared:
    agreement: list[rows.Agreement]
    histogram: list[rows.Bar]
    running_mean: list[rows.RunningMean]
    expected_trial: list[rows.ExpectedTrial]
    dealt: list[rows.Dealt]
    first_game: list[rows.GameMove]


class Tables(_Solved, _Compared):
    """The rows of all a board's tables, each under the name of its file."""

    trials: list[Trial]


def _rows_by_name(tables: type) -> dict[str, type]:
    return {name: get_args(hint)[0] for name, hint in get_type_hints(tables).items()}


SOLVED, COMPARED = _rows_by_name(_Solved), _rows_by_name(_Compared)
ROW_OF: dict[str, type] = _rows_by_name(Tables) | {"marks": rows.MarkedBoard}
# Those that depend on how many play.
OF_THE_PARTY = (
    "jumps",
    "players",
    "playing_time",
    "seats",
    "head_starts",
    "meeting",
    "rules",
    "difference",
)
# Those that are also saved for all boards together. The odds and the chains would be too many.
_ONLY_FOR_EACH = ("odds", "owing_odds", "chain")
COMBINED = tuple(name for name in (*SOLVED, *COMPARED, "trials") if name not in _ONLY_FOR_EACH)


@functools.cache
def columns_of(row: type) -> dict[str, type]:
    """What each column holds where it is not empty."""
    kinds = {}
    for name, hint in get_type_hints(row).items():
        alternatives = get_args(hint)  # such as float and None
        kinds[name] = alternatives[0] if alternatives else hint
    return kinds


def table(row: type[RowType], content: Iterable[RowType] = ()) -> DataFrame:
    """A DataFrame with the columns of this type of row, even if there are no rows."""
    columns = list(zip(*content, strict=True))
    return frame(row, columns or [() for _ in columns_of(row)])


def frame(row: type, columns: Iterable[Sequence[object]]) -> DataFrame:
    import pandas as pd

    typed = zip(columns_of(row).items(), columns, strict=True)
    return pd.DataFrame({label: column(values, kind) for (label, kind), values in typed})


def rows_of(content: DataFrame, row: Callable[..., RowType]) -> list[RowType]:
    cells = content.astype(object).where(content.notna(), None)
    return [row(*values) for values in cells.to_numpy()]


def column(values: Sequence[Any], kind: type) -> Any:
    import numpy as np
    import pandas as pd

    is_too_large = kind is int and any(abs(value or 0) >= 2**63 for value in values)
    if kind is str or is_too_large:
        return np.array(values, object)
    if kind is not float and None in values:
        return pd.array(values, "Int64" if kind is int else "boolean")
    return np.array(values, kind)
