"""Every change is told in the party's minutes, and the sentences around them are true."""

import re

import numpy as np
import pandas as pd
import plain_player
import pytest
import yaml
from examples import CLASSIC, ROOT, game_of
from pages import Page
from projects import Project

import ladders
from ladders.cli import main

MINE = {"finish": 30, "jumps": {3: 22, 5: 8, 27: 1, 17: 4}}
# Every first roll climbs past the squares from 7 to 24, which no game reaches.
SHORT_CUT = {"finish": 30, "jumps": {square: 23 + square for square in range(2, 7)} | {1: 25}}


def mean_minutes(board, players):
    """At 8 seconds a roll, from the law of the party's rolls."""
    board = board | {"rules": {"meet": "share"} | board.get("rules", {})}
    law, _ = plain_player.table_rolls(board, [0] * players, most_tables=10**5)
    return law @ np.arange(1, len(law) + 1) * 8 / 60


def without(board, source):
    return board | {"jumps": {s: e for s, e in board["jumps"].items() if s != source}}


@pytest.mark.parametrize("keys", [{}, {"rules": {"again_on": 6}, "miss_turns": {9: 2}}])
def test_a_jumps_minutes_are_those_without_it_less_those_with_it(keys):
    board = MINE | keys
    jumps = ladders.solve(game_of(board), players=2).jumps
    assert list(jumps)[-1] == "change_minutes"
    for jump in jumps.itertuples():
        change = mean_minutes(without(board, jump.from_square), 2) - mean_minutes(board, 2)
        assert jump.change_minutes == pytest.approx(change, abs=1e-6)


def test_a_jumps_minutes_are_empty_where_pawns_meet():
    jumps = ladders.solve(game_of(MINE, meet="bump"), players=2).jumps
    assert (jumps.change.notna().all(), jumps.change_minutes.isna().all()) == (True, True)


@pytest.mark.parametrize("rules", [{}, {"again_on": 6}, {"dice_count": 2, "again_on": "doubles"}])
def test_no_game_is_over_before_the_fewest_rolls(rules):
    exact = ladders.solve(game_of(CLASSIC, **rules), players=4, seconds_per_roll=60)
    early = exact.playing_time.query("minutes < 4")
    assert list(early.finished) == [0] * 12


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    manual = (ROOT / "docs/design.md").read_text(encoding="utf-8")
    (brief,) = yaml.safe_load(re.search(r"```yaml\n(.*?)```", manual, re.DOTALL)[1])
    boards = [
        {"name": "mine", **MINE},
        {"name": "classic", "page": False},
        {"name": "bump", "like": "mine", "rules": {"meet": "bump"}},
        {"name": "short-cut", **SHORT_CUT},
        {"name": "twin", "like": "mine", "change": {}, "page": False},
        brief,
    ]
    studies = [
        {"name": "removed", "like": "mine", "vary": {"jump_from": [17, 27], "jump_to": [None]}},
        {"name": "small", "like": "althoen", "vary": {"overshoot": ["finish", "stay"]}},
        {"name": "other", "like": "althoen", "vary": {"overshoot": ["finish", "bounce"]}},
    ]
    folder = tmp_path_factory.mktemp("changes")
    return Project(folder, games=1000, players=2, boards=boards, studies=studies).run()


def page_of(project, board):
    return Page(project.results / f"boards/{board}/report.html")


def test_the_manuals_brief_gives_a_board_to_print_and_a_snake_to_remove(project):
    assert (project.results / "boards/bedtime/board.pdf").read_bytes().startswith(b"%PDF")
    page = page_of(project, "bedtime")
    assert 9.5 <= float(re.search(r"19 games in 20 end within ([\d.]+)", page.top.text)[1]) <= 10
    assert re.search(r"setback is the snake .*? minutes shorter", page.section("Which snakes").text)


def test_the_manuals_order_is_answered_for_its_own_party(project):
    manual = (ROOT / "docs/design.md").read_text(encoding="utf-8")
    line = re.search(r"```text\n(.*)\n", manual)[1]
    assert line in project.output.splitlines()
    summary = Page(project.results / "report.html")
    assert line in summary.top.text
    assert "<caption>For 2 players</caption>" in summary.section("Will it be over").markup

    board = yaml.safe_load(project.read("boards/bedtime/board.yaml"))
    board["jumps"] = board.pop("ladders") | board.pop("snakes")
    board = {key: board[key] for key in ("finish", "jumps")} | {
        "rules": {"again_on": 6, "overshoot": "stay"}
    }
    page = page_of(project, "bedtime")
    assert re.search(r"For 3 players, 19 games in 20 end within <strong>", page.top.markup)
    assert set(re.findall(r"(?:[Gg]ames?|[Mm]inutes) for (\d+)", page.text)) == {"3"}
    assert set(re.findall(r"(\w+) players\b", page.text)) <= {"3", "of", "all"}
    assert "two pawns" not in page.text
    assert "2 players" not in project.read("boards/bedtime/figures/playing-time.svg")
    head, saved = re.search(
        r"setback is the snake (\d+).*? be ([\d.]+) minutes", page.text
    ).groups()
    wanted = sampled_minutes(board) - sampled_minutes(without(board, int(head)))
    assert float(saved) == pytest.approx(wanted, abs=0.15)
    (link,) = page.section("Which snakes").links
    jumps = pd.read_csv(project.results / "boards/bedtime" / link).set_index("from_square")
    assert f"{-jumps.change_minutes[int(head)]:.2f}" == saved


def sampled_minutes(board):
    board = board | {"rules": board["rules"] | {"meet": "share"}}
    rolls, _ = plain_player.sampled_table(board, players=3, games=8000)["rolls"]
    return rolls * 8 / 60


def test_a_deadline_with_time_to_spare_is_met_and_its_page_says_so(tmp_path):
    entry = {"name": "quick", "finish": 30, "design": {"p95_minutes": 10, "players": 2}}
    project = Project(tmp_path, games=10, players=1, boards=[entry]).run()
    assert re.search(r"quick: yes\. .*Reached: 9\.\d minutes\. No slower board", project.output)
    assert "quicker than the deadline allows" in page_of(project, "quick").text


def test_the_page_names_the_snake_that_costs_the_most_minutes(project):
    saved = {
        head: mean_minutes(MINE, 2) - mean_minutes(without(MINE, head), 2) for head in (17, 27)
    }
    head = max(saved, key=saved.get)
    sentence = f"snake {head}→{MINE['jumps'][head]}. Without it, a game for 2 would be "
    assert f"{sentence}{saved[head]:.2f} minutes shorter" in page_of(project, "mine").text


def test_a_rule_changes_minutes_and_the_chart_has_the_party_without_bumping(project):
    saved = mean_minutes(MINE | {"rules": {"meet": "bump"}}, 2) - mean_minutes(MINE, 2)
    row = page_of(project, "bump").section("What would other").row("Pawns simply share a square")
    assert row["Change (minutes)"] == f"{-saved:z.1f}".replace("-", "−")
    assert all("for one" in heading for heading in row if "turns" in heading.lower())
    assert "2 who share squares" in project.read("boards/bump/figures/playing-time.svg")
    bump, mine = (
        pd.read_csv(project.results / f"boards/{name}/tables/playing_time.csv").query(
            "players == 2"
        )
        for name in ("bump", "mine")
    )
    assert list(bump.share_finished[:5]) == pytest.approx(list(mine.finished[:5]))


def test_the_bedtime_table_tells_of_every_board(project):
    row = Page(project.results / "report.html").section("Will it be over").row("classic")
    playing = 1 - np.cumsum(plain_player.law(CLASSIC, 56))  # 112 rolls are 56 rounds
    assert row["Over within 15 minutes"] == f"{1 - playing[-1] ** 2:.0%}"


def test_a_pawn_in_front_that_is_worse_off_is_told_even_where_no_game_goes(project):
    page = page_of(project, "short-cut")
    assert "not always the one in front" in page.section("Who is ahead").text
    suggested = re.findall(r"square (\d+)", page.section("What is a fair head start").text)
    assert not [square for square in map(int, suggested) if 0 < square < 25]


def test_the_running_mean_has_its_link_and_no_promise_for_the_whole_line(project):
    section = page_of(project, "mine").section("Do the simulated games agree")
    assert 'href="figures/running-mean.svg"' in section.markup
    assert "At any one number of games" in section.text


def test_a_study_of_removals_says_so_and_no_two_headings_are_alike(project):
    headings = re.findall(r"(?m)^## (How does .*)", project.read("report.md"))
    assert headings[0].endswith("depend on which jump is removed?")
    assert len(set(headings)) == 3
    assert "with the jump from 27 removed" in project.read("report.md")


def test_a_study_names_and_marks_its_baseline(project):
    section = next(s for s in Page(project.results / "report.html").sections if "(small)" in s.text)
    assert "As it is, althoen has an exact landing." in section.text
    assert section.row("An exact landing")["Change (minutes)"] == "as it is"
    assert section.row("No need to land exactly")["Change (minutes)"].startswith("−")


def test_the_same_games_are_counted_once(project):
    assert "Do the 5,000 simulated games agree" in project.read("report.md")


def test_one_player_is_not_called_players(tmp_path, capsys):
    (tmp_path / "a.yaml").write_text("finish: 300000\nmiss_turns: {5: 1}\nrules: {again_on: 6}")
    assert main(["solve", str(tmp_path / "a.yaml"), "--players", "1"]) == 0
    printed = capsys.readouterr().out
    assert "19 in 20 within, for 1 player:" in printed
