"""Read a board, and give the verdict that decides whether it goes on."""

from dataclasses import replace
from pathlib import Path

from ladders.config.entry import Entry
from ladders.config.settings import ObservedKeys
from ladders.config.verdicts import verdict_of
from ladders.formats.tables.observed import read_observed
from ladders.game.faults import BoardError
from ladders.judging.verdict import SearchOutcome, Verdict
from ladders.output.files import BoardFiles
from ladders.output.store import load, save


def run(files: BoardFiles, entry: Entry) -> None:
    if entry.target:
        entry = replace(entry, search=load(files.design, SearchOutcome))
    verdict = verdict_of(entry)
    if entry.keys.observed:
        verdict = _with_trials(verdict, entry.keys.observed)
    for line in (*verdict.faults, *verdict.notes):
        print(line)
    save(files.verdict, verdict)


def _with_trials(verdict: Verdict, observed: ObservedKeys) -> Verdict:
    verdict = replace(verdict, observed_source=observed.source, rule_from=observed.rule_from)
    if observed.trial:
        return replace(verdict, observed=[observed.trial])
    try:
        trials, notes = read_observed(Path(observed.file or ""))
    except BoardError as error:
        return replace(verdict, game=None, faults=verdict.faults + error.faults)
    return replace(verdict, observed=trials, notes=verdict.notes + notes)
