"""Solve a board that was designed for a playing time again, for the party that was ordered."""

from ladders.analysis.solved import Solved
from ladders.exact.solution import Solution
from ladders.game.machine import compile_game
from ladders.judging.verdict import Verdict
from ladders.output.files import BoardFiles
from ladders.output.store import load
from ladders.pipeline.csv_files import write_table
from ladders.pipeline.stages.solve import tables_of_the_party


def run(files: BoardFiles) -> None:
    verdict = load(files.verdict, Verdict)
    game, target = verdict.good_game, verdict.ordered_time
    assert target  # no other board is sent here
    solved = Solved(game, Solution(compile_game(game)), target.players, target.pace)
    for name, content in tables_of_the_party(verdict, solved, target.pace).items():
        write_table(files.ordered_table(name), content)
