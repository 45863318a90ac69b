"""Ordinary answers to the whole worksheet: one verdict wherever it is shown, fit to send unread."""

import json
import re

import pandas as pd
import pytest
from examples import SAMPLES, copy_sample
from pages import Page
from projects import Project

from ladders.cli import main

EXPECTED = json.loads((SAMPLES / "class/expected.json").read_text())
PUPILS = {name.removesuffix(".py"): signs for name, signs in EXPECTED.items()}
TO_LOOK_AT = {  # the line that a teacher needs to see
    "a-nested-function": "a-nested-function.py, line 17, “longer[old] = 0”",
    "commented-out": "commented-out.py, line 4, “#special_cells = [0, 0, 0, 20,",
    "made-by-a-helper": "made-by-a-helper.py, line 67, “mine = [cell(square, 35)",
    "only-in-comments": "only-in-comments.py, line 61, “# [0, 0, 0, 20,",
    "typed-squares": "typed-squares.py, line 62, “mine[foot] = foot + 24”",
}


@pytest.fixture(scope="module")
def marked(tmp_path_factory):
    boards = ["worksheet", {"file": "class/*", "like": "worksheet", "page": False}]
    project = Project(tmp_path_factory.mktemp("ordinary"), games=100, boards=boards)
    copy_sample(SAMPLES / "class", project.folder)
    (project.folder / "class/expected.json").unlink()
    return project.run(status=1)  # the only board of typed-squares cannot be read


def feedback(marked, pupil):
    return Page(marked.results / f"feedback/{pupil}.html")


@pytest.mark.parametrize("pupil", PUPILS)
def test_the_page_the_workbook_the_table_and_the_terminal_agree(marked, pupil):
    row = Page(marked.results / "report.html").sections[0].row(pupil)
    longer, shorter = row["Longer"][0], row["Shorter"][0]
    assert {"longer": longer, "shorter": shorter} == PUPILS[pupil]
    is_open = pupil in TO_LOOK_AT
    assert row["Bonuses"] == str((longer + shorter).count("✓")) + ("?" if is_open else "")

    sheet = pd.read_excel(marked.results / "marks.xlsx", index_col="Pupil").loc[pupil]
    assert (sheet.Longer, sheet.Shorter, str(sheet.Bonuses)) == (longer, shorter, row["Bonuses"])
    cells = (re.escape(row[heading]) for heading in ("Pupil", "Bonuses", "Longer", "Shorter"))
    assert re.search(f"(?m)^{' +'.join(cells)}$", marked.output)
    for board in pd.read_csv(marked.results / "marks.csv").query("pupil == @pupil").itertuples():
        assert board.by_hand == is_open
        assert board.look_at.startswith(TO_LOOK_AT[pupil]) if is_open else pd.isna(board.look_at)
    assert "Only the bonus was marked" in feedback(marked, pupil).top.text


@pytest.mark.parametrize("pupil", TO_LOOK_AT)
def test_a_pupils_own_check_has_the_teachers_doubt(marked, pupil, monkeypatch, capsys):
    monkeypatch.chdir(marked.folder)
    assert TO_LOOK_AT[pupil] in feedback(marked, pupil).text
    for command in ("check", "solve"):
        main([command, f"class/{pupil}.py", "--like", "worksheet"])
        printed = " ".join(capsys.readouterr().out.split())
        assert f"Marks for class/{pupil}.py: ? longer" in printed
        assert f"Look at {TO_LOOK_AT[pupil]}" in printed
        assert "Bonus: no" not in printed


def test_a_board_that_only_tests_the_checks_needs_no_mending(marked):
    page = feedback(marked, "a-wrong-board-as-a-test")
    assert "wrong" not in page.section("What to do next").text
    assert "taken as a test" in page.section("The board “wrong”").text
    assert marked.summary()["a-test-and-a-bonus"]["bonus"] == "longer"


def test_a_board_that_cost_a_bonus_is_the_one_to_mend(marked):
    page = feedback(marked, "one-sum-wrong")
    assert "“fast” misses the checklist" in page.section("What to do next").text
    assert "none was" not in page.text
    assert "no loss" not in page.text


def test_the_handouts_figures_do_not_stand_under_a_pupils_name(marked):
    lengths = Page(marked.results / "report.html").section("How long")
    assert lengths.row("worksheet")["Exact mean (turns)"] == "22.56"
    for pupil, status in (
        ("typed-squares", "check by hand"),
        ("only-in-comments", "check by hand"),
        ("no-bonus", "no board for the bonus"),
    ):
        assert list(filter(None, lengths.row(pupil).values())) == [pupil, status]


def test_both_ticks_need_no_look_and_a_note_names_its_pupil(tmp_path):
    project = Project(tmp_path, games=10, boards=[{"file": "class/*", "like": "worksheet"}])
    both = (SAMPLES / "class/two-lists.py.sample").read_text()
    project.write("class/ann/main.py", f"{both}\ntest = [0, 3, 0, 0, 1, 0]")
    project.write("class/ann/essay.pdf", "%PDF")
    assert "note: class/ann/main.py: test (line" in project.run().output
    assert not pd.read_csv(project.results / "marks.csv").by_hand.any()


def test_pupils_stay_out_of_the_trial_table_and_the_credits(marked):
    report = Page(marked.results / "report.html")
    assert report.section("How far can a trial").row("worksheet")["Exact"] == "22.6"
    for opening in ("How far can a trial", "How can this run be repeated"):
        assert "two-lists" not in report.section(opening).text
