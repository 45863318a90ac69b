"""How a study's table is best shown, and what is worth saying about it."""

from collections.abc import Callable, Collection, Mapping
from typing import Any, Literal, NamedTuple

from ladders.analysis import ranking
from ladders.analysis.findings import NOTICEABLE, leaders
from ladders.analysis.rows import Variant
from ladders.analysis.tables import DataFrame
from ladders.analysis.timing import Timing

StudyRow = dict[Any, Any]  # by column, and those depend on the study
TimingOf = Callable[[StudyRow], Timing]

MOST_LINES, MOST_PANELS, MOST_BARS, MOST_TOLD = 7, 9, 30, 4
JUMP_KEYS = {"jump_from", "jump_to"}
# One pawn's turns tell nothing of the first two, and make extra rolls look as if they were free.
_TOLD_IN_MINUTES = {"players", "meet", "again_on", "third_again"}


class Shape(NamedTuple):
    form: Literal["bars", "lines", "map"]
    measure: Literal["mean", "minutes"]
    axes: list[str]  # the keys along the axes
    colour: list[str]  # for lines, the key that tells them apart, if any
    panels: list[str]  # the other keys that vary


class BestVariants(NamedTuple):
    where: dict[str, Any]  # the other keys
    fewest_turns: list[StudyRow]  # for one player, with any that tie. Empty if it is no finding.
    quickest: list[StudyRow]  # in minutes, with any that cannot be told from it. Likewise.


class Effect(NamedTuple):
    """What one value of a key does to the minutes, over all the variants that have it."""

    key: str
    value: Any
    baseline: Any  # the value that it is compared with
    least: float
    most: float
    is_clear: bool  # in some variant, it is more than the figures may be off


class ContraryJumps(NamedTuple):
    all: int
    noticeable: int  # of those, how many change the mean by NOTICEABLE or more
    strongest: StudyRow


def keys_of(table: DataFrame) -> list[str]:
    return [key for key in table.columns if key not in Variant._fields]


def can_be_drawn(table: DataFrame) -> bool:
    """Whether some variant has a value for the measure that the study's figure shows."""
    return not table.empty and bool(table[shape_of(table).measure].notna().any())


def shape_of(table: DataFrame) -> Shape:
    keys = keys_of(table)
    varied = [key for key in keys if table[key].nunique(dropna=False) > 1] or keys[:1]
    numeric = [key for key in varied if table[key].dtype.kind == "i" and table[key].nunique() > 1]
    numeric.sort(key=lambda key: -table[key].nunique())
    measure: Literal["mean", "minutes"] = "minutes" if _TOLD_IN_MINUTES & set(varied) else "mean"
    axes = [key for key in varied if key in numeric[:2]] or varied[:1]
    rest = [key for key in varied if key not in axes]
    if len(axes) == 2:
        return Shape(form="map", measure=measure, axes=axes, colour=[], panels=rest)
    if not numeric:
        return Shape(form="bars", measure=measure, axes=axes, colour=[], panels=rest)
    few = [key for key in rest if table[key].nunique() <= MOST_LINES]
    colour = sorted(few, key=lambda key: key != "meet")[:1]
    panels = [key for key in rest if key not in colour]
    return Shape(form="lines", measure=measure, axes=axes, colour=colour, panels=panels)


def groups(table: DataFrame, keys: list[str]) -> list[tuple[dict[str, Any], DataFrame]]:
    parts = table.groupby(keys, sort=False, dropna=False) if keys else [((), table)]
    return [(dict(zip(keys, values, strict=True)), part) for values, part in parts]


def best(table: DataFrame, timing_of: TimingOf) -> list[BestVariants]:
    """The best variants of each line in the figure, or of the whole table if it has many lines."""
    shape = shape_of(table)
    solved = table.dropna(subset=shape.measure)
    if solved.empty or "players" in shape.axes:  # that fewer are quicker is no finding
        return []
    others = shape.colour + shape.panels
    by_line = shape.form == "lines" and len(groups(solved, others)) <= MOST_TOLD
    found = []
    for where, part in groups(solved, others if by_line else []):
        rows = part.to_dict("records")
        fewest_turns = leaders(rows, lambda row: -row["mean"], 2) if shape.measure == "mean" else []
        quickest = [rows[at] for at in ranking.quickest(dict(enumerate(map(timing_of, rows))))]
        if len(quickest) == len(rows):
            quickest = []
        found.append(BestVariants(where=where, fewest_turns=fewest_turns, quickest=quickest))
    return found


def is_at_edge(table: DataFrame, row: StudyRow) -> bool:
    """Whether it is at the end of a range, where a value beyond that may be better."""
    shape = shape_of(table)
    # A kind of rule has no end to its range, and neither has a jump.
    ranged = [key for key in shape.axes if shape.form != "bars" and key not in JUMP_KEYS]
    return any(row[key] in (table[key].min(), table[key].max()) for key in ranged)


def effects(table: DataFrame, timing_of: TimingOf) -> list[Effect]:
    """Each value against its key's first, in variants that are otherwise the same.

    Meeting comes first. A key with a long range has its line in the figure instead.
    """
    keys = keys_of(table)
    timed = table.dropna(subset="minutes")
    found: list[Effect] = []
    for key in sorted(keys, key=lambda key: key != "meet"):
        values = timed[key].unique().tolist()
        if key in JUMP_KEYS or not 1 < len(values) <= MOST_LINES:
            continue
        baseline = "share" if key == "meet" and "share" in values else values[0]
        others = [value for value in values if value != baseline]
        if key == "players":  # each one more adds about the same
            others = others[-1:]
        before = _timings_with(timed, key, baseline, timing_of)
        for value in others:
            after = _timings_with(timed, key, value, timing_of)
            pairs = [(after[same], before[same]) for same in after.keys() & before.keys()]
            if pairs:
                found.append(_effect(key, value, baseline, pairs))
    return found


def _effect(key: str, value: Any, baseline: Any, pairs: list[tuple[Timing, Timing]]) -> Effect:
    """Each pair has a variant's timing with the value, and then with the baseline."""
    added = [(after.minutes or 0) - (before.minutes or 0) for after, before in pairs]
    return Effect(
        key=key,
        value=value,
        baseline=baseline,
        least=min(added),
        most=max(added),
        is_clear=any(ranking.differ(*pair) for pair in pairs),
    )


def _timings_with(
    table: DataFrame, key: str, value: Any, timing_of: TimingOf
) -> Mapping[tuple[Any, ...], Timing]:
    """The timings of the variants that have this value, keyed by the values of the other keys."""
    others = [other for other in keys_of(table) if other != key]
    rows = table[table[key] == value].to_dict("records")
    return {tuple(row[other] for other in others): timing_of(row) for row in rows}


def contrary_jumps(table: DataFrame, taken: Collection[int]) -> dict[str, ContraryJumps]:
    """The ladders that lengthen the game and the snakes that shorten it, if any does so noticeably.

    A jump from a square in `taken` replaces another, so its effect is not its own.
    """
    if set(keys_of(table)) != JUMP_KEYS or table.jump_to.dtype.kind != "i":
        return {}
    added = table[~table.jump_from.isin(taken)]
    ladders = added[(added.jump_to > added.jump_from) & (added.difference > 0)]
    snakes = added[(added.jump_to < added.jump_from) & (added.difference < 0)]
    found = {}
    for kind, rows in (("ladder", ladders), ("snake", snakes)):
        noticeable = int((rows.difference.abs() >= NOTICEABLE).sum())
        if noticeable:
            strongest = max(rows.to_dict("records"), key=lambda row: abs(row["difference"]))
            found[kind] = ContraryJumps(all=len(rows), noticeable=noticeable, strongest=strongest)
    return found
