import json

import plain_player
import pytest
from examples import CLASSIC, SAMPLES, boards, game_of, walled
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import ladders
from ladders.analysis import findings, races
from ladders.cli import main

RACES = json.loads((SAMPLES / "races.json").read_text())


@pytest.mark.parametrize("case", RACES.values(), ids=RACES)
def test_a_race_holds_to_nine_digits(case, tmp_path, capsys):
    (tmp_path / "board.json").write_text(json.dumps(case["board"]))
    assert main(["race", str(tmp_path / "board.json"), *map(str, case["squares"]), "--json"]) == 0
    printed = json.loads(capsys.readouterr().out)
    for name, value in case["exact"].items():
        assert printed[name] == pytest.approx(value, rel=1e-10)


@settings(max_examples=80)
@given(boards(), st.data())
def test_a_race_is_that_of_pawns_moved_in_turn(board, data):
    assume(plain_player.always_ends(board))
    squares = data.draw(
        st.lists(st.integers(board["start"], board["finish"] - 1), min_size=1, max_size=4)
    )
    if trapped := [square for square in squares if not plain_player.always_ends(board, square)]:
        with pytest.raises(ladders.BoardError, match=f"square {min(trapped)}: .* never"):
            ladders.race(game_of(board), squares)
        return
    assume(max(plain_player.moments(board, square)[2] for square in squares) < 20)  # rolls
    race = ladders.race(game_of(board), squares)
    wins, *means = plain_player.race(board, squares, 2000)
    assert race.win == pytest.approx(wins, abs=1e-10)
    assert [race.mean_rounds, race.mean_total_turns, race.mean_rounds_all] == pytest.approx(
        means, rel=1e-9
    )


@pytest.mark.parametrize("sides", [2, 50, 10**6, 10**15])
def test_geometric_tails_are_summed_as_by_hand(sides):
    p = 1 / sides  # only one face moves, and it finishes
    game = game_of({"finish": 1}, die={0: sides - 1, 1: 1})
    race, until_all = ladders.race(game, [0, 0]), 2 / p - 1 / (p * (2 - p))
    assert race.win == pytest.approx([1 / (2 - p), (1 - p) / (2 - p)], rel=1e-10)
    assert race.mean_rounds_all == pytest.approx(until_all, rel=1e-10)
    assert ladders.solve(game).players.mean_rounds_all[1] == pytest.approx(until_all, rel=1e-10)


@pytest.mark.parametrize("board", [CLASSIC, walled(6, 100)])
def test_fifty_pawns_on_the_start_are_a_table_of_fifty(board):
    race, exact = ladders.race(game_of(board), [0] * 50), ladders.solve(game_of(board), players=50)
    assert race.win == pytest.approx(list(exact.seats.win[-50:]), rel=1e-9)
    for name in ("mean_rounds", "mean_minutes", "mean_rounds_all", "mean_minutes_all"):
        assert getattr(race, name) == pytest.approx(exact.players[name].iloc[-1], rel=1e-9)


def test_the_tables_hold_the_races_and_the_published_fair_start():
    case = RACES["fair-start"]
    game = game_of(case["board"])
    exact = ladders.solve(game)
    assert exact.odds.set_index(["square", "other_square"]).win[1, 7] == pytest.approx(
        case["exact"]["win"][0]
    )
    starts, squares = (list(table.itertuples()) for table in (exact.head_starts, exact.squares))
    two, *_ = findings.head_starts(starts, squares, game.board.jumps)
    assert (two.fair.square, two.fair.win) == (7, pytest.approx(case["exact"]["win"][1]))
    board = case["board"] | {"jumps": dict(game.board.jumps)}
    plain = (square for square in range(1, 36) if square not in board["jumps"])
    kind = next(s for s in plain if plain_player.race(board, [1, s], 900)[0][1] >= 2 / 3)
    assert two.kind.square == kind


@pytest.mark.parametrize(
    ("squares", "words"),
    [([5, 101], "101 is off the board"), ([100], "100 is the finish"), ([0] * 51, "1 to 50")],
)
def test_a_wrong_square_is_named(squares, words):
    with pytest.raises(ladders.BoardError, match=words):
        ladders.race(game_of(CLASSIC), squares)


def test_a_start_that_cuts_the_board_points_to_races():
    with pytest.raises(ladders.BoardError, match="ladders race"):
        game_of(CLASSIC | {"start": 67})


def test_over_its_budget_a_race_is_null_with_the_reason(monkeypatch):
    monkeypatch.setattr(races, "MOST_MOVES", 1000)
    race = ladders.race(game_of(CLASSIC), [67, 79])
    assert (race.win, race.mean_rounds_all) == (None, None)
    assert "budget" in race.null_reasons["win"]
