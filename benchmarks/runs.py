"""Whole runs, beside release 1.0.0 from this clone's history, in the same environment."""

import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from measuring import ROOT, Row

import ladders

RELEASE = "c7f03ec"
CLASS = "boards: [worksheet, {file: 'class/*', like: worksheet}]\n"
LARGE_CLASS = int(os.environ.get("LARGE_CLASS", 300))


class Project:
    def __init__(self, source: Path, release: Path, folder: Path) -> None:
        """It has the release's config and boards, so that both do the same work."""
        self.source, self.folder = source, folder
        for part in ("boards", "config"):
            shutil.copytree(release / part, folder / part)
        self.config = folder / "config/config.yaml"
        self.python("-m", "ladders.pipeline.warm_up")

    def python(self, *arguments: str) -> float:
        environment = os.environ | {"PYTHONPATH": str(self.source / "src")}
        began = time.perf_counter()
        command = [sys.executable, *arguments]
        subprocess.run(command, cwd=self.folder, env=environment, check=True, capture_output=True)
        return time.perf_counter() - began

    def run(self) -> float:
        return self.python("-m", "snakemake", "-s", str(self.source / "Snakefile"), "--cores", "4")

    def add_board(self) -> float:
        (self.folder / "boards/mine.yaml").write_text("finish: 30\njumps: {3: 22, 27: 1}\n")
        self.config.write_text(self.config.read_text() + "  - mine\n")
        return self.run()

    def mark(self, pupils: int) -> float:
        """Each pupil has moved one jump of the worksheet's board by a square or two."""
        self.config.write_text(CLASS)
        (self.folder / "class").mkdir(exist_ok=True)
        handout, draw = ladders.load(ROOT / "boards/worksheet.yaml").board.jumps, random.Random(1)
        for pupil in range(pupils):
            cells = [handout.get(cell, 0) for cell in range(62)]
            source = draw.choice([16, 22, 35, 40, 47])
            shift = draw.choice([-2, -1, 1, 2])
            cells[source], cells[source + shift] = 0, handout[source] + shift
            (self.folder / f"class/{pupil}.py").write_text(f"special_cells = {cells}\n")
        return self.run()


def rows() -> Iterator[Row]:
    yield "Run", "Seconds", "Release 1.0.0", "Quicker by"
    with tempfile.TemporaryDirectory() as scratch:
        release = Path(scratch, "release")
        subprocess.run(["git", "clone", "--quiet", "--no-checkout", ROOT, release], check=True)
        subprocess.run(["git", "checkout", "--quiet", RELEASE], cwd=release, check=True)

        def both(name: str) -> list[Project]:
            return [Project(s, release, Path(scratch, name, s.name)) for s in (ROOT, release)]

        def row(label: str, now: float, before: float) -> Row:
            return label, f"{now:.1f}", f"{before:.1f}", f"{before / now:.1f}×"

        default, marking = both("default"), both("class")
        yield row("The release's default config", *(project.run() for project in default))
        yield row("One board added to that", *(project.add_board() for project in default))
        yield row("A class of 30", *(project.mark(30) for project in marking))
        if LARGE_CLASS:
            yield f"{LARGE_CLASS - 30} pupils more", f"{marking[0].mark(LARGE_CLASS):.1f}", "", ""
            yield f"One added to {LARGE_CLASS}", f"{marking[0].mark(LARGE_CLASS + 1):.1f}", "", ""
