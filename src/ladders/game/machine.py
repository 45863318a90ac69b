"""The rules of the game, compiled to a finite state machine. No other module knows them."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ladders.game.board import Game, Jumps
from ladders.game.compiled import compiled
from ladders.game.rules import OVERSHOOTS, THIRD_AGAINS, Rules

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
    before: int
    landed: int | None  # before any jump. None if the roll was not moved.
    bounced: bool
    jumps: list[tuple[int, int]]
    after: int
    finishes: bool
    turns: int  # 0 if the player rolls again, and above 1 if turns are missed


@dataclass(frozen=True, eq=False)
class Machine:
    """The states that a pawn can reach, in the order of their squares.

    The game begins in state 0, and ends in the last state, which leads only to itself.
    """

    jumps: Jumps
    chains: bool
    rolls: Ints  # [roll] what the dice show
    weights: Ints  # [roll]
    chances: Floats  # [roll]
    square: Ints  # [state]
    opens_turn: Flags  # [state] false if the state only occurs in the middle of a turn
    landed: Ints  # [state, roll] the square reached before any jump, or NO_MOVE
    next_state: Ints  # [state, roll]
    turns: Ints  # [state, roll] the turns that pass: 0 when the player rolls again

    @property
    def finished(self) -> int:
        return len(self.square) - 1

    def standing(self) -> dict[int, int]:
        """The state in which a turn begins, for each square on which one can."""
        states = np.flatnonzero(self.opens_turn)
        return dict(zip(self.square[states].tolist(), states.tolist(), strict=True))

    def move(self, state: int, roll: int) -> Move:
        """`roll` is an index in `rolls`."""
        before, shown, finish = int(self.square[state]), int(self.rolls[roll]), self.square[-1]
        landed, after = int(self.landed[state, roll]), self.next_state[state, roll]
        return Move(
            roll=shown,
            before=before,
            landed=None if landed == NO_MOVE else landed,
            bounced=bool(NO_MOVE < landed < min(before + shown, finish)),
            jumps=self.jumps_from(landed),
            after=int(self.square[after]),
            finishes=bool(after == self.finished),
            turns=int(self.turns[state, roll]),
        )

    def jumps_from(self, landed: int) -> list[tuple[int, int]]:
        """The jumps that carry a pawn on from the square where it has landed."""
        taken: list[tuple[int, int]] = []
        while landed in self.jumps and (self.chains or not taken):
            taken.append((landed, landed := self.jumps[landed]))
        return taken


def compile_game(game: Game, origins: Sequence[int] = ()) -> Machine:
    """Besides the start, a pawn may be put on any of `origins`, where it simply stands."""
    return Track(game, origins).machine(game.board.jumps)


class Track:
    """A game without its jumps, ready to be compiled with one set of jumps after another."""

    def __init__(self, game: Game, origins: Sequence[int] = ()) -> None:
        board, rules = game.board, game.rules
        rolls, weights, chances, again, enters = _dice(rules)
        missed = np.zeros(board.finish + 1, np.int64)
        missed[list(board.miss_turns)] = list(board.miss_turns.values())
        self._chains = rules.chains
        self._squares = np.arange(board.finish + 1)
        self._dice: tuple[Ints, Ints, Floats] = (rolls, weights, chances)
        self._settings = (
            np.array([board.start, *origins]),
            missed,
            rolls,
            again,
            enters,
            OVERSHOOTS.index(rules.overshoot),
            THIRD_AGAINS.index(rules.third_again),
            _branches(rules),
        )

    def machine(self, jumps: Jumps) -> Machine:
        ends = _chain_ends(jumps) if self._chains else jumps
        destination = self._squares.copy()
        destination[list(ends)] = list(ends.values())
        rolls, weights, chances = self._dice
        moves = _transitions(destination, *self._settings)
        return Machine(jumps, self._chains, rolls, weights, chances, *moves)


def transition_count(game: Game) -> int:
    """An upper bound on the size of the machine, known without building it."""
    branches = _branches(game.rules)
    return game.board.cells * (1 + branches + branches**2) * len(game.rules.rolls)


@functools.lru_cache
def _dice(rules: Rules) -> tuple[Ints, Ints, Floats, Flags, Flags]:
    """The rolls, their weights and chances, and which of them roll again and leave the start."""
    rolls, weights = (np.array(column) for column in zip(*rules.rolls, strict=True))
    flags = np.isin(rolls, rules.again_on), np.isin(rolls, rules.enter_on or rolls)
    return rolls, weights, weights / weights.sum(), *flags


def _chain_ends(jumps: Jumps) -> dict[int, int]:
    ends: dict[int, int] = {}
    for square in jumps:
        chain = []
        while square in jumps and square not in ends:
            chain.append(square)
            square = jumps[square]
        ends.update(dict.fromkeys(chain, ends.get(square, square)))
    return ends


def _branches(rules: Rules) -> int:
    """How many kinds of extra roll a state must tell apart: see `_transitions`."""
    again = sum(roll in rules.again_on for roll, _ in rules.rolls)
    return {"play": 0, "undo": again}.get(rules.third_again, min(again, 1))


@compiled
def _transitions(
    destination: Ints,
    origins: Ints,
    missed: Ints,
    rolls: Ints,
    again: Flags,
    enters: Flags,
    overshoot: int,
    third_again: int,
    branches: int,
) -> tuple[Ints, Flags, Ints, Ints, Ints]:
    """Play every roll from every position that can be reached.

    A position is a square and a streak: a node in the tree of this turn's first two extra rolls,
    with 0 as its root. `skip` and `restart` only count those rolls, so their tree has one branch.
    Under `undo` the square is the one where the turn began, and the tree has a branch for each
    roll in `again_on`, so that the two together tell where the pawn stands.
    """
    start, finish = origins[0], len(destination) - 1
    streaks = 1 + branches + branches**2
    branch = np.cumsum(again) if third_again == _UNDO else np.ones(len(rolls), np.int64)

    def step(square: int, roll: int) -> int:
        if rolls[roll] == 0 or (square == start and not enters[roll]):
            return NO_MOVE
        excess = square + rolls[roll] - finish
        if excess > 0 and overshoot == _STAY:
            return NO_MOVE
        if excess > 0 and overshoot == _BOUNCE:
            return int(max(finish - excess, start))
        return int(min(square + rolls[roll], finish))

    def play(anchor: int, streak: int, square: int, roll: int) -> tuple[int, int, int, int]:
        """The square landed on, the square after any jump, the next position, and the turns."""
        if square == finish:
            return NO_MOVE, square, square * streaks, 0
        if again[roll] and streak > branches:  # the third in this turn
            square = start if third_again == _RESTART else anchor
            return NO_MOVE, square, square * streaks, 1
        landed = step(square, roll)
        lost = 0
        if landed != NO_MOVE:
            square = destination[landed]
            lost = missed[square]
        if square == finish or lost or not again[roll]:
            return landed, square, square * streaks, 1 + lost
        streak = streak * branches + branch[roll] if branches else 0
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
        for roll in range(len(rolls)):
            _, square, after, _ = play(anchor, streak, stands_on[position], roll)
            if stands_on[after] < 0:
                stands_on[after] = square
                unexplored[waiting] = after
                waiting += 1

    positions = np.flatnonzero(stands_on >= 0)
    state_of = np.cumsum(stands_on >= 0) - 1
    shape = (len(positions), len(rolls))
    landed, next_state = np.empty(shape, np.int32), np.empty(shape, np.int32)
    turns = np.empty(shape, np.int16)
    opens_turn = np.zeros(len(positions), np.bool_)
    for origin in origins:
        opens_turn[state_of[origin * streaks]] = True
    for state, position in enumerate(positions):
        anchor, streak = divmod(int(position), streaks)
        for roll in range(len(rolls)):
            landing, _, after, passed = play(anchor, streak, stands_on[position], roll)
            landed[state, roll], turns[state, roll] = landing, passed
            next_state[state, roll] = state_of[after]
            opens_turn[state_of[after]] |= passed > 0
    return stands_on[positions], opens_turn, landed, next_state, turns
