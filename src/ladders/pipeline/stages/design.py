"""Search for a board's jumps."""

from ladders.config.entry import Entry
from ladders.config.verdicts import search_digest, verdict_of
from ladders.design.search import design
from ladders.design.target import DesignError
from ladders.game.faults import BoardError
from ladders.judging.verdict import SearchOutcome
from ladders.output.files import BoardFiles
from ladders.output.store import save


def run(files: BoardFiles, entry: Entry, seed: int) -> None:
    assert entry.target  # no other board is sent here
    before = verdict_of(entry.before_its_search)
    digest = search_digest(entry, seed)
    try:
        outcome = SearchOutcome(digest, design(before.good_game, entry.target, seed, before.like))
    except BoardError as error:
        outcome = SearchOutcome(digest, faults=error.faults)
    except DesignError as error:
        outcome = SearchOutcome(digest, faults=[f"{entry.origin}: design: {error}."])
    save(files.design, outcome)
