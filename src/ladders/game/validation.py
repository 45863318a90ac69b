"""What makes a board an error, and what only deserves a note."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal

import numpy as np

from ladders.game.board import Game, Jumps
from ladders.game.faults import listed, named_squares
from ladders.game.limits import MAX_SQUARES, MAX_TOTAL_WEIGHT, MAX_TRANSITIONS
from ladders.game.machine import Ints, Machine, compile_game, transition_count

Kind = Literal["ladder", "snake", "jump"]


@dataclass(frozen=True)
class WrittenJump:
    """A jump as its author gave it, right or wrong."""

    source: int
    end: int
    kind: Kind
    place: str  # the file, and the key or line

    def __str__(self) -> str:
        return f"the {self.kind} {self.source}→{self.end}"


def size_faults(start: int, finish: int) -> Iterator[str]:
    if finish <= start:
        yield f"finish: {finish} is not beyond the start, {start}. Give a higher finish."
    elif finish - start > MAX_SQUARES:
        yield f"finish: {finish:,} passes the limit of {MAX_SQUARES:,} squares. Use fewer."


def sound_jumps(jumps: Iterable[WrittenJump], start: int, finish: int) -> dict[int, int]:
    """The jumps that have no fault of their own, in order."""
    return dict(sorted((j.source, j.end) for j in jumps if not _jump_problem(j, start, finish)))


def jump_faults(jumps: Iterable[WrittenJump], start: int, finish: int | None) -> Iterator[str]:
    """The faults of each jump. Without a finish, those that can be told all the same."""
    first_from: dict[int, WrittenJump] = {}
    for jump in jumps:
        if problem := _jump_problem(jump, start, finish):
            yield f"{jump.place}: {jump} {problem}."
        if jump.source in first_from:
            yield (
                f"{jump.place}: two jumps start on square {jump.source}, "
                f"{first_from[jump.source]} and {jump}. Remove or move one."
            )
        first_from.setdefault(jump.source, jump)


def _jump_problem(jump: WrittenJump, start: int, finish: int | None) -> str | None:
    source, end = jump.source, jump.end
    if min(source, end) < start:
        return f"is off the board, which starts on {start}. Use squares from {start} up"
    if finish is not None and max(source, end) > finish:
        return f"is off the board. Use squares {start} to {finish}, or raise the finish"
    if source in (start, finish):
        where = "start" if source == start else "finish"
        return f"begins on the {where}, where no jump may. Move it or remove it"
    if source == end:
        return "leads onto itself. Give it another end or remove it"
    if (jump.kind, end > source) in (("ladder", False), ("snake", True)):
        way, other = ("down", "snakes") if jump.kind == "ladder" else ("up", "ladders")
        return f"goes {way}. Turn it round ({end}→{source}), or list it with the {other}"
    return None


def miss_faults(squares: Iterable[int], start: int, finish: int) -> Iterator[str]:
    for square in squares:
        if not start <= square < finish:
            yield (
                f"miss_turns: no turn can be missed on square {square}. "
                f"Use squares {start} to {finish - 1}."
            )


def play_fault(game: Game) -> str | None:
    """Why a game whose jumps are each in order cannot be played to its end, if it cannot."""
    rules = game.rules
    if sum(weight for _, weight in rules.die) ** rules.dice_count > MAX_TOTAL_WEIGHT:
        return (
            f"rules: the dice can fall in more than {MAX_TOTAL_WEIGHT:.0e} ways, which is the "
            "limit. Use fewer dice, or rounder weights."
        )
    if (size := transition_count(game)) > MAX_TRANSITIONS:
        return (
            f"rules: this board and these dice make {size:,} possible moves, and the limit is "
            f"{MAX_TRANSITIONS:,}. Use fewer squares or smaller dice."
        )
    if rules.chains and (cycle := _cycle(game.board.jumps)):
        return (
            f"{named_squares(cycle)}: under chains, their jumps carry a pawn round for ever. "
            "Move one of them, or set chains to false."
        )
    machine = compile_game(game)
    stuck = _stuck_states(machine)
    if not len(stuck):
        return None
    return (
        f"{named_squares(machine.square[stuck].tolist())}: a pawn that stands there can never "
        f"reach the finish, so the game can go on for ever. {_way_out(game, machine, stuck)}."
    )


def _cycle(jumps: Jumps) -> list[int]:
    seen_from: dict[int, int] = {}
    for first in jumps:
        square, chain = first, []
        while square in jumps and square not in seen_from:
            seen_from[square] = first
            chain.append(square)
            square = jumps[square]
        if chain and seen_from.get(square) == first:
            return chain[chain.index(square) :]
    return []


def _stuck_states(machine: Machine) -> Ints:
    from scipy.sparse import csr_array
    from scipy.sparse.csgraph import breadth_first_order

    states, rolls = machine.next_state.shape
    moves = (np.ones(states * rolls), machine.next_state.ravel(), np.arange(states + 1) * rolls)
    backwards = csr_array(moves, shape=(states, states)).T
    stuck = np.ones(states, np.bool_)
    stuck[breadth_first_order(backwards, machine.finished, return_predecessors=False)] = False
    return np.flatnonzero(stuck)


def _way_out(game: Game, machine: Machine, stuck: Ints) -> str:
    """Name what holds a pawn back on the furthest square that it is stuck on."""
    board, rules = game.board, game.rules
    furthest = int(machine.square[stuck].max())
    landings = np.unique(machine.landed[stuck[machine.square[stuck] == furthest]]).tolist()
    if snakes := [f"{head}→{board.jumps[head]}" for head in landings if head in board.jumps]:
        mend = "move or remove a snake, or use other dice"
        return f"No roll from {furthest} gets past {listed(snakes)}: {mend}"
    if furthest == board.start and rules.enter_on:
        return "Give enter_on a roll that the dice can show and the pawn can move"
    if rules.overshoot != "finish":
        return (
            f"No roll from {furthest} lands on the finish: change the dice, or the overshoot rule"
        )
    return "Give the die a face that moves the pawn on"


def notes(game: Game) -> Iterator[str]:
    """What is allowed, but may not be what the author meant."""
    board, rules = game.board, game.rules
    if chained := [f"{first}→{end}→{board.jumps[end]}" for first, end in board.chained.items()]:
        outcome = "takes both" if rules.chains else "takes only the first, as chains is false"
        yield f"chained jumps: {listed(chained)}. A pawn {outcome}."
    possible = {roll for roll, _ in rules.rolls}
    for key, rolls in (("again_on", rules.again_on), ("enter_on", rules.enter_on)):
        if impossible := sorted(set(rolls) - possible):
            yield f"rules: {key} has {listed(impossible)}, which the dice cannot show."
    if rules.third_again != "play" and not rules.again_on:
        yield "rules: third_again has no effect without again_on."
