"""Search for a board's jumps."""

from ladders.config.entry import Entry
from ladders.design.search import design
from ladders.design.target import DesignError
from ladders.game.faults import BoardError
from ladders.judging.verdict import SearchOutcome
from ladders.output.files import BoardFiles
from ladders.output.store import save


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
