"""Compare all boards, and write the report."""

from ladders.pipeline.files import RunFiles
from ladders.pipeline.job import Job
from ladders.pipeline.results import load_result
from ladders.report.result import FAILING
from ladders.report.summary import summary_files
from ladders.report.tables import closing_text, summary_csv


def run(job: Job[RunFiles]) -> None:
    files = job.files
    results = [load_result(files.board(folder)) for folder in job.settings["boards"]]
    job.write(files.summary, summary_csv(results))
    job.publish(summary_files(results, job.settings["settings"], job.settings["versions"]))
    job.write(files.closing, closing_text(results, job.settings["report"]))
    job.write(files.failures, "".join(f"{r.name}\n" for r in results if r.status in FAILING))
