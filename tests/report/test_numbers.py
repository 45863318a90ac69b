"""The pages' numbers and the figures' data, against published values and the plain player."""

import re

import numpy as np
import pandas as pd
import plain_player
import pytest
from examples import CLASSIC, PUBLISHED, ROOT, walled
from pages import Page
from projects import Project

import ladders
from ladders.analysis.timing import Timing
from ladders.plots.comparison import (
    distributions_figure,
    finished_figure,
    means_figure,
    playing_time_figure,
)
from ladders.plots.effects import die_figure, jumps_figure
from ladders.plots.observed import observed_figure
from ladders.plots.odds import odds_figure
from ladders.plots.playing_time import parties_figure
from ladders.plots.simulated import histogram_figure
from ladders.plots.study import study_figure
from ladders.report.minutes import mean_time
from ladders.text import chance

PAPER = {"file": "config/swathi-challa-2016.csv", "source": "Table 1 of Swathi and Challa (2016)"}
PAPER["rule_from"] = "the paper"
BOARDS = [
    {"name": "classic", "observed": PAPER},
    {"name": "exact", "like": "classic", "rules": {"overshoot": "stay"}},
    {"name": "three-by-three", "observed": {"games": 10_000, "average": 8.1}},
    {"name": "odd"} | PUBLISHED["althoen-79-81"]["board"],
    {"name": "slow"} | walled(4, 40),
]


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    return Project(tmp_path_factory.mktemp("numbers"), games=20_000, boards=BOARDS).run().results


@pytest.fixture(scope="module")
def summary(results):
    return Page(results / "report.html")


@pytest.fixture(scope="module")
def classic(results):
    return Page(results / "boards/classic/report.html")


def mean_without(source):
    jumps = {s: e for s, e in CLASSIC["jumps"].items() if s != source}
    return plain_player.moments(CLASSIC | {"jumps": jumps})[0]


def turns_by_four(board, rounds):
    """A seat takes its turn if those before it outlast this round, and the rest the last."""
    playing = 1 - np.cumsum([0, *plain_player.law(board, rounds)])
    before, after = playing[:-1], playing[1:]
    return sum((after**seat * before ** (4 - seat)).sum() for seat in range(4))


def test_the_first_screen_has_the_published_figures(summary):
    slow_hours = turns_by_four(walled(4, 40), rounds=6000) * 8 / 3600
    for words in (
        "On the classic board, one player needs 36.2 turns on average",
        "within 30 turns",
        "the trials of Table 1 of Swathi and Challa (2016) do not fit the board's own rule, "
        "the one that the paper states",
        "They average 39.12 turns, where that rule gives 36.19",
        "do fit the rule that an exact landing is needed (39.60)",
        "On the 3×3 example (three-by-three), the observed trials fit",
        "9.2 minutes for 4, at 8 seconds a roll",  # 69.06 turns
        "With an exact landing, the 9.2 minutes of the classic board become 10.1 minutes",
        "quickest on the 3×3 example (three-by-three), at 2.1 minutes, "
        f"and slowest on the board “slow”, at {slow_hours:.1f} hours",
    ):
        assert words in summary.top.text


def test_the_papers_trials_stand_unfolded_beside_ours_after_the_boards(summary, results):
    boards, _bedtime, _our_trials, paper, *_ = summary.sections
    assert boards.row("exact")["Exact mean (turns)"] == "39.60"
    assert summary.section("How soon").row("exact")["Standard deviation (turns)"] == "25.60"
    assert "the ends of only 7 of the 19 jumps" in paper.text
    assert paper.markup.index("<table") < paper.markup.index("<details")
    ours = pd.read_parquet(results / "boards/classic/games.parquet")["turns"][9000:10_000]
    assert paper.row("10")["Their average (turns)"] == "39.0"
    assert paper.row("10")["Their longest (turns)"] == "242"
    assert list(paper.row("10"))[1:] == [
        f"{whose} {what} (turns)"
        for whose in ("Their", "Our")
        for what in ("average", "shortest", "longest")
    ]
    assert "Their and our trials have 1,000 games each." in paper.text
    assert paper.row("10")["Our longest (turns)"] == str(ours.max())
    assert list(paper.row("An exact landing is needed").values())[1:] == [
        *("fits", "39.60", "−1.87", "200.9")
    ]


def test_a_page_opens_with_its_board_and_the_summary_with_the_minutes(summary, classic):
    assert classic.sections[0].text.startswith("How is it played?")
    assert summary.top.text.index("minutes") < summary.top.text.index("do not fit")


def test_one_trial_table_has_every_boards_averages(summary, results):
    trials = summary.section("How far can a trial")
    assert trials.markup.index("<table") < trials.markup.index("<details")
    for board in BOARDS:
        games = pd.read_parquet(results / f"boards/{board['name']}/games.parquet")["turns"]
        shown = trials.row(board["name"])["Trial 10"].replace(",", "")
        assert float(shown) == pytest.approx(games[9000:10_000].mean(), abs=0.051)
    assert trials.row("classic")["Margin"] == f"±{1.96 * 23.732953 / 1000**0.5:.1f}"


def test_the_papers_small_board_shows_its_matrix_and_a_large_one_links_to_it(classic, results):
    game = Page(results / "boards/three-by-three/report.html").section("How is it played")
    # From 0, a 1 climbs to 6. From 7, a 1 slides to 5 and a 2 finishes.
    for square, ends in {"0": {"2", "6"}, "7": {"5", "9"}}.items():
        _, *chances = game.row(square, "From").items()
        assert {end: p for end, p in chances if p != "0"} == dict.fromkeys(ends, "0.5")
    link = 'transition matrix is in <a href="tables/chain.csv">chain.csv</a>'
    assert link in classic.section("How is it played").markup


def p95_minutes_for_four(board):
    """The first turn of all that no more than 1 game in 20 outlasts, at 8 seconds each."""
    playing = 1 - np.cumsum([0, *plain_player.law(board, 200)])
    for turn in range(4 * 200):
        rounds, seats = divmod(turn, 4)
        if playing[rounds + 1] ** seats * playing[rounds] ** (4 - seats) <= 0.05:
            return turn * 8 / 60
    raise AssertionError("the game is too slow")


def test_a_rule_and_a_variant_have_the_time_that_19_games_in_20_keep_within(classic, results):
    expected = p95_minutes_for_four(CLASSIC | {"rules": {"overshoot": "bounce"}})
    rules = pd.read_csv(results / "boards/classic/tables/rules.csv", index_col="rule")
    assert rules.p95_minutes["overshoot: bounce"] == pytest.approx(expected)
    shown = classic.section("What would other").row("A roll past the end bounces back")
    assert shown["19 in 20 within (minutes)"] == f"{expected:.1f}"
    study = ladders.study(ladders.load(CLASSIC), overshoot="bounce")
    assert study.p95_minutes[0] == pytest.approx(expected)


def test_the_minutes_of_every_rule_are_plain_figures_in_rising_order(classic):
    rules = classic.section("What would other")
    minutes = re.findall(r'<tr><td.*?</td><td class="right"[^>]*>([^<]*)', rules.markup)[:9]
    assert minutes == sorted(minutes, key=float)
    assert rules.row("An exact landing is needed")["Minutes for 4"] == "10.1"


def test_minutes_and_seats_are_the_published_ones(summary, classic):
    assert summary.section("How long does each").row("classic")["Minutes for 4"] == "9.2 (16.3)"
    assert summary.section("Does going first").row("classic")["First of 4 wins"] == "26.1%"
    minutes = classic.section("How many minutes")
    wanted = {"Players": "4", "Mean (minutes)": "9.2", "19 in 20 within (minutes)": "16.3"}
    assert minutes.row("4") == wanted | {"First seat wins": "26.1%"}
    assert minutes.row("4", "Last seat wins")["Last seat wins"] == "23.9%"
    assert "The winner is home after 17.6 rounds, and everyone after 61.9" in minutes.text
    assert minutes.row("1")["First seat wins"] == ""


def test_a_jumps_effect_is_worded_the_right_way_round(classic, results):
    jumps = classic.section("Which snakes and ladders")
    ladder, snake = mean_without(80) - 36.1930702190, 36.1930702190 - mean_without(87)
    of_ladder = "ladder 80→100. Without it, a game for 4 would be [\\d.]+ minutes longer, and one"
    of_snake = "snake 87→24. Without it, a game for 4 would be [\\d.]+ minutes shorter, and one"
    assert re.search(f"{of_ladder} player would need {ladder:.2f} turns more", jumps.text)
    assert re.search(f"{of_snake} player would need {snake:.2f} turns fewer", jumps.text)
    assert jumps.row("snake 87→24")["Change without it (turns for one)"] == f"−{snake:.2f}"
    odd = Page(results / "boards/odd/report.html").section("Which snakes")
    assert re.search(
        "79→81 lengthens the game for one player, .* would need 2.72 turns fewer", odd.text
    )


def test_rules_dice_and_differences_are_the_published_ones(summary, classic, results):
    assert (
        classic.section("What would other").row("A roll past the end bounces back")["Turns for one"]
        == "43.74"
    )
    assert (
        "the fewest turns are needed with 15 sides: 25.8, where this game's own die needs 39.6"
        in Page(results / "boards/exact/report.html").text
    )
    assert "3.41 turns longer than on the classic board: 39.60 against 36.19" in summary.text


def test_the_table_of_changes_begins_with_the_board_that_they_are_measured_from(summary):
    base = summary.section("What difference").row("classic")
    assert [base[name] for name in ("Mean (minutes)", "19 in 20 within (minutes)")] == [
        "9.2",
        "16.3",
    ]
    assert (base["Turns for one"], base["Change for one (turns)"]) == ("36.19", "")


def test_the_upset_and_the_head_starts_are_the_plain_players(classic):
    found = re.search(
        r"One on (\d+) wins only (\S+)% of the games against one on (\d+)", classic.text
    )
    ahead, behind = int(found[1]), int(found[3])
    assert ahead > behind
    assert f"{100 * plain_player.race(CLASSIC, [ahead, behind], 900)[0][0]:.1f}" == found[2]
    three = list(classic.section("What is a fair head start").row("3").values())
    square, win = re.fullmatch(r"square (\d+) \((.*)\)", three[2]).groups()
    assert win == f"{plain_player.race(CLASSIC, [0, 0, int(square)], 900)[0][2]:.1%}"


def test_no_word_of_the_config_reaches_the_reader(summary, classic):
    for page in (summary, classic):
        prose = re.sub(r"Data: (\S+\.\w+,? ?)+", "", page.text)
        assert not re.search(r"On classic|\b[Tt]he like\b|[a-z]_[a-z]", prose)


def holds(column, number, nudge=0):
    """Whether a cell rounds to this number as the page shows it, or with its last digit nudged."""
    digits, decimals, share = number
    unit, cells = 10 ** -len(decimals), column.abs() * (100 if share else 1)
    return ((cells - float(digits.replace(",", "")) - nudge * unit).abs() <= 0.5001 * unit).any()


def saved_columns(section, folder):
    """Of a table with a row for each square or turn, only the rows that the section names."""
    named = {int(number) for number in re.findall(r"\b\d+\b(?![.,]\d)", section.text)}
    for link in (link for link in section.links if link.endswith(".csv")):
        table = pd.read_csv(folder / link).select_dtypes("number")
        if "like_minutes" in table:
            table["minutes_added"] = table.minutes - table.like_minutes
        keys = [key for key in table if key in ("square", "other_square", "turns", "first_turn")]
        table = table[table[keys].isin(named).all(axis=1)]
        yield from (table[name] for name in table if name not in keys)


@pytest.mark.parametrize(
    "name", ["report.html", "boards/classic/report.html", "boards/exact/report.html"]
)
def test_each_data_link_holds_the_numbers_of_its_section(results, name):
    """A column of a page must come from one column of the data. Nudged numbers must mostly fail."""
    nudged = []
    for section in Page(results / name).sections:
        if section.text.startswith("How can this run be repeated"):
            continue
        saved = [pd.Series([1.96]), *saved_columns(section, (results / name).parent)]
        for group in section.groups_of_numbers():
            found = [any(all(holds(c, n, by) for n in group) for c in saved) for by in (0, 2)]
            assert found[0], (section.text[:40], group)
            nudged.append(found[1])
    assert len(nudged) > 50
    assert np.mean(nudged) < 0.2


def test_the_tables_of_all_boards_are_each_boards_own(results):
    tables = list(results.glob("tables/*.csv"))
    assert len(tables) > 15
    for path in tables:
        own = results / "boards/classic" / ("" if path.stem == "trials" else "tables") / path.name
        together, alone = (pd.read_csv(file, dtype=str, na_filter=False) for file in (path, own))
        assert list(together) == ["board", *alone]
        assert (
            together[together.board == "classic"].to_numpy()[:, 1:].tolist()
            == alone.to_numpy().tolist()
        )


def test_the_manual_names_every_column(results):
    manual = (ROOT / "results/README.md").read_text(encoding="utf-8")
    described = dict(
        re.findall(r"(?m)^\| `(\w+)` \|(.*)", manual.split("## Tables")[1].split("##")[0])
    )
    described["summary"] = manual.split("## summary.csv")[1].split("##")[0]
    for path in (results / "summary.csv", *results.glob("boards/classic/tables/*.csv")):
        assert [name for name in pd.read_csv(path) if f"`{name}`" not in described[path.stem]] == []


def figure_of(draw, results, *links):
    return draw(*(pd.read_csv(results / link) for link in links)).axes[0]


def comparison_of(draw, results):
    curves = pd.read_csv(results / "tables/curve.csv", index_col="board")
    summary = pd.read_csv(results / "summary.csv")
    return draw(summary, *(curves.loc[board] for board in summary.board)).axes[0]


def test_the_finished_curve_is_the_plain_players(results):
    curve = comparison_of(finished_figure, results).lines[0]
    finished = dict(curve.get_xydata())
    for turn, share in enumerate(np.cumsum(plain_player.law(CLASSIC, 60))[6:], 7):
        assert finished[turn] == pytest.approx(share)


def test_the_charts_of_minutes_are_the_plain_players(results):
    playing = 1 - np.cumsum(plain_player.law(CLASSIC, 30))
    times = pd.read_csv(results / "tables/playing_time.csv", index_col="board")
    summary = pd.read_csv(results / "summary.csv")
    for_four = (times[times.players == 4].loc[board] for board in summary.board)
    of_boards = playing_time_figure(summary, 4, *for_four).axes[0].lines
    of_parties = parties_figure(times.loc["classic"]).axes[0].lines
    # 8 minutes are 60 rolls: 30 rounds for two players, and 15 for four.
    assert dict(of_parties[1].get_xydata())[8] == pytest.approx(1 - playing[29] ** 2)
    for line in (of_parties[3], of_boards[0]):
        assert dict(line.get_xydata())[8] == pytest.approx(1 - playing[14] ** 4)


def test_on_a_logarithmic_axis_half_of_a_shape_lies_on_each_side_of_the_median(results):
    axes = comparison_of(distributions_figure, results)
    assert axes.get_xscale() == "log"
    turns, down = axes.collections[0].get_paths()[-1].vertices[:-1].T
    area = np.cumsum((down[0] - down[1:]) * np.diff(np.log(turns)))
    median = np.log(2) * plain_player.moments(walled(4, 40))[0]  # its tail is nearly geometric
    assert turns[np.searchsorted(area, area[-1] / 2)] == pytest.approx(median, rel=0.05)


def test_the_odds_map_leaves_out_a_snakes_head(results):
    links = ("tables/odds.csv", "tables/squares.csv")
    colours = figure_of(odds_figure, results / "boards/classic", *links).images[0].get_array()
    resting = 100 - len(CLASSIC["jumps"])
    assert colours.shape[:2] == (resting, resting)
    assert all(len(np.unique(column, axis=0)) > 1 for column in colours.transpose(1, 0, 2)[:-1])


def bar_lengths(jumps):
    bars = jumps_figure(jumps, players=4).axes[0]
    names, ends = bars.texts, bars.collections[0].get_segments()
    return {name.get_text(): bar[1, 0] for name, bar in zip(names, ends, strict=True)}


def test_the_other_figures_show_their_tables(results):
    exact_means = figure_of(means_figure, results, "summary.csv").lines[0].get_xdata()
    assert list(exact_means[:3]) == pytest.approx([36.1930702190, 39.5983656402, 8.125])

    folder = results / "boards/classic"
    jumps = pd.read_csv(folder / "tables/jumps.csv")
    in_minutes, in_turns = map(bar_lengths, (jumps, jumps.assign(change_minutes=np.nan)))
    assert in_minutes["snake 87→24"] == jumps.set_index("from_square").change_minutes[87]
    assert in_turns["snake 87→24"] == pytest.approx(mean_without(87) - 36.1930702190)
    dice = dict(figure_of(die_figure, folder, "tables/dice.csv").lines[0].get_xydata())
    assert dice[8] == pytest.approx(plain_player.moments(CLASSIC | {"rules": {"die": 8}})[0])
    law = figure_of(histogram_figure, folder, "tables/histogram.csv").lines[0].get_ydata()
    assert law[0] == pytest.approx(plain_player.law(CLASSIC, 7)[-1])

    links = ("tables/observed.csv", "tables/observed_trials.csv", "trials.csv")
    trials = figure_of(observed_figure, folder, *links)
    assert np.mean(trials.lines[0].get_xdata()) == pytest.approx(39.12)
    low, high = trials.collections[0].get_segments()[0][:, 0]
    assert (low, high) == pytest.approx(
        36.19307 + np.array([-1.96, 1.96]) * 23.732953 / 1000**0.5, rel=1e-5
    )


def test_a_grid_of_a_study_shows_the_minutes_themselves_on_one_scale():
    rules = {"overshoot": ["finish", "stay"], "enter_on": [[], [2]], "again_on": [[], [2]]}
    table = ladders.study(ladders.load(CLASSIC), dice_count=[1, 2], **rules)
    panels = study_figure(table).axes
    drawn = [y for axes in panels for line in axes.lines for y in line.get_ydata() if y > 0]
    assert sorted(drawn) == sorted(table.minutes.dropna())
    assert len(panels) == 4
    assert len({(axes.get_xlim(), axes.get_ylim()) for axes in panels}) == 1


def test_a_chance_is_never_rounded_to_never_or_always():
    assert list(map(chance, (0.0004, 0.861, 0.9996))) == ["under 0.1%", "86.1%", "over 99.9%"]


def test_a_time_that_is_not_known_is_not_given_as_no_time():
    assert mean_time(Timing(minutes=None)) == "an unknown time"
    assert mean_time(Timing(minutes=0)) == "0 seconds"
