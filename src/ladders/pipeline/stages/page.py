"""Draw a board's charts, and write its page."""

import functools
from collections.abc import Sequence
from pathlib import Path

from ladders.analysis.tables import OF_THE_PARTY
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
    verdict = load(files.verdict, Verdict)
    # The page of a board that was ordered for a party is for that party.
    moved = {}
    if verdict.ordered_time:
        moved = {files.table(name): files.ordered_table(name) for name in OF_THE_PARTY}

    def path_of(name: str) -> Path:
        usual = files.table(name)
        return moved.get(usual, usual)

    board = load_analysed(files, verdict, pace, path_of)
    names = ("jumps", "dice", "histogram", "running_mean", "first_game", "playing_time")
    tables = (read_table(path_of(name)) for name in names)
    jumps, dice, histogram, running_mean, first_game, playing_time = tables
    draw_jumps = functools.partial(jumps_figure, players=board.party.players)
    write_figure(files.figure("jumps"), formats, draw_jumps, jumps.dropna(subset="change"))
    write_figure(files.figure("die"), formats, die_figure, dice.dropna(subset="mean"))
    if histogram.empty:
        write_figure(files.figure("lengths"), formats, law_figure, read_table(files.table("curve")))
    else:
        write_figure(files.figure("lengths"), formats, histogram_figure, histogram)
    write_figure(files.figure("running-mean"), formats, running_mean_figure, running_mean)
    write_figure(files.figure("one-game"), formats, game_figure, first_game)
    playing_time = playing_time[playing_time.players.isin(board.parties_told)]
    write_figure(files.figure("playing-time"), formats, parties_figure, playing_time)
    write(files.page, board_page(board, files.folder, formats, moved))
