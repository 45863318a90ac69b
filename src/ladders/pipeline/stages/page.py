"""Draw a board's figures, and write its page."""

from ladders.pipeline.files import BoardFiles
from ladders.pipeline.job import Job
from ladders.pipeline.results import load_result
from ladders.report.board_page import board_files
from ladders.report.result import Analysed


def run(job: Job[BoardFiles]) -> None:
    result = load_result(job.files)
    assert isinstance(result, Analysed)  # the checkpoint lets only good boards through
    job.publish(board_files(result, job.settings["seconds_per_turn"]))
