"""Everything exact that a board's page says beyond its figures. What is over budget is None."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ladders.analysis import effects
from ladders.analysis.effects import JumpEffect, Outcome, Variant
from ladders.analysis.marking import Mark, mark
from ladders.analysis.observed import Observation, observe
from ladders.analysis.squares import Arrow, Traffic, arrows, traffic
from ladders.exact.solution import Solution
from ladders.formats.trial import Trial
from ladders.game.board import Game
from ladders.game.limits import MOST_DIAGRAM_CELLS
from ladders.game.machine import Machine
from ladders.simulation.replay import Move, follow

MOST_ROUTE_ROLLS = 40


@dataclass(frozen=True)
class Explanation:
    worst_turns_left: float | None
    route: list[Move] | None
    arrows: list[Arrow] | None
    traffic: Traffic | None
    jumps: list[JumpEffect] | None
    house_rules: list[Variant] | None
    die_sizes: dict[int, Outcome] | None
    mark: Mark | None
    observation: Observation | None


def explain(
    game: Game, machine: Machine, solution: Solution, like: Game | None, observed: Sequence[Trial]
) -> Explanation:
    mean, route = solution.mean, np.searchsorted(machine.rolls, solution.shortest_rolls)
    affordable = mean is not None and effects.within_budget(game)
    flows = jumps = None
    if mean and affordable and (rolls_from := solution.rolls_from) is not None:
        flows = traffic(game, machine, rolls_from, solution.turns_left)
        if len(game.board.jumps) <= effects.MOST_JUMPS:
            jumps = effects.jump_effects(game, mean, flows.uses)
    return Explanation(
        worst_turns_left=mean and float(solution.turns_left.max()),
        route=list(follow(machine, route)) if len(route) <= MOST_ROUTE_ROLLS else None,
        arrows=arrows(machine) if game.board.cells <= MOST_DIAGRAM_CELLS else None,
        traffic=flows,
        jumps=jumps,
        house_rules=effects.house_rules(game) if affordable else None,
        die_sizes=effects.die_sizes(game) if affordable else None,
        mark=mark(game, mean, like) if like else None,
        observation=observe(game, solution, observed) if observed else None,
    )
