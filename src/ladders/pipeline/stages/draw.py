"""Draw a board: for its page, with its heat maps, and on paper."""

from collections.abc import Sequence

from ladders.game.rule_sheet import rule_sheet
from ladders.judging.verdict import Verdict
from ladders.output.files import BoardFiles
from ladders.output.store import load, write
from ladders.pipeline.csv_files import read_table
from ladders.pipeline.figures import write_figure
from ladders.plots.board import board_figure, printable_figure
from ladders.plots.heat_map import turns_left_figure, visits_figure
from ladders.plots.latin_font import rendered_for_print
from ladders.plots.odds import odds_figure
from ladders.plots.style import styled


def run(files: BoardFiles, formats: Sequence[str]) -> None:
    verdict = load(files.verdict, Verdict)
    game = verdict.good_game
    write_figure(
        files.figure("board"), formats, lambda: board_figure(game.board, verdict.traced_from)
    )
    with styled():
        to_print = printable_figure(game.board, game.title or verdict.name, rule_sheet(game))
    write(files.printable, rendered_for_print(to_print))
    squares, jumps = read_table(files.table("squares")), read_table(files.table("jumps"))
    write_figure(files.figure("visits"), formats, visits_figure, squares, jumps)
    write_figure(files.figure("turns-left"), formats, turns_left_figure, squares, jumps)
    write_figure(
        files.figure("odds"), formats, odds_figure, read_table(files.table("odds")), squares
    )
