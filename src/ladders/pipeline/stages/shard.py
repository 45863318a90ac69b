"""Play one part of a long simulation."""

from ladders.game.board import Game
from ladders.game.machine import compile_game
from ladders.pipeline.files import BoardFiles
from ladders.pipeline.job import Job, load
from ladders.pipeline.playing import affordable_games, play
from ladders.pipeline.shards import SHARD, write_shard


def run(job: Job[BoardFiles], number: str) -> None:
    machine = compile_game(load(job.files.game, Game))
    games = affordable_games(machine, job.settings["games"], job.settings["max_rolls"])
    own = range(games)[int(number) * SHARD :][:SHARD]
    with job.writing(job.files.shard(number)) as path:
        write_shard(path, play(machine, job.settings["seed"], own), job.order_text)
