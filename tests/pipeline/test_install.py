"""The README's commands, as a newcomer types them, and the pipeline away from the checkout."""

import os
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from examples import ROOT
from projects import Project

from ladders.cli import main
from ladders.config.read import read_config
from ladders.config.roster import roster

README = (ROOT / "README.md").read_text(encoding="utf-8")


def blocks(language):
    return re.findall(rf"```{language}\n(.*?)```", README, re.DOTALL)


def block_with(words, language="sh"):
    (block,) = (block for block in blocks(language) if words in block)
    return block


def shell(script, folder, programs=None):
    """`programs` is the bin folder of an environment to activate."""
    path = os.pathsep.join(map(str, filter(None, (programs, os.environ["PATH"]))))
    environment = {k: v for k, v in os.environ.items() if not k.startswith("MAKE")} | {"PATH": path}
    done = subprocess.run(
        ["bash", "-ec", script], cwd=folder, env=environment, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr[-6000:]
    return done.stdout + done.stderr


def copy_of_checkout(folder):
    """With the starter config, since the checkout's own may have been edited."""
    ignored = shutil.ignore_patterns(".*", "__pycache__", "results", "results-*", "dist")
    shutil.copytree(ROOT, folder, ignore=ignored)
    shutil.copy(ROOT / ".gitignore", folder)
    (folder / "config/config.yaml").unlink()
    return Project(folder)


def test_the_readmes_examples_work(tmp_path):
    project = copy_of_checkout(tmp_path / "my clone")
    project.write("boards/mine.yaml", block_with("finish:", "yaml"))
    project.write("example.py", block_with("ladders.load", "python"))
    programs = os.path.dirname(sys.executable)  # noqa: PTH120 (resolving it would leave the venv)
    commands = block_with("ladders check").replace("source .venv/bin/activate", "")
    assert "Finished in" in shell(commands, project.folder, programs)
    assert "36.193" in shell("python example.py", project.folder, programs)


def test_the_manuals_board_and_config_are_sound(tmp_path, monkeypatch):
    def examples(page):
        return re.findall(r"```yaml\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)

    monkeypatch.chdir(tmp_path)
    project = Project(tmp_path)
    for board in examples("docs/boards.md"):
        assert main(["check", str(project.write("mine.yaml", board))]) == 0
    for name in ("pupils/board-01.py", "pupils/board-02.csv", "snakes.txt", "ladders.txt"):
        project.write(name, "")
    project.write("config/config.yaml", examples("docs/config.md")[0])
    assert len(roster(read_config([])).boards) == 9


def test_the_manuals_class_is_marked_in_an_empty_folder(tmp_path):
    page = (ROOT / "docs/classroom.md").read_text(encoding="utf-8")
    config, _ = re.findall(r"```yaml\n(.*?)```", page, re.DOTALL)
    first, last = re.findall(r"`(ladders (?:init|run)[^`]*)`", page)
    shutil.copytree(ROOT / "pupils", tmp_path / "pupils")
    shell(first, tmp_path, Path(sys.executable).parent)
    (tmp_path / "config/config.yaml").write_text(config)
    printed = shell(f"{last} --config games=100", tmp_path, Path(sys.executable).parent)
    assert re.search(r"board-01 +2 ", printed)


def test_the_manuals_python_page_runs(tmp_path):
    page = (ROOT / "docs/python.md").read_text(encoding="utf-8")
    project = Project(tmp_path, games=100_000, boards=[{"name": "classic", "page": False}]).run()
    gap = "print('gap', (shares - law.set_index('turns').probability).abs().max() < 0.002)"
    project.write("page.py", "\n".join([*re.findall(r"```python\n(.*?)```", page, re.DOTALL), gap]))
    printed = shell(f"'{sys.executable}' page.py", tmp_path)
    assert "\n39.2251223" in printed
    assert "gap True" in printed
    for picture in ("dice.png", "lengths.png", "where.png"):
        assert (tmp_path / picture).read_bytes().startswith(b"\x89PNG")


def anchors_of(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text(encoding="utf-8"))
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def test_the_links_in_the_docs_lead_somewhere():
    for page in (*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), ROOT / "results/README.md"):
        for link in re.findall(r"\]\((?!https?:)([^)]+)", page.read_text(encoding="utf-8")):
            file, _, anchor = link.partition("#")
            target = page.parent / file if file else page
            assert target.exists(), f"{page.name}: {link}"
            assert not anchor or anchor in anchors_of(target), f"{page.name}: {link}"


@pytest.mark.install
def test_make_turns_a_fresh_clone_into_the_report(tmp_path):
    project = copy_of_checkout(tmp_path / "my clone")
    project.write("boards/mine.yaml", block_with("finish:", "yaml"))
    with (project.folder / "config/config.yaml").open("a") as config:
        config.write(block_with("- mine", "yaml"))
    shell(re.sub("make test.*", "", block_with("make test")), project.folder)
    assert (project.results / "report.html").exists()
    assert "Nothing to be done" in shell(block_with("activate\nsnakemake"), project.folder)
    rows = project.summary()
    assert {row["status"] for row in rows.values()} == {"ok"}
    assert float(rows["classic"]["mean"]) == pytest.approx(36.1930702190, abs=5e-11)
    assert [rows[f"worksheet-{way}"]["bonus"] for way in ("longer", "shorter")] == [
        "longer",
        "shorter",
    ]
    assert "mine" in rows
    assert "do not fit" in project.read("report.md")
    assert "Nothing to be done" in shell(block_with("python3 -m venv"), project.folder)
    shell(block_with("config/classroom.yaml"), project.folder, project.folder / ".venv/bin")
    assert (project.folder / "results-classroom/marks.xlsx").exists()
    assert (project.folder / "results-family/boards/family/report.html").exists()
    assert project.summary() == rows


@pytest.mark.install
def test_a_wheel_and_a_git_url_each_give_the_report_without_the_checkout(tmp_path):
    clone = copy_of_checkout(tmp_path / "clone")
    clone.write("boards/private.yaml", "finish: 9")
    shell(
        "git init -q; git add -A; git -c user.name=test -c user.email= commit -qm .", clone.folder
    )
    shell(f"'{sys.executable}' -m venv 'my env'", tmp_path)
    programs = tmp_path / "my env/bin"
    shell("pip wheel -q --no-deps -w dist ./clone", tmp_path, programs)
    (wheel,) = tmp_path.glob("dist/*.whl")
    assert not any("private" in name for name in zipfile.ZipFile(wheel).namelist())

    pins = "--constraint clone/requirements/run.txt"
    for number, source in enumerate((wheel, f"git+{clone.folder.as_uri()}")):
        shell(f"pip uninstall -qy ladders; pip install -q {pins} '{source}'", tmp_path, programs)
        folder = tmp_path / f"class {number}"
        folder.mkdir()
        commands = block_with("ladders init").split("\n", 1)[1]  # after its pip install
        options = "--config games=1000 boards=[three-by-three] studies=[]"
        shell(commands.replace("ladders run", f"ladders run {options}"), folder, programs)
        (report,) = folder.glob("*/results/report.md")
        assert "8.1 turns" in report.read_text()

    manual = (ROOT / "docs/building-on.md").read_text(encoding="utf-8")
    host, example = tmp_path / "host", dict(re.findall(r"```(\w+)\n(.*?)```", manual, re.DOTALL))
    host.mkdir()
    (host / "Snakefile").write_text(example["python"])
    (host / "config.yaml").write_text(example["yaml"])
    # The manual's option for a Python whose path has a space.
    shell(f"{example['sh'].strip()} --force-use-threads; test -s results/mine.png", host, programs)
