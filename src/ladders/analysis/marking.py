"""A board against its checklist and its `like`: the difference, and the worksheet's bonus."""

from dataclasses import replace
from typing import Literal, NamedTuple

from ladders.analysis.effects import outcome
from ladders.analysis.tables import DataFrame, table
from ladders.game.board import Game, check, missed

BONUS_TURNS = 1


class Mark(NamedTuple):
    mean: float | None
    like_mean: float | None
    difference: float | None
    own_rules: bool  # the board is played otherwise than its like
    fair_difference: float | None  # with the like's rules and special squares
    meets_checklist: bool | None  # the like's, whatever the board's own says. None if it has none.
    bonus: Literal["longer", "shorter"] | None


def mark(game: Game, mean: float | None, like: Game) -> Mark:
    board, like_mean = game.board, outcome(like).mean
    effects = {s: n for s, n in like.board.effects.items() if board.start <= s < board.finish}
    fair = replace(game.with_board(effects=effects), rules=like.rules)

    def beyond_like(turns: float | None) -> float | None:
        return None if turns is None or like_mean is None else turns - like_mean

    gap = beyond_like(mean if fair == game else outcome(fair).mean)
    meets = not missed(board, like.checklist) if like.checklist else None
    marked = Mark(mean, like_mean, beyond_like(mean), fair != game, gap, meets, bonus=None)
    if meets and gap and abs(gap) >= BONUS_TURNS - 1e-9:
        return marked._replace(bonus="longer" if gap > 0 else "shorter")
    return marked


def difference(
    game: Game, mean: float | None, like: Game | None, like_name: str | None
) -> DataFrame:
    return table("difference", [(like_name, *mark(game, mean, like))] if like else [])


def checklist(game: Game, like: Game | None) -> DataFrame:
    """Its own checklist, and that of its like if that is another."""
    lists = {"own": game.checklist}
    if like and like.checklist != game.checklist:
        lists["like"] = like.checklist
    checks = ((whose, c) for whose, wanted in lists.items() for c in check(game.board, wanted))
    return table("checklist", ((of, c.item, c.found, c.wanted, c.met) for of, c in checks))
