"""Stream a board's games into its table, and count them on the way."""

from collections.abc import Iterable, Iterator
from itertools import chain

from ladders.analysis.tally import Simulation, Tally
from ladders.formats.write import board_data
from ladders.game.machine import compile_game
from ladders.judging.verdict import Verdict
from ladders.output.files import BoardFiles
from ladders.output.store import load, save, writing
from ladders.pipeline.parquet import write_games
from ladders.pipeline.playing import Block, affordable_games, play, read_shard, shard_count


def run(files: BoardFiles, game_digest: str, seed: int, games: int, max_rolls: int) -> None:
    played = load(files.verdict, Verdict).game_with_digest(game_digest).as_played()
    machine = compile_game(played)
    affordable = affordable_games(machine, games, max_rolls)

    shards = list(map(files.shard, range(shard_count(games))))
    in_use = {*shards, *(files.receipt(shard.stem) for shard in shards)}
    for abandoned in set(files.work.glob("*shard-*")) - in_use:  # by a run with more games
        abandoned.unlink(missing_ok=True)
    blocks = chain(*map(read_shard, shards)) if shards else play(machine, seed, range(affordable))
    tally = Tally()
    with writing(files.games) as file:
        write_games(file, _counted(blocks, tally), {"game": board_data(played), "seed": seed})
    save(files.simulation, Simulation(seed=seed, wanted=games, max_rolls=max_rolls, tally=tally))


def _counted(blocks: Iterable[Block], tally: Tally) -> Iterator[Block]:
    for turns, rolls in blocks:
        tally.add(turns)
        yield turns, rolls
