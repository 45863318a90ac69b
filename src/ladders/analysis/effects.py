"""What the mean would be without a jump, or under another rule. Each is a solve of its own."""

import math
from collections.abc import Mapping
from typing import Any, NamedTuple

from ladders.analysis.tables import DataFrame, table
from ladders.exact.moments import mean_turns
from ladders.game.board import Game
from ladders.game.ending import EndlessError, PlayError, sound_machine
from ladders.game.machine import transition_count
from ladders.game.rules import fair_die
from ladders.game.words import AT_THE_FINISH, capitalised

MOST_JUMPS = 200
MOST_TRANSITIONS = 100_000
DIE_SIZES = range(2, 21)
ROUNDING = 1e-9  # a change in the mean that is smaller, relatively, is none

_THIRD_SIXES = {
    "play": "",
    "skip": ", but a third 6 is lost",
    "undo": ", but a third 6 undoes the turn",
    "restart": ", but a third 6 sends you to the start",
}
HOUSE_RULES: dict[str, tuple[str, dict[str, Any]]] = {  # the words for each, and its settings
    **{f"overshoot: {o}": (words, {"overshoot": o}) for o, words in AT_THE_FINISH.items()},
    **{
        f"third_again: {third}": (f"a 6 rolls again{but}", {"again_on": (6,), "third_again": third})
        for third, but in _THIRD_SIXES.items()
    },
    "enter_on: 6": ("a 6 is needed to leave the start", {"enter_on": (6,)}),
    "dice_count: 2": ("two dice are added up", {"dice_count": 2}),
    "chains: true": ("one jump leads on to the next", {"chains": True}),
}


class Outcome(NamedTuple):
    mean: float | None  # None also if it is beyond the solver
    ends: bool | None  # false if a game could go on for ever, and None if it is over a limit


def within_budget(game: Game) -> bool:
    return transition_count(game) <= MOST_TRANSITIONS


def outcome(game: Game) -> Outcome:
    try:
        mean = mean_turns(sound_machine(game))
    except PlayError as error:
        return Outcome(None, False if isinstance(error, EndlessError) else None)
    return Outcome(mean if math.isfinite(mean) else None, True)


def change(mean: float | None, before: float | None) -> float | None:
    if mean is None or before is None:
        return None
    return mean - before if abs(mean - before) > ROUNDING * before else 0.0


def jumps(game: Game, mean: float | None, uses: Mapping[int, float]) -> DataFrame:
    """Every jump, in the order of the board. Without `uses`, the game is over the budget."""
    own, rows = game.board.jumps, []
    for source, end in sorted(own.items()):
        without = Outcome(None, None)
        if uses and len(own) <= MOST_JUMPS:
            without = outcome(game.with_board(jumps={s: e for s, e in own.items() if s != source}))
        kind = "ladder" if end > source else "snake"
        rows.append((source, end, kind, uses.get(source), change(without.mean, mean), without.ends))
    return table("jumps", rows)


def rules(game: Game, mean: float | None) -> DataFrame:
    """Each common rule on top of the board's own, where it can make a difference."""
    rolls, rows = game.rules.possible_rolls, []
    for name, (words, changes) in HOUSE_RULES.items() if mean and within_budget(game) else ():
        needs_six = (6,) in changes.values()
        if (needs_six and 6 not in rolls) or ("chains" in changes and not game.board.chained):
            continue
        variant = game.with_rules(**changes)
        if transition_count(variant) <= 10 * MOST_TRANSITIONS:
            its_mean, ends = outcome(variant)
            rows.append(
                (name, its_mean, change(its_mean, mean), ends, variant == game, capitalised(words))
            )
    return table("rules", rows)


def dice(game: Game, mean: float | None) -> DataFrame:
    """With one fair die of each size in place of the board's dice."""
    sizes = DIE_SIZES if mean and within_budget(game) else ()
    rolls = tuple(roll for roll in game.rules.again_on if roll != "doubles")
    one_die = game.with_rules(dice_count=1, again_on=rolls)
    variants = {sides: one_die.with_rules(die=fair_die(sides)) for sides in sizes}
    return table("dice", ((n, *outcome(each), each == game) for n, each in variants.items()))
