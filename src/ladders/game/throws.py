"""A throw is all the luck in one roll: what the dice show, and how the draws for the jumps fall.

Outcomes that the rules cannot tell apart are one throw. docs/method.md defines their order, on
which every seed's games depend.
"""

from collections import Counter
from fractions import Fraction
from itertools import product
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
        return not (self.ladders_fail if end > source else self.snakes_fail)


def throws_of(rules: Rules) -> dict[Throw, int]:
    """Each throw, in order, with its weight."""
    each = product(_dice(rules).items(), _draws(rules.ladder_chance), _draws(rules.snake_chance))
    return {
        Throw(*dice, ladders_fail, snakes_fail): weight * one * other
        for (dice, weight), (ladders_fail, one), (snakes_fail, other) in each
    }


def total_weight(rules: Rules) -> int:
    dice: int = sum(weight for _, weight in rules.die) ** rules.dice_count
    return dice * rules.ladder_chance.denominator * rules.snake_chance.denominator


def draw_count(rules: Rules) -> int:
    return len(_draws(rules.ladder_chance)) * len(_draws(rules.snake_chance))


def throw_count(rules: Rules) -> int:
    """An upper bound, known without listing them."""
    shown, faces = len(rules.rolls), len(rules.die)
    if rules.one_die_from is not None:
        shown = faces * len(sums(rules.die, rules.dice_count - 1))
    return (shown + faces * ("doubles" in rules.again_on)) * draw_count(rules)


def _dice(rules: Rules) -> dict[tuple[int, int, bool], int]:
    """The weight of each roll, first die and doubles."""
    count, tells_first = rules.dice_count, rules.one_die_from is not None
    weights = Counter({(roll, roll, False): n for roll, n in rules.rolls if not tells_first})
    for face, weight in rules.die:
        for rest, ways in sums(rules.die, count - 1) if tells_first else ():
            weights[face + rest, face, False] = weight * ways
        if "doubles" in rules.again_on:
            shown = (count * face, face if tells_first else count * face)
            weights[*shown, False] -= weight**count
            weights[*shown, True] = weight**count
    return {dice: weight for dice, weight in sorted(weights.items()) if weight}


def _draws(chance: Fraction) -> list[tuple[bool, int]]:
    """Whether the draw fails, and the weight of that."""
    fails = chance.denominator - chance.numerator
    return [(False, chance.numerator), *([(True, fails)] if fails else [])]
