"""Gather a study's parts into its table."""

from ladders.analysis.rows import Variant
from ladders.analysis.study import extra_roll_variants
from ladders.config.entry import StudyEntry
from ladders.config.verdicts import likes_of
from ladders.game.faults import BoardError
from ladders.game.pace import Pace
from ladders.output.files import StudyFiles
from ladders.output.store import save, write
from ladders.report.study import StudyVerdict


def run(files: StudyFiles, entry: StudyEntry, players: int, pace: Pace) -> None:
    try:
        likes = likes_of(entry)
    except BoardError as error:
        verdict = StudyVerdict(name=entry.name, likes={}, faults=error.faults)
    else:
        games = (each for like in likes.values() for each in extra_roll_variants(like, entry.grid))
        miscounted = any(map(pace.miscounts, games))
        verdict = StudyVerdict(name=entry.name, likes=likes, faults=[], is_miscounted=miscounted)
    save(files.verdict, verdict)
    print(f"minutes are for a party of {players}, at {pace}")
    text = ",".join([*entry.grid, *Variant._fields]) + "\n"
    for part in range(entry.parts):
        _header, _, rows = files.part(part).read_text("utf-8").partition("\n")
        text += rows
    write(files.variants, text)
