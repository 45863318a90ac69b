"""Simulated annealing with restarts. Its budget counts steps, so a seed fixes the result."""

import math
from collections.abc import Callable, Iterator, Sequence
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


class Annealer:
    """All the tries of one search, which share one budget of steps."""

    def __init__(self, steps: float, seed: int) -> None:
        self.steps_left = steps
        self.random = Random(seed)

    def anneal(self, problem: Problem, phases: Sequence[Phase], portion: float) -> BestLayout:
        """The first phase explores from fresh layouts. Each later one refines the best so far.

        This try is granted that portion of the steps that are left, and cools over those.
        """
        found: list[BestLayout] = []
        for phase in _within(portion * self.steps_left, phases):
            leaders = [best.layout for best in sorted(found) if best.cost < math.inf]
            for run in range(phase.runs):
                rank = run // 2  # each leader is refined twice
                if rank < len(leaders):
                    start = leaders[rank]
                else:
                    start = first_layout(problem.brief, self.random, problem.model)
                result, steps = _run(problem, start, phase, self.random)
                self.steps_left -= steps
                if result.cost <= problem.enough:
                    return result
                found.append(result)
        return min(found)


def _within(granted: float, phases: Sequence[Phase]) -> Iterator[Phase]:
    """The phases with fewer runs, and then with shorter ones, so that they take no more steps."""
    share = min(granted / sum(phase.runs * phase.steps for phase in phases), 1)
    for phase in phases:
        runs = max(math.floor(phase.runs * share), 1)
        steps = max(math.floor(phase.runs * phase.steps * share / runs), 1)
        yield phase._replace(runs=runs, steps=steps)


def _run(problem: Problem, layout: Layout, phase: Phase, random: Random) -> tuple[BestLayout, int]:
    """The best layout seen on one walk from hot to cold, and the steps that it took."""
    best = BestLayout()
    cost = math.inf
    flaws = problem.flaws(layout)
    heat = phase.hottest
    cooling = (phase.coldest / phase.hottest) ** (1 / phase.steps)
    steps = phase.steps if layout else 1  # without jumps there is nothing to change
    for step in range(steps):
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
                return best, step + 1
    return best, steps
