"""What lets a child follow a board: few crossings, and jumps that do what they seem to do."""

import functools
from collections import Counter
from itertools import combinations
from typing import NamedTuple

from ladders.design.brief import Jump, Layout
from ladders.design.scoring import Scorer
from ladders.game.board import Board
from ladders.game.faults import listed
from ladders.text import counted

CROSSINGS_PER_JUMP = 5 / 19  # the classic board has 9 for its 19 jumps
MOST_ON_ONE = 2


class Lapses(NamedTuple):
    crossings: int  # too many, in all
    knots: int  # too many on single jumps
    backfiring: list[Jump]
    on_special_squares: list[Jump]
    starts_dull: bool

    @property
    def total(self) -> int:
        jumps = len(self.backfiring) + len(self.on_special_squares)
        return self.crossings + self.knots + jumps + self.starts_dull


class Playability:
    def __init__(self, board: Board, scorer: Scorer) -> None:
        self._board, self._scorer = board.as_drawn, scorer
        self._cross = functools.lru_cache(maxsize=2**16)(self._do_cross)

    def lapses(self, layout: Layout) -> Lapses:
        board, crossed = self._board, self._crossings(layout)
        return Lapses(
            crossings=max(crossed.total() // 2 - int(CROSSINGS_PER_JUMP * len(layout) + 1e-9), 0),
            knots=sum(max(count - MOST_ON_ONE, 0) for count in crossed.values()),
            backfiring=self._scorer.backfiring(layout),
            on_special_squares=[
                jump for jump in layout if not board.effects.keys().isdisjoint(jump)
            ],
            starts_dull=bool(layout) and all(board.place(source)[1] > 1 for source, _ in layout),
        )

    def concessions(self, layout: Layout) -> list[str]:
        """Its lapses, for the reader."""
        lapses, crossed = self.lapses(layout), self._crossings(layout)

        def named(jumps: list[Jump]) -> str:
            return listed(f"{source}→{end}" for source, end in sorted(jumps))

        most = max(crossed.values(), default=0)
        said = []
        if lapses.crossings or lapses.knots:
            said += [
                f"Its jumps cross {counted(crossed.total() // 2, 'time')}, up to {most} on one."
            ]
        if lapses.backfiring:
            said += [
                f"Some jumps do nothing, or work against their kind: {named(lapses.backfiring)}."
            ]
        if lapses.on_special_squares:
            said += [f"Some jumps touch a special square: {named(lapses.on_special_squares)}."]
        return said + ["No jump begins in the first two rows."] * lapses.starts_dull

    def _crossings(self, layout: Layout) -> Counter[Jump]:
        pairs = (pair for pair in combinations(layout, 2) if self._cross(*pair))
        return Counter(jump for pair in pairs for jump in pair)

    def _do_cross(self, one: Jump, other: Jump) -> bool:
        """As straight lines between the squares' centres. Touching counts."""
        a, b, c, d = (complex(*self._board.place(square)) for square in (*one, *other))
        ours, theirs = (
            [(p - a) * (b - a).conjugate() for p in (c, d)],
            [(p - c) * (d - c).conjugate() for p in (a, b)],
        )
        if not (ours[0].imag or ours[1].imag):  # on one line
            length = ((b - a) * (b - a).conjugate()).real
            return min(p.real for p in ours) <= length and max(p.real for p in ours) >= 0
        return ours[0].imag * ours[1].imag <= 0 and theirs[0].imag * theirs[1].imag <= 0
