"""What a game would take without a jump, or with another die. Each is a solve of its own."""

import math
from collections.abc import Mapping
from typing import NamedTuple

from ladders.analysis.party import SharingParty
from ladders.analysis.rows import Die, JumpEffect
from ladders.analysis.tables import DataFrame, table
from ladders.analysis.timing import MOST_MOVES, Company, mean_timing
from ladders.exact.moments import mean_turns
from ladders.exact.solution import Solution
from ladders.game.board import Game
from ladders.game.ending import EndlessError, PlayError, sound_machine
from ladders.game.machine import compile_game, transition_count
from ladders.game.rules import fair_die

MOST_JUMPS = 200
MOST_TRANSITIONS = 100_000
DIE_SIZES = range(2, 21)
ROUNDING = 1e-9  # a change in the mean that is smaller, relatively, is none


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


def jumps(game: Game, mean: float | None, uses: Mapping[int, float], company: Company) -> DataFrame:
    """Every jump, in the order of the board. Without `uses`, the game is over the budget."""
    own = game.board.jumps
    is_affordable = bool(uses) and len(own) <= MOST_JUMPS
    most_moves = MOST_MOVES // (len(own) + 1)  # the games with and without each jump share it
    minutes = _mean_minutes(game, company, most_moves) if is_affordable else None
    rows = []
    for source, end in sorted(own.items()):
        without = game.with_board(jumps={s: e for s, e in own.items() if s != source})
        found = outcome(without) if is_affordable else Outcome(mean=None, ends=None)
        its_minutes = None
        if minutes and found.mean:
            its_minutes = _mean_minutes(without, company, most_moves)
        row = JumpEffect(
            from_square=source,
            to_square=end,
            kind="ladder" if end > source else "snake",
            uses=uses.get(source),
            change=change(found.mean, mean),
            ends=found.ends,
            change_minutes=change(its_minutes, minutes),
        )
        rows.append(row)
    return table(JumpEffect, rows)


def _mean_minutes(game: Game, company: Company, most_moves: int) -> float | None:
    """The party's exact mean. For pawns that meet, that would take too long for every jump."""
    if game.rules.pawns_meet and company.players > 1:
        return None
    alone = Solution(compile_game(game), only_for=company.players, most_moves=most_moves)
    return mean_timing(SharingParty(game, alone, company.players), company.pace).minutes


def dice(game: Game, mean: float | None) -> DataFrame:
    """The mean for each size of one fair die, used in place of the board's own dice."""
    if mean is None or not within_budget(game):
        return table(Die)
    again_on = game.rules.again_on_numbers
    rows = []
    for sides in DIE_SIZES:
        variant = game.with_rules(die=fair_die(sides), dice_count=1, again_on=again_on)
        found = outcome(variant)
        rows.append(Die(sides=sides, mean=found.mean, ends=found.ends, own=variant == game))
    return table(Die, rows)
