"""Solve some of a study's variants."""

from contextlib import suppress

from ladders.analysis.study import size, study
from ladders.config.entry import StudyEntry
from ladders.config.verdicts import likes_of
from ladders.game.faults import BoardError
from ladders.game.pace import Pace
from ladders.output.files import StudyFiles
from ladders.output.store import write
from ladders.pipeline.csv_files import write_table


def run(files: StudyFiles, part: int, entry: StudyEntry, players: int, pace: Pace) -> None:
    write(files.part(part), "")
    with suppress(BoardError):  # the rule that gathers the parts reports a broken like
        first = size(entry.grid) * part // entry.parts
        last = size(entry.grid) * (part + 1) // entry.parts
        table = study(likes_of(entry), entry.grid, players, pace, range(first, last))
        write_table(files.part(part), table)
