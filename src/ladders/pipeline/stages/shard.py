"""Play one part of a long simulation."""

from ladders.game.machine import compile_game
from ladders.judging.verdict import Verdict
from ladders.output.files import BoardFiles
from ladders.output.store import load, writing
from ladders.pipeline.playing import SHARD, affordable_games, play, write_shard


def run(
    files: BoardFiles, part: int, game_digest: str, seed: int, games: int, max_rolls: int
) -> None:
    machine = compile_game(load(files.verdict, Verdict).game_with_digest(game_digest))
    affordable = affordable_games(machine, games, max_rolls)
    own = range(part * SHARD, min((part + 1) * SHARD, affordable))
    with writing(files.shard(part)) as file:
        write_shard(file, play(machine, seed, own))
