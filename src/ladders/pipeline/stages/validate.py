"""Read a board, and give the verdict that decides whether it goes on."""

import sys
from dataclasses import replace
from pathlib import Path

from ladders.formats.observed import read_observed
from ladders.game.faults import BoardError
from ladders.pipeline.files import BoardFiles, pictures_in
from ladders.pipeline.job import Job, load
from ladders.pipeline.recipe import Recipe, make_like
from ladders.pipeline.verdict import SearchOutcome, Verdict


def run(job: Job[BoardFiles]) -> None:
    files = job.files
    verdict = _judge(job.setting("lineage", list[Recipe]), files)
    if job.settings["observed"]:
        verdict = _with_trials(verdict, Path(job.settings["observed"]))
    for line in (*verdict.faults, *verdict.notes):
        print(line, file=sys.stderr)

    if verdict.game is None:  # its earlier results would look current
        for path in (*files.results, *pictures_in(files.folder)):
            path.unlink(missing_ok=True)
    job.save(files.game, verdict.game and verdict.game.as_played())
    job.save(files.verdict, verdict)


def _judge(lineage: list[Recipe], files: BoardFiles) -> Verdict:
    recipe = lineage[-1]
    verdict = Verdict(recipe.name, lineage[-2].name if len(lineage) > 1 else None, None)
    try:
        verdict = replace(verdict, like=make_like(lineage))
        reading = recipe.make(verdict.like)
    except BoardError as error:
        return replace(verdict, faults=error.faults)
    if not recipe.designed:
        return replace(verdict, game=reading.game, notes=reading.notes)
    search = load(files.design, SearchOutcome)
    game = reading.game.with_board(jumps=search.design.jumps) if search.design else None
    return replace(verdict, game=game, notes=reading.notes, **vars(search))


def _with_trials(verdict: Verdict, path: Path) -> Verdict:
    try:
        trials, notes = read_observed(path)
    except BoardError as error:
        return replace(verdict, game=None, faults=verdict.faults + error.faults)
    return replace(verdict, observed=trials, notes=verdict.notes + notes)
