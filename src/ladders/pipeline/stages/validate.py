"""Read a board, and give the verdict that decides whether it goes on."""

from dataclasses import replace
from pathlib import Path

from ladders.config.entry import Entry
from ladders.config.globs import folder_of, from_its_folder_down
from ladders.config.settings import ObservedKeys
from ladders.formats.plain import printable
from ladders.formats.tables.observed import read_observed
from ladders.game.board import Game
from ladders.game.faults import BoardError, Message, sentences
from ladders.judging.verdict import SearchOutcome, Verdict
from ladders.marking.marks import marked_pupil, parts_behind
from ladders.marking.work import HandIn, is_handout
from ladders.output.files import BoardFiles
from ladders.output.store import load, save


def run(files: BoardFiles, entry: Entry) -> None:
    verdict = _judge(entry, files)
    if entry.keys.observed:
        verdict = _with_trials(verdict, entry.keys.observed)
    for line in (*verdict.faults, *verdict.notes):
        print(line)
    save(files.verdict, verdict)


def _judge(entry: Entry, files: BoardFiles) -> Verdict:
    like_name = entry.like.name if entry.like else None
    verdict = Verdict(name=entry.name, like_name=like_name, like=None, has_page=entry.keys.page)
    try:
        like = entry.like_game()
        verdict = replace(verdict, like=like)
        if entry.may_be_hand_in and is_handout(like):
            return _as_hand_in(verdict, entry, like)
        reading = entry.read(like)
    except BoardError as error:
        return replace(verdict, faults=error.faults)
    verdict = replace(verdict, notes=sentences(reading.notes))
    if not entry.target:
        return replace(verdict, game=reading.game)
    search = load(files.design, SearchOutcome)
    game = reading.game.with_board(jumps=search.design.jumps) if search.design else None
    return replace(verdict, game=game, **vars(search))


def _as_hand_in(verdict: Verdict, entry: Entry, handout: Game) -> Verdict:
    """All the boards are marked, and the first goes on to the other stages."""
    hand_in = entry.hand_in(handout)
    first = hand_in.works[0]
    pupil = marked_pupil(verdict.name, hand_in, handout, verdict.like_name or "")
    parts = parts_behind(pupil, hand_in)
    return replace(
        verdict,
        game=first.game,
        faults=_with_short_paths(first.faults, entry),
        notes=_with_short_paths(first.notes + hand_in.notes, entry),
        pupil=pupil,
        marked_files=_files_of(parts),
        withheld_files=_files_of([part for part in parts if part.is_withheld]),
    )


def _files_of(parts: list[HandIn]) -> list[str]:
    return sorted({printable(str(file)) for part in parts for file in part.files})


def _with_short_paths(messages: list[Message], entry: Entry) -> list[str]:
    """Each file is named from the class's folder down."""
    lines = sentences(messages)
    for pattern in entry.keys.file or ():
        for file in entry.all_files:
            if file.is_relative_to(folder_of(pattern)):
                short = printable(str(from_its_folder_down(file, pattern)))
                lines = [line.replace(printable(str(file)), short) for line in lines]
    return lines


def _with_trials(verdict: Verdict, observed: ObservedKeys) -> Verdict:
    verdict = replace(verdict, observed_source=observed.source, rule_from=observed.rule_from)
    if observed.trial:
        return replace(verdict, observed=[observed.trial])
    try:
        trials, notes = read_observed(Path(observed.file or ""))
    except BoardError as error:
        return replace(verdict, game=None, faults=verdict.faults + error.faults)
    return replace(verdict, observed=trials, notes=verdict.notes + notes)
