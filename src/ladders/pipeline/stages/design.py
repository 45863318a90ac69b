"""Search for a board's jumps."""

from ladders.design.search import design
from ladders.design.target import DesignError, Target
from ladders.game.faults import BoardError
from ladders.pipeline.files import BoardFiles
from ladders.pipeline.job import Job
from ladders.pipeline.recipe import Recipe, make_like
from ladders.pipeline.verdict import SearchOutcome


def run(job: Job[BoardFiles]) -> None:
    lineage = job.setting("lineage", list[Recipe])
    try:
        like = make_like(lineage)
        game = lineage[-1].make(like).game
        found = design(game, job.setting("target", Target), job.settings["seed"], like)
        outcome = SearchOutcome(found, [])
    except BoardError as error:
        outcome = SearchOutcome(None, error.faults)
    except DesignError as error:
        outcome = SearchOutcome(None, [f"{lineage[-1].origin}: design: {error}."])
    job.save(job.files.design, outcome)
