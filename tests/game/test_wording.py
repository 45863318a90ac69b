"""The rules as they are printed, and a game as it is told."""

import pytest
from examples import CLASSIC, game_of

from ladders.analysis.moves import first_game
from ladders.cli import main
from ladders.game.commentary import dice_in_words, why_in_words
from ladders.game.machine import compile_game
from ladders.game.rule_sheet import rule_sheet, rules_in_words
from ladders.plots.board import board_figure, printable_figure
from ladders.plots.text import Labels
from ladders.report.landings import landings
from ladders.simulation.replay import follow

DOUBLES = {"dice_count": 2, "again_on": "doubles", "third_again": "restart"}


def test_a_plain_game_has_three_rules():
    assert len(rule_sheet(game_of(CLASSIC))) == 3


@pytest.mark.parametrize(
    ("squares", "rules", "words"),
    [
        ({"roll_again": [13]}, DOUBLES, "The count of doubles starts afresh there."),
        ({"roll_again": [13]}, DOUBLES | {"third_again": "undo"}, "no further than that square"),
        ({"miss_turns": {50: 1}}, DOUBLES, "Your turn ends there, even after doubles."),
        ({}, DOUBLES | {"one_die_from": 94}, "One die alone is never doubles."),
        ({}, {"again_on": 6, "overshoot": "stay"}, "even if you could not move"),
        ({}, {"enter_on": 6, "meet": "bump"}, "also holds if you are sent back there"),
        ({}, {"ladder_chance": "2/3"}, "roll an ordinary die, and it works on 1 to 4."),
        ({}, {"snake_chance": "1/4"}, "die (on 5 or 6, roll anew), and it works on 1."),
        ({}, {"ladder_chance": "0.37"}, "from 1 to 100, and it works on 1 to 37."),
    ],
)
def test_the_rules_say_how_they_combine(squares, rules, words):
    assert words in rules_in_words(game_of(CLASSIC | squares, **rules))
    assert words not in rules_in_words(game_of(CLASSIC | squares))


def test_the_printed_board_has_every_rule_in_full():
    rules = DOUBLES | {"ladder_chance": "2/3", "snake_chance": "1/5", "enter_on": 7, "meet": "swap"}
    rules |= {"third_again": "undo", "one_die_from": 94, "overshoot": "bounce"}
    game = game_of(CLASSIC | {"roll_again": [13], "miss_turns": {50: 2}}, **rules)
    _title, *lines = printable_figure(game.board, "All", rule_sheet(game)).texts
    printed = " ".join(line.get_text() for line in lines).replace("•", "")
    assert printed.split() == rules_in_words(game).split()
    assert min(line.get_position()[1] for line in lines) > 0.05


def test_a_square_with_a_ladder_still_shows_its_missed_turn():
    board = game_of({"finish": 20, "jumps": {3: 12}, "miss_turns": {3: 1}}).board
    artists = board_figure(board).axes[0].artists
    texts = {label.text for each in artists if isinstance(each, Labels) for label in each.labels}
    assert {"to 12", "miss 1"} <= texts


@pytest.mark.parametrize(
    ("rules", "rolls", "why"),
    [
        ({"enter_on": [1, 6]}, [3], "it needs 1 or 6 to leave the start"),
        ({"overshoot": "stay"}, [6, 6, 6, 6], "that would pass 20"),
        (
            {"again_on": 2, "third_again": "skip"},
            [2, 2, 2],
            "it is the third extra roll of the turn",
        ),
        ({"again_on": 6, "overshoot": "stay"}, [5, 5, 6, 6], "that would pass 20"),
        ({"die": [0, 1]}, [0], "a 0 moves nothing"),
        ({}, [3, 4], "7 gives another roll"),
        ({}, [3], ""),
    ],
)
def test_a_told_roll_says_why_the_pawn_stays(rules, rolls, why):
    game = game_of({"finish": 20, "roll_again": [7]}, **rules)
    machine = compile_game(game)
    faces = [throw.roll for throw in machine.throws]
    *_, (_, last) = follow(machine, map(faces.index, rolls))
    assert (why_in_words(last, game), dice_in_words(last, game)) == (why, "")


def test_a_told_game_says_doubles_and_one_die(tmp_path, capsys):
    board = {"finish": 200, "rules": DOUBLES | {"third_again": "play", "one_die_from": 150}}
    told = first_game(game_of(board), seed=2016)
    assert list(told.dice == "one die") == list(told.from_square >= 150)
    assert list(told.dice == "doubles") == list(told.what.str.contains("rolls again"))
    assert {"doubles", "one die"} <= set(told.dice)
    (tmp_path / "board.yaml").write_text(str(board))
    main(["play", str(tmp_path / "board.yaml")])
    assert capsys.readouterr().err.count("(with one die)") == sum(told.from_square >= 150)


def test_a_landing_has_each_way_that_it_can_go():
    jumps = {3: 8, 8: 2, 12: 20}
    chained = landings(game_of({"finish": 20, "jumps": jumps}, chains=True, snake_chance="1/4"))
    assert {(way["to"], way["words"][:13]) for way in chained[3]} == {
        (2, "1 time in 4, "),
        (8, "3 times in 4,"),
    }
    one_at_a_time = landings(game_of({"finish": 20, "jumps": jumps}, meet="swap"))
    assert [[way["to"] for way in one_at_a_time[square]] for square in (3, 8, 9)] == [
        [8],
        [2, 8],
        [9],
    ]
    assert one_at_a_time[0][0]["on_other"] is None
    assert one_at_a_time[9][0]["on_other"]["other_to"] is None
