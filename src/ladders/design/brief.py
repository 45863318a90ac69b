"""What a designed board must be like, whatever its target."""

from dataclasses import dataclass

from ladders.design.target import DesignError
from ladders.game.board import Board, Checklist

Jump = tuple[int, int]
Layout = tuple[Jump, ...]  # the ladders, then the snakes

MAX_CELLS = 1_001
USUAL_DENSITY = {"ladders": 0.09, "snakes": 0.10}  # for each square, as on the classic board


@dataclass(frozen=True)
class Brief:
    board: Board
    ladders: int
    snakes: int
    up: int | None  # the squares that all ladders climb together, if the checklist says
    down: int | None  # and that all snakes fall

    def places_of_kind(self, place: int) -> range:
        """Where the jumps of the same kind as this one stand in a layout."""
        ladders = self.ladders
        return range(ladders) if place < ladders else range(ladders, ladders + self.snakes)

    def total(self, place: int) -> int | None:
        """The total length wanted of the jumps of the same kind as this one."""
        return self.up if place < self.ladders else self.down

    def allows(self, place: int, jump: Jump) -> bool:
        source, end = jump
        start, finish = self.board.start, self.board.finish
        if place < self.ladders:
            return start < source < end <= finish
        return start < end < source < finish

    def flaws(self, layout: Layout) -> int:
        """How many of these allowed jumps share their start, or are chained."""
        sources = {source for source, _ in layout}
        chained = [end for _, end in layout if end in sources]
        return len(layout) - len(sources) + len(chained)


def brief_for(board: Board, checklist: Checklist, model: Board | None) -> Brief:
    """The checklist's numbers. Where it doesn't count the jumps, the model's, or the usual."""
    if board.cells > MAX_CELLS:
        raise DesignError(f"the search takes up to {MAX_CELLS - 1:,} squares. Use a smaller board")
    if checklist.get("cells", board.cells) != board.cells:
        raise DesignError(
            f"the checklist wants {checklist['cells']} cells, and the board has {board.cells}. "
            "Change the finish or the checklist"
        )
    counts = {}
    for kind, density in USUAL_DENSITY.items():
        if kind in checklist:
            counts[kind] = checklist[kind]
        elif model is not None:
            counts[kind] = model.counts[kind]
        else:
            counts[kind] = round(density * (board.cells - 1))
    brief = Brief(
        board=board,
        ladders=counts["ladders"],
        snakes=counts["snakes"],
        up=checklist.get("up"),
        down=checklist.get("down"),
    )
    _check_that_jumps_fit(brief)
    return brief


def _check_that_jumps_fit(brief: Brief) -> None:
    board = brief.board
    squares_needed = brief.ladders + brief.snakes
    if brief.snakes:
        squares_needed += 1  # snakes need a plain square to end on, while ladders have the finish
    if squares_needed > board.cells - 2:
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
