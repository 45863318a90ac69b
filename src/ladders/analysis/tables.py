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

Row = TypeVar("Row", bound=tuple[Any, ...])

SOLVED = {
    "exact": rows.Exact,
    "curve": rows.CurvePoint,
    "squares": rows.Square,
    "jumps": rows.Jump,
    "players": rows.Players,
    "head_starts": rows.HeadStart,
    "odds": rows.Odds,
    "seats": rows.Seat,
    "meeting": rows.MeetingEffect,
    "rules": rows.HouseRule,
    "dice": rows.Die,
    "observed": rows.Observed,
    "observed_trials": Trial,
    "checklist": rows.ChecklistItem,
    "difference": rows.Difference,
    "transitions": rows.Transition,
    "chain": rows.Step,
    "shortest_game": rows.GameMove,
}
COMPARED = {
    "agreement": rows.Agreement,
    "histogram": rows.Bar,
    "running_mean": rows.RunningMean,
    "expected_trial": rows.ExpectedTrial,
    "dealt": rows.Dealt,
    "first_game": rows.GameMove,
}
ROW_OF: dict[str, type] = {**SOLVED, **COMPARED, "trials": Trial, "marks": rows.MarkedBoard}
# Those that are also saved for all boards together. The odds and the chains would be too many.
COMBINED = tuple(name for name in (*SOLVED, *COMPARED, "trials") if name not in ("odds", "chain"))


@functools.cache
def columns_of(row: type) -> dict[str, type]:
    """What each column holds where it is not empty."""
    kinds = {}
    for name, hint in get_type_hints(row).items():
        alternatives = get_args(hint)  # such as float and None
        kinds[name] = alternatives[0] if alternatives else hint
    return kinds


def table(row: type[Row], content: Iterable[Row] = ()) -> DataFrame:
    """With the columns of this type of row, also if there are no rows."""
    columns = list(zip(*content, strict=True))
    return frame(row, columns or [() for _ in columns_of(row)])


def frame(row: type, columns: Iterable[Sequence[object]]) -> DataFrame:
    import pandas as pd

    typed = zip(columns_of(row).items(), columns, strict=True)
    return pd.DataFrame({label: column(values, kind) for (label, kind), values in typed})


def rows_of(content: DataFrame, row: Callable[..., Row]) -> list[Row]:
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
