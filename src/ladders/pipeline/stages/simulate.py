"""Stream a board's games into its table, and count them on the way."""

import time
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from ladders.analysis.simulated import MOST_REPLAYED_ROLLS, Simulation
from ladders.analysis.tally import Tally
from ladders.formats.write import board_data
from ladders.game.board import Game
from ladders.game.machine import compile_game
from ladders.pipeline.files import BoardFiles
from ladders.pipeline.job import Job, load
from ladders.pipeline.parquet import write_games
from ladders.pipeline.playing import affordable_games, play
from ladders.pipeline.shards import Block, read_shard, shard_count
from ladders.simulation.replay import replay

PROGRESS_SECONDS = 5


def run(job: Job[BoardFiles]) -> None:
    files = job.files
    seed, wanted, max_rolls = (job.settings[key] for key in ("seed", "games", "max_rolls"))
    game = load(files.game, Game)
    machine = compile_game(game)
    games = affordable_games(machine, wanted, max_rolls)

    shards = [files.shard(number) for number in range(shard_count(wanted))]
    for abandoned in set(files.work.glob("shard-*")) - set(shards):  # by a run that was stopped
        abandoned.unlink(missing_ok=True)
    blocks = (
        chain.from_iterable(read_shard(shard, job.order_text) for shard in shards)
        if shards
        else play(machine, seed, range(games))
    )
    tally = Tally()
    with job.writing(files.games) as path:
        counted = _counted(blocks, tally, games, files.folder.name)
        write_games(path, counted, {"game": board_data(game), "seed": seed})
    first_game = list(islice(replay(machine, seed, 1), MOST_REPLAYED_ROLLS)) if games else []
    job.save(files.simulation, Simulation(seed, wanted, max_rolls, tally, first_game))


def _counted(blocks: Iterable[Block], tally: Tally, games: int, name: str) -> Iterator[Block]:
    shown = time.monotonic()
    for turns, rolls in blocks:
        tally.add(turns)
        yield turns, rolls
        if time.monotonic() - shown > PROGRESS_SECONDS:
            shown = time.monotonic()
            print(
                f"{name}: {tally.games:,} of {games:,} games ({tally.games / games:.0%})",
                flush=True,
            )
