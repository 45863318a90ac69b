"""A board against its `like`: the difference, and the worksheet's bonus."""

from dataclasses import dataclass, replace
from typing import Literal

from ladders.analysis.effects import outcome
from ladders.game.board import Check, Game, check

BONUS_TURNS = 1


@dataclass(frozen=True)
class Mark:
    like_mean: float | None
    difference: float | None
    checks: list[Check]  # against the like's checklist, whatever the board's own says
    own_rules: bool  # the board is played otherwise than its like
    fair_difference: float | None  # with the like's rules and missed turns

    @property
    def meets_checklist(self) -> bool:
        return all(item.met for item in self.checks)

    @property
    def bonus(self) -> Literal["longer", "shorter"] | None:
        if not self.checks or not self.meets_checklist or self.fair_difference is None:
            return None
        if abs(self.fair_difference) < BONUS_TURNS - 1e-9:
            return None
        return "longer" if self.fair_difference > 0 else "shorter"


def mark(game: Game, mean: float | None, like: Game) -> Mark:
    board, like_mean = game.board, outcome(like).mean
    missed = {s: n for s, n in like.board.miss_turns.items() if board.start <= s < board.finish}
    fair = replace(game.with_board(miss_turns=missed), rules=like.rules)
    fair_mean = mean if fair == game else outcome(fair).mean

    def beyond_like(turns: float | None) -> float | None:
        return None if turns is None or like_mean is None else turns - like_mean

    checks = check(board, like.checklist)
    return Mark(like_mean, beyond_like(mean), checks, fair != game, beyond_like(fair_mean))
