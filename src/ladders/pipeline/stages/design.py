"""Search for a board's jumps."""

from ladders.design.search import design
from ladders.design.target import DesignError
from ladders.game.faults import BoardError
from ladders.judging.verdict import SearchOutcome
from ladders.pipeline.config.entry import Entry
from ladders.pipeline.files import BoardFiles
from ladders.pipeline.store import save


def run(files: BoardFiles, entry: Entry, seed: int) -> None:
    assert entry.target  # no other board is sent here
    try:
        like = entry.like_game()
        outcome = SearchOutcome(design(entry.read(like).game, entry.target, seed, like), [])
    except BoardError as error:
        outcome = SearchOutcome(None, error.faults)
    except DesignError as error:
        outcome = SearchOutcome(None, [f"{entry.origin}: design: {error}."])
    save(files.design, outcome)
