"""Solve a board exactly."""

from ladders.analysis.explanation import explain
from ladders.exact.solution import Solution
from ladders.formats.write import board_yaml
from ladders.game.machine import compile_game
from ladders.pipeline.files import BoardFiles
from ladders.pipeline.parquet import write_distribution
from ladders.pipeline.store import load, save, write, writing
from ladders.pipeline.verdict import Verdict


def run(files: BoardFiles, players: int) -> None:
    verdict = load(files.verdict, Verdict)
    game = verdict.good_game
    machine = compile_game(game)
    solution = Solution(machine)

    write(files.board, board_yaml(game))
    save(files.exact, solution.figures(players), indent=2)
    with writing(files.distribution) as file:
        write_distribution(file, solution.distribution.tabulated())
    save(files.explanation, explain(game, machine, solution, verdict.like, verdict.observed))
