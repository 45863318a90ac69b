"""Draw a board: for its page, with its heat maps, and on paper."""

from ladders.game.rule_sheet import rule_sheet
from ladders.judging.verdict import Verdict
from ladders.pipeline.csv_files import read_table
from ladders.pipeline.figures import write_figure
from ladders.pipeline.files import BoardFiles
from ladders.pipeline.store import load, write
from ladders.plots.board import board_figure, printable_figure
from ladders.plots.heat_map import turns_left_figure, visits_figure
from ladders.plots.odds import odds_figure
from ladders.plots.style import rendered


def run(files: BoardFiles) -> None:
    verdict = load(files.verdict, Verdict)
    game = verdict.good_game
    write(files.figure("board"), rendered(lambda: board_figure(game.board, verdict.traced_from)))
    title, rules = game.title or verdict.name, rule_sheet(game)
    write(files.printable, rendered(lambda: printable_figure(game.board, title, rules), "pdf"))
    squares, jumps = read_table(files.table("squares")), read_table(files.table("jumps"))
    write_figure(files.figure("visits"), visits_figure, squares, jumps)
    write_figure(files.figure("turns-left"), turns_left_figure, squares, jumps)
    write_figure(files.figure("odds"), odds_figure, read_table(files.table("odds")), squares)
