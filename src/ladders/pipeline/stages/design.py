"""Search for a board's jumps."""

from ladders.design.search import design
from ladders.design.target import DesignError
from ladders.game.faults import BoardError
from ladders.pipeline.config.entries import Member
from ladders.pipeline.config.recipe import make_like
from ladders.pipeline.files import BoardFiles
from ladders.pipeline.store import save
from ladders.report.verdict import SearchOutcome


def run(files: BoardFiles, entry: Member, seed: int) -> None:
    assert entry.target  # no other board is sent here
    recipe = entry.lineage[-1]
    try:
        like = make_like(entry.lineage)
        outcome = SearchOutcome(design(recipe.make(like).game, entry.target, seed, like), [])
    except BoardError as error:
        outcome = SearchOutcome(None, error.faults)
    except DesignError as error:
        outcome = SearchOutcome(None, [f"{recipe.origin}: design: {error}."])
    save(files.design, outcome)
