import plain_player
import pytest
from examples import boards, game_of
from hypothesis import given, settings

from ladders import BoardError


def faults_of(board):
    with pytest.raises(BoardError) as raised:
        game_of(board)
    return raised.value.faults


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"ladders": {3: 31}}, "3→31 is off the board"),
        ({"start": 5, "snakes": {9: 2}}, "9→2 is off the board"),
        ({"ladders": {0: 5}}, "begins on the start"),
        ({"snakes": {30: 5}}, "begins on the finish"),
        ({"jumps": {7: 7}}, "onto itself"),
        ({"ladders": {7: 9}, "snakes": {7: 2}}, "two jumps start on square 7"),
        ({"snakes": {4: 17}}, "the snake 4→17 goes up"),
        ({"start": 30}, "not beyond the start"),
        ({"finish": 1_000_001}, "limit of 1,000,000 squares"),
        ({"miss_turns": {31: 1}}, "square 31"),
        ({"miss_turns": {3: 1001}}, "Use 1,000 or less"),
        ({"jumps": {4: 9, 9: 4}, "rules": {"chains": True}}, "squares 4 and 9"),
        ({"rules": {"enter_on": [7]}}, "enter_on"),
        ({"rules": {"die": [0]}}, "square 0"),
        ({"rules": {"die": 1001}}, "1 to 1,000"),
        ({"rules": {"die": {1: -1, 2: 3}}}, "no weight below 0"),
        ({"rules": {"dice_count": 11}}, "Use 10 or less"),
        ({"rules": {"die": 100, "dice_count": 10}}, "fewer dice"),
        ({"finish": 1_000_000, "rules": {"die": 100}}, "possible moves"),
        ({"rules": {"overshot": "stay"}}, "Did you mean overshoot?"),
        ({"rules": {"overshoot": "exact"}}, "'finish', 'stay' or 'bounce'"),
        ({"overshoot": "stay"}, "state overshoot instead"),
        ({"checklist": {"ladder_count": 6}}, "unknown key"),
    ],
)
def test_a_fault_is_named(keys, words):
    (fault,) = faults_of({"finish": 30} | keys)
    assert words in fault


def test_faults_of_every_kind_come_at_once():
    board = {"finish": 30, "ladders": {3: 44}, "snaks": {}, "rules": {"die": "many"}}
    assert len(faults_of(board | {"miss_turns": {50: 1}})) == 4


def test_a_wall_is_named_beside_a_faulty_jump():
    board = {"finish": 30, "ladders": {20: 44}, "snakes": dict.fromkeys(range(11, 17), 1)}
    off_board, wall = faults_of(board)
    assert "20→44" in off_board
    assert "squares 0 to 10" in wall


def test_a_trap_that_no_pawn_can_reach_is_no_fault():
    board = {"finish": 20, "jumps": {1: 15, 6: 4, 7: 4}, "rules": {"die": [1]}}
    assert game_of(board).board.finish == 20


@settings(max_examples=300)
@given(boards())
def test_a_board_is_refused_just_if_a_game_can_go_on_for_ever(board):
    if plain_player.always_ends(board):
        assert game_of(board).board.jumps == board["jumps"]
    else:
        assert "for ever" in faults_of(board)[0]
