"""Draw a board's charts, and write its page."""

import functools
from collections.abc import Sequence

from ladders.game.pace import Pace
from ladders.judging.verdict import Verdict
from ladders.output.files import BoardFiles
from ladders.output.store import load, write
from ladders.pipeline.csv_files import read_table
from ladders.pipeline.figures import write_figure
from ladders.pipeline.results import load_analysed
from ladders.plots.effects import die_figure, jumps_figure
from ladders.plots.playing_time import parties_figure
from ladders.plots.simulated import game_figure, histogram_figure, law_figure, running_mean_figure
from ladders.report.board_page import board_page


def run(files: BoardFiles, pace: Pace, formats: Sequence[str]) -> None:
    board = load_analysed(files, load(files.verdict, Verdict), pace)
    names = ("jumps", "dice", "histogram", "running_mean", "first_game")
    jumps, dice, histogram, running_mean, first_game = map(read_table, files.tables(*names))
    draw_jumps = functools.partial(jumps_figure, players=board.party.players)
    write_figure(files.figure("jumps"), formats, draw_jumps, jumps.dropna(subset="change"))
    write_figure(files.figure("die"), formats, die_figure, dice.dropna(subset="mean"))
    if histogram.empty:
        write_figure(files.figure("lengths"), formats, law_figure, read_table(files.table("curve")))
    else:
        write_figure(files.figure("lengths"), formats, histogram_figure, histogram)
    write_figure(files.figure("running-mean"), formats, running_mean_figure, running_mean)
    write_figure(files.figure("one-game"), formats, game_figure, first_game)
    playing_time = read_table(files.table("playing_time"))
    write_figure(files.figure("playing-time"), formats, parties_figure, playing_time)
    write(files.page, board_page(board, files.folder, formats))
