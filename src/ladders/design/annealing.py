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


class BestLayout(NamedTuple):
    cost: float = math.inf
    layout: Layout = ()


@dataclass(frozen=True)
class Problem:
    brief: Brief
    cost: Cost
    flaws: Callable[[Layout], int]  # a step never adds one, and only flawless layouts are scored
    enough: float = -math.inf  # a cost that ends the search
    model: Jumps = field(default_factory=dict)  # where the first runs start, as far as it goes


@dataclass
class Budget:
    """The steps that a whole search has left."""

    steps: float = math.inf


def anneal(problem: Problem, phases: Sequence[Phase], random: Random, budget: Budget) -> BestLayout:
    """The first phase explores from fresh layouts. Each later one refines the best so far.

    It uses at most half of the budget's steps, so that some are left for the next try.
    """
    reserve = budget.steps / 2 if budget.steps < math.inf else 0
    found: list[BestLayout] = []
    for phase in phases:
        leaders = [best.layout for best in sorted(found) if best.cost < math.inf]
        for run in range(phase.runs):
            rank = run // 2  # each leader is refined twice
            if rank < len(leaders):
                start = leaders[rank]
            else:
                start = first_layout(problem.brief, random, problem.model)
            result = _run(problem, start, phase, random, budget, reserve)
            if result.cost <= problem.enough:
                return result
            found.append(result)
            if budget.steps <= reserve:
                return min(found)
    return min(found)


def _run(
    problem: Problem, layout: Layout, phase: Phase, random: Random, budget: Budget, reserve: float
) -> BestLayout:
    """The best layout seen on one walk from hot to cold, or until the budget is at `reserve`."""
    best = BestLayout()
    cost = math.inf
    flaws = problem.flaws(layout)
    heat = phase.hottest
    cooling = (phase.coldest / phase.hottest) ** (1 / phase.steps)
    steps = phase.steps if layout else 1  # without jumps there is nothing to change
    for step in range(steps):
        if budget.steps <= reserve:
            break
        budget.steps -= 1
        heat *= cooling
        # The first step scores the layout that the run starts from.
        proposal = layout if step == 0 else neighbour(problem.brief, layout, random)
        if proposal is None:
            continue
        its_flaws = problem.flaws(proposal)
        if its_flaws > flaws:
            continue
        its_cost = math.inf if its_flaws else problem.cost(proposal)
        # Metropolis's rule: the hotter the run, the likelier it is to accept a worse layout.
        allowance = -heat * math.log(1 - random.random())
        if its_cost <= cost + allowance:
            layout, flaws, cost = proposal, its_flaws, its_cost
        if its_cost < best.cost:
            best = BestLayout(its_cost, proposal)
            if its_cost <= problem.enough:
                break
    return best
