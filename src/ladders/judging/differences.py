"""How a game differs from its like, in phrases that can follow 'by' or 'with'.

A few changes are named by their squares, and many are counted.
"""

from collections.abc import Iterator, Mapping

from ladders.formats.write import rule_cell
from ladders.game.board import Board, Game, Jumps
from ladders.game.faults import listed
from ladders.game.words import choices_in_words, jumps_in_words
from ladders.text import counted

MOST_NAMED = 3  # changes of one kind


def of_the_board(board: Board, like: Board) -> Iterator[str]:
    yield from _of_the_start(board, like)
    if board.finish != like.finish:
        yield f"a finish on {board.finish}"
    yield from _of_jumps(board.ladders, like.ladders, "ladder")
    yield from _of_jumps(board.snakes, like.snakes, "snake")
    yield from _of_missed_turns(board.miss_turns, like.miss_turns)
    yield from _of_extra_rolls(set(board.roll_again), set(like.roll_again))


def of_another_board(board: Board, like: Board) -> Iterator[str]:
    """The same for a board that was not made from its like, so that single changes mean nothing."""
    parts = [
        counted(board.finish - board.start, "square"),
        counted(len(board.ladders), "ladder"),
        counted(len(board.snakes), "snake"),
    ]
    if board.effects:
        parts.append(counted(len(board.effects), "special square"))
    yield f"a board of its own ({', '.join(parts)})"
    yield from _of_the_start(board, like)


def of_the_rules(game: Game, like: Game) -> Iterator[str]:
    lent = vars(like.rules)
    for rule, value in vars(game.rules).items():
        if value != lent[rule]:
            yield choices_in_words({rule: rule_cell(rule, value)})


def _of_the_start(board: Board, like: Board) -> Iterator[str]:
    if board.start != like.start:
        yield f"a start on {board.start}"


def _of_jumps(own: Jumps, lent: Jumps, kind: str) -> Iterator[str]:
    gone, new = _without(lent, own), _without(own, lent)
    if len(gone) > MOST_NAMED:
        yield f"{counted(len(gone), kind)} fewer"
    elif len(gone) > 1:
        yield f"the {kind}s {jumps_in_words(gone)} removed"
    elif gone:
        yield f"the {kind} {jumps_in_words(gone)} removed"
    if len(new) > MOST_NAMED:
        yield counted(len(new), f"new {kind}")
    elif len(new) > 1:
        yield f"new {kind}s {jumps_in_words(new)}"
    elif new:
        yield f"a new {kind} {jumps_in_words(new)}"


def _of_missed_turns(own: Mapping[int, int], lent: Mapping[int, int]) -> Iterator[str]:
    gone, new = sorted(lent.keys() - own.keys()), _without(own, lent)
    if len(gone) > MOST_NAMED:
        yield f"{counted(len(gone), 'square')} fewer that cost turns"
    elif gone:
        yield f"no missed turn on {listed(gone, 'or')}"
    if len(new) > MOST_NAMED:
        yield f"missed turns on {counted(len(new), 'square')}"
    else:
        for square, turns in new.items():
            yield f"{counted(turns, 'missed turn')} on {square}"


def _of_extra_rolls(own: set[int], lent: set[int]) -> Iterator[str]:
    gone, new = sorted(lent - own), sorted(own - lent)
    if len(gone) > MOST_NAMED:
        yield f"{counted(len(gone), 'square')} fewer that give another roll"
    elif gone:
        yield f"no extra roll on square {listed(gone, 'or')}"
    if len(new) > MOST_NAMED:
        yield f"{counted(len(new), 'new square')} that give another roll"
    elif new:
        yield f"another roll on square {listed(new, 'or')}"


def _without(items: Mapping[int, int], others: Mapping[int, int]) -> dict[int, int]:
    return dict(sorted(items.items() - others.items()))
