"""Simulated annealing with restarts. Its budget counts steps, so a seed fixes the result."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from ladders.design.brief import Brief, Layout
from ladders.design.moves import first_layout, neighbour
from ladders.game.board import Jumps

Cost = Callable[[Layout], float]


@dataclass(frozen=True)
class Schedule:
    restarts: int
    steps: int  # in each restart
    hottest: float
    coldest: float


@dataclass(frozen=True)
class Best:
    cost: float = math.inf
    layout: Layout | None = None


def anneal(
    brief: Brief,
    cost: Cost,
    schedule: Schedule,
    random: Random,
    *,
    model: Jumps | None = None,
    flaws: Callable[[Layout], int] | None = None,
    enough: float = -math.inf,
) -> Best:
    """The cheapest flawless layout seen, or the first that costs no more than `enough`.

    A step never adds a flaw, and only flawless layouts are scored.
    """
    flaws = flaws or brief.flaws
    best = Best()
    cooling = (schedule.coldest / schedule.hottest) ** (1 / schedule.steps)
    for _ in range(schedule.restarts):
        layout = first_layout(brief, random, model or {})
        its_flaws, its_cost, heat = flaws(layout), math.inf, schedule.hottest
        for step in range(schedule.steps if layout else 1):
            heat *= cooling
            proposal = neighbour(brief, layout, random) if step else layout
            if proposal is None or (new_flaws := flaws(proposal)) > its_flaws:
                continue
            new_cost = math.inf if new_flaws else cost(proposal)
            if new_cost <= its_cost - heat * math.log(1 - random.random()):
                layout, its_flaws, its_cost = proposal, new_flaws, new_cost
            if new_cost < best.cost:
                best = Best(new_cost, proposal)
                if new_cost <= enough:
                    return best
    return best
