import re
import xml.etree.ElementTree as ET

import pandas as pd
import plain_player
import pytest
from examples import PUBLISHED
from pages import Page
from projects import Project

DICE = {
    "name": "dice",
    "like": "classic",
    "vary": {"die": "2..20", "overshoot": ["finish", "stay"]},
}
JUMP = {"name": "jump", "like": "althoen", "vary": {"jump_from": "75..82", "jump_to": "70..89"}}
KINDS = {"name": "a b", "like": "althoen", "vary": {"dice_count": 2, "again_on": [[], [1, 6]]}}
BARS = {"name": "bars", "like": "althoen", "vary": {"die": [6, [1, 2, 2]], "chains": [True, False]}}


@pytest.fixture(scope="module")
def studied(tmp_path_factory):
    return Project(tmp_path_factory.mktemp("studies"), studies=[DICE, JUMP, KINDS, BARS]).run()


def test_studies_alone_make_a_report_with_their_findings(studied):
    text = Page(studied.results / "report.html").text
    assert (
        "exact landing, the fewest turns for one player come with a die of 15 sides: 25.84. "
        "That takes 6.4 minutes for 4 players, but the fewest minutes come with a die of 20 sides"
    ) in text
    assert re.search(r"20 sides: 10.88, at the end of the range.{,90} no other is clearly", text)
    assert "shows the change in one player's mean turns from the board of Althoen" in text
    assert "The ladder 79→81 would do so most, by 2.72 turns" in text  # as Althoen found
    row = Page(studied.results / "report.html").sections[0].row("2")
    assert list(row)[:3] == ["Sides of the die", "At the finish", "Mean (minutes)"]
    assert row["At the finish"] == "No need to land exactly"
    assert "In 2 variants, a game could go on for ever" in text


def test_the_parts_of_a_study_join_up_in_order(studied):
    table = pd.read_csv(studied.results / "studies/jump/table.csv")
    pairs = [(source, end) for source in range(75, 83) for end in range(70, 90)]
    assert list(zip(table.jump_from, table.jump_to, strict=True)) == pairs
    assert list(table.status == "invalid") == [source == end for source, end in pairs]
    board = PUBLISHED["althoen"]["board"]
    jumps = {int(source): end for source, end in board["jumps"].items()} | {82: 89}
    assert table["mean"].iloc[-1] == pytest.approx(
        plain_player.moments(board | {"jumps": jumps})[0]
    )


def test_editing_a_study_reruns_just_it_and_a_broken_board_fails_just_its_own(studied, tmp_path):
    project = studied.copy(tmp_path / "copy")
    project.write("boards/broken.yaml", "finish: 9\nladders: {3: 22}")
    project.configure(studies=[DICE | {"like": "broken"}, JUMP, KINDS, BARS])
    assert "3→22 is off the board" in project.run(status=1).output
    assert project.jobs == {("dice", "part-0"), ("dice", "study"), ("dice", "plot_study")}
    assert "79→81" in project.read("report.md")


def test_a_name_that_looks_like_a_formula_is_guarded_only_in_the_csv_file(tmp_path):
    names = ["+1 ladder", "'=quoted"]
    boards = [{"name": name, "finish": 700, "rules": {"die": 200}} for name in names]
    study = {"name": "both", "like": names, "vary": {"die": [100, 200]}}
    project = Project(tmp_path, games=10, boards=boards, studies=[study]).run()
    table = pd.read_csv(project.results / "studies/both/table.csv")
    assert list(table.board.unique()) == ["'+1 ladder", "''=quoted"]
    figure = "".join(ET.fromstring(project.read("studies/both/figure.svg")).itertext())
    for text in (figure, Page(project.results / "report.html").text):
        assert "“+1 ladder”" in text
        assert "“'=quoted”" in text
        assert "'+1" not in text


def test_a_study_of_over_1000_variants_says_where_its_table_is(tmp_path):
    vary = {"jump_from": "1..8", "jump_to": "0..125"}
    project = Project(tmp_path, studies=[{"name": "big", "like": "three-by-three", "vary": vary}])
    assert "too many variants to list here" in Page(project.run().results / "report.html").text
