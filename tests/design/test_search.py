"""Designed boards, checked again with the tests' own count and plain player."""

from contextlib import suppress
from dataclasses import replace
from itertools import combinations

import numpy as np
import plain_player
import pytest
from examples import CLASSIC, WORKSHEET, WORKSHEET_MEAN, game_of

from ladders.design import annealing, search
from ladders.design.annealing import Phase
from ladders.design.search import design
from ladders.design.target import DesignError, Target
from ladders.formats.assembly import assemble
from ladders.formats.draft import Draft
from ladders.game.pace import Pace


def designed(like, seed=1, keys=None, **target):
    bare = like | {"jumps": {}} | (keys or {})
    board = bare | {"jumps": design(game_of(bare), Target(**target), seed, game_of(like)).jumps}
    jumps, counts = board["jumps"], plain_player.counts(board)
    wanted = {key: plain_player.counts(like)[key] for key in ("ladders", "snakes")}
    assert (wanted | board.get("checklist", {})).items() <= counts.items()
    assert not jumps.keys() & jumps.values()
    assert 0 not in (*jumps, *jumps.values())
    assert plain_player.always_ends(board)
    return board


def mean_of(board):
    return plain_player.moments(board)[0]


def changes(board):
    return len(board["jumps"].items() - WORKSHEET["jumps"].items())


def assert_looks_bought(board, row_of):
    jumps = board["jumps"]
    assert len({*jumps, *jumps.values()}) == 2 * len(jumps)
    assert all(row_of(source) != row_of(end) for source, end in jumps.items())
    assert {4 * source // (board["finish"] + 1) for source in jumps} == {0, 1, 2, 3}


def crossings(jumps, columns, first=1):
    """For each jump, how many others it crosses, as straight lines on the zigzag from `first`."""

    def centre(square):
        row, along = divmod(square - first, columns)
        return (columns - 1 - along if row % 2 else along), row

    def side(a, b, point):
        return np.sign((b[0] - a[0]) * (point[1] - a[1]) - (b[1] - a[1]) * (point[0] - a[0]))

    met = dict.fromkeys(jumps, 0)
    for one, other in combinations(jumps, 2):
        a, b, c, d = map(centre, (one, jumps[one], other, jumps[other]))
        if side(a, b, c) * side(a, b, d) < 0 and side(c, d, a) * side(c, d, b) < 0:
            met[one] += 1
            met[other] += 1
    return list(met.values())


def assert_playable(board, columns, first=1):
    jumps, mean = board["jumps"], mean_of(board)
    met = crossings(jumps, columns, first)
    assert sum(met) / 2 <= 5 * len(jumps) / 19
    assert max(met) <= 2
    assert min(jumps) < first + 2 * columns
    assert not {*jumps, *jumps.values()} & board.get("miss_turns", {}).keys()
    for source, end in jumps.items():
        without = board | {"jumps": {s: e for s, e in jumps.items() if s != source}}
        if plain_player.always_ends(without):
            assert (mean_of(without) > mean) == (end > source)


def test_the_classic_board_has_nine_crossings_and_three_on_one_jump():
    met = crossings(CLASSIC["jumps"], 10)
    assert (sum(met) / 2, max(met)) == (9, 3)


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_moving_one_jump_earns_each_bonus(seed):
    longer, shorter = (
        designed(WORKSHEET, seed, longer_by=1),
        designed(WORKSHEET, seed, shorter_by=1),
    )
    assert mean_of(shorter) + 1 <= WORKSHEET_MEAN <= mean_of(longer) - 1
    assert changes(longer) == changes(shorter) == 1


def test_a_large_difference_still_changes_few_jumps():
    board = designed(WORKSHEET, longer_by=25)
    assert mean_of(board) >= WORKSHEET_MEAN + 25
    assert changes(board) <= 4


@pytest.mark.parametrize(("like", "columns", "first"), [(WORKSHEET, 8, 0), (CLASSIC, 10, 1)])
def test_a_mean_is_met_by_a_tidy_and_playable_board(like, columns, first):
    board = designed(like, mean=30.0)
    assert mean_of(board) == pytest.approx(30, abs=0.01)
    assert_looks_bought(board, lambda square: (square - first) // columns)
    assert_playable(board, columns, first)


def test_a_family_game_keeps_clear_of_its_missed_turns():
    keys = {"miss_turns": dict.fromkeys((13, 37, 52, 66, 85), 1), "rules": {"overshoot": "stay"}}
    assert_playable(designed(CLASSIC, keys=keys, minutes=15, players=3), 10)


@pytest.mark.parametrize(
    ("board", "target", "columns", "first", "jumps"),
    [
        ({"finish": 64}, Target(minutes=6, players=4), 8, 1, 12),
        ({"finish": 20, "columns": 21}, Target(mean=7.0), 21, 0, 4),
    ],
)
def test_a_bare_track_gets_the_classic_density(board, target, columns, first, jumps):
    found = design(game_of(board), target, seed=1)
    assert (len(found.jumps), found.concessions) == (jumps, ())
    assert_playable(board | {"jumps": found.jumps}, columns, first)


def test_a_track_that_only_a_jump_lets_end_can_be_designed():
    like = {
        "finish": 50,
        "jumps": {49: 30, 4: 20, 33: 12, 25: 41},
        "rules": {"dice_count": 2, "overshoot": "stay"},
    }
    bare = assemble([Draft("config")], game_of(like), awaits_jumps=True).game
    board = like | {"jumps": design(bare, Target(mean=30.0), 1, game_of(like)).jumps}
    assert 49 in board["jumps"]
    assert mean_of(board) == pytest.approx(30, abs=0.01)


def test_a_target_that_no_playable_board_meets_is_met_and_says_what_it_gave_up(monkeypatch):
    monkeypatch.setattr(search, "PLAYABLE", (Phase(1, 3000, 0.012, 0.002),))  # give up sooner
    board = {"finish": 36, "miss_turns": dict.fromkeys(range(1, 36), 1)}
    found = design(game_of(board), Target(mean=25.0), seed=1)
    assert mean_of(board | {"jumps": found.jumps}) == pytest.approx(25, abs=0.01)
    assert "touch a special square" in " ".join(found.concessions)


def test_the_search_plays_by_the_boards_rules_and_its_own_checklist():
    rules = {"overshoot": "bounce", "again_on": [6], "third_again": "undo"}
    keys = {"rules": rules, "miss_turns": {9: 2}, "checklist": {"ladders": 3, "down": 150}}
    assert mean_of(designed(CLASSIC, keys=keys, mean=44.0)) == pytest.approx(44, abs=0.01)


def test_a_ten_minute_game_for_four_seldom_drags():
    board = designed(CLASSIC, minutes=10, players=4, p95_minutes=15)
    playing = 1 - np.cumsum([0, *plain_player.law(board, 200)])
    # The chance that the game is still on after 0, 1, 2, … turns by all four.
    on = [playing[n // 4 + 1] ** (n % 4) * playing[n // 4] ** (4 - n % 4) for n in range(800)]
    assert sum(on) * 8 / 60 == pytest.approx(10, rel=0.01)
    assert on[15 * 60 // 8] <= 0.05
    assert_looks_bought(board, lambda square: (square - 1) // 10)
    assert_playable(board, 10)


@pytest.mark.extremes
def test_the_shortest_board_found_is_under_5_3_turns():
    assert mean_of(designed(WORKSHEET, mean="shortest")) <= 5.3


@pytest.mark.extremes
def test_the_longest_board_found_is_over_100_000_turns():
    assert mean_of(designed(WORKSHEET, mean="longest")) >= 100_000


def test_the_seed_fixes_the_board():
    first, again, other = (designed(WORKSHEET, seed, mean=25.0) for seed in (5, 5, 6))
    assert first == again != other


@pytest.mark.parametrize(
    ("keys", "target", "words"),
    [
        ({"checklist": {"cells": 63}}, {"mean": 30.0}, "63 cells"),
        ({"checklist": {"up": 5}}, {"mean": 30.0}, "never 5"),
        ({"checklist": {"ladders": 70}}, {"mean": 30.0}, "don't fit"),
        ({"finish": 5000, "checklist": {}}, {"mean": 30.0}, "up to 1,000 squares"),
        ({}, {"shorter_by": 22}, "no game takes under 1"),
        (
            {"checklist": {"ladders": 0, "snakes": 0}},
            {"mean": 30.0},
            r"nearest board found takes 17\.9",
        ),
    ],
)
def test_a_target_out_of_reach_is_refused_with_the_reason(keys, target, words):
    with pytest.raises(DesignError, match=words):
        designed(WORKSHEET, keys=keys, **target)


@pytest.mark.parametrize("meet", ["bump", "block"])
def test_minutes_are_designed_for_pawns_that_meet(meet):
    rules = {"meet": meet}
    board = {"finish": 64, "roll_again": [20], "miss_turns": {43: 1}, "rules": rules}
    found = design(game_of(board), Target(minutes=8, players=3), seed=2016)
    board |= {"jumps": found.jumps}
    rolls, error = plain_player.sampled_table(board, players=3, games=6000)["rolls"]
    assert rolls * 8 / 60 == pytest.approx(8, abs=0.16 + 3 * error * 8 / 60)
    assert found.timing.minutes == pytest.approx(8, rel=0.02)
    assert found.concessions == ()


def test_a_percentile_is_designed_by_the_rolls_of_a_game_with_missed_turns():
    board = {"finish": 30, "miss_turns": {9: 3, 22: 3}, "rules": {"again_on": 6}}
    found = design(game_of(board), Target(minutes=2.5, p95_minutes=4.7, players=2), seed=2016)
    board |= {"jumps": found.jumps, "rules": {"again_on": 6, "meet": "share"}}
    law, _ = plain_player.table_rolls(board, [0, 0], most_tables=10**5)
    mean = law @ np.arange(1, len(law) + 1) * 8 / 60
    p95 = (1 + np.searchsorted(law.cumsum(), 0.95)) * 8 / 60
    assert (mean, p95 <= 4.7) == (pytest.approx(2.5, rel=0.01), True)
    assert (found.timing.minutes, found.timing.p95) == pytest.approx((mean, p95))


BRIEF = {"finish": 60, "columns": 10, "rules": {"again_on": 6, "overshoot": "stay"}}


def rolls_for_19_in_20(board, players):
    board = board | {"rules": {"meet": "share"} | board.get("rules", {})}
    law, _ = plain_player.table_rolls(board, [0] * players, most_tables=10**5)
    return 1 + np.searchsorted(law.cumsum(), 0.95)


@pytest.mark.parametrize("seed", [1, 2, 2016])
def test_a_deadline_alone_gives_a_playable_board_that_uses_its_time(seed):
    found = design(game_of(BRIEF), Target(p95_minutes=10, players=2, pace=Pace(12)), seed)
    board = BRIEF | {"jumps": found.jumps}
    assert 9.5 <= rolls_for_19_in_20(board, players=2) * 12 / 60 <= 10
    assert found.concessions == ()
    assert_playable(board, 10)


@pytest.mark.parametrize("rules", [{}, {"again_on": 6}, {"meet": "bump"}, {"meet": "block"}])
def test_where_rolls_are_coarse_the_deadline_is_the_nearest_below(rules):
    board = {"finish": 30, "rules": rules}
    found = design(game_of(board), Target(p95_minutes=18.99, players=2, pace=Pace(60)), seed=2016)
    assert rolls_for_19_in_20(board | {"jumps": found.jumps}, players=2) == 18


def test_a_search_that_misses_keeps_to_one_budget_and_offers_the_deadline_alone(monkeypatch):
    steps = []
    neighbour = annealing.neighbour
    monkeypatch.setattr(annealing, "neighbour", lambda *given: steps.append(1) or neighbour(*given))
    target = Target(minutes=8, p95_minutes=10, players=3, pace=Pace(12))
    with pytest.raises(DesignError, match=r"nearest board found takes \d.*the deadline alone"):
        design(game_of(BRIEF), target, seed=2016)
    missing = len(steps)
    steps.clear()
    design(game_of(BRIEF), replace(target, minutes=6.5, p95_minutes=11), seed=2016)
    assert missing <= min(30_000, 5 * len(steps))


def test_a_try_cools_over_the_steps_that_it_is_granted():
    nominal = [Phase(runs=3, steps=25_000, hottest=0.012, coldest=0.002)]
    assert list(annealing._within(10_000, nominal)) == [Phase(1, 10_000, 0.012, 0.002)]


def test_a_mean_with_a_tight_deadline_is_met_for_most_seeds():
    met = 0
    for seed in (2016, 1, 2, 3, 4, 5):
        with suppress(DesignError):
            found = design(game_of(BRIEF), Target(minutes=6, p95_minutes=9, players=3), seed)
            assert found.timing.minutes == pytest.approx(6, rel=0.01)
            assert found.timing.p95 <= 9
            met += 1
    assert met >= 4


@pytest.mark.parametrize(("rules", "deadline"), [({}, 10), ({"meet": "bump"}, 15)])
def test_a_deadline_that_is_kept_is_met_though_no_board_uses_it(rules, deadline):
    board = {"finish": 30, "rules": rules}
    found = design(game_of(board), Target(p95_minutes=deadline, players=2), seed=2016)
    assert found.leaves_time_unused
    assert 9 < rolls_for_19_in_20(board | {"jumps": found.jumps}, 2) * 8 / 60 < 0.95 * deadline


def test_a_deadline_that_no_board_keeps_is_refused():
    with pytest.raises(DesignError, match=r"a deadline of 0\.2 minutes was not reached"):
        design(game_of({"finish": 30}), Target(p95_minutes=0.2, players=2), seed=2016)
