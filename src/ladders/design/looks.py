"""What makes a layout look like a board that people sell."""

import functools
import math
from collections import Counter
from collections.abc import Sequence

from ladders.design.brief import Brief, Jump, Layout

QUARTERS = 4
CLEARANCE = 0.4  # squares: a jump that passes closer to a square's centre covers it


class Looks:
    def __init__(self, brief: Brief, most_covered: float) -> None:
        """`most_covered` is how often a jump may run over the end of another."""
        board = brief.board.as_drawn
        self._width = board.width
        self._one_row = board.place(board.finish)[1] == 0
        self._brief, self._most_covered = brief, most_covered
        self._places = {s: complex(*board.place(s)) for s in range(board.start, board.finish + 1)}
        self._is_awkward = functools.cache(self._awkward)
        self._covers = functools.cache(self._covered_squares)

    def flaws(self, layout: Layout) -> int:
        sources, ends = [source for source, _ in layout], [end for _, end in layout]
        used = {*sources, *ends}
        covered = sum(len(used & self._covers(jump)) for jump in layout)
        return (
            (2 * len(layout) - len(used))
            + sum(map(self._is_awkward, layout))
            + int(max(covered - self._most_covered, 0))
            + self._bunching(sources)
            + self._bunching(ends)
        )

    def _awkward(self, jump: Jump) -> bool:
        """Within one row, lying flat, or shorter than a row where the totals allow more."""
        brief, (source, end) = self._brief, jump
        if self._one_row:
            return abs(end - source) < 2
        total, count = (brief.up, brief.ladders) if end > source else (brief.down, brief.snakes)
        shortest = min(self._width, (total or math.inf) * 0.75 / count)
        way = self._places[end] - self._places[source]
        return not way.imag or abs(way.real) > abs(way.imag) + 2 or abs(end - source) < shortest

    def _covered_squares(self, jump: Jump) -> set[int]:
        start, end = (self._places[square] for square in jump)
        covered = set()
        for square, place in self._places.items():
            offset = (place - start) / (end - start)  # along the jump, and across it
            if (
                square not in jump
                and 0 < offset.real < 1
                and abs(offset.imag * (end - start)) < CLEARANCE
            ):
                covered.add(square)
        return covered

    def _bunching(self, squares: Sequence[int]) -> int:
        """Each quarter of the board holds from 0.6 to 1.5 times its share."""
        board, share = self._brief.board, len(squares) / QUARTERS
        held = Counter((square - board.start) * QUARTERS // board.cells for square in squares)
        fewest, most = math.floor(0.6 * share), math.ceil(1.5 * share)
        return sum(max(fewest - held[n], held[n] - most, 0) for n in range(QUARTERS))
