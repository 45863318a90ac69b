"""Draw the transition diagram of a small board."""

from ladders.pipeline.files import BoardFiles
from ladders.pipeline.results import load_analysed
from ladders.pipeline.store import write
from ladders.report.board_page import pictures


def run(files: BoardFiles) -> None:
    for name, content in pictures(load_analysed(files), "diagram").items():
        write(files.folder / name, content)
