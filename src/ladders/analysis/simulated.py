"""What a simulation leaves for the later stages, beside its table of games."""

from dataclasses import dataclass

from ladders.analysis.tally import Tally
from ladders.simulation.replay import Move

MOST_REPLAYED_ROLLS = 300


@dataclass(frozen=True)
class Simulation:
    seed: int
    wanted: int  # games; the tally has fewer if they would pass the budget
    max_rolls: int
    tally: Tally
    first_game: list[Move]  # its first MOST_REPLAYED_ROLLS rolls
