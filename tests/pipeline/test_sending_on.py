"""What a teacher sends on is current, and holds nothing private."""

import shutil
import zipfile

import pytest
from examples import WORKSHEET, cells_of
from projects import Project, unpacked

from ladders.config.read import ConfigError, read_config
from ladders.config.roster import roster


def program(name, old, new):
    jumps = {source: end for source, end in WORKSHEET["jumps"].items() if source != old} | new
    return f"{name} = {cells_of({'finish': 61, 'jumps': jumps})}\n"


LONGER, SHORTER = program("longer", 35, {1: 25}), program("shorter", 16, {5: 38})
SECRET = "hunter2"
PRIVATE = {
    "credentials.json": f'{{"password": "{SECRET}"}}',
    "doctors-note.txt": f"Off school with {SECRET} since 3 May.",
    "keys.py": f"PASSWORD = '{SECRET}'",
}
CLASS = {
    "ann/main.py": LONGER + SHORTER,
    "ann/phone.txt": f"{SECRET} 14 11 26 20 46 58 23 9 12 33",  # enough to raise a doubt
    "ann/passport.png": SECRET,
    "bob/main.py": "from boards import longer\n",
    "bob/boards.py": LONGER,
    "cat/main.py": LONGER + "plt.savefig('plot.png')\n",
    "cat/plot.png": "",
    "dan/main.py": LONGER,
    "dan/scan.png": SECRET,
    "dan/doctor.txt": f"Dr {SECRET}, 14 High St\nBorn 23/07/11, seen 12/03 at 10:45, room 33",
    "dan/key.json": f'{{"{SECRET}": "a 14 b 11 c 26 d 20 e 46 f 58 g 23 h 9 i 12"}}',
    "dan/diary.md": f"{SECRET} 14 11 26 20 46 58 23 9 12 33",
    f"eve/{SECRET}.txt": SECRET,
    "fay/main.py": LONGER,
    **{f"fay/note-{number}.txt": SECRET for number in range(101)},
    "grades.csv": f"Name,Test,Essay\n{SECRET} Smith,14,11\nBob Jones,26,20",
    "note.txt": f"Ask {SECRET} to stay behind",
    "meeting.txt": f"Dr {SECRET}\nTarget: 45",
    "passwords.json": f'{{"school": "{SECRET}"}}',
    "keys.dat": SECRET.encode() + bytes(range(256)),
    "gus.py": "x = [0, 1\n",
    "hal.py": LONGER + "test = [0, 3, 0, 0, 0, 0]\n",
    "__pycache__/main.py": "",
    **{f"{pupil}/{name}": text for pupil in ("ann", "bob") for name, text in PRIVATE.items()},
}


def entry(pattern):
    return [{"file": str(pattern), "like": "worksheet", "page": False}]


@pytest.fixture(scope="module")
def marked(tmp_path_factory):
    top = tmp_path_factory.mktemp("sending")
    project = Project(top / "project", games=100, boards=entry(top / "ms-smith/7b/*"))
    for name, content in CLASS.items():
        project.write(f"../ms-smith/7b/{name}", content)
    return project.run(status=1)


def test_the_zip_holds_nothing_that_no_sign_rests_on(marked):
    with zipfile.ZipFile(marked.results / "rerun.zip") as archive:
        names = archive.namelist()
        assert not [name for name in names if SECRET.encode() in archive.read(name)]
    assert not [name for name in names if SECRET in name]
    of_ann_and_bob = [name for name in names if "/ann/" in name or "/bob/" in name]
    assert sorted(name.removeprefix("outside/1/7b/") for name in of_ann_and_bob) == [
        *("ann/", "ann/main.py"),
        *("bob/", "bob/boards.py", "bob/main.py"),
    ]


def test_a_file_that_gives_no_board_raises_its_doubt_without_being_quoted(marked):
    assert "doctor.txt: it may hold a board" in marked.read("feedback/dan.html")
    assert "7b/grades.csv: it may hold a board" in marked.summary()["grades"]["message"]
    assert "7b/note.txt: holds no board" in marked.summary()["note"]["message"]
    assert SECRET not in marked.output
    assert not [name for name, content in marked.everything().items() if b"hunter2" in content]


def test_the_repeat_gives_the_same_marks_and_pages(marked, tmp_path):
    again = unpacked(marked.results / "rerun.zip", tmp_path / "again").run(status=1)
    pages = [f"feedback/{page.name}" for page in marked.results.glob("feedback/*")]
    assert len(pages) == 13
    for name in ("marks.csv", "summary.csv", *pages):
        assert again.read(name) == marked.read(name), name


def test_no_result_names_what_lies_above_the_classs_folder(marked):
    assert "7b/gus.py: line 1" in marked.summary()["gus"]["message"]
    assert "7b/__pycache__ passed over" in marked.read("report.html")
    assert not [name for name, content in marked.everything().items() if b"ms-smith" in content]


def test_after_another_class_only_its_own_pages_are_left(tmp_path):
    project = Project(tmp_path, games=100, boards=entry("7a/*"))
    for name in ("7a/ann.py", "7a/bob.py", "7a/cat.py", "7b/cat.py", "7b/dan.py"):
        project.write(name, LONGER)
    project.run()
    project.write("results/feedback/bob.html", "See me, Bob")
    project.write("results/feedback/letter.html", "Dear parents")
    project.configure(boards=entry("7b/*"))
    project.run()
    pages = {page.name for page in project.results.glob("feedback/*")}
    assert pages == {"cat.html", "dan.html", "letter.html"}
    assert project.kept() == {"kept/1/feedback/bob.html": b"See me, Bob"}
    assert "Nothing to be done" in project.run().output

    shutil.rmtree(project.results / ".work")
    project.configure(boards=entry("7a/*"))
    project.run()
    assert not (project.results / "feedback/dan.html").exists()
    assert "kept/2/feedback/dan.html" in project.kept()
    assert [name for name in project.kept() if "kept/1/" in name] == ["kept/1/feedback/bob.html"]


def pupils_in(folder, files, monkeypatch, keys="file: class/*"):
    project = Project(folder)
    for name, content in files.items():
        project.write(f"class/{name}", content)
    monkeypatch.chdir(folder)
    return list(roster(read_config([], [f"boards=[{{{keys}, like: worksheet}}]"])).boards)


@pytest.mark.parametrize(
    "files",
    [
        {"Submissions/ann.py": LONGER, "Submissions/bob.py": SHORTER},
        {"Submissions/ann/main.py": LONGER, "Submissions/bob/main.py": "def f(:"},
        {"Submissions/ann.py": LONGER, "Submissions/bob.txt": SHORTER, "index.html": "<p>"},
    ],
    ids=["files", "folders", "beside an index"],
)
def test_a_class_in_one_folder_is_refused_with_both_mends(tmp_path, monkeypatch, files):
    as_a_class, as_a_pupil = (
        'file: "class/Submissions/*"',
        'name: "Submissions", file: "class/Submissions"',
    )
    with pytest.raises(ConfigError) as raised:
        pupils_in(tmp_path, files, monkeypatch)
    assert as_a_class in str(raised.value)
    assert as_a_pupil in str(raised.value)
    assert pupils_in(tmp_path, files, monkeypatch, as_a_class) == ["ann", "bob"]
    assert pupils_in(tmp_path, files, monkeypatch, as_a_pupil) == ["Submissions"]


def test_a_late_hand_in_beside_the_download_does_not_hide_it(tmp_path, monkeypatch):
    files = {"late.py": LONGER, "7b/ann/main.py": LONGER, "7b/bob/main.py": SHORTER}
    assert pupils_in(tmp_path, files, monkeypatch) == ["7b", "late"]  # one pupil may have two
    with pytest.raises(
        ConfigError, match=r"holds ann/main\.py, bob/main\.py and cat\.py"
    ) as raised:
        pupils_in(tmp_path, files | {"7b/cat.py": LONGER}, monkeypatch)
    assert "Neither covers class/late.py" in str(raised.value)


def test_one_pupils_program_in_several_files_is_one_hand_in(tmp_path, monkeypatch):
    files = {"ann/main.py": "import boards", "ann/boards.py": LONGER, "ann/answers.txt": "Six"}
    assert pupils_in(tmp_path, files, monkeypatch) == ["ann"]


def test_a_folder_without_a_name_is_not_taken_for_a_pupil(tmp_path, monkeypatch):
    with pytest.raises(ConfigError, match=r"this is a folder\. Write 'class/\*'"):
        pupils_in(tmp_path, {"ann.py": LONGER}, monkeypatch, "file: class")


def test_a_named_folder_is_marked_and_repeated_as_one_pupil(tmp_path):
    boards = [{"name": "Ann", "file": "work", "like": "worksheet", "page": False}]
    project = Project(tmp_path / "first", games=100, boards=boards)
    project.write("work/a.py", LONGER)
    project.write("work/b.py", SHORTER)
    assert project.run().read("marks.csv").count("\nAnn,") == 2
    again = unpacked(project.results / "rerun.zip", tmp_path / "again").run()
    assert again.read("marks.csv") == project.read("marks.csv")
