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
_START = np.uint32(0)  # unsigned, since numba checks a signed index for being negative
_BUMP, _BLOCK = MEETS.index("bump"), MEETS.index("block")
_PLAY, _UNDO, _RESTART = map(THIRD_AGAINS.index, ("play", "undo", "restart"))


class Meeting:
    def __init__(self, game: Game) -> None:
        board, rules, dice = game.board, game.rules, dice_of(game.rules)
        squares = np.arange(board.start, board.finish + 1)
        # A blocked roll counts as an extra one though the pawn stays, which the machine's states
        # cannot tell. So the position counts them, and this machine has a state for each square.
        self.machine = compile_game(game.with_rules(third_again="play"), squares[:-1].tolist())
        self.board, self.rules = board, rules
        effects = np.array([board.effects.get(square, 0) for square in squares.tolist()])
        effect = effects[self.machine.next_state] * (self.machine.landed != NO_MOVE)
        one_die = squares >= (board.finish if rules.one_die_from is None else rules.one_die_from)
        again = dice.branch[one_die.astype(int)] > 0
        self._moves = np.stack([self.machine.next_state, effect, again], axis=2, dtype=np.int32)

    def positions(self, squares: Ints | Sequence[Sequence[int]]) -> Ints:
        """For each row of squares, the position in which the first pawn is about to roll."""
        pawns = np.array(squares, np.int32) - self.board.start
        began = pawns[:, :1] * (self.rules.third_again == "undo")
        return np.hstack([pawns, 0 * pawns, 0 * began, began])

    def ranges(self, players: int) -> list[int]:
        """How many values each number of a position can have."""
        cells, third = self.board.cells, self.rules.third_again
        owed = 1 + max(self.board.miss_turns.values(), default=0)
        turn = [1 if third == "play" else 3, cells if third == "undo" else 1]
        return [cells] * players + [owed] * players + turn

    def play(self, positions: Ints, throws: Ints) -> Ints:
        """Play a row of throws from each position, in place, and give the turns that pass."""
        rules = MEETS.index(self.rules.meet), THIRD_AGAINS.index(self.rules.third_again)
        return _play(self._moves, *rules, positions, throws)


@compiled
def _play(moves: Ints, meet: int, third_again: int, positions: Ints, throws: Ints) -> Ints:
    players, finish = positions.shape[1] // 2 - 1, len(moves) - 1
    turns = np.zeros(len(positions), np.int64)
    squares, owed = np.empty(players, np.uint32), np.empty(players, np.int32)
    pawns_on = np.zeros(finish + 1, np.uint8)  # so that most moves need not look at the others
    following = np.roll(np.arange(players).astype(np.uint32), -1)
    for game in range(len(positions)):
        for pawn in range(players):
            squares[pawn], owed[pawn] = positions[game, pawn], positions[game, players + pawn]
            pawns_on[squares[pawn]] += 1
        seat, extras, began = np.uint32(0), positions[game, -2], np.uint32(positions[game, -1])
        passed, finished = 0, False
        for roll in range(throws.shape[1]):
            here, throw = squares[seat], throws[game, roll]
            to = np.uint32(moves[here, throw, 0])
            effect, again = moves[here, throw, 1], moves[here, throw, 2]
            if again and extras == 2:  # the third in this turn, which disturbs nobody
                to = _START if third_again == _RESTART else began if third_again == _UNDO else here
                effect = again = 0
            elif to == finish:
                passed, finished = passed + 1, True
                break
            elif pawns_on[to] and to != _START and to != here:
                if meet == _BLOCK:
                    to, effect = here, 0
                else:
                    sent_to = _START if meet == _BUMP else here
                    for other in range(players):
                        squares[other] = sent_to if squares[other] == to else squares[other]
                    pawns_on[sent_to] += pawns_on[to]
                    pawns_on[to] = 0
            pawns_on[here] -= 1
            pawns_on[to] += 1
            squares[seat] = to
            if effect == ROLL_AGAIN:
                extras, began = 0, to
            elif again and not effect:
                extras += third_again != _PLAY
            else:
                owed[seat] = effect
                seat, passed = following[seat], passed + 1
                while owed[seat]:
                    owed[seat] -= 1
                    seat, passed = following[seat], passed + 1
                extras, began = 0, squares[seat]
        for pawn in range(players):
            positions[game, pawn], positions[game, players + pawn] = squares[seat], owed[seat]
            pawns_on[squares[seat]] = 0
            seat = following[seat]
        positions[game, -2], positions[game, -1] = extras, began * (third_again == _UNDO)
        turns[game] = passed
        if finished:
            positions[game, 0] = FINISHED
    return turns
