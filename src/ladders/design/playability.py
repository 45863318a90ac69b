"""What lets a child follow a board: few crossings, and jumps that do what they seem to do."""

import functools
from collections import Counter
from itertools import combinations
from typing import NamedTuple

from ladders.design.brief import Jump, Layout
from ladders.design.looks import covered_squares
from ladders.design.scoring import Scorer
from ladders.game.board import Board
from ladders.game.faults import listed
from ladders.text import counted

CROSSINGS_PER_JUMP = 5 / 19  # the classic board has 9 for its 19 jumps
MOST_ON_ONE = 2  # crossings on a single jump


class Lapses(NamedTuple):
    crossings: int  # too many, in all
    knots: int  # too many on single jumps
    backfiring: list[Jump]
    on_special_squares: list[Jump]
    over_special_squares: list[Jump]
    starts_dull: bool

    @property
    def total(self) -> int:
        jumps = len(self.backfiring) + len(self.on_special_squares) + len(self.over_special_squares)
        dull_start = 1 if self.starts_dull else 0
        return self.crossings + self.knots + jumps + dull_start


class Playability:
    def __init__(self, board: Board, scorer: Scorer) -> None:
        self._board, self._scorer = board.as_drawn, scorer
        self._cross = functools.lru_cache(maxsize=2**16)(self._do_cross)
        self._covers_special = functools.cache(self._does_cover_special)

    def lapses(self, layout: Layout) -> Lapses:
        board = self._board
        crossed = self._crossings(layout)
        crossings = crossed.total() // 2  # each is counted on both of its jumps
        allowed = int(CROSSINGS_PER_JUMP * len(layout) + 1e-9)  # a whole number must not round down
        special = [
            (source, end)
            for source, end in layout
            if source in board.effects or end in board.effects
        ]
        starting_rows = (board.place(source)[1] for source, _ in layout)
        return Lapses(
            crossings=max(crossings - allowed, 0),
            knots=sum(max(count - MOST_ON_ONE, 0) for count in crossed.values()),
            backfiring=self._scorer.backfiring(layout),
            on_special_squares=special,
            over_special_squares=list(filter(self._covers_special, layout)),
            starts_dull=bool(layout) and all(row > 1 for row in starting_rows),
        )

    def concessions(self, layout: Layout) -> list[str]:
        """The layout's lapses as sentences, for the reader."""
        lapses = self.lapses(layout)
        said = []
        if lapses.crossings or lapses.knots:
            crossed = self._crossings(layout)
            times = counted(crossed.total() // 2, "time")
            said.append(f"Its jumps cross {times}, up to {max(crossed.values())} on one.")
        if lapses.backfiring:
            jumps = _named(lapses.backfiring)
            said.append(f"Some jumps do nothing, or work against their kind: {jumps}.")
        if lapses.on_special_squares:
            said.append(f"Some jumps touch a special square: {_named(lapses.on_special_squares)}.")
        if lapses.over_special_squares:
            jumps = _named(lapses.over_special_squares)
            said.append(f"Some jumps run over a special square: {jumps}.")
        if lapses.starts_dull:
            said.append("No jump begins in the first two rows.")
        return said

    def _does_cover_special(self, jump: Jump) -> bool:
        squares = (*jump, *self._board.effects)
        places = {square: complex(*self._board.place(square)) for square in squares}
        return bool(covered_squares(jump, places))

    def _crossings(self, layout: Layout) -> Counter[Jump]:
        """For each jump, how many others cross it."""
        pairs = (pair for pair in combinations(layout, 2) if self._cross(*pair))
        return Counter(jump for pair in pairs for jump in pair)

    def _do_cross(self, one: Jump, other: Jump) -> bool:
        """Whether two jumps cross or touch, as straight lines between the squares' centres."""
        a, b, c, d = (complex(*self._board.place(square)) for square in (*one, *other))
        c_seen, d_seen = _seen_along(a, b, c), _seen_along(a, b, d)
        if c_seen.imag == 0 and d_seen.imag == 0:  # both lie on one line, so they may overlap
            b_seen = _seen_along(a, b, b)
            nearer, further = sorted((c_seen.real, d_seen.real))
            return nearer <= b_seen.real and further >= 0
        # Otherwise they cross if each has its ends on opposite sides of the other.
        a_seen, b_seen = _seen_along(c, d, a), _seen_along(c, d, b)
        return c_seen.imag * d_seen.imag <= 0 and a_seen.imag * b_seen.imag <= 0


def _seen_along(start: complex, end: complex, point: complex) -> complex:
    """The real part grows from `start` towards `end`. The imaginary part's sign tells the side."""
    return (point - start) * (end - start).conjugate()


def _named(jumps: list[Jump]) -> str:
    return listed(f"{source}→{end}" for source, end in sorted(jumps))
