"""Read a board, and give the verdict that decides whether it goes on."""

from dataclasses import replace
from pathlib import Path

from ladders.analysis.effects import outcome
from ladders.analysis.marking import mark
from ladders.formats.hand_in import Work
from ladders.formats.tables.observed import read_observed
from ladders.game.board import Game
from ladders.game.faults import BoardError
from ladders.pipeline.config.entries import Member
from ladders.pipeline.config.recipe import Recipe, make_like
from ladders.pipeline.config.settings import ObservedKeys
from ladders.pipeline.files import BoardFiles
from ladders.pipeline.store import load, save
from ladders.report.marks import Marked, Pupil, marked
from ladders.report.verdict import SearchOutcome, Verdict


def run(files: BoardFiles, entry: Member) -> None:
    verdict = _judge(entry.lineage, files)
    if entry.observed:
        verdict = _with_trials(verdict, entry.observed)
    for line in (*verdict.faults, *verdict.notes):
        print(line)
    save(files.verdict, verdict)


def _judge(lineage: list[Recipe], files: BoardFiles) -> Verdict:
    recipe = lineage[-1]
    verdict = Verdict(recipe.name, lineage[-2].name if len(lineage) > 1 else None, None)
    try:
        verdict = replace(verdict, like=(like := make_like(lineage)))
        if like and like.checklist and recipe.files and not recipe.designed:
            return _as_hand_in(verdict, recipe.hand_in(like), like)
        reading = recipe.make(like)
    except BoardError as error:
        return replace(verdict, faults=error.faults)
    verdict = replace(verdict, notes=reading.notes, rules_assumed=reading.rules_assumed)
    if not recipe.designed:
        return replace(verdict, game=reading.game)
    search = load(files.design, SearchOutcome)
    game = reading.game.with_board(jumps=search.design.jumps) if search.design else None
    return replace(verdict, game=game, **vars(search))


def _as_hand_in(verdict: Verdict, works: list[Work], handout: Game) -> Verdict:
    """All the boards are marked, and the first goes on to the other stages."""

    def marking(work: Work) -> Marked:
        game = work.game
        return marked(work, mark(game, outcome(game).mean, handout) if game else None, handout)

    pupil, first = Pupil(verdict.name, verdict.like_name or "", list(map(marking, works))), works[0]
    return replace(verdict, game=first.game, faults=first.faults, notes=first.notes, pupil=pupil)


def _with_trials(verdict: Verdict, observed: ObservedKeys) -> Verdict:
    verdict = replace(verdict, observed_source=observed.source)
    if observed.trial:
        return replace(verdict, observed=[observed.trial])
    try:
        trials, notes = read_observed(Path(observed.file or ""))
    except BoardError as error:
        return replace(verdict, game=None, faults=verdict.faults + error.faults)
    return replace(verdict, observed=trials, notes=verdict.notes + notes)
