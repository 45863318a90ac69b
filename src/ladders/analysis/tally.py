"""Counts of the simulated games, kept as they stream by, so that no later stage reads them all."""

from collections import Counter
from dataclasses import dataclass, field

import numpy as np

from ladders.game.machine import Floats, Ints

# Numbers of games at which the running mean is noted: 40 to each power of ten.
_MARKS = np.unique(np.round(np.logspace(0, 13, 521)).astype(np.int64))


@dataclass
class Tally:
    counts: Counter[int] = field(default_factory=Counter)  # turns: games that took so many
    games: int = 0
    turns: int = 0
    running: dict[int, float] = field(default_factory=dict)  # games so far: their mean

    def add(self, turns: Ints) -> None:
        if turns.max() < len(turns):
            games = np.bincount(turns)
            lengths = np.flatnonzero(games)
            games = games[lengths]
        else:
            lengths, games = np.unique(turns, return_counts=True)
        self.counts.update(dict(zip(lengths.tolist(), games.tolist(), strict=True)))

        marks = _MARKS[(self.games < _MARKS) & (self.games + len(turns) > _MARKS)] - self.games
        for stretch in np.split(turns, marks):
            self.games += len(stretch)
            self.turns += int(stretch.sum())
            self.running[self.games] = self.mean

    @property
    def mean(self) -> float:
        return self.turns / self.games

    def share_over(self, turns: Ints) -> Floats:
        """The share of the games that took more than each of `turns`."""
        lengths, games = np.array(sorted(self.counts.items())).T
        over = np.append(np.cumsum(games[::-1])[::-1], 0)
        shares: Floats = over[np.searchsorted(lengths, turns, side="right")] / self.games
        return shares


@dataclass(frozen=True)
class Simulation:
    """What a simulation leaves for the later stages, beside its table of games."""

    seed: int
    wanted: int  # games; the tally has fewer if they would pass the budget
    max_rolls: int
    tally: Tally
