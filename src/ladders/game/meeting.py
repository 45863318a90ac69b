"""Pawns that meet: one step on top of the single pawn's machine, for both engines.

A position is a row of numbers: each pawn's square less the start, in the order of play from the
one about to roll; the turns that each must still miss; the extra rolls of this turn so far; and,
under `undo`, where the turn began. A missed turn passes as a turn, so the total turns of a game
tell who has won it.
"""

from collections.abc import Sequence

import numpy as np

from ladders.game.board import ROLL_AGAIN, Game
from ladders.game.compiled import compiled
from ladders.game.machine import NO_MOVE, Ints, compile_game, dice_of
from ladders.game.rules import MEETS, THIRD_AGAINS

FINISHED = -1  # as a position's first number
_EXTRAS, _BEGAN = -2, -1  # the places of a position's last two numbers
_TO, _EFFECT, _AGAIN = range(3)  # what the table of moves holds for a square and a throw
_START = np.uint32(0)  # squares are unsigned, as numba checks a signed index for being negative
_SHARE, _BUMP, _BLOCK = MEETS.index("share"), MEETS.index("bump"), MEETS.index("block")
_PLAY = THIRD_AGAINS.index("play")
_UNDO = THIRD_AGAINS.index("undo")
_RESTART = THIRD_AGAINS.index("restart")


class Meeting:
    def __init__(self, game: Game) -> None:
        board, rules = game.board, game.rules
        squares = np.arange(board.start, board.finish + 1)
        # A blocked roll counts as an extra one though the pawn stays, which the machine's states
        # cannot tell. So the position counts them, and this machine has a state for each square.
        self.machine = compile_game(game.with_rules(third_again="play"), squares[:-1].tolist())
        self.board, self.rules = board, rules
        effects = np.array([board.effects.get(square, 0) for square in squares.tolist()])
        moved = self.machine.landed != NO_MOVE
        effect = np.where(moved, effects[self.machine.next_state], 0)
        dice_row = rules.one_die_on(squares).astype(int)
        again = dice_of(rules).branch[dice_row] > 0
        self._moves = np.stack([self.machine.next_state, effect, again], axis=2, dtype=np.int32)

    def positions(self, squares: Sequence[Sequence[int]], last_owes: Sequence[int] = (0,)) -> Ints:
        """For each row of squares, the position in which the first pawn is about to roll.

        `last_owes` has the turns that the last pawn must still miss, for each row or for all.
        """
        pawns = np.array(squares, np.int32) - self.board.start
        owed = np.zeros_like(pawns)
        owed[:, -1] = last_owes
        first_pawn = pawns[:, :1]
        extras = np.zeros_like(first_pawn)
        began = first_pawn if self.rules.third_again == "undo" else np.zeros_like(first_pawn)
        return np.hstack([pawns, owed, extras, began])

    def ranges(self, players: int) -> list[int]:
        """How many values each number of a position can have."""
        cells, third = self.board.cells, self.rules.third_again
        owed = 1 + max(self.board.miss_turns.values(), default=0)
        extras = 1 if third == "play" else 3
        began = cells if third == "undo" else 1
        return [cells] * players + [owed] * players + [extras, began]

    def play(self, positions: Ints, throws: Ints) -> tuple[Ints, Ints]:
        """Play a row of throws from each position, in place, until they or the game end.

        It gives the turns that pass in each game, and the rolls that are made.
        """
        meet = MEETS.index(self.rules.meet)
        third_again = THIRD_AGAINS.index(self.rules.third_again)
        return _play(self._moves, meet, third_again, positions, throws)


@compiled
def _play(
    moves: Ints, meet: int, third_again: int, positions: Ints, throws: Ints
) -> tuple[Ints, Ints]:
    players = (positions.shape[1] - 2) // 2
    finish = len(moves) - 1
    turns = np.zeros(len(positions), np.int64)
    rolls = np.full(len(positions), throws.shape[1], np.int64)
    squares = np.empty(players, np.uint32)
    owed = np.empty(players, np.int32)  # the turns that each pawn must still miss
    pawns_on = np.zeros(finish + 1, np.uint8)  # so that most moves need not look at the others
    following = np.roll(np.arange(players).astype(np.uint32), -1)  # the seat after each
    for game in range(len(positions)):
        # Unpack the position.
        for pawn in range(players):
            squares[pawn] = positions[game, pawn]
            owed[pawn] = positions[game, players + pawn]
            pawns_on[squares[pawn]] += 1
        extras = positions[game, _EXTRAS]
        began = np.uint32(positions[game, _BEGAN])
        seat = np.uint32(0)
        passed = 0
        finished = False

        for roll in range(throws.shape[1]):
            here = squares[seat]
            throw = throws[game, roll]
            to = np.uint32(moves[here, throw, _TO])
            effect = moves[here, throw, _EFFECT]
            again = moves[here, throw, _AGAIN]
            if again and extras == 2:  # the third such roll in a turn disturbs no other pawn
                if third_again == _RESTART:
                    to = _START
                elif third_again == _UNDO:
                    to = began
                else:
                    to = here
                effect = again = 0
            elif to == finish:
                passed += 1
                rolls[game] = roll + 1
                finished = True
                break
            elif pawns_on[to] and to != _START and to != here and meet != _SHARE:  # pawns meet
                if meet == _BLOCK:
                    to = here
                    effect = 0
                else:
                    sent_to = _START if meet == _BUMP else here
                    for other in range(players):
                        # Every square is written, as that is quicker than a branch on luck.
                        squares[other] = sent_to if squares[other] == to else squares[other]
                    pawns_on[sent_to] += pawns_on[to]
                    pawns_on[to] = 0
            pawns_on[here] -= 1
            pawns_on[to] += 1
            squares[seat] = to

            if effect == ROLL_AGAIN:
                extras = 0
                began = to
            elif again and not effect:
                if third_again != _PLAY:
                    extras += 1
            else:  # the turn passes to the next pawn that has none to miss
                owed[seat] = effect
                seat = following[seat]
                passed += 1
                while owed[seat]:
                    owed[seat] -= 1
                    seat = following[seat]
                    passed += 1
                extras = 0
                began = squares[seat]

        # Pack the position again, with the pawn that is about to roll first.
        for pawn in range(players):
            positions[game, pawn] = squares[seat]
            positions[game, players + pawn] = owed[seat]
            pawns_on[squares[seat]] = 0
            seat = following[seat]
        positions[game, _EXTRAS] = extras
        positions[game, _BEGAN] = began if third_again == _UNDO else _START
        turns[game] = passed
        if finished:
            positions[game, 0] = FINISHED
    return turns, rolls
