"""A search for each kind of target."""

import functools
import math
from dataclasses import replace
from itertools import islice

from ladders.analysis.timing import Timing
from ladders.design.aiming import Aim, for_playing_time
from ladders.design.annealing import Annealer, BestLayout, Cost, Phase, Problem
from ladders.design.brief import Brief, Layout, brief_for
from ladders.design.looks import Looks
from ladders.design.moves import first_layout, single_changes
from ladders.design.playability import Playability
from ladders.design.scoring import Scorer
from ladders.design.target import MEAN_WITHIN, Design, DesignError, Target
from ladders.exact.moments import mean_turns
from ladders.game.board import Game, Jumps
from ladders.game.machine import compile_game, transition_count
from ladders.text import as_stated, with_margin

# Costs are logarithms of lengths, so a temperature is a relative change in length.
SHORTEST = (
    Phase(runs=260, steps=8_000, hottest=0.035, coldest=0.008),
    Phase(runs=20, steps=25_000, hottest=0.025, coldest=0.003),
    Phase(runs=4, steps=50_000, hottest=0.015, coldest=0.001),
)
LONGEST = (
    Phase(runs=18, steps=100_000, hottest=0.3, coldest=0.1),
    Phase(runs=8, steps=80_000, hottest=0.22, coldest=0.02),
    Phase(runs=4, steps=60_000, hottest=0.1, coldest=0.003),
)
MEAN = (Phase(runs=4, steps=50_000, hottest=0.03, coldest=0.001),)
MINUTES = (Phase(runs=8, steps=10_000, hottest=0.02, coldest=0.001),)
PLAYABLE = (Phase(runs=3, steps=25_000, hottest=0.012, coldest=0.002),)
LAPSE = 0.025  # what each lapse of playability adds to the cost
FEW_CHANGES = (Phase(runs=20, steps=3_000, hottest=0.05, coldest=0.002),)

# The budgets of whole searches, in steps. Each try takes a portion of what is left.
STEPS_FOR_A_TIME = 30_000
STEPS_FOR_A_MEAN = 1_000_000
STEPS_FOR_AN_EXTREME = 2_780_000
STEPS_FOR_A_DIFFERENCE = 4_000_000
FOR_SINGLE_CHANGES = 1 / 40  # the portion of that
USUAL_JUMPS = 19  # of the classic board
USUAL_SIZE = 606  # transitions of a 10×10 board


def design(game: Game, target: Target, seed: int, like: Game | None = None) -> Design:
    """Jumps for `game` that meet the target. Any that it has only say how many to place."""
    model = None
    if game.board.jumps:
        model = game.board
    elif like is not None:
        model = like.board
    brief = brief_for(game.board, game.checklist, model)
    search = _Search(game, brief, seed, _budget(game, brief, target))
    if target.is_for_a_time:
        return _timed_design(game, target, search)
    concessions: list[str] = []
    if isinstance(target.mean, str):
        layout = search.for_extreme(longest=target.mean == "longest")
    elif target.mean:
        layout = search.for_mean(target.mean)
        concessions = search.playability.concessions(layout)
    else:
        assert like is not None  # the config refuses longer_by and shorter_by without a `like`
        difference = target.longer_by or 0
        if target.shorter_by:
            difference = -target.shorter_by
        layout = search.for_difference(like, difference)
    return Design(
        target=target,
        jumps=dict(sorted(layout)),
        scored=search.scorer.scored,
        concessions=tuple(concessions),
    )


def _budget(game: Game, brief: Brief, target: Target) -> float:
    """The steps of the whole search.

    A step takes longer in a larger game, so the large budgets are cut in proportion. The small one
    for a time grows instead, since many jumps take many steps just to be placed.
    """
    if target.is_for_a_time:
        return STEPS_FOR_A_TIME * math.sqrt(max((brief.ladders + brief.snakes) / USUAL_JUMPS, 1))
    if isinstance(target.mean, str):
        steps = STEPS_FOR_AN_EXTREME
    elif target.mean:
        steps = STEPS_FOR_A_MEAN
    else:
        steps = STEPS_FOR_A_DIFFERENCE
    return steps * min(USUAL_SIZE / transition_count(game), 1)


def _timed_design(game: Game, target: Target, search: "_Search") -> Design:
    found = for_playing_time(game, target, search.scorer, search.for_minutes)
    if not found.is_met:
        raise _time_not_reached(target, found.time)
    return Design(
        target=target,
        jumps=dict(sorted(found.layout)),
        scored=search.scorer.scored,
        timing=found.time,
        leaves_time_unused=found.miss > 0,
        concessions=tuple(search.playability.concessions(found.layout)),
    )


class _Search:
    def __init__(self, game: Game, brief: Brief, seed: int, steps: float) -> None:
        self.scorer = Scorer(game)
        self.playability = Playability(game.board, self.scorer)
        self._brief, self._seed = brief, seed
        self._annealer = Annealer(steps, seed)

    def for_extreme(self, longest: bool) -> Layout:
        def cost(layout: Layout) -> float:
            length = math.log(self.scorer.mean(layout))
            if length == math.inf:  # an endless game is the worst, even in a search for the longest
                return math.inf
            return -length if longest else length

        problem = Problem(self._brief, cost, self._brief.flaws)
        return self._found(
            self._annealer.anneal(problem, LONGEST if longest else SHORTEST, portion=1)
        )

    def for_mean(self, wanted: float) -> Layout:
        def cost(layout: Layout) -> float:
            return abs(math.log(self.scorer.mean(layout) / wanted))

        layout, reached = self._tidy(cost, enough=math.log1p(MEAN_WITHIN / wanted))
        if not reached:
            raise _not_reached(f"a mean of {wanted:g}", f"{self.scorer.mean(layout):,.2f} turns")
        return layout

    def for_minutes(self, target: Target, aim: Aim, start: Layout) -> tuple[Layout, bool]:
        """A layout, and whether it is on this aim by the scorer's guide."""
        nearest = BestLayout(layout=start)
        nearest_in_time = BestLayout()

        def cost(layout: Layout) -> float:
            nonlocal nearest, nearest_in_time
            guide = self.scorer.guide(layout, target)
            miss = aim.miss(guide)
            if miss < nearest.cost:
                nearest = BestLayout(miss, layout)
            if miss < nearest_in_time.cost and guide.p95 <= aim.p95.most:
                nearest_in_time = BestLayout(miss, layout)
            return miss

        # Two times are hard to meet at all, so they keep more steps for the later tries.
        portion = 1 / 3 if target.minutes and target.p95_minutes else 1 / 2
        playable = self._playable(cost, enough=0, model=dict(start), portion=portion)
        if playable is not None:
            return playable, True
        # Go on from the nearest so far, and let jumps run over each other's ends.
        flaws = Looks(self._brief, most_covered=math.inf).flaws
        problem = Problem(self._brief, cost, flaws, enough=0, model=dict(nearest.layout))
        self._annealer.anneal(problem, MINUTES, portion=1 / 2)
        if target.is_a_deadline_alone and nearest_in_time.cost < math.inf:
            nearest = nearest_in_time
        return self._found_tidy(nearest), nearest.cost == 0

    def for_difference(self, like: Game, difference: float) -> Layout:
        """Try every change of one jump. Then find any board, and then one with fewer changes."""
        brief, model = self._brief, like.board.jumps
        like_mean = mean_turns(compile_game(like))
        wanted = like_mean + difference
        if wanted < 1 or math.isnan(wanted):
            raise DesignError(
                f"its like takes {like_mean:,.2f} turns, and no game takes under 1. Ask for less"
            )

        def cost(layout: Layout) -> float:
            """This is zero or less once the mean is as far from the model's as was asked."""
            excess = math.log(self.scorer.mean(layout) / wanted)
            if excess == math.inf:
                return math.inf
            return -excess if difference > 0 else excess

        annealer = self._annealer
        start = first_layout(brief, annealer.random, model)
        if not _changes(start, model):
            tries = int(FOR_SINGLE_CHANGES * annealer.steps_left)
            for layout in islice(single_changes(brief, start, annealer.random), tries):
                annealer.steps_left -= 1
                if not brief.flaws(layout) and cost(layout) <= 0:
                    return layout
        problem = Problem(brief, cost, brief.flaws, enough=0, model=model)
        best = annealer.anneal(problem, LONGEST if difference > 0 else SHORTEST, portion=3 / 4)
        layout = self._found(best)
        if best.cost > 0:
            nearest = f"{self.scorer.mean(layout):,.2f} turns"
            raise _not_reached(f"a mean of {wanted:,.2f}", nearest)
        while _changes(layout, model) > 1:
            closer = self._closer(layout, problem)
            if closer is None:
                break
            layout = closer
        return layout

    def _closer(self, layout: Layout, problem: Problem) -> Layout | None:
        """A layout that also meets the target, with fewer jumps that aren't the model's."""
        most = _changes(layout, problem.model) - 1

        def flaws(other: Layout) -> int:
            return problem.flaws(other) + max(_changes(other, problem.model) - most, 0)

        best = self._annealer.anneal(replace(problem, flaws=flaws), FEW_CHANGES, portion=1 / 20)
        return best.layout if best.cost <= 0 else None

    def _tidy(self, cost: Cost, enough: float) -> tuple[Layout, bool]:
        """A good-looking layout, and whether it meets the target.

        If no playable one does, jumps may cover ever more of each other's ends until one does.
        """
        playable = self._playable(cost, enough, model={}, portion=1 / 10)
        if playable is not None:
            return playable, True
        brief = self._brief
        nearest = BestLayout()
        # Start the draws afresh, so that what this finds doesn't depend on the search above.
        self._annealer.random.seed(self._seed)
        for most_covered in (0, (brief.ladders + brief.snakes) // 3, math.inf):
            problem = Problem(brief, cost, Looks(brief, most_covered).flaws, enough)
            nearest = min(nearest, self._annealer.anneal(problem, MEAN, portion=1 / 2))
            if nearest.cost <= enough:
                break
        return self._found_tidy(nearest), nearest.cost <= enough

    def _playable(self, cost: Cost, enough: float, model: Jumps, portion: float) -> Layout | None:
        """Of the layouts that meet the target, the one with the fewest lapses."""
        on_target: dict[int, Layout] = {}

        @functools.lru_cache(maxsize=2**14)
        def with_lapses(layout: Layout) -> float:
            miss = max(cost(layout) - enough, 0)
            if miss == math.inf:
                return miss
            lapses = self.playability.lapses(layout).total
            if not miss:
                on_target.setdefault(lapses, layout)
            return miss + LAPSE * lapses

        brief = self._brief
        for most_covered in (0, (brief.ladders + brief.snakes) // 3):
            problem = Problem(
                brief, with_lapses, Looks(brief, most_covered).flaws, enough=0, model=model
            )
            if self._annealer.anneal(problem, PLAYABLE, portion).cost == 0:
                break
        return on_target[min(on_target)] if on_target else None

    def _found_tidy(self, best: BestLayout) -> Layout:
        width = self._brief.board.as_drawn.width
        return self._found(best, how=f"on squares of their own, across rows of {width}")

    def _found(self, best: BestLayout, how: str = "without chains") -> Layout:
        if best.cost == math.inf:
            jumps = f"{self._brief.ladders} ladders and {self._brief.snakes} snakes"
            raise DesignError(
                f"no way was found to place {jumps} {how}, so that every game ends. "
                "Ask for fewer, or change the size or the rules"
            )
        return best.layout


def _changes(layout: Layout, model: Jumps) -> int:
    """How many of these jumps the model doesn't have."""
    return sum(model.get(source) != end for source, end in layout)


def _time_not_reached(target: Target, time: Timing) -> DesignError:
    nearest = "too long to be timed"
    if time.minutes is not None:
        nearest = f"{with_margin(time.minutes, time.margin, 2)} minutes"
    if time.p95 is not None:
        nearest += f", with 19 games in 20 within {with_margin(time.p95, time.p95_margin, 2)}"
    if not target.minutes:
        return _not_reached(f"a deadline of {as_stated(target.p95_minutes, 'minute')}", nearest)
    wanted = f"a game of {as_stated(target.minutes, 'minute')}"
    if not target.p95_minutes:
        return _not_reached(wanted, nearest)
    return _not_reached(
        f"{wanted}, 19 in 20 within {target.p95_minutes:g},",
        nearest,
        more=". To ask for the deadline alone, give p95_minutes without minutes",
    )


def _not_reached(wanted: str, nearest: str, more: str = "") -> DesignError:
    return DesignError(
        f"{wanted} was not reached. The nearest board found takes {nearest}. "
        f"Ask for something nearer to that, or change the size, the checklist or the seed{more}"
    )
