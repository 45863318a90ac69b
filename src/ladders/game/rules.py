"""The settings of a game. machine.py and meeting.py give them their meaning."""

import functools
import sys
from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING, Any, Literal, get_args, overload

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Overshoot = Literal["finish", "stay", "bounce"]
ThirdAgain = Literal["play", "skip", "undo", "restart"]
Meet = Literal["share", "bump", "swap", "block"]
OVERSHOOTS: tuple[Overshoot, ...] = get_args(Overshoot)
THIRD_AGAINS: tuple[ThirdAgain, ...] = get_args(ThirdAgain)
MEETS: tuple[Meet, ...] = get_args(Meet)

# (value, whole-number weight) in rising order of value, with no common factor in the weights.
Weights = tuple[tuple[int, int], ...]


def fair_die(sides: int) -> Weights:
    return tuple((face, 1) for face in range(1, sides + 1))


USUAL_DIE = fair_die(6)


@dataclass(frozen=True)
class Rules:
    overshoot: Overshoot = "finish"
    die: Weights = USUAL_DIE
    dice_count: int = 1
    chains: bool = False
    again_on: tuple[int | Literal["doubles"], ...] = ()
    third_again: ThirdAgain = "play"
    enter_on: tuple[int, ...] = ()
    one_die_from: int | None = None
    ladder_chance: Fraction = Fraction(1)
    snake_chance: Fraction = Fraction(1)
    meet: Meet = "share"

    @property
    def pawns_meet(self) -> bool:
        return self.meet != "share"

    @property
    def again_on_numbers(self) -> tuple[int, ...]:
        """The numbers in `again_on`. That leaves out doubles, which one die cannot show."""
        return tuple(roll for roll in self.again_on if roll != "doubles")

    @property
    def sides(self) -> int | None:
        """The die's number of sides, if it is fair and numbered from 1."""
        return len(self.die) if self.die == fair_die(len(self.die)) else None

    @property
    def rolls(self) -> Weights:
        """Every sum that the dice can show."""
        return sums(self.die, self.dice_count)

    @property
    def possible_rolls(self) -> set[int]:
        """Every roll that can occur, including those of the one die near the end."""
        possible = {roll for roll, _ in self.rolls}
        if self.one_die_from is not None:
            possible.update(face for face, _ in self.die)
        return possible

    @overload
    def one_die_on(self, square: int) -> bool: ...

    @overload
    def one_die_on(self, square: "NDArray[Any]") -> "NDArray[np.bool_]": ...

    def one_die_on(self, square: Any) -> Any:
        """Whether a pawn on this square, or on each of an array, is on or past `one_die_from`."""
        first = sys.maxsize if self.one_die_from is None else self.one_die_from
        return square >= first


@functools.cache
def sums(die: Weights, count: int) -> Weights:
    """Each total that `count` such dice can show, with its weight."""
    if count == 0:
        return ((0, 1),)
    weights: Counter[int] = Counter()
    for total, ways in sums(die, count - 1):
        for face, weight in die:
            weights[total + face] += ways * weight
    return tuple(sorted(weights.items()))
