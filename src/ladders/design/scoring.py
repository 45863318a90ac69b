"""The exact figures of one layout after another, from the same machine and solver as any board."""

import functools
import math
from typing import NamedTuple

from ladders.analysis.party import SharingParty
from ladders.analysis.timing import mean_timing
from ladders.design.brief import Jump, Layout
from ladders.design.target import Target
from ladders.exact import moments
from ladders.exact.solution import Solution
from ladders.game.board import Game
from ladders.game.machine import Track

MOST_MOVES = 10**7  # for one walk: a board that needs more is far from any playing time
CLEAR_GAIN = 0.05  # turns


class Guide(NamedTuple):
    """The minutes that steer a search. They are infinite if the game may not end."""

    mean: float = math.inf
    p95: float = math.inf  # within which 19 games in 20 end


class Scorer:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._track = Track(game)
        self._anywhere = Track(game, range(game.board.start, game.board.finish))
        self.scored = 0
        # A run that has settled proposes the same few layouts again and again.
        self.mean = functools.lru_cache(maxsize=2**14)(self._mean)

    def _mean(self, layout: Layout) -> float:
        """The layout's mean, which is infinite if a game can go on for ever."""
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

    def guide(self, layout: Layout, target: Target) -> Guide:
        """The minutes as far as they are quick to work out.

        aiming.py corrects for what this leaves out.

        The pawns share their squares, whatever the game's own rule. The percentile lies as far
        above the mean as that of the party's turns does.
        """
        self.scored += 1
        machine = self._track.machine(dict(layout))
        alone = Solution(machine, only_for=target.players, most_moves=MOST_MOVES)
        if not math.isfinite(alone.turns_left.max()):
            return Guide()
        party = SharingParty(self._game, alone, target.players)
        mean, turns = mean_timing(party, target.pace).minutes, party.averages.turns
        if mean is None or turns is None:
            return Guide()
        p95_turns = alone.law_of_turns(target.players).outlasted_by(0.05) or math.inf
        length_of_a_turn = (party.averages.mean(target.pace.unit_in(self._game)) or 0) / turns
        return Guide(mean=mean, p95=target.pace.minutes(p95_turns * length_of_a_turn) or math.inf)
