"""The exact figures of one layout after another, from the same machine and solver as any board."""

import functools
import math
from typing import NamedTuple

from ladders.analysis.players import minutes
from ladders.design.brief import Jump, Layout
from ladders.design.target import Target
from ladders.exact import moments
from ladders.exact.players import party_of
from ladders.exact.walk import walk
from ladders.game.board import Game
from ladders.game.machine import Track

MOST_MOVES = 10**7  # for one walk: a board that needs more is far from any playing time
CLEAR_GAIN = 0.05  # turns


class PlayingTime(NamedTuple):
    """In minutes. Infinite if the game may not end."""

    mean: float = math.inf
    p95: float = math.inf  # within which 19 games in 20 end
    margin: float | None = None  # of the mean, if it is simulated


class Scorer:
    def __init__(self, game: Game) -> None:
        self._track = Track(game)
        self._anywhere = Track(game, range(game.board.start, game.board.finish))
        self.scored = 0
        # A run that has settled proposes the same few layouts again and again.
        self.mean = functools.lru_cache(maxsize=2**14)(self._mean)

    def _mean(self, layout: Layout) -> float:
        """Infinite for a game that can go on for ever."""
        self.scored += 1
        mean = moments.mean_turns(self._track.machine(dict(layout)))
        return mean if math.isfinite(mean) else math.inf

    def backfiring(self, layout: Layout) -> list[Jump]:
        """The ladders that save next to no turns in a game, and the snakes that cost none."""
        machine = self._anywhere.machine(dict(layout))
        left = moments.turns_left(machine, moments.solver_for(machine)).tolist()
        state_on = machine.standing()
        landed_on = set(self._track.machine(dict(layout)).landed.ravel().tolist())

        def backfires(source: int, end: int) -> bool:
            if source not in landed_on:
                return True
            saved: float = left[state_on[source]] - left[state_on[end]]
            if not math.isfinite(saved):
                return False  # no game could end without this jump
            intended = saved if end > source else -saved
            return intended < CLEAR_GAIN

        return [jump for jump in layout if backfires(*jump)]

    def minutes(self, layout: Layout, target: Target) -> PlayingTime:
        """For pawns that share their squares, whatever the game's own rule."""
        self.scored += 1
        machine = self._track.machine(dict(layout))
        solver = moments.solver_for(machine)
        left = moments.turns_left(machine, solver)
        if not math.isfinite(left.max()):
            return PlayingTime()
        law = walk(machine, left, MOST_MOVES)
        party = party_of(target.players, law, float(left[0]))
        seconds = target.pace.seconds_for_a_turn(moments.rolls_per_turn(machine, solver, left[0]))

        def in_minutes(turns: float | None) -> float:
            return minutes(turns, seconds) or math.inf

        return PlayingTime(
            mean=in_minutes(party.mean_total_turns), p95=in_minutes(party.p95_total_turns)
        )
