"""Whatever was done before it, a full run gives a clean run's bytes, and loses nobody's work."""

import os
import random
import shutil

import pytest
from projects import Project

# Too large to be drawn, which keeps each run short. The last is an error.
VERSIONS = [f"finish: 700\nladders: {{2: {top}}}\nrules: {{die: 200}}" for top in (400, 500, 999)]
SEEDS = range(7, 7 + int(os.environ.get("PROMISE_SEEDS", 8)))
CONFIG = {"games": 200, "boards": ["mine"]}
FORGETS_ITS_INPUTS = """
from ladders.pipeline import receipts
issuing = receipts.issuing
receipts.issuing = lambda receipt, made_from, after: issuing(receipt, made_from, [])
"""


@pytest.fixture(scope="module")
def clean(tmp_path_factory):
    """For each version of the board, a project that was run once."""
    projects = [Project(tmp_path_factory.mktemp("clean"), **CONFIG) for _ in VERSIONS]
    for project, board in zip(projects, VERSIONS, strict=True):
        project.write("boards/mine.yaml", board)
        project.run(status=int(board == VERSIONS[-1]))
    return projects


class Mishaps:
    def __init__(self, project, backups, seed):
        self.project, self.backups, self.random = project, backups, random.Random(seed)
        self.version, self.written = 0, set()

    def edit(self):
        self.version = (self.version + self.random.choice([1, 1, 2])) % len(VERSIONS)
        self.project.write("boards/mine.yaml", VERSIONS[self.version])

    def half_run(self):
        options = [["--until", rule] for rule in ("validate", "roll_call", "solve")] + [["--touch"]]
        self.project.run(*self.random.choice(options), status=None)

    def restore(self):
        """A file or folder from a backup, though not over what the user has written since."""
        backup = self.random.choice(self.backups).results
        folders = [[".work"], ["boards"], ["boards", ".work/boards"], [""], ["tables"]]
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
        name = self.random.choice(sorted(self.backups[0].everything()))
        path = self.project.results / name
        if (before := path.read_bytes() if path.exists() else b"") not in self.written:
            self.written.add(content := before + b"note %d" % self.random.getrandbits(32))
            self.project.write(path, content)

    def change_dates(self):
        """All alike, with Snakemake's own records gone, as in a copy or a clone."""
        shutil.rmtree(self.project.folder / ".snakemake", ignore_errors=True)
        for path in self.project.folder.glob("**/*"):
            os.utime(path, (10**9, 10**9))

    def happen(self):
        self.edit()
        kinds = [self.edit, *[self.half_run, self.restore, self.write] * 2]
        for mishap in self.random.sample(kinds, 4):
            mishap()
        if self.random.random() < 0.8:
            self.change_dates()


def keeps_the_promise(clean, folder, seed, planted=""):
    project = clean[0].copy(folder)
    project.planted = planted
    if planted:
        project.run("--forceall")
    mishaps = Mishaps(project, clean, seed)
    mishaps.happen()
    project.run(status=None)
    return (
        project.everything() == clean[mishaps.version].everything()
        and ("error: mine" in project.output) == (mishaps.version == len(VERSIONS) - 1)
        and mishaps.written <= set(project.kept().values())
    )


@pytest.mark.parametrize("seed", SEEDS)
def test_a_full_run_gives_the_bytes_of_a_clean_one_and_loses_nothing(clean, tmp_path, seed):
    assert keeps_the_promise(clean, tmp_path / "project", seed)


def test_it_does_not_if_a_receipt_forgets_its_inputs(clean, tmp_path):
    kept = (keeps_the_promise(clean, tmp_path / str(n), n, FORGETS_ITS_INPUTS) for n in SEEDS)
    assert not all(kept)
