"""What happens on each square, exactly."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from ladders.analysis.effects import within_budget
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
    if not (solution.mean and within_budget(game)) or (rolls_from := solution.rolls_from) is None:
        return Traffic({}, {})
    machine, board = solution.machine, game.board
    visits = dict.fromkeys(range(board.start, board.finish + 1), 0.0) | {board.start: 1.0}
    uses, draws = dict.fromkeys(board.jumps, 0.0), draw_count(game.rules)
    for draw, throw in enumerate(machine.throws[:draws]):
        landed, flows = (
            machine.landed[:, draw::draws],
            np.outer(rolls_from, machine.chances[draw::draws]),
        )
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
    """`anywhere` lets a pawn stand on every square."""
    left = {s: anywhere.turns_left[state] for s, state in anywhere.machine.standing().items()}
    rests, board = machine.standing(), game.board.as_drawn
    return table(
        "squares", ((s, visits[s], left.get(s), s in rests, *board.place(s)) for s in visits)
    )


def transitions(game: Game, machine: Machine) -> DataFrame:
    """The first roll of a turn, from each square that a pawn can stand on. Then the jumps."""
    if game.board.cells > MOST_DIAGRAM_CELLS:
        return table("transitions")
    state_on = {square: state for state, square in enumerate(machine.square.tolist())}
    rolls: dict[tuple[int, int], set[int]] = defaultdict(set)
    for square, state in (state_on | machine.standing()).items():
        for roll in range(len(machine.throws)) if state != machine.finished else ():
            move = machine.move(state, roll)
            rolls[square, square if move.landed is None else move.landed].add(move.roll)
    rows = [
        (*ends, "roll", " ".join(map(str, sorted(shown)))) for ends, shown in sorted(rolls.items())
    ]
    rows += [(s, e, "ladder" if e > s else "snake", "") for s, e in game.board.jumps.items()]
    return table("transitions", rows)
