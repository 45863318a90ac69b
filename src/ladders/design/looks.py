"""What makes a layout look like a board that people sell."""

import functools
import math
from collections import Counter
from collections.abc import Mapping, Sequence

from ladders.design.brief import Brief, Jump, Layout

QUARTERS = 4
CLEARANCE = 0.4  # squares: a jump that passes closer to a square's centre covers it


class Looks:
    def __init__(self, brief: Brief, most_covered: float) -> None:
        """`most_covered` is how often a jump may run over the end of another."""
        board = brief.board.as_drawn
        self._width = board.width
        self._one_row = board.place(board.finish)[1] == 0
        self._brief = brief
        self._most_covered = most_covered
        squares = range(board.start, board.finish + 1)
        self._places = {square: complex(*board.place(square)) for square in squares}
        self._is_awkward = functools.cache(self._awkward)
        self._covers = functools.cache(self._covered_squares)

    def flaws(self, layout: Layout) -> int:
        """A count of all that looks wrong. A tidy layout has none."""
        sources = [source for source, _ in layout]
        ends = [end for _, end in layout]
        used = {*sources, *ends}
        shared = 2 * len(layout) - len(used)
        awkward = sum(map(self._is_awkward, layout))
        covered = sum(len(used & self._covers(jump)) for jump in layout)
        too_many_covered = int(max(covered - self._most_covered, 0))
        bunched = self._bunching(sources) + self._bunching(ends)
        return shared + awkward + too_many_covered + bunched

    def _awkward(self, jump: Jump) -> bool:
        """Whether a jump stays in one row, lies flat, or is needlessly shorter than a row."""
        source, end = jump
        length = abs(end - source)
        if self._one_row:
            return length < 2
        if end > source:
            total, count = self._brief.up, self._brief.ladders
        else:
            total, count = self._brief.down, self._brief.snakes
        shortest = min(self._width, total * 0.75 / count) if total else self._width
        way = self._places[end] - self._places[source]
        columns, rows = abs(way.real), abs(way.imag)
        return rows == 0 or columns > rows + 2 or length < shortest

    def _covered_squares(self, jump: Jump) -> set[int]:
        return covered_squares(jump, self._places)

    def _bunching(self, squares: Sequence[int]) -> int:
        """How far the quarters of the board are from holding 0.6 to 1.5 times their share."""
        board = self._brief.board
        share = len(squares) / QUARTERS
        held = Counter((square - board.start) * QUARTERS // board.cells for square in squares)
        fewest, most = math.floor(0.6 * share), math.ceil(1.5 * share)
        return sum(max(fewest - held[n], held[n] - most, 0) for n in range(QUARTERS))


def covered_squares(jump: Jump, places: Mapping[int, complex]) -> set[int]:
    """The squares that a jump's body runs over.

    A place is a complex number: the column, with the row as its imaginary part.
    """
    start, end = (places[square] for square in jump)
    covered = set()
    for square, place in places.items():
        # After this division the jump runs from 0 to 1 along the real axis.
        offset = (place - start) / (end - start)
        is_alongside = 0 < offset.real < 1
        distance = abs(offset.imag * (end - start))
        if square not in jump and is_alongside and distance < CLEARANCE:
            covered.add(square)
    return covered
