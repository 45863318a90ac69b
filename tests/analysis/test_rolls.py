"""The rolls that a whole party makes, against an independent solver and the plain player."""

import json

import numpy as np
import plain_player
import pytest
from examples import CLASSIC, SAMPLES, boards, game_of, walled
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import ladders

CASES = json.loads((SAMPLES / "rolls.json").read_text())
A_MINUTE_A_ROLL = {"seconds_per_roll": 60}


def over_by(solved, players):
    table = solved.playing_time
    return table[table.players == players].set_index("minutes")


@pytest.mark.parametrize("case", CASES.values(), ids=CASES)
def test_the_rolls_are_those_of_an_independent_solver(case):
    game, players = ladders.load(case["board"]), case["players"]
    solved = ladders.solve(game, players=players)
    party, variant = solved.players.iloc[-1], ladders.study(game, players=players).iloc[0]
    own_rule = solved.rules[solved.rules.own].iloc[0]
    mean = pytest.approx(case["mean_rolls"] * 8 / 60, rel=1e-9)
    assert [party.mean_minutes, variant.minutes, own_rule.minutes] == [mean] * 3
    for row in (party, variant, own_rule):
        assert row.p95_minutes == pytest.approx(case["p95_rolls"] * 8 / 60)
        assert (row.method, row.p95_method) == ("exact", "exact")
    for minutes, share in case["finished_within_minutes"].items():
        assert over_by(solved, players).finished[int(minutes)] == pytest.approx(share, abs=1e-10)
    if expected := case.get("race"):
        race = ladders.race(game, expected["squares"], **A_MINUTE_A_ROLL)
        assert race.mean_minutes == pytest.approx(expected["mean_rolls"], rel=1e-9)
        until_all = expected.get("mean_rolls_all")
        assert race.mean_minutes_all == (until_all and pytest.approx(until_all, rel=1e-9))


def mean_of(law):
    return law @ np.arange(1, len(law) + 1)


@settings(max_examples=100)
@given(boards(sizes=(3, 8)), st.sampled_from(["share"] * 3 + ["bump", "swap", "block"]), st.data())
def test_the_rolls_are_the_plain_players_under_any_rules(board, meet, data):
    board["rules"]["meet"] = meet
    places = st.integers(board["start"], board["finish"] - 1)
    squares = data.draw(st.lists(places, min_size=1, max_size=3))
    assume(all(plain_player.always_ends(board, origin) for origin in (None, *squares)))
    from_start = plain_player.table_rolls(board, [board["start"]] * len(squares), 300)
    from_squares = from_start and plain_player.table_rolls(board, squares, 300)
    assume(from_squares)
    law, players = from_start[0], len(squares)

    solved = ladders.solve(game_of(board), players=players, **A_MINUTE_A_ROLL)
    party, table = solved.players.iloc[-1], over_by(solved, players)
    assert party.mean_minutes == pytest.approx(mean_of(law), rel=1e-8)
    assert party.p95_minutes == 1 + np.searchsorted(law.cumsum(), 0.95 - 1e-11)
    assert list(table.finished) == pytest.approx(law.cumsum()[table.index - 1], abs=1e-10)
    assert table.index[-1] == 1 + np.searchsorted(law.cumsum(), 0.999 - 1e-11)
    assert set(table.method) == {"exact"}

    race = ladders.race(game_of(board), squares, **A_MINUTE_A_ROLL)
    assert race.mean_minutes == pytest.approx(mean_of(from_squares[0]), rel=1e-8)
    if meet == "share":
        each = [plain_player.moments(board, square)[2] for square in squares]
        assert race.mean_minutes_all == pytest.approx(sum(each))
        assert party.mean_minutes_all == pytest.approx(players * plain_player.moments(board)[2])


def test_a_slow_games_mean_is_as_by_hand():
    # Whoever rolls, 1 roll in 2,001 finishes. So any party makes 2,001 rolls on average.
    game = game_of({"finish": 2, "jumps": {1: 0}}, die={0: 1000, 1: 1000, 2: 1}, again_on=1)
    players = ladders.solve(game, players=3, **A_MINUTE_A_ROLL).players
    assert list(players.mean_minutes) == pytest.approx([2001] * 3, rel=1e-9)
    race = ladders.race(game, [0, 0], **A_MINUTE_A_ROLL)
    assert race.mean_minutes == pytest.approx(2001, rel=1e-9)
    # That law is geometric. For several players it is beyond the budget, and so simulated.
    p95 = np.ceil(np.log(0.05) / np.log(2000 / 2001))
    assert list(players.p95_method) == ["exact", "simulated", "simulated"]
    assert players.p95_minutes[0] == p95
    assert abs(players.p95_minutes[2] - p95) < 2 * players.margin_p95_minutes[2] < 0.2 * p95


def test_a_game_too_long_to_simulate_has_its_mean_and_the_reason_for_the_rest():
    game = game_of(walled(9, 70), again_on=1)
    solved = ladders.solve(game, players=2)
    party = solved.players.iloc[-1]
    # Its tail is all but geometric, so two pawns together roll about as often as one alone.
    assert party.mean_minutes == pytest.approx(solved.mean_rolls * 8 / 60, rel=1e-3)
    assert (np.isnan(party.p95_minutes), "too long" in party.message) == (True, True)
    assert set(solved.playing_time.players) == {1}
    assert "too long" in ladders.study(game, players=2).message[0]


def test_the_table_has_every_minute_until_999_games_in_1000_are_over():
    # Each turn finishes with a chance of 1/2, and 2⁻¹⁰ is the first power under 1 in 1,000.
    solved = ladders.solve(game_of({"finish": 1}, die=[0, 1]), players=2, seconds_per_turn=30)
    columns = ["players", "minutes", "finished", "method", "margin", "share_finished"]
    assert list(solved.playing_time) == columns
    expected = {minutes: 1 - 4.0**-minutes for minutes in range(1, 6)}
    assert over_by(solved, 2).finished.to_dict() == pytest.approx(expected)


def test_a_roll_that_ends_on_the_minute_is_within_it():
    game = game_of({"finish": 600}, die=[1])  # in floats, 60 / 0.1 is under 600
    table = ladders.solve(game, players=1, seconds_per_roll=0.1).playing_time
    assert (list(table.minutes), list(table.finished)) == ([1], [1])


def test_a_very_long_games_table_is_thinned_out_and_keeps_the_round_times():
    table = over_by(ladders.solve(game_of(walled(30, 190)), players=2), 2)
    assert len(table) < 600
    assert {1, 15, 60} < set(table.index)
    assert table.finished.iloc[-1] == pytest.approx(0.999)


def test_a_simulated_table_has_margins_that_hold_the_plain_players_games():
    board = CLASSIC | {"rules": {"meet": "bump", "again_on": 6}}
    solved = ladders.solve(game_of(board), players=3, **A_MINUTE_A_ROLL)
    party, table = solved.players.iloc[-1], over_by(solved, 3)
    rolls, error = plain_player.sampled_table(board, players=3, games=4000)["rolls"]
    assert party.mean_minutes == pytest.approx(rolls, abs=3 * error + party.margin_minutes)
    assert 1 + (1 - table.finished).sum() == pytest.approx(party.mean_minutes, rel=1e-3)
    assert set(table.method) == {"simulated"}
    assert table.margin.max() == pytest.approx(1.96 * 0.5 / 100_000**0.5, rel=0.01)


@pytest.mark.parametrize("meet", ["share", "bump"])
def test_the_odds_against_a_pawn_that_owes_turns_are_the_plain_players(meet):
    rules = {"die": 3, "again_on": 3, "meet": meet}
    board = {"finish": 10, "jumps": {8: 2}, "miss_turns": {4: 2, 6: 1}, "rules": rules}
    table = ladders.solve(game_of(board)).owing_odds
    assert len(table) == 10 * 3
    for row in table[table.square % 3 == 0].itertuples():
        squares, owed = [row.square, row.other_square], (0, row.other_owed)
        _, wins = plain_player.table_rolls(board, squares, 10**4, owed)
        assert row.win == pytest.approx(wins[0], abs=1e-10)
