"""The columns of every table. results/README.md says what each holds.

pandas loads only when a table is made, since reading the workflow needs just the names.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

DataFrame = Any  # pandas has no type information of its own
Row = Any  # of a saved table: an attribute for each column, and None for an empty cell

_KINDS = {"#": int, "?": bool, "$": str}  # a mark after a name. Without one, the column is float.
_TRIALS = "trial# games# average shortest# longest#"
_MOVES = "turn# from_square# roll# landed# to_square# finishes? what$"
_MARKS = (
    "pupil$ variable$ status$ message$ cells# ladders# snakes# up# down# mean difference bonus$ "
    "like$ like_mean fair_difference"
)
_SOLVED = {
    "exact": "mean sd mean_rolls shortest# mode# p5# p25# median# p75# p95# p99# most_turns_left",
    "curve": "turns probability finished",
    "squares": "square# visits turns_left rests? column# row#",
    "jumps": "from_square# to_square# kind$ uses change ends?",
    "players": "players# mean_rounds mean_total_turns mean_minutes p95_minutes "
    "mean_rounds_all mean_minutes_all",
    "head_starts": "players# square# win",
    "odds": "square# other_square# win",
    "seats": "players# seat# win edge",
    "rules": "rule$ mean change ends? own?",
    "dice": "sides# mean ends? own?",
    "observed": "overshoot$ mean observed_mean z fits? ends? own? games# pooled_margin "
    "trial_games# trial_margin longest observed_longest sees_shortest",
    "observed_trials": _TRIALS,
    "checklist": "of$ item$ found# wanted# met?",
    "difference": "like$ mean like_mean difference own_rules? fair_difference "
    "meets_checklist? bonus$",
    "transitions": "from_square# to_square# kind$ rolls$",
    "shortest_game": _MOVES,
}
_COMPARED = {
    "agreement": "games# simulated_mean mean z z_limit gap gap_limit agrees?",
    "histogram": "first_turn# last_turn# exact simulated margin",
    "running_mean": "games# simulated_mean mean margin",
    "expected_trial": "games# average margin average_low average_high shortest shortest_low# "
    "shortest_high# longest longest_low# longest_high# sees_shortest",
    "dealt": "players# seat# tables# mean_rounds mean_total_turns win",
    "first_game": _MOVES,
}
SOLVED, COMPARED = tuple(_SOLVED), tuple(_COMPARED)
# Those that are also saved for all boards together. The odds would be too many.
COMBINED = tuple(name for name in (*SOLVED, *COMPARED, "trials") if name != "odds")
COLUMNS: Mapping[str, Mapping[str, type]] = {
    name: {word.rstrip("#?$"): _KINDS.get(word[-1], float) for word in words.split()}
    for name, words in (_SOLVED | _COMPARED | {"trials": _TRIALS, "marks": _MARKS}).items()
}
STUDY_COLUMNS: Mapping[str, type] = {  # after a column for each key
    **{"status": str, "message": str, "mean": float, "difference": float, "sd": float},
    **{"shortest": int, "median": int, "p95": int, "minutes": float},
}


def table(name: str, rows: Iterable[Sequence[object]] = ()) -> DataFrame:
    """Each row has a value for each column, or None."""
    import pandas as pd

    kinds = COLUMNS[name]
    columns = list(zip(*rows, strict=True)) or [()] * len(kinds)
    typed = zip(kinds.items(), columns, strict=True)
    return pd.DataFrame({label: column(values, kind) for (label, kind), values in typed})


def column(values: Sequence[Any], kind: type) -> Any:
    import numpy as np
    import pandas as pd

    if kind is str or (kind is int and any(value and abs(value) >= 2**63 for value in values)):
        return np.array(values, object)
    if kind is not float and None in values:
        return pd.array(values, "Int64" if kind is int else "boolean")
    return np.array(values, kind)
