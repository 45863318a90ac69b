"""A class as a school's platform hands it over: a folder for each pupil."""

import re
import zipfile

import openpyxl
import pandas as pd
import plain_player
import pytest
from examples import WORKSHEET, cells_of
from pages import Page
from projects import Project

from ladders.cli import main
from ladders.config.read import ConfigError, read_config
from ladders.config.roster import roster


def moved(old, new):
    return {source: end for source, end in WORKSHEET["jumps"].items() if source != old} | new


LONGER, SHORTER = moved(35, {1: 25}), moved(16, {5: 38})
A_LITTLE_SHORTER = moved(10, {9: 5})


def gap(jumps):
    return plain_player.moments(WORKSHEET | {"jumps": jumps})[0] - 22.5579025308


def rows(jumps):
    return "from,to\n" + "".join(f"{source},{end}\n" for source, end in jumps.items())


def cells(jumps):
    return cells_of({"finish": 61, "jumps": jumps})


FILES = {
    "Ann Lee_123/longer.csv": rows(LONGER),
    "Ann Lee_123/week 2/shorter.csv": rows(SHORTER),
    "Ann Lee_123/essay.pdf": "%PDF",
    "bob/main.py": f"longer = {cells(LONGER)}",
    "bob/essay.pdf": "%PDF",
    "cat/main.py": f"longer = {cells(LONGER)}",
    "cat/readme.txt": "My homework",
    "cat/.git/old.csv": rows(SHORTER),
    "cat/__pycache__/old.csv": rows(SHORTER),
    "dan/up.csv": rows({source: end for source, end in SHORTER.items() if end > source}),
    "dan/down.csv": rows({source: end for source, end in SHORTER.items() if end < source}),
    "eve/longer.csv": rows(LONGER),
    "eve.csv": rows(SHORTER),
    "misnamed.py": f"longer = {cells(A_LITTLE_SHORTER)}\nshorter = {cells(SHORTER)}",
    "one-short.py": f"longer = {cells(LONGER)[:30] + cells(LONGER)[31:]}",
    ".hidden/main.py": f"longer = {cells(LONGER)}",
}
SIGNS = {
    "Ann Lee_123": "✓✓",
    "bob": "✓?",
    "cat": "✓✗",
    "dan": "✗✓",
    "eve": "✓✓",
    "misnamed": "✗✓",
    "one-short": "✗✗",
}


@pytest.fixture(scope="module")
def marked(tmp_path_factory):
    boards = [{"file": "class/*", "like": "worksheet", "page": False}]
    project = Project(tmp_path_factory.mktemp("folders"), games=100, boards=boards)
    for name, content in FILES.items():
        project.write(f"class/{name}", content)
    return project.run()


def test_a_folder_is_one_pupil_with_the_boards_of_all_its_files(marked):
    assert gap(LONGER) > 1 > 0 > gap(A_LITTLE_SHORTER) > -1 > gap(SHORTER)
    sheet = pd.read_excel(marked.results / "marks.xlsx", index_col="Pupil")
    assert (sheet.Longer + sheet.Shorter).to_dict() == SIGNS
    settled = {name: signs.count("✓") for name, signs in SIGNS.items()}
    assert sheet.Bonuses.to_dict() == settled | {"bob": "1?"}
    assert sheet["What is wrong"]["bob"].startswith("Look at essay.pdf: .pdf files are not read")
    marks = pd.read_csv(marked.results / "marks.csv").query("pupil == 'Ann Lee_123'")
    assert list(marks.variable) == ["longer.csv", "week 2/shorter.csv"]
    assert list(marks.difference) == pytest.approx([gap(LONGER), gap(SHORTER)])


def test_the_pupils_to_check_by_hand_are_named_and_stand_out(marked):
    marks = Page(marked.results / "report.html").sections[0]
    assert "1 pupil needs a look by hand, and may earn more: bob." in marks.text
    assert marks.row("bob")["Bonuses"] == "1?"
    assert marks.markup.count(' open"') == 2
    sheet = openpyxl.load_workbook(marked.results / "marks.xlsx").active
    assert [cell.value for cell in sheet["I"][1:3]] == [2, "1?"]
    assert '<a href="feedback/bob.html">bob</a>.' in marks.markup


def test_a_board_that_goes_against_its_name_is_told_so(marked):
    text = Page(marked.results / "feedback/misnamed.html").text
    assert f"“longer” is in fact {-gap(A_LITTLE_SHORTER):.2f} turns shorter" in text
    assert "Add a longer" not in text
    assert "no loss" not in text


def test_a_list_that_lacks_a_cell_gets_just_that_mend(marked):
    steps = Page(marked.results / "feedback/one-short.html").section("What to do next").text
    assert "It has 61 cells, and needs 62." in steps
    assert "must" not in steps


def test_without_a_page_a_board_has_its_tables_and_nothing_links_to_it(marked):
    files = {path.suffix for path in marked.results.glob("boards/cat/**/*.*")}
    assert files == {".csv", ".json", ".parquet", ".yaml"}
    assert "boards/cat" not in marked.read("report.html")


def test_page_is_not_lent_and_takes_the_old_page_away(finished, tmp_path):
    project = finished.copy(tmp_path / "copy")
    small = project.config["boards"][0] | {"page": False, "observed": {"games": 9, "average": 4}}
    project.configure(boards=[small, {"name": "twin", "like": "small", "change": {}}])
    project.run()
    assert [path.parent.name for path in project.results.glob("boards/*/report.html")] == ["twin"]
    assert project.kept() == {}


def test_the_zip_has_the_files_that_the_marks_rest_on(marked):
    with zipfile.ZipFile(marked.results / "rerun.zip") as archive:
        packed = {name for name in archive.namelist() if re.match("class/.*[^/]$", name)}
        assert archive.read("class/bob/essay.pdf") == b""
    skipped = {name for name in FILES if "old.csv" in name or ".hidden" in name}
    idle = {"cat/readme.txt", "Ann Lee_123/essay.pdf"}
    assert packed == {f"class/{name}" for name in FILES.keys() - skipped - idle}


def test_a_pupil_who_handed_in_an_empty_folder_has_a_row(tmp_path):
    project = Project(tmp_path, boards=[{"file": "class/*", "like": "worksheet"}])
    (tmp_path / "class/zed").mkdir(parents=True)
    assert "zed: the folder holds no file" in project.run(status=1).output
    with zipfile.ZipFile(project.results / "rerun.zip") as archive:
        assert "class/zed/" in archive.namelist()


@pytest.mark.parametrize("like", [{}, {"like": "classic"}])
def test_any_other_glob_passes_over_a_folder_with_a_note(tmp_path, like):
    project = Project(tmp_path, games=10, boards=[{"file": "mine/*", "page": False} | like])
    for name in ("a.yaml", "a/old.yaml"):
        project.write(f"mine/{name}", "finish: 9")
    assert "mine/a passed over" in project.run().output
    assert list(project.summary()) == ["a"]


def test_a_glob_for_the_files_in_the_folders_is_told_to_match_the_folders(marked, monkeypatch):
    monkeypatch.chdir(marked.folder)
    with pytest.raises(ConfigError, match="let the glob match the folders"):
        roster(read_config([], ["boards=[{file: class/*/*, like: worksheet}]"]))


def test_the_commands_take_a_class_in_folders_too(marked, monkeypatch, capsys):
    monkeypatch.chdir(marked.folder)
    main(["check", "class", "--like", "worksheet"])
    printed = capsys.readouterr().out
    assert "Marks for class/eve: ✓ longer, ✓ shorter" in printed
    assert "Marks for class/eve.csv" not in printed
