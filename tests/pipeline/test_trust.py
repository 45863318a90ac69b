"""A run never leaves a stale result, and never harms a file that it didn't write."""

import os
import re
import shutil
import time
from importlib.metadata import version

import plain_player
import pytest
from projects import SMALL, Project, jobs_of

CHANGED = SMALL | {"ladders": {2: 7}}
CHANGED_MEAN = plain_player.moments({"finish": 12, "jumps": {2: 7, 11: 4}})[0]


@pytest.fixture
def project(finished, tmp_path):
    return finished.copy(tmp_path / "copy")


@pytest.fixture(scope="module")
def changed(finished, tmp_path_factory):
    project = finished.copy(tmp_path_factory.mktemp("changed") / "copy")
    project.configure(boards=[CHANGED])
    assert float(project.run().summary()["small"]["mean"]) == pytest.approx(CHANGED_MEAN)
    return project


@pytest.mark.parametrize(
    ("cleared", "options"),
    [(True, ()), (False, ("--workflow-profile", "none"))],
)
def test_a_restored_backup_is_brought_up_to_date(cleared, options, finished, changed, tmp_path):
    project = changed.copy(tmp_path / "copy")
    if cleared:
        shutil.rmtree(project.results)
    copy = shutil.copy2 if cleared else shutil.copy  # with the old dates, or with new ones
    shutil.copytree(finished.results, project.results, copy_function=copy, dirs_exist_ok=True)
    assert project.run(*options).everything() == changed.everything()


def test_so_is_a_backup_that_was_restored_without_its_hidden_folder(finished, changed, tmp_path):
    project, hidden = changed.copy(tmp_path / "copy"), shutil.ignore_patterns(".*")
    shutil.copytree(finished.results, project.results, ignore=hidden, dirs_exist_ok=True)
    assert project.run().everything() == changed.everything()


def test_a_project_does_not_take_anothers_results_for_its_own(project, finished, changed, tmp_path):
    other = Project(tmp_path / "other", **changed.config, output=str(project.results))
    other.run(str(project.results / "boards/small/games.parquet"))  # also for a single file
    games = "boards/small/games.parquet"
    assert (project.results / games).read_bytes() == (changed.results / games).read_bytes()
    assert project.run().everything() == finished.everything()


@pytest.mark.parametrize("library", ["scipy", "jinja2", "markdown-it-py", "tabulate"])
def test_a_library_upgrade_makes_the_results_again(project, library):
    folder = f"site/{library.replace('-', '_')}-99.dist-info"
    project.write(f"{folder}/METADATA", f"Name: {library}\nVersion: 99.1\n")
    project.planted = "import sys; sys.path.insert(0, 'site')"
    assert version(library) in project.read("report.md")
    assert project.run().jobs == jobs_of("small")
    assert "99.1" in project.read("report.md")


def test_deleted_and_truncated_results_come_back(project, finished):
    shutil.rmtree(project.folder / ".snakemake")
    for name in ("boards/small/figures/transitions.svg", "figures/means.svg"):
        (project.results / name).unlink()
    for name in ("boards/small/games.parquet", "boards/small/exact.json", ".work/routes.json"):
        content = (project.results / name).read_bytes()
        (project.results / name).write_bytes(content[: len(content) // 2])
    assert project.run().everything() == finished.everything()


def test_a_users_files_in_the_way_stop_the_run_before_any_job(tmp_path):
    project = Project(tmp_path, output="boards", boards=[SMALL, "summary"])
    own = {
        "boards/report.md": "# My notes\n",
        "boards/summary.csv": "finish,30\n3,22\n",
        "boards/figures/means.svg": "<svg/>",
        "boards/tables/exact.csv": "",
        "boards/logs/summary.log": "Monday: tried two dice\n",
        "boards/boards/small": "a file, where a folder goes",
    }
    for name, text in own.items():
        project.write(name, text)
    before = sorted(tmp_path.glob("boards/**/*"))
    for options in ((), ("--delete-all-output",)):
        project.run(*options, status=1)
        assert all(f"error: {name}: " in project.output for name in own)
    assert sorted(tmp_path.glob("boards/**/*")) == before
    assert {name: (tmp_path / name).read_text() for name in own} == own


def test_what_a_user_wrote_in_a_results_place_is_kept_and_never_overwritten(project, finished):
    page = (project.results / "report.html").read_bytes()
    own = {
        "report.html": page[:-30] + page[-30:].upper(),  # as long as it was, and far from its top
        "summary.csv": (project.results / "summary.csv").read_bytes() + b"my grade,A\n",
        "boards/small/games.parquet": b"PAR1 of my own",
        "boards/small/board.yaml": b"start: 0\nfinish: 9\nladders: {}\n",
    }
    for name, content in own.items():
        project.write(f"results/{name}", content)
    assert project.run("--dry-run").kept() == {}
    assert project.run().everything() == finished.everything()
    assert re.search(
        r"\nKept .*: results/kept/1/boards/small/board.yaml, .* more\n", project.output
    )
    assert project.kept() == (kept := {f"kept/1/{name}": own[name] for name in own})

    project.write("results/summary.csv", "again")
    project.run("--delete-all-output")
    assert project.kept() == kept | {"kept/2/summary.csv": b"again"}


@pytest.mark.parametrize("has_links", [True, False])
def test_a_save_just_before_a_result_appears_is_kept(project, finished, has_links):
    project.planted = (
        "import errno, os, pathlib\n"
        "link, saved = os.link, set()\n"
        "def save_first(source, target):\n"
        "    if '.work' not in str(target) and target not in saved:\n"
        "        saved.add(target)\n"
        "        target.write_text('saved just now')\n"
        f"    if not {has_links}:\n"
        "        raise OSError(errno.EPERM, 'Operation not permitted')\n"
        "    link(source, target)\n"
        "os.link = save_first\n"
    )
    results = finished.everything()
    assert project.run("--forceall").everything() == results
    assert project.kept() == {f"kept/1/{name}": b"saved just now" for name in results}
    assert "Kept what was changed or saved" in project.output


def test_a_result_that_is_edited_as_the_run_ends_is_noticed(project):
    project.planted = (
        "import os, pathlib\n"
        "from ladders.pipeline import audit, checksums\n"
        "checksums._COARSEST_TICK = 0\n"
        "ending, result = audit.Audit.ending, pathlib.Path('results/summary.csv')\n"
        "def edit_first(self):\n"
        "    before = result.stat()\n"
        "    result.write_text(result.read_text().swapcase())\n"
        "    os.utime(result, ns=(before.st_atime_ns, before.st_mtime_ns))\n"
        "    return ending(self)\n"
        "audit.Audit.ending = edit_first\n"
    )
    assert "its results changed during the run" in project.run(status=1).output


def test_a_board_that_is_saved_as_a_run_starts_and_then_undone_is_read_again(tmp_path):
    project, before, edited = Project(tmp_path, games=10, boards=["mine"]), "finish: 7", "finish: 8"
    project.write("boards/mine.yaml", before)
    project.planted = (
        "import pathlib\n"
        "from ladders.pipeline.stages import validate\n"
        "run, board = validate.run, pathlib.Path('boards/mine.yaml')\n"
        f"validate.run = lambda **job: (board.write_text({edited!r}), run(**job),\n"
        f"                              board.write_text({before!r}))\n"
    )
    assert "boards/mine.yaml was saved during the run" in project.run(status=1).output
    assert "Report:" not in project.output
    assert project.summary()["mine"]["cells"] == "9"
    project.planted = ""
    assert project.run().summary()["mine"]["cells"] == "8"


@pytest.mark.parametrize(
    ("name", "text", "told"),
    [
        ("config/config.yaml", "boards: [mine/*]", "config/config.yaml was saved during the run"),
        ("mine/late.yaml", "finish: 800", "mine/late.yaml came during the run"),
        ("mine/a.json", "{}", "would share the folder"),
    ],
)
def test_a_config_or_a_glob_that_changes_during_a_run_fails_it(name, text, told, tmp_path):
    project = Project(tmp_path, games=10, boards=[{"file": "mine/*", "page": False}])
    project.write("mine/a.yaml", "finish: 7")
    project.planted = (
        "import pathlib\n"
        "from ladders.pipeline.stages import solve\n"
        "run = solve.run\n"
        f"solve.run = lambda **job: (pathlib.Path({name!r}).write_text({text!r}), run(**job))\n"
    )
    assert told in project.run(status=1).output
    assert "Report:" not in project.output


def test_a_users_pictures_outlast_a_board_that_breaks(project):
    own = [project.write(f"results/{at}figures/mine.svg", "<svg/>") for at in ("", "boards/small/")]
    project.configure(boards=[SMALL | {"finish": 3}])
    project.run(status=1)
    assert [path.read_text() for path in own] == ["<svg/>"] * 2
    assert list(project.results.glob("boards/**/*.*")) == own[1:]


def test_games_are_never_played_under_the_digest_of_another_board(project, finished):
    games = "results/boards/small/games.parquet"
    project.configure(boards=[CHANGED])
    project.run("--until", "validate")
    project.run(games, "--forcerun", "simulate", "--allowed-rules", "simulate", status=1)
    assert "small: the board has changed since the roll call" in project.output
    project.configure(boards=[SMALL])
    assert project.run().everything() == finished.everything()


@pytest.mark.parametrize("by_way_of", [None, "copy.yaml"])
def test_a_board_file_that_is_a_link_into_the_results_is_refused(project, by_way_of):
    result = project.results / "boards/small/board.yaml"
    if by_way_of:
        result.symlink_to(result.rename(project.folder / by_way_of))
    before = result.read_bytes()
    (project.folder / "boards/mine.yaml").symlink_to(result)
    project.configure(boards=[SMALL, "mine"])
    assert "board.yaml: the config reads this file" in project.run(status=1).output
    assert result.read_bytes() == before


def test_boards_and_results_from_the_future_are_as_good_as_any(finished, changed, tmp_path):
    project = finished.copy(tmp_path / "copy")
    project.write("boards/small.yaml", "finish: 12\nladders: {2: 7}\nsnakes: {11: 4}\n")
    project.configure(boards=["small"])
    tomorrow = time.time() + 86_400
    for path in project.folder.glob("**/*"):
        os.utime(path, (tomorrow, tomorrow))
    assert project.run().data() == changed.data()
    assert project.run().jobs == set()


@pytest.mark.parametrize("on_another_disk", [False, True])
def test_an_edited_result_that_is_read_only_is_kept(project, finished, on_another_disk):
    project.write("results/boards/small/trials.csv", "my notes").chmod(0o444)
    # Root may write anything, and a test has one disk. So both refusals are put in by hand.
    project.planted = (
        "import errno, os\n"
        "access, rename = os.access, os.rename\n"
        "def by_its_bits(path, mode, **keywords):\n"
        "    if mode == os.W_OK and os.path.isfile(path):\n"
        "        return bool(os.stat(path).st_mode & 0o200)\n"
        "    return access(path, mode, **keywords)\n"
        "def within_one_disk(source, target):\n"
        f"    if {on_another_disk} and '/kept/' in str(target):\n"
        "        raise OSError(errno.EXDEV, 'Invalid cross-device link')\n"
        "    rename(source, target)\n"
        "os.access, os.rename = by_its_bits, within_one_disk\n"
    )
    assert project.run().everything() == finished.everything()
    assert project.kept() == {"kept/1/boards/small/trials.csv": b"my notes"}


HELD_OPEN = """
import errno, os
def refusing(call):
    def unless_open(path, *more, **keywords):
        if str(path) == "results/summary.csv":
            raise PermissionError(errno.EACCES, "Permission denied", str(path))
        return call(path, *more, **keywords)
    return unless_open
os.rename, os.unlink = refusing(os.rename), refusing(os.unlink)
"""


@pytest.mark.parametrize("is_edited", [True, False])
def test_a_result_that_is_held_open_is_to_be_closed_and_is_kept_once(project, finished, is_edited):
    if is_edited:
        project.write("results/summary.csv", "my grades")
    project.planted = HELD_OPEN
    for _ in range(2):
        last_line = project.run("--forcerun", "summary", status=1).output.splitlines()[-1]
        assert re.match(r"error: results/summary\.csv .* close it, and run again", last_line)
    assert not (project.results / "kept").exists()
    project.planted = ""
    assert project.run().everything() == finished.everything()
    assert project.kept() == ({"kept/1/summary.csv": b"my grades"} if is_edited else {})


def test_a_table_that_is_saved_during_the_run_is_named_and_kept(project, finished):
    table = "boards/small/tables/players.csv"
    project.planted = (
        "import pathlib\n"
        "from ladders.pipeline.stages import summary\n"
        f"run, table = summary.run, pathlib.Path('results/{table}')\n"
        "summary.run = lambda **job: (table.write_text('players\\nmine'), run(**job))\n"
    )
    project.run("--forcerun", "summary", status=1)
    assert f"error: results/{table} changed during the run. Run again." in project.output
    project.planted = ""
    assert project.run().everything() == finished.everything()
    assert project.kept() == {f"kept/1/{table}": b"players\nmine"}
