"""Whatever was done before it, a full run gives a clean run's bytes, and loses nobody's work."""

import os
import random
import shutil
import time

import pytest
from projects import Project

# A pupil's board, which is drawn and marked, and which a study is like. The last is an error.
VERSIONS = [f"finish: 22\nladders: {{2: {top}}}" for top in (14, 15, 99)]
HANDOUT = "finish: 22\nladders: {3: 9}\nchecklist: {ladders: 1}\nrules: {die: 3}"
CONFIG = {
    "games": 200,
    "players": 2,
    "boards": [{"file": "class/mine.yaml", "like": "handout"}],
    "studies": [{"name": "dice", "like": "mine", "vary": {"die": [3, 4]}}],
}
SEEDS = range(int(os.environ.get("PROMISE_SEEDS", 6)))
OF_EACH_KIND = ["boards/mine/board.pdf", "studies/dice/table.csv", "feedback/mine.html"]
HALF_RUNS = [
    [["--until", "validate"]],
    [["roll_call"]],
    [["roll_call"], ["--until", "solve"]],
    [["roll_call"], ["--until", "simulate"]],
    [["--until", "study"]],
    [["--touch"]],
]
FORGETS_ITS_INPUTS = """
from ladders.pipeline import receipts
issuing = receipts.issuing
receipts.issuing = lambda receipt, made_from, after: issuing(receipt, made_from, [])
"""
GUARDS_TOO_FEW_JOBS = """
from ladders.pipeline import plan
keep = plan.make_way
def keep_some(run, path, receipt):
    if receipt.stem not in ("draw", "study", "feedback"):
        keep(run, path, receipt)
    path.unlink(missing_ok=True)
plan.make_way = keep_some
"""


@pytest.fixture(scope="module")
def clean(tmp_path_factory):
    """For each version of the board, a project that was run once."""
    projects = [Project(tmp_path_factory.mktemp("clean"), **CONFIG) for _ in VERSIONS]
    for project, board in zip(projects, VERSIONS, strict=True):
        project.write("boards/handout.yaml", HANDOUT)
        project.write("class/mine.yaml", board)
        project.run(status=int(board == VERSIONS[-1]))
    return projects


class Mishaps:
    def __init__(self, backups, folder, seed=0, planted=""):
        self.project, self.backups = backups[0].copy(folder), backups
        self.project.planted = planted
        self.random = random.Random(seed)
        self.version = 0
        self.written = {}  # what the user wrote, and the name of the result that it replaced

    def edit(self, step=None):
        self.version = (self.version + (step or self.random.choice([1, 1, 2]))) % len(VERSIONS)
        self.project.write("class/mine.yaml", VERSIONS[self.version])

    def half_run(self):
        for options in self.random.choice(HALF_RUNS):
            self.project.run(*options, status=None if options == ["--touch"] else 0)

    def restore(self):
        """A file or folder from a backup, though not over what the user has written since."""
        backup = self.random.choice(self.backups).results
        folders = [[".work"], ["boards"], ["boards", ".work/boards"], [""], ["tables"], ["studies"]]
        chosen = self.random.choice(folders)
        files = sorted(path for folder in chosen for path in (backup / folder).glob("**/*.*"))
        if self.random.random() < 0.3:
            files = self.random.sample(files, min(len(files), 3))
        for file in filter(os.path.isfile, files):
            target = self.project.results / file.relative_to(backup)
            if not (target.exists() and target.read_bytes() in self.written):
                target.parent.mkdir(parents=True, exist_ok=True)
                shutil.copy2(file, target)

    def write(self):
        """Into a quarter of all results, so that a few seeds try those of every rule."""
        names = sorted(self.backups[0].everything())
        for name in self.random.sample(names, len(names) // 4):
            self.write_into(name)

    def write_into(self, name):
        path = self.project.results / name
        before = path.read_bytes() if path.exists() else b""
        if before not in self.written:
            content = before + b"note %d" % self.random.getrandbits(32)
            self.written[content] = str(name)
            self.project.write(path, content)

    def change_dates(self, dates):
        """With Snakemake's own records gone, as in a copy or a clone."""
        shutil.rmtree(self.project.folder / ".snakemake", ignore_errors=True)
        for path in sorted(self.project.folder.glob("**/*")):
            date = self.random.choice(dates)
            os.utime(path, (date, date))

    def happen(self):
        self.edit()
        kinds = [self.edit, self.half_run, self.half_run, self.restore, self.restore, self.write]
        for mishap in self.random.sample(kinds, 4):
            mishap()
        self.write()
        past, future = 10**9, time.time() + 86_400
        if dates := self.random.choice([[], [past], [future], [past, future]]):
            self.change_dates(dates)

    def after_a_full_run(self):
        """The names of the results that are stale, and of those whose edits are lost."""
        self.project.run(status=None)
        found, wanted = self.project.everything(), self.backups[self.version].everything()
        stale = {str(name) for name in found | wanted if found.get(name) != wanted.get(name)}
        kept = set(self.project.kept().values())
        lost = {name for content, name in self.written.items() if content not in kept}
        return stale, lost


@pytest.mark.parametrize("seed", SEEDS)
def test_a_full_run_gives_the_bytes_of_a_clean_one_and_loses_nothing(clean, tmp_path, seed):
    mishaps = Mishaps(clean, tmp_path / "project", seed)
    mishaps.happen()
    assert mishaps.after_a_full_run() == (set(), set())
    is_broken = mishaps.version == len(VERSIONS) - 1
    assert ("error: mine" in mishaps.project.output) == is_broken
    assert "Report:" in mishaps.project.output


@pytest.mark.parametrize("forgets", [False, True])
def test_results_go_stale_only_if_a_receipt_forgets_its_inputs(clean, tmp_path, forgets):
    mishaps = Mishaps(clean, tmp_path / "project", planted=FORGETS_ITS_INPUTS if forgets else "")
    mishaps.project.run("--forcerun", "solve")
    mishaps.edit(step=1)
    mishaps.project.run("roll_call")
    mishaps.change_dates([10**9])
    stale, _ = mishaps.after_a_full_run()
    assert ("boards/mine/exact.json" in stale) == forgets


def test_edits_are_lost_if_the_guard_overlooks_their_rule(clean, tmp_path):
    mishaps = Mishaps(clean, tmp_path / "project", planted=GUARDS_TOO_FEW_JOBS)
    for name in (*OF_EACH_KIND, "marks.csv"):
        mishaps.write_into(name)
    assert mishaps.after_a_full_run() == (set(), set(OF_EACH_KIND))
