"""What many games add to a run's CPU time, beside the least that playing and storing them costs."""

import os
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from measuring import CLASSIC, Row

from ladders.config.project import init
from ladders.game.machine import compile_game
from ladders.pipeline.launch import snakemake_command
from ladders.pipeline.playing import BLOCK
from ladders.simulation.kernel import Simulator

GAMES = int(float(os.environ.get("GAMES", 1e8)))
REPEATS = 3 if GAMES <= 10**8 else 1


def run_pipeline(games: int) -> tuple[float, int]:
    """The CPU seconds of Snakemake and its workers, and the size of the table."""
    with tempfile.TemporaryDirectory() as folder:
        init(Path(folder))
        Path(folder, "config/config.yaml").write_text(f"games: {games}\nboards: [classic]")
        before = os.times()
        subprocess.run(
            snakemake_command(["--cores", "4"]), cwd=folder, check=True, capture_output=True
        )
        after = os.times()
        size = Path(folder, "results/boards/classic/games.parquet").stat().st_size
    return sum(after[2:4]) - sum(before[2:4]), size


def run_bare(games: int) -> float:
    """The warm kernel, and pyarrow with the pipeline's encoding."""
    simulator, lengths = Simulator(compile_game(CLASSIC), 2016), np.empty((2, BLOCK), np.int64)
    schema = pa.schema(dict.fromkeys(("game", "turns", "rolls"), pa.int64()))
    options = {"use_dictionary": False, "column_encoding": "DELTA_BINARY_PACKED"}
    simulator.play(1, *lengths)
    began = time.process_time()
    with (
        tempfile.TemporaryFile() as file,
        pq.ParquetWriter(file, schema, compression="none", **options) as writer,
    ):
        for first in range(1, games + 1, BLOCK):
            turns, rolls = lengths[:, : games + 1 - first]
            simulator.play(first, turns, rolls)
            writer.write_table(
                pa.table([np.arange(first, first + len(turns)), turns, rolls], schema=schema)
            )
    return time.process_time() - began


def rows() -> Iterator[Row]:
    few = min(run_pipeline(1000)[0] for _ in range(REPEATS))
    many, size = min(run_pipeline(GAMES) for _ in range(REPEATS))
    bare = min(run_bare(GAMES) for _ in range(REPEATS))
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss  # bytes on macOS, else KiB
    yield f"The pipeline, with {GAMES:,} classic games", "Measured"
    yield "CPU time that the games add to a run", f"{many - few:.1f} s"
    yield "The kernel plus a bare pyarrow write", f"{bare:.1f} s"
    yield "Ratio", f"{(many - few) / bare:.2f}"
    yield "Largest process", f"{peak / (1e6 if sys.platform == 'darwin' else 1e6 / 1024):.0f} MB"
    yield "On disk", f"{size / GAMES:.2f} bytes a game"
