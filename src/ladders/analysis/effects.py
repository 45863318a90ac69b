"""What the mean would be without a jump, or under another rule. Each is a solve of its own."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from ladders.exact.moments import mean_turns
from ladders.game.board import Game
from ladders.game.machine import compile_game, transition_count
from ladders.game.rules import OVERSHOOTS, THIRD_AGAINS, fair_die
from ladders.game.validation import play_fault

MOST_JUMPS = 200
MOST_TRANSITIONS = 100_000
DIE_SIZES = range(2, 21)
UNNOTICED = 1e-9  # a change in the mean that is smaller, relatively, is rounding

HOUSE_RULES: dict[str, dict[str, Any]] = {
    **{overshoot: {"overshoot": overshoot} for overshoot in OVERSHOOTS},
    **{third: {"again_on": (6,), "third_again": third} for third in THIRD_AGAINS},
    "enter": {"enter_on": (6,)},
    "two_dice": {"dice_count": 2},
    "chains": {"chains": True},
}


@dataclass(frozen=True)
class Outcome:
    ends: bool  # false if a game could go on for ever
    mean: float | None  # None also if it is beyond the solver

    def beyond(self, mean: float) -> float | None:
        if self.mean is None:
            return None
        return self.mean - mean if abs(self.mean - mean) > UNNOTICED * mean else 0.0


@dataclass(frozen=True)
class JumpEffect:
    source: int
    end: int
    uses: float
    ends: bool  # whether every game ends without it
    change: float | None  # in the mean, were it removed

    @property
    def kind(self) -> str:
        return "ladder" if self.end > self.source else "snake"

    @property
    def backfires(self) -> bool:
        """A ladder that lengthens the game, or a snake that shortens it."""
        return bool(self.change and (self.change < 0) == (self.kind == "ladder"))


@dataclass(frozen=True)
class Variant:
    name: str  # a key of HOUSE_RULES
    own: bool  # the board is played this way already
    outcome: Outcome


def within_budget(game: Game) -> bool:
    return transition_count(game) <= MOST_TRANSITIONS


def outcome(game: Game) -> Outcome:
    if play_fault(game):
        return Outcome(ends=False, mean=None)
    mean = mean_turns(compile_game(game))
    return Outcome(ends=True, mean=mean if math.isfinite(mean) else None)


def jump_effects(game: Game, mean: float, uses: Mapping[int, float]) -> list[JumpEffect]:
    """The jump that matters most comes first."""
    jumps, effects = game.board.jumps, []
    for source, end in jumps.items():
        without = outcome(game.with_board(jumps={s: e for s, e in jumps.items() if s != source}))
        effects.append(JumpEffect(source, end, uses[source], without.ends, without.beyond(mean)))
    return sorted(effects, key=lambda e: -math.inf if e.change is None else -abs(e.change))


def house_rules(game: Game) -> list[Variant]:
    """Each common rule on top of the board's own, where it can make a difference."""
    rolls = dict(game.rules.rolls)
    variants = []
    for name, changes in HOUSE_RULES.items():
        needs_six = (6,) in changes.values()
        if (needs_six and 6 not in rolls) or (name == "chains" and not game.board.chained):
            continue
        variant = game.with_rules(**changes)
        if transition_count(variant) <= 10 * MOST_TRANSITIONS:
            variants.append(Variant(name, variant == game, outcome(variant)))
    return variants


def die_sizes(game: Game) -> dict[int, Outcome]:
    """With one fair die of each size in place of the board's dice."""
    return {n: outcome(game.with_rules(die=fair_die(n), dice_count=1)) for n in DIE_SIZES}
