"""What the mean would be without a jump, or under another rule. Each is a solve of its own."""

import math
from collections.abc import Mapping
from typing import Any, NamedTuple

from ladders.analysis.rows import Die, HouseRule, Jump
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
    except EndlessError:
        return Outcome(mean=None, ends=False)
    except PlayError:
        return Outcome(mean=None, ends=None)
    return Outcome(mean=mean if math.isfinite(mean) else None, ends=True)


def change(mean: float | None, before: float | None) -> float | None:
    if mean is None or before is None:
        return None
    return mean - before if abs(mean - before) > ROUNDING * before else 0.0


def jumps(game: Game, mean: float | None, uses: Mapping[int, float]) -> DataFrame:
    """Every jump, in the order of the board. Without `uses`, the game is over the budget."""
    own = game.board.jumps
    rows = []
    for source, end in sorted(own.items()):
        without = Outcome(mean=None, ends=None)
        if uses and len(own) <= MOST_JUMPS:
            without = outcome(game.with_board(jumps={s: e for s, e in own.items() if s != source}))
        row = Jump(
            from_square=source,
            to_square=end,
            kind="ladder" if end > source else "snake",
            uses=uses.get(source),
            change=change(without.mean, mean),
            ends=without.ends,
        )
        rows.append(row)
    return table(Jump, rows)


def rules(game: Game, mean: float | None) -> DataFrame:
    """Each common rule on top of the board's own, where it can make a difference."""
    if mean is None or not within_budget(game):
        return table(HouseRule)
    rows = []
    for name, (words, changes) in HOUSE_RULES.items():
        if (6,) in changes.values() and 6 not in game.rules.possible_rolls:
            continue
        if "chains" in changes and not game.board.chained:
            continue
        variant = game.with_rules(**changes)
        if transition_count(variant) > 10 * MOST_TRANSITIONS:
            continue
        found = outcome(variant)
        row = HouseRule(
            rule=name,
            mean=found.mean,
            change=change(found.mean, mean),
            ends=found.ends,
            own=variant == game,
            description=capitalised(words),
        )
        rows.append(row)
    return table(HouseRule, rows)


def dice(game: Game, mean: float | None) -> DataFrame:
    """With one fair die of each size in place of the board's dice."""
    if mean is None or not within_budget(game):
        return table(Die)
    again_on = tuple(roll for roll in game.rules.again_on if roll != "doubles")
    rows = []
    for sides in DIE_SIZES:
        variant = game.with_rules(die=fair_die(sides), dice_count=1, again_on=again_on)
        found = outcome(variant)
        rows.append(Die(sides=sides, mean=found.mean, ends=found.ends, own=variant == game))
    return table(Die, rows)
