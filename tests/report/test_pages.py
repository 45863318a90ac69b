"""What the reports say, for a class, for awkward boards and for awkward names."""

import html
import os
import re
import xml.etree.ElementTree as ET

import openpyxl
import pytest
from examples import WORKSHEET, cells_of, walled
from markdown_it import MarkdownIt
from pages import text_of
from projects import Project

from ladders.report.markdown import escaped

HOSTILE = [
    "<script>alert(1)<",
    "$x^{$ 50% & more",
    "=1+1",
    "a|b *c* _d_ [e](f) `g` \\",
    "1. Zoë 蛇 {board} $(touch x); 'q'",
]


@pytest.fixture(scope="module")
def classroom(tmp_path_factory):
    pupils = [{"file": "class/*", "like": "worksheet"}]
    project = Project(tmp_path_factory.mktemp("class"), games=2000, boards=pupils)
    longer = WORKSHEET["jumps"] | {1: 25, 35: 0}
    cheat = "finish: 61\njumps: {3: 20, 9: 1}\nchecklist: {ladders: 1}\nrules: {die: 2}"
    project.write("class/longer.py", f"special_cells = {cells_of({'finish': 61, 'jumps': longer})}")
    project.write("class/one-over.py", f"special_cells = {[*cells_of(WORKSHEET), 0]}")
    project.write(os.fsdecode(b"class/caf\xe9.txt"), "3 20")  # a name in an old encoding
    project.write("class/cheat.yaml", cheat)
    project.write("class/photo.jpg", b"\xff\xd8\xff")
    for name in HOSTILE:
        project.write(
            f"class/{name}.yaml", f"title: {name!r}\nsnakes: {{9: 1}}".replace("\\\\", "/")
        )
    return project.run(status=1)


def test_the_class_table_has_a_row_to_mark_from_for_every_file(classroom):
    rows = classroom.summary()
    marks = {name: (rows[name]["status"], rows[name]["bonus"]) for name in rows if name.isalpha()}
    assert marks == {
        "longer": ("ok", "longer"),
        "cheat": ("ok", ""),
        "photo": ("error", ""),
        "caf": ("fails-checklist", ""),
    }
    assert rows["one-over"]["message"] == "Misses its checklist (cells: found 63, wanted 62)."
    assert float(rows["longer"]["difference"]) == pytest.approx(34.76389 - 22.55790, abs=1e-4)
    text = text_of(classroom.read("report.html"))
    assert "longer 1 ✓ +12.21 ✗ For the bonus, add a shorter board" in text
    assert re.search(r"cheat 0 ✗ ✗ \S+ The board misses the checklist. It has 1 ladder, ", text)
    assert ".jpg files are not read" in text


def test_a_pupils_board_has_a_page_of_its_own(classroom):
    text = text_of(classroom.read("boards/longer/report.html"))
    assert "earns the bonus for a longer board" in text
    assert "by the ladder 35→59 removed and a new ladder 1→25." in text
    assert "Cells 63 62 ✗ too many" in text_of(classroom.read("boards/one-over/report.html"))


@pytest.mark.parametrize("name", HOSTILE)
def test_a_name_stays_text_everywhere(classroom, name):
    row = classroom.summary()["'=1+1" if name == "=1+1" else name]
    rendered = MarkdownIt("commonmark").enable("table").render(classroom.read("report.md"))
    board_page = classroom.read(f"boards/{row['folder']}/report.html")
    feedback = classroom.read(f"feedback/{row['folder']}.html")
    workbook = openpyxl.load_workbook(classroom.results / "marks.xlsx")
    assert (name, "s") in [(cell.value, cell.data_type) for cell in workbook.active["A"]]
    for page in (classroom.read("report.html"), f"<main>{rendered}</main>", board_page, feedback):
        assert name in text_of(page)
        assert "<script>alert" not in page
    labels = ET.fromstring(classroom.read("figures/means.svg")).itertext()
    assert any(label.startswith(name[:12]) for label in labels)


@pytest.mark.parametrize(
    "text", ["- a", "+ a", "2) a", "# a", "&amp;", "![a](b)", "~~a~~", "a_b_c"]
)
def test_escaped_text_renders_as_itself(text):
    assert (
        MarkdownIt("gfm-like", {"linkify": False}).render(escaped(text))
        == f"<p>{html.escape(text)}</p>\n"
    )


AWKWARD = {
    "one-square": {"finish": 1},
    "no-luck": {"finish": 9, "start": 2, "columns": 1, "rules": {"die": [1]}},
    "every-rule": {
        "finish": 20,
        "jumps": {2: 9, 9: 14, 18: 0},
        "miss_turns": {5: 2},
        "roll_again": [7],
        "rules": {"die": {0: 1, 1: 2, 6: 1}, "again_on": [6], "third_again": "undo", "chains": True}
        | {"enter_on": [1, 6], "overshoot": "bounce", "snake_chance": "1/3"},
    },
    "slow": walled(6, 100),
    "too-slow": walled(32, 200),
    "beyond-numbers": walled(450, 3000),
    "large": {"finish": 20_000, "jumps": {50: 7}},
    "designed": {"like": "worksheet", "design": {"shorter_by": 1}},
    "afresh": {"like": "three-by-three", "finish": 30, "design": {"mean": 25}},
    "unreachable": {"like": "worksheet", "design": {"shorter_by": 30}},
}


@pytest.fixture(scope="module")
def awkward(tmp_path_factory):
    boards = [{"name": name} | keys for name, keys in AWKWARD.items()]
    folder = tmp_path_factory.mktemp("awkward")
    return Project(folder, games=500, max_rolls=10**7, boards=boards).run(status=1)


def test_awkward_boards_agree_and_only_the_impossible_design_fails(awkward):
    statuses = {name: row["status"] for name, row in awkward.summary().items()}
    assert statuses == dict.fromkeys(AWKWARD, "ok") | {"unreachable": "error"}
    for page in awkward.results.glob("**/report.html"):
        assert not re.search(
            r"\b(nan|inf|None\b(?! of)|Undefined)\b|\*\*|\|", text_of(page.read_text())
        )


def test_the_budget_plays_fewer_whole_games_or_none_and_says_so(awkward):
    rows = awkward.summary()
    assert (rows["slow"]["games"], rows["too-slow"]["games"]) == (str(10**7 // 56_006), "0")
    assert rows["too-slow"]["simulated_mean"] == ""
    for text in (awkward.output, awkward.read("report.md")):
        assert "Only 178 of the 500 games" in text
        assert "None of the 500 games" in text


@pytest.mark.parametrize(
    ("board", "words"),
    [
        ("large", "The drawing, its PDF and the heat maps"),
        ("large", "the effect of each jump"),
        ("large", "The transition matrix is too large to be saved"),
        ("beyond-numbers", "beyond 1e308"),
        ("every-rule", "Its transition matrix is in chain.csv"),
        ("every-rule", "sends you back to where the turn began"),
        ("every-rule", "You miss 2 turns on 5"),
        ("every-rule", "If your move ends on 7, roll again"),
        ("every-rule", "A snake works only 1 time in 3"),
        ("every-rule", "transition diagram"),
        ("designed", "special_cells = [0, "),
        ("designed", "Jumps on yellow are new"),
        ("designed", "It differs from the worksheet's board by the "),
        ("designed", " removed and a new "),
        ("afresh", "differs from the 3×3 example (three-by-three) by a board of its own (30 sq"),
        ("every-rule", "minutes on average, at 8 seconds a roll"),
    ],
)
def test_a_page_says_what_is_special_about_its_board(awkward, board, words):
    assert words in text_of(awkward.read(f"boards/{board}/report.html"))


def test_a_page_links_only_to_tables_that_have_rows(awkward):
    linked = [
        page.parent / link
        for page in awkward.results.glob("**/report.html")
        for link in re.findall(r'href="([^"]+\.csv)"', page.read_text())
    ]
    assert linked
    assert [path for path in linked if len(path.read_text().splitlines()) < 2] == []


def test_the_printable_board_is_one_page(awkward):
    pdf = (awkward.results / "boards/designed/board.pdf").read_bytes()
    assert len(re.findall(rb"/Type /Page\b", pdf)) == 1


def test_a_report_is_written_when_every_board_is_bad(tmp_path):
    project = Project(tmp_path, boards=[{"name": "bad", "finish": 0}]).run(status=1)
    assert "not beyond the start" in project.read("report.md")


def test_one_game_and_one_player_are_enough(tmp_path):
    project = Project(tmp_path, games=1, players=1, boards=["three-by-three"]).run()
    assert "one player needs **8.1 turns**" in project.read("report.md")
    assert project.read("boards/three-by-three/trials.csv").count("\n") == 2
