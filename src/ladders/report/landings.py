"""What may happen to a pawn that lands on each square, for the page's box of odds.

The page's script only looks these up, so that it needs to know no rule.
"""

from collections import Counter
from fractions import Fraction
from typing import TypedDict

from ladders.game.board import Game
from ladders.game.faults import listed
from ladders.game.machine import Machine, compile_game
from ladders.game.words import how_often
from ladders.text import counted

Route = tuple[tuple[int, int], ...]  # the jumps that are taken, in order


class Collision(TypedDict):
    words: str
    other_to: int | None  # where the pawn that stood there goes. None if the box cannot know.


class Landing(TypedDict):
    to: int
    jumps: bool
    words: str  # empty where nothing happens
    on_other: Collision | None  # if the other pawn stands where this one ends
    owed: int  # the turns that it must miss there
    rolls_again: bool


def landings(game: Game) -> dict[int, list[Landing]]:
    machine = compile_game(game)
    resting = machine.standing()
    found = {}
    for square in range(game.board.start, game.board.finish):
        routes = _routes(machine, square)
        found[square] = [
            _landing(game, square, route[-1][1] if route else square, _words(square, route, chance))
            for route, chance in routes.items()
        ]
        if () not in routes and square in resting:
            words = f"If another snake or ladder brought the pawn to {square}, it stays there."
            if square == game.board.start:
                words = f"A pawn that begins on {square} stays there."
            found[square].append(_landing(game, square, square, words))
    return found


def _routes(machine: Machine, square: int) -> dict[Route, Fraction]:
    if square not in machine.jumps:
        return {(): Fraction(1)}
    weights: Counter[Route] = Counter()
    for throw, weight in zip(machine.throws, machine.weights.tolist(), strict=True):
        weights[tuple(machine.jumps_from(square, throw))] += weight
    return {route: Fraction(weight, weights.total()) for route, weight in weights.items()}


def _words(square: int, route: Route, chance: Fraction) -> str:
    steps = listed(
        f"{'climbs' if end > source else 'slides down'} to {end}" for source, end in route
    )
    if chance == 1:
        return f"A pawn that lands on {square} {steps}." if route else ""
    return f"{how_often(chance)}, a pawn that lands on {square} {steps or 'stays there'}."


def _landing(game: Game, square: int, end: int, words: str) -> Landing:
    board = game.board
    if end in board.miss_turns:
        words += f" The pawn on {end} must miss {counted(board.miss_turns[end], 'turn')}."
    elif end in board.roll_again:
        words += f" The pawn on {end} rolls again at once."
    return Landing(
        to=end,
        jumps=end != square,
        words=words.strip(),
        on_other=_collision(game, end),
        owed=board.miss_turns.get(end, 0),
        rolls_again=end in board.roll_again,
    )


def _collision(game: Game, square: int) -> Collision | None:
    start = game.board.start
    if square == start:
        return None
    match game.rules.meet:
        case "bump":
            words = f"The pawn that stood on {square} is sent back to {start}."
            return Collision(words=words, other_to=start)
        case "swap":
            words = f"The pawn that stood on {square} goes where the other came from: enter that."
            return Collision(words=words, other_to=None)
        case "block":
            words = f"But {square} is taken, so that move is not made. Enter where it came from."
            return Collision(words=words, other_to=None)
    return None
