"""Programs as pupils hand them in, marked through the real Snakemake."""

import json
import re

import openpyxl
import pandas as pd
import pytest
from examples import SAMPLES
from pages import Page
from projects import Project

EXPECTED = json.loads((SAMPLES / "hand-ins/expected.json").read_text())


@pytest.fixture(scope="module")
def marked(tmp_path_factory):
    told = {"finish": 20, "rules": {"overshoot": "stay"}}
    boards = [{"file": "class/*", "like": "worksheet"}, {"name": "own", "file": "exact.py"} | told]
    project = Project(tmp_path_factory.mktemp("class"), games=100, boards=boards)
    project.write("exact.py", (SAMPLES / "misread/exact-landing.py.sample").read_bytes())
    for name in EXPECTED:
        project.write(f"class/{name}.py", (SAMPLES / f"hand-ins/{name}.py.sample").read_bytes())
    return project.run(status=1)


@pytest.mark.parametrize("name", EXPECTED)
def test_each_board_that_a_pupil_made_has_its_mark(marked, name):
    rows = pd.read_csv(marked.results / "marks.csv").query("pupil == @name").fillna({"bonus": ""})
    boards = EXPECTED[name]["boards"]
    statuses = ["ok" if board["meets_checklist"] else "fails-checklist" for board in boards]
    assert list(rows.status) == (statuses or ["error"])
    assert list(rows["mean"].dropna()) == pytest.approx([board["mean"] for board in boards])
    assert list(rows.bonus) == ([board["bonus"] or "" for board in boards] or [""])
    if boards:
        assert float(marked.summary()[name]["mean"]) == pytest.approx(boards[0]["mean"])


def test_the_messages_name_the_other_boards_the_handout_and_the_line(marked):
    rows = marked.summary()
    assert "shorter_board" in rows["two-lists"]["message"]
    assert "only the handout" in rows["no-bonus"]["message"]
    assert "line 5" in rows["unfinished"]["message"]
    assert "test (line 20) has only 6 cells" in Page(marked.results / "feedback/copies.html").text


def test_the_report_opens_with_a_row_for_each_pupil_as_does_the_workbook(marked):
    report = Page(marked.results / "report.html")
    marks = report.sections[0]
    assert "the class's marks" in report.top.text
    assert "3 earn both bonuses, 1 earns one, and 2 earn none so far. 1 pupil needs" in marks.text
    assert list(marks.row("copies").values()) == ["copies", "2", "✓ +12.21", "✓ −3.67", ""]
    assert marks.row("inside-main")["Shorter"] == "✗ −1.90"
    assert "6 snakes, and needs 7" in marks.row("inside-main")["What is wrong"]
    assert report.section("How long").row("inside-main")["Status"] == "ok (first of 2)"
    assert "On the board “copies”" not in report.text

    sheet = openpyxl.load_workbook(marked.results / "marks.xlsx").active
    rows = {row[0]: row[1:] for row in sheet.iter_rows(min_row=2, values_only=True)}
    assert rows.keys() == EXPECTED.keys()
    assert rows["inside-main"][:3] == ("✓", "✗", pytest.approx(34.271043658))
    assert rows["unfinished"][:2] == ("?", "?")
    assert list(pd.read_csv(marked.results / "marks.csv").query("by_hand").pupil) == ["unfinished"]


def test_the_table_of_boards_calls_nobody_ok_who_needs_a_look(tmp_path):
    boards = [{"file": "class/*", "like": "worksheet"}]
    project = Project(tmp_path, games=100, boards=boards)
    program = (SAMPLES / "hand-ins/inside-main.py.sample").read_text(encoding="utf-8")
    project.write("class/sure.py", program)
    project.write("class/unsure/board.py", program)
    unfinished = (SAMPLES / "hand-ins/unfinished.py.sample").read_text(encoding="utf-8")
    project.write("class/unsure/shorter.py", unfinished)
    marks = pd.read_csv(project.run().results / "marks.csv")
    assert set(marks.query("by_hand").pupil) == {"unsure"}
    table = Page(project.results / "report.html").section("How long")
    assert table.row("sure")["Status"].startswith("ok")
    assert table.row("unsure")["Status"].startswith("check by hand")


@pytest.mark.parametrize("name", EXPECTED)
def test_feedback_has_the_mark_first_links_to_nothing_and_shows_no_other_pupil(marked, name):
    markup, page = (
        marked.read(f"feedback/{name}.html"),
        Page(marked.results / f"feedback/{name}.html"),
    )
    earns = any(board["bonus"] == "longer" for board in EXPECTED[name]["boards"])
    sign = "✓" if earns else "?" if name == "unfinished" else "✗"
    assert page.text.startswith(f"Feedback for {name} {sign} A longer board")
    assert page.sections[0].text.startswith("What to do next")
    assert not re.search("class/|worksheet|chains", page.text)
    assert "<a " not in markup
    assert not [other for other in EXPECTED if other != name and other in page.text]


def test_grades_outlast_a_late_pupil_and_a_saved_workbook_blocks_nothing(marked, tmp_path):
    project = marked.copy(tmp_path / "copy")
    openpyxl.load_workbook(project.results / "marks.xlsx").save(project.results / "marks.xlsx")
    graded = project.write("results/marks.csv", project.read("marks.csv") + "copies,A+\n")
    own = {f"kept/1/{p.name}": p.read_bytes() for p in (graded, graded.with_suffix(".xlsx"))}
    project.write("class/late.txt", "3 20")
    assert "\nlate," in project.run(status=1).read("marks.csv")
    assert project.kept() == own
