"""Write a pupil's page of feedback."""

from ladders.judging.verdict import Verdict
from ladders.output.files import BoardFiles
from ladders.output.store import load, write
from ladders.report.render import page


def run(files: BoardFiles) -> None:
    context = {"verdict": load(files.verdict, Verdict), "pace": None}
    write(files.feedback, page("feedback.md", context, files.folder, contents=False))
