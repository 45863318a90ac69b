"""However odd a class's folders, no pupil is lost, and its zip holds no more than it must."""

import os
import random
import zipfile
from itertools import pairwise

import pandas as pd
import pytest
from examples import WORKSHEET, cells_of
from projects import Project, unpacked

from ladders.formats.encoding import MAX_BYTES

LONGER = f"longer = {cells_of(WORKSHEET | {'jumps': WORKSHEET['jumps'] | {1: 25, 35: 0}})}\n"
SHORTER = f"shorter = {cells_of(WORKSHEET | {'jumps': WORKSHEET['jumps'] | {5: 38, 16: 0}})}\n"
SECRET = "not for the reviewer"
NOT_UTF_8 = [os.fsdecode(b"caf\xe9"), os.fsdecode(b"caf\xe8")]


def write(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(content)


def environment(folder, _private):
    write(folder / "pyvenv.cfg", "home = /usr")
    for number in range(120):
        write(folder / f"lib/site-packages/m{number}.py", f"{SHORTER}# {SECRET}")


def scripts(folder, _private):
    for number in range(120):
        write(folder / f"js/{number}.js", SECRET)


def notes(folder, _private):
    for number in range(120):
        write(folder / f"notes/{number}.txt", "My homework")


def too_large(folder, _private):
    write(folder / "big.txt", SECRET)
    os.truncate(folder / "big.txt", MAX_BYTES + 1)


def misnamed(folder, _private):
    write(folder / f"{NOT_UTF_8[0]}.py", "print 'one'")
    write(folder / f"{NOT_UTF_8[1]}.py", "\nprint 'two'")


ODDITIES = {  # how to add each to a folder, and whether it leaves a doubt
    "an environment": (environment, False),
    "many scripts": (scripts, True),
    "many notes": (notes, True),
    "too large": (too_large, True),
    "names that are no UTF-8": (misnamed, True),
    "a photo": (lambda folder, _: write(folder / "me.jpg", SECRET), True),
    "clutter": (lambda folder, _: write(folder / ".git/old.py", SHORTER + SECRET), False),
    "a link out": (lambda folder, to: (folder / "mine.py").symlink_to(to / "board.py"), True),
    "a folder out": (lambda folder, to: (folder / "data").symlink_to(to), True),
    "a link within": (lambda folder, _: (folder / "same.py").symlink_to("src/main.py"), False),
    "a broken link": (lambda folder, _: (folder / "gone.py").symlink_to("nowhere"), True),
    "a loop of links": (lambda folder, _: (folder / "loop.py").symlink_to("loop.py"), True),
}
GLOBS = {"class/*": "class", "class/*/": "class", "*": ".", "link/../class/*": "deep/class"}


def odd_class(top, seed):
    """A project, and the signs that each of its pupils with a board must get."""
    draw = random.Random(seed)
    pattern, place = list(GLOBS.items())[seed % len(GLOBS)]
    entries = [{"file": pattern}, {"name": "m", "file": "own/m.py"}]
    entries.append({"name": "twin", "file": "link/../own/m.py"})
    boards = [entry | {"like": "worksheet", "page": False} for entry in entries]
    project = Project(top / "project", games=10, boards=boards[: 1 if pattern == "*" else 3])
    write(top / "private/board.py", f"{SHORTER}# {SECRET}")
    signs = {}
    if pattern != "*":
        project.write("own/m.py", LONGER)
        project.write("deep/own/m.py", SHORTER)
        (project.folder / "deep/er").mkdir()
        (project.folder / "link").symlink_to("deep/er")
        signs |= {"m": "✓✗", "twin": "✗✓"}

    folder = project.folder / place
    oddities = draw.sample(list(ODDITIES), len(ODDITIES))
    cuts = [0, *sorted(draw.sample(range(1, len(oddities)), 7)), len(oddities)]
    for number, (first, last) in enumerate(pairwise(cuts)):
        write(folder / f"p{number}/src/main.py", LONGER)
        for name in oddities[first:last]:
            ODDITIES[name][0](folder / f"p{number}", top / "private")
        is_doubted = any(ODDITIES[name][1] for name in oddities[first:last])
        signs[f"p{number}"] = "✓?" if is_doubted else "✓✗"
    (folder / NOT_UTF_8[0]).mkdir()
    signs["caf"] = "✗✗"
    write(folder / "loose.py", SHORTER)
    write(folder / "scan.pdf", SECRET)
    (folder / "broken.py").symlink_to("nowhere")
    if not pattern.endswith("/"):
        signs |= {"loose": "✗✓", "scan": "??", "broken": "??"}
    return project, signs


@pytest.mark.parametrize("seed", range(len(GLOBS)))
def test_an_odd_class_is_marked_zipped_and_marked_again_to_the_same_result(seed, tmp_path):
    project, signs = odd_class(tmp_path, seed)
    project.run(status=1)
    sheet = pd.read_excel(project.results / "marks.xlsx", index_col="Pupil")
    assert (sheet.Longer + sheet.Shorter).to_dict() == signs
    assert "Nothing to be done" in project.run(status=1).output

    with zipfile.ZipFile(project.results / "rerun.zip") as archive:
        assert [n for n in archive.namelist() if SECRET.encode() in archive.read(n)] == []
    again = unpacked(project.results / "rerun.zip", tmp_path / "again").run(status=1)
    for path in (*project.results.glob("marks.*"), *project.results.glob("feedback/*")):
        assert (again.results / path.relative_to(project.results)).read_bytes() == path.read_bytes()


def test_a_folder_that_is_no_pupil_is_named_in_a_note(tmp_path):
    project = Project(tmp_path, games=10, boards=[{"file": "*", "like": "worksheet"}])
    project.write("ann.py", LONGER)
    project.write("__MACOSX/ann.py", SHORTER)
    output = project.run().output
    assert "__MACOSX passed over, as a tool's own" in output
    assert "boards, config and profiles passed over, as the project's own" in output
