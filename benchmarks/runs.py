"""Whole runs, beside what no run can avoid: starting Snakemake, and the bare analysis."""

import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

from measuring import ROOT, Row

import ladders
from ladders.config.project import init
from ladders.pipeline.launch import snakemake_command

CLASS = "boards: [worksheet, {file: 'class/*', like: worksheet, page: false}]\n"
LARGE_CLASS = int(os.environ.get("LARGE_CLASS", 300))
BARE_ANALYSIS = """
import sys, ladders
for file in sys.argv[1:]:
    exact = ladders.solve(game := ladders.load(file))
    tables = exact.players, exact.jumps, exact.rules, exact.dice, exact.odds, exact.head_starts
    ladders.simulate(game)
"""


def seconds(command: Sequence[str], folder: Path) -> float:
    began = time.perf_counter()
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    return time.perf_counter() - began


def write_class(folder: Path, pupils: int) -> None:
    """Each pupil has moved one jump of the worksheet's board by a square or two."""
    (folder / "config/config.yaml").write_text(CLASS)
    (folder / "class").mkdir(exist_ok=True)
    handout, draw = ladders.load(ROOT / "boards/worksheet.yaml").board.jumps, random.Random(1)
    for pupil in range(pupils):
        cells = [handout.get(cell, 0) for cell in range(62)]
        source = draw.choice([16, 22, 35, 40, 47])
        shift = draw.choice([-2, -1, 1, 2])
        cells[source], cells[source + shift] = 0, handout[source] + shift
        (folder / f"class/{pupil}.py").write_text(f"special_cells = {cells}\n")


def rows() -> Iterator[Row]:
    yield "Run", "Seconds", "The bare analysis of its new boards"
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        init(folder)

        def run(label: str, new_boards: str = "") -> Row:
            whole = seconds(snakemake_command(["--cores", "4"]), folder)
            files = list(map(str, folder.glob(f"results/boards/{new_boards or '-'}/board.yaml")))
            bare = files and seconds([sys.executable, "-c", BARE_ANALYSIS, *files], folder)
            return label, f"{whole:.1f}", f"{bare:.1f}" if bare else ""

        (folder / "empty.smk").write_text("rule all:\n    input: []\n")
        empty = [sys.executable, "-m", "snakemake", "-s", "empty.smk", "--cores", "4"]
        yield "Snakemake with an empty workflow", f"{seconds(empty, folder):.1f}", ""
        yield run("The default config, of 7 boards", "*")
        yield run("The same, with nothing to do")
        (folder / "boards/mine.yaml").write_text("finish: 30\njumps: {3: 22, 27: 1}\n")
        with (folder / "config/config.yaml").open("a") as config:
            config.write("  - mine\n")
        yield run("One board added to that", "mine")
        write_class(folder, 30)
        yield run("A class of 30", "[0-9]*")
        if LARGE_CLASS:
            write_class(folder, LARGE_CLASS)
            run("")
            yield run(f"A class of {LARGE_CLASS}, with nothing to do")
            write_class(folder, LARGE_CLASS + 1)
            yield run(f"One added to {LARGE_CLASS}", str(LARGE_CLASS))
