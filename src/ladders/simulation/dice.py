"""Which rolls game i gets. Stored results depend on this, so it never changes.

A game's key is output i of SplitMix64 (Steele, Lea and Flood, 2014) started from the mixed seed,
and its random words are the outputs of SplitMix64 started from that key. A word, read as a
fraction of 1, gives its first few digits in the base of the dice's total weight. Each digit picks
a roll: the lowest roll takes as many digits as its weight, then the next, and so on.
"""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate, count

WORD = 2**64
GAMMA = 0x9E3779B97F4A7C15


def mix(word: int) -> int:
    word %= WORD
    word = (word ^ word >> 30) * 0xBF58476D1CE4E5B9 % WORD
    word = (word ^ word >> 27) * 0x94D049BB133111EB % WORD
    return word ^ word >> 31


def rolls_per_word(total_weight: int) -> int:
    """Half of a word is left unused, which keeps the bias of its rolls under 1 in 2³²."""
    for rolls in (12, 6, 4, 3, 2):
        if total_weight**rolls <= 2**32:
            return rolls
    return 1


def throws(weights: Sequence[int], seed: int, game: int) -> Iterator[int]:
    """The rolls of one game without end, each as its index in `weights`."""
    bounds = list(accumulate(weights))
    key = mix(mix(seed) + game * GAMMA)
    for counter in count(1):
        word = mix(key + counter * GAMMA)
        for _ in range(rolls_per_word(bounds[-1])):
            digit, word = divmod(word * bounds[-1], WORD)
            yield bisect_right(bounds, digit)
