"""Pawns that meet, against an independent solver, a published table and the plain player."""

import json

import pandas as pd
import plain_player
import pytest
import yaml
from examples import CLASSIC, ROOT, SAMPLES, boards, game_of
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from pages import Page
from projects import SMALL, Project

import ladders
from ladders.cli import main
from ladders.exact.walk import walk
from ladders.game.meeting import Meeting
from ladders.simulation.meeting import play

CASES = json.loads((SAMPLES / "meeting.json").read_text())
BUMP = CASES["classic-bump"]["exact"]


@pytest.mark.parametrize("case", CASES.values(), ids=CASES)
def test_a_race_is_that_of_an_independent_solver(case):
    race, exact = ladders.race(ladders.load(case["board"]), case["squares"]), case["exact"]
    assert (race.mean_minutes_all, "mean_minutes_all" in race.null_reasons) == (None, True)
    if exact is None:
        assert (race.win, "for ever" in race.null_reasons["win"]) == (None, True)
    elif "mean_rounds" in exact:
        assert (race.method, race.margin_win) == ("exact", None)
        for name, value in exact.items():
            assert getattr(race, name) == pytest.approx(value, rel=1e-9)
    else:
        assert race.method == "simulated"
        off = abs(race.mean_total_turns - exact["mean_total_turns"])
        assert off < 2 * race.margin_total_turns < 0.5
        assert race.win == pytest.approx(exact["win"], abs=2 * max(race.margin_win))


@settings(max_examples=120)
@given(boards(sizes=(3, 9)), st.sampled_from(["bump", "swap", "block"]), st.data())
def test_both_engines_are_the_plain_table(board, meet, data):
    board["rules"]["meet"] = meet
    places = st.integers(board["start"], board["finish"] - 1)
    squares = data.draw(st.lists(places, min_size=2, max_size=3))
    assume(all(plain_player.always_ends(board, origin) for origin in (None, *squares)))
    expected = plain_player.solve_table(board, squares, most=500)
    assume(expected == "endless" or (expected and expected[1] < 500))
    race = ladders.race(game_of(board), squares)
    if expected == "endless":
        assert "for ever" in race.null_reasons["win"]
        return
    assert race.win == pytest.approx(expected[0], abs=1e-10)
    assert race.mean_total_turns == pytest.approx(expected[1], rel=1e-9)
    meeting = Meeting(game_of(board))
    dice = (plain_player.documented_rolls(board, 7, game) for game in range(1, 5))
    played = play(meeting, meeting.positions([squares]), 7, range(1, 5))
    assert list(played.turns) == [plain_player.play_table(board, squares, each) for each in dice]


def test_the_tables_hold_the_meeting_and_no_figure_for_pawns_that_share():
    exact = ladders.solve(game_of(CLASSIC, meet="bump"), players=3, seconds_per_turn=60)
    assert exact.mean == pytest.approx(36.1930702190)
    assert list(exact.players.method) == ["exact", "exact", "simulated"]
    assert exact.players.mean_minutes[1] == pytest.approx(BUMP["mean_total_turns"])
    assert exact.players.mean_minutes_all[1:].isna().all()
    assert list(exact.seats.margin.notna()) == [False] * 3 + [True] * 3
    odds = exact.odds.set_index(["square", "other_square"]).win
    assert odds[67, 70] == pytest.approx(CASES["classic-bump-67-70"]["exact"]["win"][0])
    assert set(exact.head_starts.players) == {2}
    assert exact.head_starts.win[0] == pytest.approx(BUMP["win"][1])
    figures = exact.figures(3)
    assert [party.win is None for party in figures.players] == [False, False, True]
    assert "simulated" in figures.null_reasons["players"]


def test_the_percentile_of_two_is_as_by_hand():
    # Each throw finishes with a chance of 1/2, so 1 game in 32 outlasts 5 turns, and 1 in 16 four.
    exact = ladders.solve(game_of({"finish": 1}, die=[0, 1], meet="block"), players=2)
    assert exact.figures(2).players[1].p95_total_turns == 5


def test_a_party_that_is_all_but_endless_says_so():
    race = ladders.race(game_of({"finish": 10}, die=2, meet="bump"), [0] * 50)
    assert (race.mean_minutes, "all but endless" in race.null_reasons["win"]) == (None, True)


def test_the_commands_give_a_simulated_figure_its_margin(tmp_path, capsys):
    (tmp_path / "a.json").write_text(json.dumps(CLASSIC | {"rules": {"meet": "bump"}}))
    for command in (["solve"], ["race", "0", "0", "0", "0"]):
        assert main([command[0], str(tmp_path / "a.json"), *command[1:]]) == 0
        printed = capsys.readouterr().out
        assert "10.5\xa0±\xa00.1" in printed
        assert "is simulated" in printed


def test_neto_and_silvas_table_is_reproduced(tmp_path):
    project = Project(tmp_path, **yaml.safe_load((ROOT / "config/neto-silva.yaml").read_text()))
    for name in ("abstract", "ayres"):
        project.write(f"boards/{name}.yaml", (ROOT / f"boards/{name}.yaml").read_text())
    ours = pd.read_csv(
        project.run("--config", "output=results").results / "studies/neto-silva/table.csv"
    )
    assert list(ours)[:4] == ["board", "meet", "overshoot", "players"]
    as_given = (ours.overshoot == "stay").where(ours.board == "althoen", ours.overshoot == "finish")
    assert set(ours.difference[as_given]) == {0}
    both = ours.merge(
        pd.read_csv(SAMPLES / "neto-silva.csv"), on=list(ours)[:4], suffixes=("", "_")
    )
    assert len(both) == 108
    wins = both.first_seat_wins_
    for name, margin, their_sd in (
        ("mean_total_turns", "margin_total_turns", both.sd_),
        ("first_seat_wins", "margin_first_seat", (wins * (1 - wins)) ** 0.5),
    ):
        error = (their_sd**2 / 50_000 + (both[margin].fillna(0) / 1.96) ** 2) ** 0.5
        assert ((both[name] - both[f"{name}_"]).abs() / error).max() < 4


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    entries = [
        {"name": "bump", "like": "classic", "rules": {"meet": "bump"}},
        {"name": "endless"} | CASES["endless"]["board"],
    ]
    return Project(tmp_path_factory.mktemp("meeting"), games=100, boards=entries).run()


def test_the_page_says_what_the_rule_changes(run):
    page = Page(run.results / "boards/bump/report.html")
    minutes = page.section("How many minutes")
    assert "4 players take 10.5 ± 0.1 minutes" in minutes.text
    assert "would take 9.2 minutes, and whoever goes first would win 26.1%" in minutes.text
    assert minutes.row("2", "Rounds")["Turns by all"] == f"{BUMP['mean_total_turns']:.1f}"
    assert "everyone after" not in page.text


def test_an_endless_party_gives_its_reason(run):
    rows = run.summary()
    assert (rows["bump"]["method"], rows["endless"]["minutes"]) == ("simulated", "")
    assert "With 2 players, the pawns can hold each other up for ever" in run.output


def test_a_fault_planted_in_one_engine_fails_the_run(tmp_path):
    project = Project(tmp_path, games=10, players=2, boards=[SMALL | {"rules": {"meet": "swap"}}])
    project.planted = (
        "from ladders.simulation import meeting\n"
        "play = meeting.play\n"
        "meeting.play = lambda *given: play(*given)._replace(turns=play(*given).turns + 2)\n"
    )
    assert "disagrees with the exact solution for 2 players" in project.run(status=1).output


def test_a_percentile_over_its_budget_is_simulated_beside_an_exact_mean(monkeypatch):
    board = {"finish": 12, "jumps": {3: 8, 10: 2}, "rules": {"meet": "bump"}}
    exact = ladders.solve(game_of(board), players=2).players.iloc[-1]
    monkeypatch.setattr(
        "ladders.exact.meeting.walk", lambda chain, left, *_, **__: walk(chain, left, 0)
    )
    solved = ladders.solve(game_of(board), players=2)
    sampled = solved.players.iloc[-1]
    assert (exact.p95_method, sampled.p95_method, sampled.method) == ("exact", "simulated", "exact")
    assert sampled.p95_minutes == pytest.approx(exact.p95_minutes, abs=8 / 60)
    assert solved.figures(2).players[1].p95_total_turns is None  # exact.json has only exact figures
