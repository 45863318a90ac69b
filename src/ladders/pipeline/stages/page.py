"""Draw a board's charts, and write its page."""

from ladders.pipeline.files import BoardFiles
from ladders.pipeline.results import load_analysed
from ladders.pipeline.store import write
from ladders.report.board_page import board_page, pictures


def run(files: BoardFiles, seconds_per_turn: float) -> None:
    result = load_analysed(files)
    for name, content in pictures(result, "page").items():
        write(files.folder / name, content)
    write(files.page, board_page(result, files.folder, seconds_per_turn))
