"""Compare all boards, and write the report."""

from collections.abc import Mapping, Sequence

from ladders.pipeline.files import BoardFiles, RunFiles
from ladders.pipeline.receipts import versions
from ladders.pipeline.results import load_result
from ladders.pipeline.store import write
from ladders.report.result import FAILING
from ladders.report.summary import summary_files
from ladders.report.tables import closing_text, summary_csv


def run(files: RunFiles, boards: Sequence[str], settings: Mapping[str, float]) -> None:
    results = [load_result(BoardFiles(files.root, folder)) for folder in boards]
    write(files.summary, summary_csv(results))
    for name, content in summary_files(results, settings, versions()).items():
        write(files.root / name, content)
    write(files.closing, closing_text(results))
    write(files.failures, "".join(f"{r.name}\n" for r in results if r.status in FAILING))
