"""Variants a second on one core, beside a plain loop over the public functions."""

import io
from collections.abc import Iterator
from contextlib import redirect_stderr
from itertools import product

from measuring import CLASSIC, Row, timed

import ladders

GRIDS = {
    "One more jump": {"jump_from": range(2, 100, 3), "jump_to": range(0, 101, 3)},
    "Dice and the finish": {"die": range(2, 21), "overshoot": ["finish", "stay", "bounce"]},
}


def plain_loop(grid: dict) -> list[tuple]:
    figures = []
    for first, second in product(*grid.values()):
        edit = (
            {"rules": {"die": first, "overshoot": second}}
            if "die" in grid
            else {"change": {first: second}}
        )
        try:
            exact = ladders.solve(ladders.load(CLASSIC, **edit))
        except ladders.BoardError:
            continue
        figures.append((exact.sd, exact.shortest, exact.p95, exact.table_for(4)))
    return figures


def rows() -> Iterator[Row]:
    yield "Study of the classic board", "Variants", "A second", "A loop over load and solve"
    for name, grid in GRIDS.items():
        seconds, table = timed(lambda grid=grid: ladders.study(CLASSIC, **grid), 5)
        with redirect_stderr(io.StringIO()):  # the notes on chained jumps
            looped, _ = timed(lambda grid=grid: plain_loop(grid), 2)
        yield name, f"{len(table):,}", f"{len(table) / seconds:,.0f}", f"{len(table) / looped:,.0f}"
