"""Whether every game ends, and what to mend if not."""

from collections.abc import Sequence

import numpy as np

from ladders.game.board import Game, Jumps
from ladders.game.compiled import compiled
from ladders.game.faults import listed, named_squares
from ladders.game.limits import MAX_TOTAL_WEIGHT, MAX_TRANSITIONS
from ladders.game.machine import Flags, Ints, Machine, compile_game, transition_count
from ladders.game.throws import total_weight


class PlayError(Exception):
    """A game whose jumps are each in order cannot be played. The message has the mend."""


class EndlessError(PlayError):
    """It can go on for ever."""


def sound_machine(game: Game) -> Machine:
    """The machine of a game that is within the limits, and always ends."""
    rules = game.rules
    if "doubles" in rules.again_on and rules.dice_count == 1:
        raise PlayError("rules: again_on: doubles need two dice or more. Add dice_count: 2.")
    start, finish = game.board.start, game.board.finish
    if rules.one_die_from is not None and not start <= rules.one_die_from <= finish:
        raise PlayError(
            f"rules: one_die_from: {rules.one_die_from} is off the board. Use {start} to {finish}."
        )
    if total_weight(rules) > MAX_TOTAL_WEIGHT:
        raise PlayError(
            f"rules: the dice can fall in more than {MAX_TOTAL_WEIGHT:.0e} ways, which is the "
            "limit. Use fewer dice, or rounder weights and chances."
        )
    if (size := transition_count(game)) > MAX_TRANSITIONS:
        raise PlayError(
            f"rules: this board and these dice make {size:,} possible moves, and the limit is "
            f"{MAX_TRANSITIONS:,}. Use fewer squares or smaller dice."
        )
    if rules.chains and (cycle := _cycle(game.board.jumps)):
        raise EndlessError(
            f"{named_squares(cycle)}: under chains, their jumps carry a pawn round for ever. "
            "Move one of them, or set chains to false."
        )
    machine = compile_game(game)
    if len(stuck := _stuck_states(machine)):
        raise EndlessError(
            f"{named_squares(machine.square[stuck].tolist())}: a pawn that stands there can never "
            f"reach the finish, so the game can go on for ever. {_way_out(game, machine, stuck)}."
        )
    return machine


def standing_machine(game: Game, squares: Sequence[int]) -> Machine:
    """A sound game's machine, with those of these squares from which a pawn is sure to finish."""
    machine = compile_game(game, squares)
    if not (at_risk := may_never_end(machine)).any():
        return machine
    state_on = machine.standing()
    return compile_game(game, [square for square in squares if not at_risk[state_on[square]]])


def may_never_end(machine: Machine) -> Flags:
    """For each state."""
    return _leading_to(machine.next_state, _stuck_states(machine))


def _stuck_states(machine: Machine) -> Ints:
    return np.flatnonzero(~_leading_to(machine.next_state, np.array([machine.finished])))


@compiled
def _leading_to(next_state: Ints, goals: Ints) -> Flags:
    """The states from which some rolls lead to one of the goals."""
    states, rolls = next_state.shape
    # For each state, a linked list of the moves into it.
    last_into, earlier = np.full(states, -1, np.int32), np.empty(states * rolls, np.int32)
    for move in range(states * rolls):
        target = next_state[move // rolls, move % rolls]
        earlier[move], last_into[target] = last_into[target], move
    leads, waiting = np.zeros(states, np.bool_), list(goals)
    for goal in goals:
        leads[goal] = True
    while waiting:
        move = last_into[waiting.pop()]
        while move >= 0:
            if not leads[move // rolls]:
                leads[move // rolls] = True
                waiting.append(move // rolls)
            move = earlier[move]
    return leads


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
        mend = "change the dice, or the overshoot rule"
        if rules.dice_count > 1 and furthest < (rules.one_die_from or board.finish):
            near_the_end = min(max(board.finish - rules.die[-1][0], board.start), furthest)
            mend = f"roll one die near the end, with one_die_from: {near_the_end}, or {mend}"
        return f"No roll from {furthest} lands on the finish: {mend}"
    return "Give the die a face that moves the pawn on"
