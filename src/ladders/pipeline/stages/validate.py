"""Read a board, and give the verdict that decides whether it goes on."""

from dataclasses import replace

from ladders.config.entry import Entry
from ladders.config.verdicts import verdict_of
from ladders.judging.verdict import SearchOutcome
from ladders.output.files import BoardFiles
from ladders.output.store import load, save


def run(files: BoardFiles, entry: Entry) -> None:
    if entry.target:
        entry = replace(entry, search=load(files.design, SearchOutcome))
    verdict = verdict_of(entry)
    for line in (*verdict.faults, *verdict.notes):
        print(line)
    save(files.verdict, verdict)
