"""The rules of the game, compiled to a finite state machine. No other module knows them."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ladders.game.board import ROLL_AGAIN, Game, Jumps
from ladders.game.compiled import compiled
from ladders.game.rules import OVERSHOOTS, THIRD_AGAINS, Rules
from ladders.game.throws import Throw, draw_count, throw_count, throws_of

Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]

NO_MOVE = -1
_STAY, _BOUNCE = OVERSHOOTS.index("stay"), OVERSHOOTS.index("bounce")
_UNDO, _RESTART = THIRD_AGAINS.index("undo"), THIRD_AGAINS.index("restart")


@dataclass(frozen=True)
class Move:
    """What happened in one roll."""

    roll: int
    doubles: bool
    before: int
    landed: int | None  # before any jump. None if the roll was not moved.
    bounced: bool
    jumps: list[tuple[int, int]]
    failed: tuple[int, int] | None  # a jump that was not taken, as its draw failed
    after: int
    finishes: bool
    turns: int  # 0 if the player rolls again, and above 1 if turns are missed


@dataclass(frozen=True, eq=False)
class Machine:
    """The states that a pawn can reach, in the order of their squares.

    The game begins in state 0, and ends in the last state, which leads only to itself.
    """

    jumps: Jumps
    rules: Rules
    throws: Sequence[Throw]
    weights: Ints  # [throw]
    chances: Floats  # [throw]
    square: Ints  # [state]
    opens_turn: Flags  # [state] false if the state only occurs in the middle of a turn
    landed: Ints  # [state, throw] the square reached before any jump, or NO_MOVE
    next_state: Ints  # [state, throw]
    turns: Ints  # [state, throw] the turns that pass: 0 when the player rolls again

    @property
    def finished(self) -> int:
        return len(self.square) - 1

    def standing(self) -> dict[int, int]:
        """The state in which a turn begins, for each square on which one can."""
        states = np.flatnonzero(self.opens_turn)
        return dict(zip(self.square[states].tolist(), states.tolist(), strict=True))

    def move(self, state: int, column: int) -> Move:
        throw, before, finish = self.throws[column], int(self.square[state]), self.square[-1]
        one_die = self.rules.one_die_from is not None and before >= self.rules.one_die_from
        landed, after = int(self.landed[state, column]), self.next_state[state, column]
        taken, ends_on = self.jumps_from(landed, throw), int(self.square[after])
        could_jump = (
            landed != NO_MOVE and ends_on in self.jumps and (self.rules.chains or not taken)
        )
        return Move(
            roll=throw.shows(one_die),
            doubles=throw.doubles and not one_die,
            before=before,
            landed=None if landed == NO_MOVE else landed,
            bounced=bool(NO_MOVE < landed < min(before + throw.shows(one_die), finish)),
            jumps=taken,
            failed=(ends_on, self.jumps[ends_on]) if could_jump else None,
            after=ends_on,
            finishes=bool(after == self.finished),
            turns=int(self.turns[state, column]),
        )

    def jumps_from(self, landed: int, throw: Throw) -> list[tuple[int, int]]:
        """The jumps that carry a pawn on from the square where it has landed."""
        taken: list[tuple[int, int]] = []
        while landed in self.jumps and throw.takes(landed, self.jumps[landed]):
            taken.append((landed, landed := self.jumps[landed]))
            if not self.rules.chains:
                break
        return taken


def compile_game(game: Game, origins: Sequence[int] = ()) -> Machine:
    """Besides the start, a pawn may be put on any of `origins`, where it simply stands."""
    return Track(game, origins).machine(game.board.jumps)


class Track:
    """A game without its jumps, ready to be compiled with one set of jumps after another."""

    def __init__(self, game: Game, origins: Sequence[int] = ()) -> None:
        board, rules = game.board, game.rules
        effects = np.zeros(board.finish + 1, np.int64)
        effects[list(board.effects)] = list(board.effects.values())
        self._rules, self._dice = rules, dice_of(rules)
        self._squares = np.tile(np.arange(board.finish + 1), (draw_count(rules), 1))
        self._settings = (
            np.array([board.start, *origins]),
            effects,
            self._dice.rolls,
            self._dice.branch,
            self._dice.enters,
            board.finish if rules.one_die_from is None else rules.one_die_from,
            OVERSHOOTS.index(rules.overshoot),
            THIRD_AGAINS.index(rules.third_again),
            _branches(rules),
        )

    def machine(self, jumps: Jumps) -> Machine:
        dice, destination = self._dice, self._squares.copy()
        for row, throw in zip(destination, dice.throws, strict=False):  # a row for each draw
            is_sure = not (throw.ladders_fail or throw.snakes_fail)
            taken = jumps if is_sure else {s: e for s, e in jumps.items() if throw.takes(s, e)}
            ends = _chain_ends(taken) if self._rules.chains else taken
            row[list(ends)] = list(ends.values())
        moves = _transitions(destination, *self._settings)
        return Machine(jumps, self._rules, dice.throws, dice.weights, dice.chances, *moves)


def transition_count(game: Game) -> int:
    """An upper bound on the size of the machine, known without building it."""
    branches = _branches(game.rules)
    return game.board.cells * (1 + branches + branches**2) * throw_count(game.rules)


class Dice(NamedTuple):
    """The throws as arrays. Where they have two rows, the second is for one die near the end."""

    throws: list[Throw]
    weights: Ints
    chances: Floats
    rolls: Ints
    branch: Ints  # which kind of extra roll it earns, or 0 for none: see `_transitions`
    enters: Flags  # whether it may leave the start


@functools.lru_cache
def dice_of(rules: Rules) -> Dice:
    weight_of, kinds = throws_of(rules), dict[object, int]()

    def branch(throw: Throw, one_die: bool) -> int:
        if not throw.rolls_again(rules, one_die and rules.one_die_from is not None):
            return 0
        kind = (throw.shows(one_die), throw.ladders_fail, throw.snakes_fail)
        return kinds.setdefault(kind, len(kinds) + 1) if rules.third_again == "undo" else 1

    rolls = np.array([[throw.shows(one) for throw in weight_of] for one in (False, True)])
    branches = np.array([[branch(throw, one) for throw in weight_of] for one in (False, True)])
    weights, enters = np.array(list(weight_of.values())), np.isin(rolls, rules.enter_on or rolls)
    return Dice(list(weight_of), weights, weights / weights.sum(), rolls, branches, enters)


def jump_ends(game: Game) -> Jumps:
    """Where a pawn that takes each jump comes to rest."""
    return _chain_ends(game.board.jumps) if game.rules.chains else game.board.jumps


def _chain_ends(jumps: Jumps) -> dict[int, int]:
    ends: dict[int, int] = {}
    for square in jumps:
        chain = []
        while square in jumps and square not in ends:
            chain.append(square)
            square = jumps[square]
        ends.update(dict.fromkeys(chain, ends.get(square, square)))
    return ends


@functools.lru_cache
def _branches(rules: Rules) -> int:
    """How many kinds of extra roll a state must tell apart: see `_transitions`."""
    doubles = (rules.dice_count * face for face, _ in rules.die if "doubles" in rules.again_on)
    again = len(rules.possible_rolls & {*rules.again_on, *doubles}) * draw_count(rules)
    return {"play": 0, "undo": again}.get(rules.third_again, min(again, 1))


@compiled
def _transitions(
    destination: Ints,
    origins: Ints,
    effects: Ints,
    rolls: Ints,
    branch: Ints,
    enters: Flags,
    one_die_from: int,
    overshoot: int,
    third_again: int,
    branches: int,
) -> tuple[Ints, Flags, Ints, Ints, Ints]:
    """Play every throw from every position that can be reached.

    A position is a square and a streak: a node in the tree of this turn's first two extra rolls,
    with 0 as its root. `skip` and `restart` only count those rolls, so their tree has one branch.
    Under `undo` the square is the one where the turn began, and the tree has a branch for each
    move that rolls again, so that the two together tell where the pawn stands.
    """
    start, finish, throws = origins[0], len(effects) - 1, rolls.shape[1]
    streaks = 1 + branches + branches**2
    draw = np.arange(throws) % len(destination)  # the draws change fastest among the throws

    def step(square: int, dice: int, throw: int) -> int:
        roll = rolls[dice, throw]
        if roll == 0 or (square == start and not enters[dice, throw]):
            return NO_MOVE
        excess = square + roll - finish
        if excess > 0 and overshoot == _STAY:
            return NO_MOVE
        if excess > 0 and overshoot == _BOUNCE:
            return int(max(finish - excess, start))
        return int(min(square + roll, finish))

    def play(anchor: int, streak: int, square: int, throw: int) -> tuple[int, int, int, int]:
        """The square landed on, the square after any jump, the next position, and the turns."""
        if square == finish:
            return NO_MOVE, square, square * streaks, 0
        dice = int(square >= one_die_from)
        again = branch[dice, throw]
        if again and streak > branches:  # the third in this turn
            square = start if third_again == _RESTART else anchor
            return NO_MOVE, square, square * streaks, 1
        landed = step(square, dice, throw)
        effect = 0
        if landed != NO_MOVE:
            square = destination[draw[throw], landed]
            effect = effects[square]
        if square == finish or effect or not again:
            return landed, square, square * streaks, 0 if effect == ROLL_AGAIN else 1 + effect
        streak = streak * branches + again if branches else 0
        return landed, square, (anchor if third_again == _UNDO else square) * streaks + streak, 0

    stands_on = np.full((finish + 1) * streaks, -1, np.int32)
    stands_on[finish * streaks] = finish
    unexplored, waiting = np.empty(len(stands_on) + len(origins), np.int64), len(origins)
    for index, origin in enumerate(origins):
        stands_on[origin * streaks], unexplored[index] = origin, origin * streaks
    while waiting:
        waiting -= 1
        position = unexplored[waiting]
        anchor, streak = divmod(position, streaks)
        for throw in range(throws):
            _, square, after, _ = play(anchor, streak, stands_on[position], throw)
            if stands_on[after] < 0:
                stands_on[after] = square
                unexplored[waiting] = after
                waiting += 1

    positions = np.flatnonzero(stands_on >= 0)
    state_of = np.cumsum(stands_on >= 0) - 1
    shape = (len(positions), throws)
    landed, next_state = np.empty(shape, np.int32), np.empty(shape, np.int32)
    turns = np.empty(shape, np.int16)
    opens_turn = np.zeros(len(positions), np.bool_)
    for origin in origins:
        opens_turn[state_of[origin * streaks]] = True
    for state, position in enumerate(positions):
        anchor, streak = divmod(int(position), streaks)
        for throw in range(throws):
            landing, _, after, passed = play(anchor, streak, stands_on[position], throw)
            landed[state, throw], turns[state, throw] = landing, passed
            next_state[state, throw] = state_of[after]
            opens_turn[state_of[after]] |= passed > 0
    return stands_on[positions], opens_turn, landed, next_state, turns
