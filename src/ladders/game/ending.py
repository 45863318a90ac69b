"""Whether every game ends, and what to mend if not."""

from collections.abc import Sequence

import numpy as np

from ladders.game.board import Game, Jumps
from ladders.game.compiled import compiled
from ladders.game.faults import listed, named_squares
from ladders.game.limits import MAX_TOTAL_WEIGHT, MAX_TRANSITIONS
from ladders.game.machine import Chain, Flags, Ints, Machine, compile_game, transition_count
from ladders.game.throws import total_weight


class PlayError(Exception):
    """The game cannot be played, though each jump is valid. The message says what to change."""


class EndlessError(PlayError):
    """It can go on for ever."""


def sound_machine(game: Game) -> Machine:
    """The machine of a game that is within the limits, and always ends."""
    rules = game.rules
    if "doubles" in rules.again_on and rules.dice_count == 1:
        raise PlayError("rules: again_on: doubles need two dice or more. State dice_count.")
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
    size = transition_count(game)
    if size > MAX_TRANSITIONS:
        raise PlayError(
            f"rules: this board and these dice make {size:,} possible moves, and the limit is "
            f"{MAX_TRANSITIONS:,}. Use fewer squares or smaller dice."
        )
    if rules.chains and (cycle := _cycle(game.board.jumps)):
        raise EndlessError(
            f"{named_squares(cycle)}: under chains, their jumps carry a pawn round for ever. "
            "Move one of them, or check the rule chains."
        )
    machine = compile_game(game)
    stuck = _stuck_states(machine)
    if len(stuck):
        raise EndlessError(
            f"{named_squares(machine.square[stuck].tolist())}: a pawn that stands there can never "
            f"reach the finish, so the game can go on for ever. {_way_out(game, machine, stuck)}."
        )
    return machine


def standing_machine(game: Game, squares: Sequence[int]) -> Machine:
    """A sound game's machine, with those of these squares from which a pawn is sure to finish."""
    machine = compile_game(game, squares)
    at_risk = may_never_end(machine)
    if not at_risk.any():
        return machine
    state_on = machine.standing()
    return compile_game(game, [square for square in squares if not at_risk[state_on[square]]])


def may_never_end(chain: Chain) -> Flags:
    """For each state, whether a game from there can get stuck."""
    return _leading_to(chain.next_state, _stuck_states(chain))


def _stuck_states(chain: Chain) -> Ints:
    """The states from which no rolls lead to the finish."""
    can_finish = _leading_to(chain.next_state, np.array([chain.finished]))
    return np.flatnonzero(~can_finish)


@compiled
def _leading_to(next_state: Ints, goals: Ints) -> Flags:
    """The states from which some rolls lead to one of the goals."""
    states, rolls = next_state.shape
    # For each state, a linked list of the moves into it.
    last_into = np.full(states, -1, np.int32)
    earlier = np.empty(states * rolls, np.int32)
    for move in range(states * rolls):
        target = next_state[move // rolls, move % rolls]
        earlier[move] = last_into[target]
        last_into[target] = move

    # Search backwards from the goals, along those moves.
    leads = np.zeros(states, np.bool_)
    waiting = list(goals)
    for goal in goals:
        leads[goal] = True
    while waiting:
        move = last_into[waiting.pop()]
        while move >= 0:
            source = move // rolls
            if not leads[source]:
                leads[source] = True
                waiting.append(source)
            move = earlier[move]
    return leads


def _cycle(jumps: Jumps) -> list[int]:
    """The squares of one ring of jumps that lead to each other, or none."""
    seen_from: dict[int, int] = {}
    for first in jumps:
        square = first
        chain = []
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
    stuck_there = stuck[machine.square[stuck] == furthest]
    landings = np.unique(machine.landed[stuck_there]).tolist()
    snakes = [f"{head}→{board.jumps[head]}" for head in landings if head in board.jumps]
    if snakes:
        mend = "move or remove a snake, or use other dice"
        return f"No roll from {furthest} gets past {listed(snakes)}: {mend}"
    if furthest == board.start and rules.enter_on:
        return "Give enter_on a roll that the dice can show and the pawn can move"
    if rules.overshoot != "finish":
        mend = "change the dice, or the overshoot rule"
        if rules.dice_count > 1 and furthest < (rules.one_die_from or board.finish):
            mend = f"give one_die_from the square from which only one die is rolled, or {mend}"
        return f"No roll from {furthest} lands on the finish: {mend}"
    return "Give the die a face that moves the pawn on"
