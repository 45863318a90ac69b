"""A search for each kind of target."""

import functools
import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice
from random import Random

from ladders.design.annealing import Best, Cost, Phase, Problem, anneal
from ladders.design.brief import Brief, Layout, brief_for
from ladders.design.looks import Looks
from ladders.design.moves import first_layout, single_changes
from ladders.design.playability import Playability
from ladders.design.scoring import Scorer
from ladders.design.target import MEAN_WITHIN, MINUTES_WITHIN, Design, DesignError, Target
from ladders.exact.moments import mean_turns
from ladders.game.board import Game, Jumps
from ladders.game.machine import compile_game, transition_count

# Costs are logarithms of lengths, so a temperature is a relative change in length.
SHORTEST = (
    Phase(260, 8_000, 0.035, 0.008),
    Phase(20, 25_000, 0.025, 0.003),
    Phase(4, 50_000, 0.015, 0.001),
)
LONGEST = (Phase(18, 100_000, 0.3, 0.1), Phase(8, 80_000, 0.22, 0.02), Phase(4, 60_000, 0.1, 0.003))
MEAN = (Phase(4, 50_000, 0.03, 0.001),)
MINUTES = (Phase(2, 40_000, 0.02, 0.001),)
PLAYABLE = (Phase(3, 25_000, 0.012, 0.002),)
LAPSE = 0.025  # what each lapse of playability adds to the cost
FEW_CHANGES = (Phase(20, 3_000, 0.05, 0.002),)
MOST_SINGLE_CHANGES = 100_000
USUAL_SIZE = 606  # transitions of a 10×10 board. Larger games get fewer steps, in proportion.


def design(game: Game, target: Target, seed: int, like: Game | None = None) -> Design:
    """Jumps for `game` that meet the target. Any that it has only say how many to place."""
    model = game.board if game.board.jumps else like.board if like else None
    search = _Search(game, brief_for(game.board, game.checklist, model), seed)
    if target.minutes and target.players > 1 and game.rules.pawns_meet:
        raise DesignError(
            "minutes cannot be designed for pawns that meet, as each of the thousands of boards "
            "tried would need a simulation. Ask for a mean, or design it with meet: share"
        )
    if target.minutes:
        return search.for_minutes(target, target.minutes)
    if isinstance(target.mean, str):
        layout = search.for_extreme(longest=target.mean == "longest")
    elif target.mean:
        layout = search.for_mean(target.mean)
        concessions = search.playability.concessions(layout)
        return Design(
            target, dict(sorted(layout)), search.scorer.scored, concessions=tuple(concessions)
        )
    else:
        assert like is not None  # the config asks for one
        layout = search.for_difference(like, target.longer_by or -(target.shorter_by or 0))
    return Design(target, dict(sorted(layout)), search.scorer.scored)


class _Search:
    def __init__(self, game: Game, brief: Brief, seed: int) -> None:
        self.scorer = Scorer(game)
        self.playability = Playability(game.board, self.scorer)
        self._brief, self._seed = brief, seed
        self._random = Random(seed)
        self._share = min(USUAL_SIZE / transition_count(game), 1.0)

    def for_extreme(self, longest: bool) -> Layout:
        def cost(layout: Layout) -> float:
            length = math.log(self.scorer.mean(layout))
            return -length if longest and length < math.inf else length

        problem = Problem(self._brief, cost, self._brief.flaws)
        return self._found(self._anneal(problem, LONGEST if longest else SHORTEST))

    def for_mean(self, wanted: float) -> Layout:
        def cost(layout: Layout) -> float:
            return abs(math.log(self.scorer.mean(layout) / wanted))

        layout, reached = self._tidy(cost, MEAN, enough=math.log1p(MEAN_WITHIN / wanted))
        if not reached:
            raise _not_reached(f"a mean of {wanted:g}", f"{self.scorer.mean(layout):,.2f} turns")
        return layout

    def for_minutes(self, target: Target, wanted: float) -> Design:
        def cost(layout: Layout) -> float:
            mean, p95 = self.scorer.minutes(layout, target)
            off = max(abs(math.log(mean / wanted)) - math.log1p(MINUTES_WITHIN), 0)
            return off + (max(math.log(p95 / target.p95_minutes), 0) if target.p95_minutes else 0)

        layout, reached = self._tidy(cost, MINUTES, enough=0)
        mean, p95 = self.scorer.minutes(layout, target)
        if not reached:
            limit = f", 19 in 20 within {target.p95_minutes:g}," if target.p95_minutes else ""
            nearest = f"{mean:,.2f} minutes, with 19 games in 20 within {p95:,.2f}"
            raise _not_reached(f"a game of {wanted:g} minutes{limit}", nearest)
        concessions = tuple(self.playability.concessions(layout))
        return Design(target, dict(sorted(layout)), self.scorer.scored, mean, p95, concessions)

    def for_difference(self, like: Game, difference: float) -> Layout:
        """Try every change of one jump. Then find any board, and then one with fewer changes."""
        brief, model = self._brief, like.board.jumps
        like_mean = mean_turns(compile_game(like))
        wanted = like_mean + difference
        if not wanted >= 1:
            raise DesignError(
                f"its like takes {like_mean:,.2f} turns, and no game takes under 1. Ask for less"
            )

        def cost(layout: Layout) -> float:
            excess = math.log(self.scorer.mean(layout) / wanted)
            return -excess if difference > 0 and excess < math.inf else excess

        start = first_layout(brief, self._random, model)
        if not _changes(start, model):
            tries = int(MOST_SINGLE_CHANGES * self._share)
            for layout in islice(single_changes(brief, start, self._random), tries):
                if not brief.flaws(layout) and cost(layout) <= 0:
                    return layout
        problem = Problem(brief, cost, brief.flaws, enough=0, model=model)
        best = self._anneal(problem, LONGEST if difference > 0 else SHORTEST)
        layout = self._found(best)
        if best.cost > 0:
            nearest = f"{self.scorer.mean(layout):,.2f} turns"
            raise _not_reached(f"a mean of {wanted:,.2f}", nearest)
        while _changes(layout, model) > 1 and (closer := self._closer(layout, problem)):
            layout = closer
        return layout

    def _closer(self, layout: Layout, problem: Problem) -> Layout | None:
        """A layout that also meets the target, with fewer jumps that aren't the model's."""
        most = _changes(layout, problem.model) - 1

        def flaws(other: Layout) -> int:
            return problem.flaws(other) + max(_changes(other, problem.model) - most, 0)

        best = self._anneal(replace(problem, flaws=flaws), FEW_CHANGES)
        return best.layout if best.cost <= 0 else None

    def _tidy(self, cost: Cost, phases: Sequence[Phase], enough: float) -> tuple[Layout, bool]:
        """The most playable board on target. Failing that, one with ever fewer ends in view."""
        if (playable := self._playable(cost, enough)) is not None:
            return playable, True
        brief, nearest = self._brief, Best()
        self._random = Random(self._seed)  # so what this finds doesn't depend on the search above
        for most_covered in (0, (brief.ladders + brief.snakes) // 3, math.inf):
            problem = Problem(brief, cost, Looks(brief, most_covered).flaws, enough)
            nearest = min(nearest, self._anneal(problem, phases))
            if nearest.cost <= enough:
                break
        how = f"on squares of their own, across rows of {brief.board.as_drawn.width}"
        return self._found(nearest, how), nearest.cost <= enough

    def _playable(self, cost: Cost, enough: float) -> Layout | None:
        """Of the layouts that meet the target, the one with the fewest lapses."""
        on_target: dict[int, Layout] = {}

        @functools.lru_cache(maxsize=2**14)
        def with_lapses(layout: Layout) -> float:
            if (miss := max(cost(layout) - enough, 0)) == math.inf:
                return miss
            lapses = self.playability.lapses(layout).total
            if not miss:
                on_target.setdefault(lapses, layout)
            return miss + LAPSE * lapses

        brief = self._brief
        for most_covered in (0, (brief.ladders + brief.snakes) // 3):
            problem = Problem(brief, with_lapses, Looks(brief, most_covered).flaws, enough=0)
            if self._anneal(problem, PLAYABLE).cost == 0:
                break
        return on_target[min(on_target)] if on_target else None

    def _found(self, best: Best, how: str = "without chains") -> Layout:
        if best.cost == math.inf:
            jumps = f"{self._brief.ladders} ladders and {self._brief.snakes} snakes"
            raise DesignError(
                f"no way was found to place {jumps} {how}, so that every game ends. "
                "Ask for fewer, or change the size or the rules"
            )
        return best.layout

    def _anneal(self, problem: Problem, phases: Sequence[Phase]) -> Best:
        def scaled(phase: Phase) -> Phase:
            runs = math.ceil(phase.runs * self._share)
            steps = math.ceil(phase.runs * phase.steps * self._share / runs)
            return phase._replace(runs=runs, steps=steps)

        return anneal(problem, list(map(scaled, phases)), self._random)


def _changes(layout: Layout, model: Jumps) -> int:
    return sum(model.get(source) != end for source, end in layout)


def _not_reached(wanted: str, nearest: str) -> DesignError:
    return DesignError(
        f"{wanted} was not reached. The nearest board found takes {nearest}. "
        "Ask for something nearer to that, or change the size, the checklist or the seed"
    )
