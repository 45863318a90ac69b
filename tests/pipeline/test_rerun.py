"""rerun.zip alone repeats a run."""

import os
import shutil
import zipfile
from importlib.metadata import version

import pytest
import yaml
from examples import ROOT
from projects import Project, unpacked

QUICK = "finish: 700\nladders: {2: %d}\nrules: {die: 200}\n"


def data(project):
    """A page's notes name the files, which may have moved."""
    everything = project.everything().items()
    return {name: content for name, content in everything if name.suffix not in (".zip", ".html")}


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    top = tmp_path_factory.mktemp("rerun")
    (top / "elsewhere").mkdir()
    (top / "elsewhere/far.yaml").write_text(QUICK % 300)
    (top / "elsewhere/trials.csv").write_text("games,average\n100,7.5\n")
    (top / "elsewhere/private.txt").write_text("not for the reviewer")
    boards = [
        "class/*",
        {"file": str(top / "elsewhere/far.yaml"), "observed": "../elsewhere/trials.csv"},
        {"name": "007", "like": "far", "change": {2: None, 5: 9}, "title": "null"},
        {"name": "halves", "file": ["up.txt", "class/../down.txt"], "finish": 700},
        {"name": "new", "like": "worksheet", "design": {"longer_by": 1}},
        "*.txt",
    ]
    study = {"name": "dice", "like": "three-by-three", "vary": {"die": "2..4"}}
    project = Project(top / "project", boards=boards, studies=[study], games=500, output="out")
    project.results = project.folder / "out"
    for name, top_square in (("Zoë", 400), ("worksheet2", 500)):
        project.write(f"class/{name}.yaml", QUICK % top_square)
    project.write("class/.hidden.yaml", "secret")
    project.write("up.txt", "finish 700\n3 -> 20")
    project.write("down.txt", "finish 700\n30 -> 4")
    return project.run("--config", "seed=7", "seconds_per_roll=5")


def test_the_zip_holds_what_the_run_read_and_nothing_else(original):
    with zipfile.ZipFile(original.results / "rerun.zip") as archive:
        assert set(archive.namelist()) == {
            *("config/config.yaml", "requirements.txt", "up.txt", "down.txt"),
            *("boards/three-by-three.yaml", "boards/worksheet.yaml"),
            *("class/Zoë.yaml", "class/worksheet2.yaml"),
            *("outside/1/far.yaml", "outside/1/trials.csv"),
            *("outside/2/up.txt", "outside/2/down.txt"),  # or *.txt would match requirements.txt
        }
        config = archive.read("config/config.yaml").decode()
        requirements = archive.read("requirements.txt").decode()
    keys = yaml.safe_load(config)
    assert keys.items() >= {"seed": 7, "seconds_per_roll": 5, "games": 500, "trials": 10}.items()
    assert "output" not in keys
    assert "elsewhere" not in config
    assert f"ladders {version('ladders')} made" in requirements
    assert f"\nopenpyxl=={version('openpyxl')}\n" in requirements
    assert 'href="rerun.zip"' in original.read("report.html")


def test_unpacked_elsewhere_with_the_project_gone_it_gives_the_same_results(original, tmp_path):
    archive, expected = shutil.copy(original.results / "rerun.zip", tmp_path), data(original)
    top = original.folder.parent
    hidden = top.rename(tmp_path / "gone")
    try:
        assert data(unpacked(archive, tmp_path / "new").run()) == expected
    finally:
        hidden.rename(top)


def test_the_same_run_gives_the_same_bytes_and_an_edit_new_ones(tmp_path):
    project = Project(tmp_path, boards=["class/*"])
    board = project.write(os.fsdecode(b"class/caf\xe9.yaml"), QUICK % 400)
    (tmp_path / "class/broken.yaml").symlink_to("nowhere")
    archive = project.results / "rerun.zip"
    versions = []
    for top in (400, 500, 400):
        board.write_text(QUICK % top)
        project.run("rerun")
        versions.append(archive.read_bytes())
    assert versions[0] == versions[2] != versions[1]
    with zipfile.ZipFile(archive) as contents:
        assert b"there is no such file" in contents.read("class/broken.yaml")


def test_a_modules_zip_runs_without_its_host(tmp_path):
    host = Project(tmp_path / "host")
    board = "{'name': 'mine', 'finish': 700, 'rules': {'die': 200, 'ladder_chance': 0.5}}"
    host.snakefile = host.write(
        "Snakefile",
        f"module ladders:\n    snakefile: {str(ROOT / 'Snakefile')!r}\n"
        f"    config: {{'games': 1e3, 'boards': [{board}]}}\n"
        "use rule * from ladders as ladders_*\n",
    )
    host.run("ladders_all")
    assert data(unpacked(host.results / "rerun.zip", tmp_path / "new").run()) == data(host)
