"""Each edge of the rules, worked by hand."""

import pytest
from examples import game_of

from ladders.game.machine import compile_game
from ladders.simulation.replay import follow

TEN = {"finish": 10}
LONG = {"finish": 40}
CASES = {
    "a roll past the end finishes": (TEN, {}, [6, 6], [(6, 1), (10, 1)]),
    "stay does not move": (TEN, {"overshoot": "stay"}, [6, 5], [(6, 1), (6, 1)]),
    "bounce walks back": (TEN, {"overshoot": "bounce"}, [6, 6], [(6, 1), (8, 1)]),
    "bounce stops at the start": (
        {"start": 5, "finish": 7},
        {"overshoot": "bounce"},
        [6],
        [(5, 1)],
    ),
    "a bounce takes a jump": (
        TEN | {"jumps": {8: 1}},
        {"overshoot": "bounce"},
        [6, 6],
        [(6, 1), (1, 1)],
    ),
    "staying on a snake's head takes no jump": (
        TEN | {"jumps": {2: 9, 9: 1}},
        {"overshoot": "stay"},
        [2, 4],
        [(9, 1), (9, 1)],
    ),
    "chains take the second jump": (TEN | {"jumps": {2: 9, 9: 1}}, {"chains": True}, [2], [(1, 1)]),
    "a roll of 0 misses no turn": (
        TEN | {"miss_turns": {1: 2}},
        {"die": [0, 1]},
        [1, 0],
        [(1, 3), (1, 1)],
    ),
    "a missed turn cancels the extra roll": (
        LONG | {"miss_turns": {6: 1}},
        {"again_on": [6]},
        [6],
        [(6, 2)],
    ),
    "a blocked pawn still rolls again": (
        TEN,
        {"again_on": [6], "overshoot": "stay"},
        [5, 6, 1],
        [(5, 1), (5, 0), (6, 1)],
    ),
    "a pawn sent to the start must enter again": (
        TEN | {"jumps": {7: 0}},
        {"enter_on": [6]},
        [3, 6, 1, 2],
        [(0, 1), (6, 1), (0, 1), (0, 1)],
    ),
    **{
        f"a third six under {third}": (
            LONG,
            {"again_on": [6], "third_again": third},
            [2, 6, 6, 6],
            [(2, 1), (8, 0), (14, 0), last],
        )
        for third, last in {
            "play": (20, 0),
            "skip": (14, 1),
            "undo": (2, 1),
            "restart": (0, 1),
        }.items()
    },
}


@pytest.mark.parametrize("case", CASES)
def test_the_pawn_moves_as_worked_by_hand(case):
    board, rules, rolls, squares_and_turns = CASES[case]
    machine = compile_game(game_of(board, **rules))
    moves = follow(machine, map([throw.roll for throw in machine.throws].index, rolls))
    assert [(move.after, move.turns) for _, move in moves] == squares_and_turns
