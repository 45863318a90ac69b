"""The rules of the game, compiled to a finite state machine. No other module knows them."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ladders.game.board import ROLL_AGAIN, Game, Jumps
from ladders.game.compiled import compiled
from ladders.game.rules import OVERSHOOTS, THIRD_AGAINS, Rules
from ladders.game.throws import Throw, draw_count, throw_count, throws_of

Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]

Hold = Literal["third_again", "blank", "enter_on", "overshoot"]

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
    held_by: Hold | None  # why not
    bounced: bool
    jumps: list[tuple[int, int]]
    failed: tuple[int, int] | None  # a jump that was not taken, as its draw failed
    after: int
    finishes: bool
    turns: int  # 0 if the player rolls again, and above 1 if turns are missed


@dataclass(frozen=True, eq=False)
class Chain:
    """A Markov chain with a cost in turns: all that a solver needs to know of a game.

    The game begins in state 0, and ends in the last state, which leads only to itself.
    """

    chances: Floats  # [throw]
    next_state: Ints  # [state, throw]
    turns: Ints  # [state, throw] the turns that pass: 0 when the player rolls again

    @property
    def state_count(self) -> int:
        return len(self.next_state)

    @property
    def finished(self) -> int:
        """The state in which the game is over."""
        return self.state_count - 1

    def with_waits(self, waits: Sequence[tuple[int, int]]) -> "Chain":
        """Add a state for each (state, turns), in which a pawn must first miss so many turns.

        The new states are numbered from the old finish on, and the finish comes after them.
        """
        finish = self.finished
        renumbered = np.where(self.next_state == finish, finish + len(waits), self.next_state)
        next_state = np.zeros((len(waits), len(self.chances)), self.next_state.dtype)
        turns = np.zeros((len(waits), len(self.chances)), self.turns.dtype)
        for row, (state, missed) in enumerate(waits):
            next_state[row], turns[row] = state, missed
        return Chain(
            chances=self.chances,
            next_state=np.insert(renumbered, finish, next_state, axis=0),
            turns=np.insert(self.turns, finish, turns, axis=0),
        )

    def counting_rolls(self) -> "Chain":
        """The same chain with each roll as a turn, so that its length is that in rolls."""
        return Chain(self.chances, self.next_state, np.ones_like(self.turns))


@dataclass(frozen=True, eq=False)
class Machine(Chain):
    """The chain of one pawn, and what it means on the board. States are in order of square."""

    jumps: Jumps
    rules: Rules
    throws: Sequence[Throw]
    weights: Ints  # [throw]
    square: Ints  # [state]
    opens_turn: Flags  # [state] false if the state only occurs in the middle of a turn
    landed: Ints  # [state, throw] the square reached before any jump, or NO_MOVE

    def standing(self) -> dict[int, int]:
        """The state in which a turn begins, for each square on which one can."""
        states = np.flatnonzero(self.opens_turn)
        return dict(zip(self.square[states].tolist(), states.tolist(), strict=True))

    def move(self, state: int, column: int) -> Move:
        """What happens in this state when the throw is `throws[column]`."""
        throw = self.throws[column]
        next_state = self.next_state[state, column]
        before = int(self.square[state])
        landed = int(self.landed[state, column])
        after = int(self.square[next_state])
        finish = int(self.square[self.finished])

        one_die = self.rules.one_die_on(before)
        roll = throw.shows(one_die)
        moved = landed != NO_MOVE
        taken = self.jumps_from(landed, throw)
        # A pawn that rests on a jump which it was allowed to take must have lost the draw.
        may_jump = self.rules.chains or not taken
        failed = None
        if moved and may_jump and after in self.jumps:
            failed = (after, self.jumps[after])
        return Move(
            roll=roll,
            doubles=throw.doubles and not one_die,
            before=before,
            landed=landed if moved else None,
            held_by=None if moved else self._hold(state, column),
            bounced=moved and landed < min(before + roll, finish),
            jumps=taken,
            failed=failed,
            after=after,
            finishes=bool(next_state == self.finished),
            turns=int(self.turns[state, column]),
        )

    def _hold(self, state: int, column: int) -> Hold:
        """Why this roll was not moved."""
        throw, square = self.throws[column], int(self.square[state])
        one_die = self.rules.one_die_on(square)
        roll = throw.shows(one_die)
        if throw.rolls_again(self.rules, one_die) and self.turns[state, column] > 0:
            return "third_again"  # any other extra roll would have continued the turn
        if roll == 0:
            return "blank"
        if square == self.square[0] and self.rules.enter_on and roll not in self.rules.enter_on:
            return "enter_on"
        return "overshoot"

    def jumps_from(self, landed: int, throw: Throw) -> list[tuple[int, int]]:
        """The jumps that carry a pawn on from the square where it has landed."""
        taken: list[tuple[int, int]] = []
        square = landed
        while square in self.jumps and throw.takes(square, self.jumps[square]):
            end = self.jumps[square]
            taken.append((square, end))
            square = end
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
        squares = np.arange(board.finish + 1)
        self._rules = rules
        self._dice = dice_of(rules)
        self._origins = np.array([board.start, *origins])
        self._effects = np.zeros(len(squares), np.int64)
        self._effects[list(board.effects)] = list(board.effects.values())
        # The dice change once along the board, so the kernel needs only the square where they do.
        self._first_one_die = int(rules.one_die_on(squares).searchsorted(True))
        self._overshoot = OVERSHOOTS.index(rules.overshoot)
        self._third_again = THIRD_AGAINS.index(rules.third_again)
        self._branches = _branches(rules)
        self._without_jumps = squares[None, :].repeat(draw_count(rules), axis=0)

    def machine(self, jumps: Jumps) -> Machine:
        rules, dice = self._rules, self._dice
        square, opens_turn, landed, next_state, turns = _transitions(
            self._destinations(jumps),
            self._origins,
            self._effects,
            dice.rolls,
            dice.branch,
            dice.enters,
            self._first_one_die,
            self._overshoot,
            self._third_again,
            self._branches,
        )
        return Machine(
            chances=dice.chances,
            next_state=next_state,
            turns=turns,
            jumps=jumps,
            rules=rules,
            throws=dice.throws,
            weights=dice.weights,
            square=square,
            opens_turn=opens_turn,
            landed=landed,
        )

    def _destinations(self, jumps: Jumps) -> Ints:
        """[draw, square] where a pawn that lands on the square comes to rest."""
        destinations = self._without_jumps.copy()
        # The draws change fastest among the throws, so the first few throws have one draw each.
        for row, throw in zip(destinations, self._dice.throws, strict=False):
            taken = jumps
            if throw.ladders_fail or throw.snakes_fail:
                taken = {source: end for source, end in jumps.items() if throw.takes(source, end)}
            ends = _chain_ends(taken) if self._rules.chains else taken
            row[list(ends)] = list(ends.values())
        return destinations


def transition_count(game: Game) -> int:
    """An upper bound on the size of the machine, known without building it."""
    branches = _branches(game.rules)
    streaks = 1 + branches + branches**2
    return game.board.cells * streaks * throw_count(game.rules)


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
    weight_of = throws_of(rules)
    throws = list(weight_of)
    weights = np.array(list(weight_of.values()))
    branch_of: dict[tuple[int, bool, bool], int] = {}

    def branch(throw: Throw, one_die: bool) -> int:
        if not throw.rolls_again(rules, one_die):
            return 0
        if rules.third_again != "undo":
            return 1
        # Under `undo`, each different move that rolls again gets a number of its own.
        move = (throw.shows(one_die), throw.ladders_fail, throw.snakes_fail)
        return branch_of.setdefault(move, len(branch_of) + 1)

    rolls = np.array([[throw.shows(one_die) for throw in throws] for one_die in (False, True)])
    branches = [[branch(throw, one_die) for throw in throws] for one_die in (False, True)]
    enters = np.isin(rolls, rules.enter_on) if rules.enter_on else np.full(rolls.shape, True)
    return Dice(
        throws=throws,
        weights=weights,
        chances=weights / weights.sum(),
        rolls=rolls,
        branch=np.array(branches),
        enters=enters,
    )


def jump_ends(game: Game) -> Jumps:
    """Where a pawn that takes each jump comes to rest."""
    return _chain_ends(game.board.jumps) if game.rules.chains else game.board.jumps


def _chain_ends(jumps: Jumps) -> dict[int, int]:
    """Where each jump leads in the end, when a pawn takes one after another."""
    ends: dict[int, int] = {}
    for first in jumps:
        square = first
        passed = []
        while square in jumps and square not in ends:
            passed.append(square)
            square = jumps[square]
        end = ends.get(square, square)  # it may have run into a chain whose end is known
        for source in passed:
            ends[source] = end
    return ends


@functools.lru_cache
def _branches(rules: Rules) -> int:
    """How many kinds of extra roll a state must tell apart: see `_transitions`."""
    if rules.third_again == "play":
        return 0  # the third is like any other, so there is nothing to count
    again_on = set(rules.again_on)
    if "doubles" in again_on:
        again_on.update(rules.dice_count * face for face, _ in rules.die)
    moves_that_roll_again = len(rules.possible_rolls & again_on) * draw_count(rules)
    if rules.third_again == "undo":
        return moves_that_roll_again
    return min(moves_that_roll_again, 1)


@compiled
def _transitions(
    destination: Ints,
    origins: Ints,
    effects: Ints,
    rolls: Ints,
    branch: Ints,
    enters: Flags,
    first_one_die: int,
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
    start = origins[0]
    finish = len(effects) - 1
    throws = rolls.shape[1]
    streaks = 1 + branches + branches**2
    draw = np.arange(throws) % len(destination)  # the draws change fastest among the throws

    def step(square: int, dice: int, throw: int) -> int:
        """The square that the roll lands on, before any jump, or NO_MOVE."""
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
        dice = int(square >= first_one_die)  # the row of `rolls`, `branch` and `enters`
        again = branch[dice, throw]
        if again and streak > branches:  # this is the third such roll in the turn
            square = start if third_again == _RESTART else anchor
            return NO_MOVE, square, square * streaks, 1
        landed = step(square, dice, throw)
        effect = 0
        if landed != NO_MOVE:
            square = destination[draw[throw], landed]
            effect = effects[square]
        if effect == ROLL_AGAIN:
            return landed, square, square * streaks, 0
        if square == finish or effect or not again:  # the turn ends, and `effect` more are missed
            return landed, square, square * streaks, 1 + effect
        if branches:
            streak = streak * branches + again
        if third_again != _UNDO:
            anchor = square
        return landed, square, anchor * streaks + streak, 0

    # First find the positions that can be reached. Each is numbered anchor * streaks + streak.
    stands_on = np.full((finish + 1) * streaks, -1, np.int32)  # -1 until it is reached
    stands_on[finish * streaks] = finish
    unexplored = np.empty(len(stands_on) + len(origins), np.int64)  # a stack, `waiting` high
    waiting = len(origins)
    for index, origin in enumerate(origins):
        stands_on[origin * streaks] = origin
        unexplored[index] = origin * streaks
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

    # Then number those positions as states, and fill in a row of moves for each.
    positions = np.flatnonzero(stands_on >= 0)
    state_of = np.cumsum(stands_on >= 0) - 1
    shape = (len(positions), throws)
    landed = np.empty(shape, np.int32)
    next_state = np.empty(shape, np.int32)
    turns = np.empty(shape, np.int16)
    opens_turn = np.zeros(len(positions), np.bool_)
    for origin in origins:
        opens_turn[state_of[origin * streaks]] = True
    for state, position in enumerate(positions):
        anchor, streak = divmod(int(position), streaks)
        for throw in range(throws):
            landing, _, after, passed = play(anchor, streak, stands_on[position], throw)
            landed[state, throw] = landing
            turns[state, throw] = passed
            next_state[state, throw] = state_of[after]
            opens_turn[state_of[after]] |= passed > 0
    return stands_on[positions], opens_turn, landed, next_state, turns
