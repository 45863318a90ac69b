"""The one road from an entry to its game.

The pipeline, the commands, `ladders.load`, likes and studies all call `verdict_of`. A game is made
of layers, and each wins key by key over those to its right:

    options  >  the entry's keys  >  its file  >  its like  >  the defaults
"""

import hashlib
from dataclasses import replace
from pathlib import Path

from ladders.config.entry import Entry, StudyEntry
from ladders.config.globs import folder_of, from_its_folder_down
from ladders.config.settings import ObservedKeys
from ladders.formats.assembly import Reading, assemble
from ladders.formats.draft import Draft
from ladders.formats.plain import printable
from ladders.formats.recognise import recognise
from ladders.formats.tables.observed import read_observed
from ladders.game.board import Game
from ladders.game.faults import BoardError, Message, sentences
from ladders.judging.verdict import Verdict
from ladders.marking.folder import read_folder
from ladders.marking.hand_in import read_hand_in
from ladders.marking.marks import marked_pupil, parts_behind
from ladders.marking.privacy import may_be_private, withheld
from ladders.marking.work import HandIn, is_handout


def verdict_of(entry: Entry) -> Verdict:
    """The entry's game with its observed trials, or its faults."""
    verdict = _of_the_board(entry)
    if entry.keys.observed:
        return _with_trials(verdict, entry.keys.observed)
    return verdict


def like_of(entry: Entry) -> Game | None:
    """The game that the name of the entry's like gives. Raise BoardError if that is broken."""
    if entry.like is None:
        return None
    verdict = verdict_of(entry.like)
    if verdict.game is None:
        broken = f"{entry.origin}: like: {entry.like.name} is broken. Mend it first."
        raise BoardError(broken, *verdict.faults)
    return verdict.game


def likes_of(study: StudyEntry) -> dict[str, Game]:
    """The games that a study varies, by their names."""
    return {name: game for name, entry in study.boards.items() if (game := like_of(entry))}


def hand_in_of(entry: Entry, handout: Game) -> HandIn:
    """Every board in a pupil's files. Each stands in the place of the entry's file."""

    def make(draft: Draft) -> Reading:
        return _layered(entry, [draft], handout)

    if entry.folder:
        return read_folder(entry.folder, entry.variable, handout, make)
    hand_in = read_hand_in(list(map(Path, entry.files)), entry.variable, handout, make)
    # Someone who gives a command the file's path wants to know why, and sends nothing on.
    if entry.is_listed and may_be_private(hand_in):
        return withheld(hand_in)
    return hand_in


def search_digest(entry: Entry, seed: int) -> str:
    """A checksum of all that a design's search is given. A stored search must have the same."""
    before = verdict_of(entry.before_its_search)
    games = [game.unnamed() for game in (before.game, before.like) if game]
    return hashlib.sha256(repr((games, before.faults, entry.target, seed)).encode()).hexdigest()


def _of_the_board(entry: Entry) -> Verdict:
    like_name = entry.like.name if entry.like else None
    verdict = Verdict(
        name=entry.name,
        like_name=like_name,
        like=None,
        files=list(map(printable, entry.files)),
        has_page=entry.keys.page,
    )
    try:
        like = like_of(entry)
        verdict = replace(verdict, like=like)
        if entry.may_be_hand_in and is_handout(like):
            return _of_a_pupil(verdict, entry, like)
        reading = _layered(entry, entry.file_drafts(), like)
    except BoardError as error:
        return replace(verdict, faults=error.faults)
    design = entry.search.design if entry.search else None
    return replace(verdict, game=reading.game, notes=sentences(reading.notes), design=design)


def _with_trials(verdict: Verdict, observed: ObservedKeys) -> Verdict:
    verdict = replace(verdict, observed_source=observed.source, rule_from=observed.rule_from)
    if observed.trial:
        return replace(verdict, observed=[observed.trial])
    try:
        trials, notes = read_observed(Path(observed.file or ""))
    except BoardError as error:
        return replace(verdict, game=None, faults=verdict.faults + error.faults)
    return replace(verdict, observed=trials, notes=verdict.notes + notes)


def _layered(entry: Entry, of_files: list[Draft], like: Game | None) -> Reading:
    is_designed = entry.keys.design is not None
    return assemble(
        [*of_files, entry.own_draft(), *_designed_jumps(entry), *entry.overrides.drafts()],
        like,
        lend_jumps=not (of_files or is_designed),
        changes=[entry.keys.change or {}, entry.overrides.changed_jumps()],
        awaits_jumps=is_designed and entry.target is None,
    )


def _designed_jumps(entry: Entry) -> list[Draft]:
    if entry.target is None:
        return []
    if entry.search is None:
        raise BoardError(
            f"{entry.name} is designed, and the results do not have it as the config asks for it "
            "now. Type 'ladders run' first."
        )
    if entry.search.design is None:
        raise BoardError(*entry.search.faults)
    jumps = entry.search.design.jumps.items()
    ladders = {foot: top for foot, top in jumps if top > foot}
    snakes = {head: tail for head, tail in jumps if tail < head}
    return [recognise({"ladders": ladders, "snakes": snakes}, entry.origin)]


def _of_a_pupil(verdict: Verdict, entry: Entry, handout: Game) -> Verdict:
    """All the pupil's boards are marked, and the first is the entry's game."""
    hand_in = hand_in_of(entry, handout)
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
