"""What a designed board must be like, whatever its target."""

import math
from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from ladders.design.target import DesignError
from ladders.game.board import Board, Checklist

Jump = tuple[int, int]
Layout = tuple[Jump, ...]  # the ladders, then the snakes

MAX_CELLS = 1_001
QUARTERS = 4


@dataclass(frozen=True)
class Brief:
    board: Board
    ladders: int
    snakes: int
    up: int | None
    down: int | None
    tidy: bool = False  # it should look like a board that people sell

    def places_of_kind(self, place: int) -> range:
        """Where the jumps of the same kind as this one stand in a layout."""
        ladders = self.ladders
        return range(ladders) if place < ladders else range(ladders, ladders + self.snakes)

    def total(self, place: int) -> int | None:
        return self.up if place < self.ladders else self.down

    def allows(self, place: int, jump: Jump) -> bool:
        source, end = jump
        start, finish = self.board.start, self.board.finish
        if place < self.ladders:
            return start < source < end <= finish
        return start < end < source < finish

    def flaws(self, layout: Layout) -> int:
        """How far a layout of allowed jumps is from acceptable. 0 means that it is."""
        sources = {source for source, _ in layout}
        chained = [end for _, end in layout if end in sources]
        flaws = len(layout) - len(sources) + len(chained)
        return flaws + self._untidiness(layout) if self.tidy else flaws

    def _untidiness(self, layout: Layout) -> int:
        shared_ends = len(layout) - len({end for _, end in layout})
        awkward = sum(map(self._is_awkward, layout))
        sources, ends = zip(*layout, strict=True) if layout else ((), ())
        return shared_ends + awkward + self._bunching(sources) + self._bunching(ends)

    def _is_awkward(self, jump: Jump) -> bool:
        """Within one row, lying flat, or shorter than a row where the totals allow more."""
        (column, row), (end_column, end_row) = self._places[jump[0]], self._places[jump[1]]
        total, count = (self.up, self.ladders) if jump[1] > jump[0] else (self.down, self.snakes)
        shortest = min(self.board.width, (total or math.inf) * 0.75 / count)
        rise = abs(row - end_row)
        return not rise or abs(column - end_column) > rise + 2 or abs(jump[1] - jump[0]) < shortest

    def _bunching(self, squares: tuple[int, ...]) -> int:
        """Each quarter of the board holds from 0.6 to 1.5 times its share."""
        board, share = self.board, len(squares) / QUARTERS
        held = Counter((square - board.start) * QUARTERS // board.cells for square in squares)
        fewest, most = math.floor(0.6 * share), math.ceil(1.5 * share)
        return sum(max(fewest - held[n], held[n] - most, 0) for n in range(QUARTERS))

    @cached_property
    def _places(self) -> dict[int, tuple[int, int]]:
        board = self.board
        return {square: board.place(square) for square in range(board.start, board.finish + 1)}


def brief_for(board: Board, checklist: Checklist, model: Board | None) -> Brief:
    """The checklist's numbers. Where it doesn't count the jumps, those of the model board."""
    if board.cells > MAX_CELLS:
        raise DesignError(f"the search takes up to {MAX_CELLS - 1:,} squares. Use a smaller board")
    if checklist.get("cells", board.cells) != board.cells:
        raise DesignError(
            f"the checklist wants {checklist['cells']} cells, and the board has {board.cells}. "
            "Change the finish or the checklist"
        )
    wanted = {key: model.counts[key] for key in ("ladders", "snakes") if model} | dict(checklist)
    if not wanted.keys() >= {"ladders", "snakes"}:
        raise DesignError(
            "nothing says how many jumps to place. Add a like, or a checklist with the "
            "numbers of ladders and snakes"
        )
    brief = Brief(board, wanted["ladders"], wanted["snakes"], wanted.get("up"), wanted.get("down"))
    # Snakes need a plain square to end on. Ladders can all end on the finish.
    if brief.ladders + brief.snakes + bool(brief.snakes) > board.cells - 2:
        raise DesignError(
            f"{brief.ladders} ladders and {brief.snakes} snakes don't fit on {board.cells} cells. "
            "Ask for fewer"
        )
    for name, count, total, longest in (
        ("ladders", brief.ladders, brief.up, board.cells - 2),
        ("snakes", brief.snakes, brief.down, board.cells - 3),
    ):
        most = sum(range(longest - count + 1, longest + 1))
        if total is not None and not count <= total <= most:
            raise DesignError(
                f"{count} {name} on this board span {count} to {most} squares in all, never "
                f"{total}. Change the checklist"
            )
    return brief
