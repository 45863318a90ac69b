"""Solve a board exactly."""

from ladders.analysis.explanation import explain
from ladders.exact.solution import Solution
from ladders.formats.write import board_yaml
from ladders.game.machine import compile_game
from ladders.pipeline.files import BoardFiles
from ladders.pipeline.job import Job, load
from ladders.pipeline.parquet import write_distribution
from ladders.pipeline.verdict import Verdict


def run(job: Job[BoardFiles]) -> None:
    files = job.files
    verdict = load(files.verdict, Verdict)
    game = verdict.game
    assert game is not None  # the checkpoint lets only good boards through
    machine = compile_game(game)
    solution = Solution(machine)

    job.write(files.board, board_yaml(game))
    job.save(files.exact, solution.figures(job.settings["players"]), indent=2)
    with job.writing(files.distribution) as path:
        write_distribution(path, solution.distribution.tabulated())
    job.save(files.explanation, explain(game, machine, solution, verdict.like, verdict.observed))
