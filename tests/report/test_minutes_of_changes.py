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
from ladders.analysis import study_findings
from ladders.analysis.rows import JumpEffect
from ladders.analysis.timing import Timing
from ladders.cli import main
from ladders.report.tables import board as board_tables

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
    assert "Do the 4,000 simulated games agree" in project.read("report.md")  # bump's are mine's
    assert "This test is of one pawn alone" in project.read("report.md")
    assert "chain.csv. That matrix is of one pawn alone" in page_of(project, "bump").text


def test_the_pawn_in_front_is_ahead_only_if_it_is_about_to_roll(project):
    assert "the one in front, if it is about to roll" in page_of(project, "mine").text
    assert ladders.race(game_of(MINE), [28, 29]).win[0] == pytest.approx(5 / 6)


def test_a_way_to_meet_is_explained_beside_its_board_and_its_figure(project):
    findings = re.findall(r"(?m)^- .*Pawns that bump: .*", project.read("report.md"))
    assert [bool(re.search(r"\d minutes", finding)) for finding in findings] == [True]


def test_a_studys_range_is_rounded_once():
    table = pd.DataFrame({"die": [4, 4, 6, 6], "players": [2, 3] * 2})
    table["minutes"] = [1.04, 3.04, 1.07, 5.48]  # so the changes are 0.03 and 2.44
    effect, _ = study_findings.effects(table, lambda row: Timing(minutes=row["minutes"]))
    assert (effect.least, effect.most) == pytest.approx((0.03, 2.44))


def test_the_remarks_of_the_jumps_go_by_the_measure_of_their_order():
    def jump(source, turns, minutes):
        return JumpEffect(source, 99, "ladder", 1, change=turns, ends=True, change_minutes=minutes)

    table = board_tables.jumps([jump(2, 0.5, -0.2), jump(3, -0.5, 0.1)], players=4)
    assert [row[-1].text for row in table.rows] == ["lengthens the game for 4", ""]


@pytest.fixture(scope="module")
def odd(tmp_path_factory):
    trials = {"games": 100, "average": 9, "source": "Ann"}
    ladders_on_every_square = {square: square + 13 for square in range(2, 13)}
    rules = {"dice_count": 2, "ladder_chance": "2/3"}
    boards = [
        {"name": "drawn", "finish": 26, "jumps": ladders_on_every_square, "rules": rules},
        {"name": "slow", "finish": 2000, "jumps": {n: n - 5 for n in range(20, 1900, 10)}},
        {"name": "one", "finish": 30, "observed": trials, "page": False},
        {"name": "other", "finish": 40, "observed": trials, "page": False},
    ]
    return Project(tmp_path_factory.mktemp("odd"), games=10, players=3, boards=boards).run()


def test_the_roll_for_a_ladder_is_told_and_said_not_to_be_timed(odd):
    page = page_of(odd, "drawn")
    ranking = page.section("What would other").text
    assert "leave out the roll that decides whether a ladder works" in ranking
    assert "“a 6” means a total of 6" in ranking
    first_game = pd.read_csv(odd.results / "boards/drawn/tables/first_game.csv")
    draws = first_game.what.str.contains("ladder").sum()
    told = page.section("What does one game").text
    assert told.count("then a roll for the ladder") == draws > 0
    assert f"It also took {draws} roll" in told


def test_minutes_that_are_beyond_the_budget_are_listed_as_left_out(odd):
    jumps = pd.read_csv(odd.results / "boards/slow/tables/jumps.csv")
    assert (jumps.change.notna().all(), jumps.change_minutes.isna().all()) == (True, True)
    assert "The minutes that each jump adds" in page_of(odd, "slow").section("What was left").text


def test_boards_with_the_same_trials_get_headings_of_their_own(odd):
    assert re.findall(r"(?m)^## Do the trials of Ann (.*)", odd.read("report.md")) == [
        "fit the board “one”?",
        "fit the board “other”?",
    ]


def test_one_player_is_not_called_players(tmp_path, capsys):
    (tmp_path / "a.yaml").write_text("finish: 300000\nmiss_turns: {5: 1}\nrules: {again_on: 6}")
    assert main(["solve", str(tmp_path / "a.yaml"), "--players", "1"]) == 0
    printed = capsys.readouterr().out
    assert "19 in 20 within, for 1 player:" in printed
