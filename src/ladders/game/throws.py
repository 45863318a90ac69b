"""A throw is all the luck in one roll: what the dice show, and how the draws for the jumps fall.

Outcomes that the rules cannot tell apart are one throw. docs/method.md defines their order, on
which every seed's games depend.
"""

from collections import Counter
from fractions import Fraction
from typing import NamedTuple

from ladders.game.rules import Rules, sums


class Throw(NamedTuple):
    roll: int
    first_die: int  # the roll itself, unless one die is rolled near the end
    doubles: bool  # false unless they roll again
    ladders_fail: bool
    snakes_fail: bool

    def shows(self, one_die: bool) -> int:
        return self.first_die if one_die else self.roll

    def rolls_again(self, rules: Rules, one_die: bool) -> bool:
        return self.shows(one_die) in rules.again_on or (self.doubles and not one_die)

    def takes(self, source: int, end: int) -> bool:
        """Whether this throw lets a pawn take the jump."""
        fails = self.ladders_fail if end > source else self.snakes_fail
        return not fails


def throws_of(rules: Rules) -> dict[Throw, int]:
    """Each throw, in order, with its weight."""
    weights = {}
    for dice, dice_weight in _dice(rules).items():
        for ladders_fail, ladder_weight in _draws(rules.ladder_chance):
            for snakes_fail, snake_weight in _draws(rules.snake_chance):
                throw = Throw(*dice, ladders_fail=ladders_fail, snakes_fail=snakes_fail)
                weights[throw] = dice_weight * ladder_weight * snake_weight
    return weights


def total_weight(rules: Rules) -> int:
    dice: int = sum(weight for _, weight in rules.die) ** rules.dice_count
    return dice * rules.ladder_chance.denominator * rules.snake_chance.denominator


def draw_count(rules: Rules) -> int:
    return len(_draws(rules.ladder_chance)) * len(_draws(rules.snake_chance))


def throw_count(rules: Rules) -> int:
    """An upper bound on the number of throws, known without listing them."""
    faces = len(rules.die)
    if rules.one_die_from is None:
        outcomes = len(rules.rolls)
    else:
        outcomes = faces * len(sums(rules.die, rules.dice_count - 1))
    if "doubles" in rules.again_on:
        outcomes += faces
    return outcomes * draw_count(rules)


def _dice(rules: Rules) -> dict[tuple[int, int, bool], int]:
    """The weight of each roll, first die and doubles."""
    count = rules.dice_count
    first_die_matters = rules.one_die_from is not None
    weights: Counter[tuple[int, int, bool]] = Counter()
    if first_die_matters:
        for face, weight in rules.die:
            for rest, ways in sums(rules.die, count - 1):
                weights[face + rest, face, False] = weight * ways
    else:
        for roll, weight in rules.rolls:
            weights[roll, roll, False] = weight
    if "doubles" in rules.again_on:
        # Split the doubles off from the other ways to make the same roll.
        for face, weight in rules.die:
            roll = count * face
            first_die = face if first_die_matters else roll
            weights[roll, first_die, False] -= weight**count
            weights[roll, first_die, True] = weight**count
    return {dice: weight for dice, weight in sorted(weights.items()) if weight}


def _draws(chance: Fraction) -> list[tuple[bool, int]]:
    """Whether the draw fails, and the weight of that."""
    draws = [(False, chance.numerator)]
    if chance != 1:
        draws.append((True, chance.denominator - chance.numerator))
    return draws
