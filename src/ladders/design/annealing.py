"""Simulated annealing with restarts. Its budget counts steps, so a seed fixes the result."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

from ladders.design.brief import Brief, Layout
from ladders.design.moves import first_layout, neighbour
from ladders.game.board import Jumps

Cost = Callable[[Layout], float]


class Phase(NamedTuple):
    runs: int
    steps: int  # in each run
    hottest: float
    coldest: float


class Best(NamedTuple):
    cost: float = math.inf
    layout: Layout = ()


@dataclass(frozen=True)
class Problem:
    brief: Brief
    cost: Cost
    flaws: Callable[[Layout], int]  # a step never adds one, and only flawless layouts are scored
    enough: float = -math.inf  # a cost that ends the search
    model: Jumps = field(default_factory=dict)  # where the first runs start, as far as it goes


def anneal(problem: Problem, phases: Sequence[Phase], random: Random) -> Best:
    """The first phase explores from fresh layouts. Each later one refines the best so far."""
    found: list[Best] = []
    for phase in phases:
        leaders = [best.layout for best in sorted(found) if best.cost < math.inf]
        for run in range(phase.runs):
            if run // 2 < len(leaders):
                start = leaders[run // 2]
            else:
                start = first_layout(problem.brief, random, problem.model)
            found.append(_run(problem, start, phase, random))
            if found[-1].cost <= problem.enough:
                return found[-1]
    return min(found)


def _run(problem: Problem, layout: Layout, phase: Phase, random: Random) -> Best:
    best, cost, flaws = Best(), math.inf, problem.flaws(layout)
    heat, cooling = phase.hottest, (phase.coldest / phase.hottest) ** (1 / phase.steps)
    for step in range(phase.steps if layout else 1):
        heat *= cooling
        proposal = neighbour(problem.brief, layout, random) if step else layout
        if proposal is None or (its_flaws := problem.flaws(proposal)) > flaws:
            continue
        its_cost = math.inf if its_flaws else problem.cost(proposal)
        if its_cost <= cost - heat * math.log(1 - random.random()):
            layout, flaws, cost = proposal, its_flaws, its_cost
        if its_cost < best.cost:
            best = Best(its_cost, proposal)
            if its_cost <= problem.enough:
                break
    return best
