"""What happens on each square, exactly."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from ladders.analysis.effects import within_budget
from ladders.analysis.rows import Square, Transition
from ladders.analysis.tables import DataFrame, table
from ladders.exact.solution import Solution
from ladders.game.board import Game
from ladders.game.limits import MOST_DIAGRAM_CELLS
from ladders.game.machine import NO_MOVE, Machine
from ladders.game.throws import draw_count


class Traffic(NamedTuple):
    """Expected numbers for one game. Both are empty if it is over the budget."""

    visits: dict[int, float]  # arrivals by a roll or a jump; beginning on the start is one
    uses: dict[int, float]  # of the jump that starts on a square


def traffic(game: Game, solution: Solution) -> Traffic:
    if solution.mean is None or not within_budget(game):
        return Traffic({}, {})
    rolls_from = solution.rolls_from
    if rolls_from is None:
        return Traffic({}, {})
    machine, board = solution.machine, game.board
    visits = dict.fromkeys(range(board.start, board.finish + 1), 0.0) | {board.start: 1.0}
    uses = dict.fromkeys(board.jumps, 0.0)
    draws = draw_count(game.rules)
    for draw, throw in enumerate(machine.throws[:draws]):
        landed = machine.landed[:, draw::draws]
        flows = np.outer(rolls_from, machine.chances[draw::draws])
        landings = np.bincount(landed[landed != NO_MOVE], flows[landed != NO_MOVE])
        for square in np.flatnonzero(landings).tolist():
            visits[square] += landings[square]
            for source, end in machine.jumps_from(square, throw):
                uses[source] += landings[square]
                visits[end] += landings[square]
    return Traffic(visits, uses)


def squares(
    game: Game, machine: Machine, anywhere: Solution, visits: dict[int, float]
) -> DataFrame:
    """The visits and the turns left for each square.

    In `anywhere`, a pawn may stand on every one.
    """
    left = {s: anywhere.turns_left[state] for s, state in anywhere.machine.standing().items()}
    rests = machine.standing()
    board = game.board.as_drawn

    def row_for(square: int) -> Square:
        column, row = board.place(square)
        return Square(
            square=square,
            visits=visits[square],
            turns_left=left.get(square),
            rests=square in rests,
            column=column,
            row=row,
        )

    return table(Square, map(row_for, visits))


def transitions(game: Game, machine: Machine) -> DataFrame:
    """The first roll of a turn, from each square that a pawn can stand on. Then the jumps."""
    if game.board.cells > MOST_DIAGRAM_CELLS:
        return table(Transition)
    state_on = {square: state for state, square in enumerate(machine.square.tolist())}
    rolls: dict[tuple[int, int], set[int]] = defaultdict(set)
    for square, state in (state_on | machine.standing()).items():
        if state == machine.finished:
            continue
        for roll in range(len(machine.throws)):
            move = machine.move(state, roll)
            reached = square if move.landed is None else move.landed
            rolls[square, reached].add(move.roll)
    rows = []
    for (source, end), shown in sorted(rolls.items()):
        faces = " ".join(map(str, sorted(shown)))
        rows.append(Transition(from_square=source, to_square=end, kind="roll", rolls=faces))
    for source, end in game.board.jumps.items():
        kind = "ladder" if end > source else "snake"
        rows.append(Transition(from_square=source, to_square=end, kind=kind, rolls=""))
    return table(Transition, rows)
