"""A board against its checklist and its `like`: the difference, and the worksheet's bonus."""

from dataclasses import replace
from typing import Literal, NamedTuple

from ladders.analysis.effects import outcome
from ladders.analysis.rows import ChecklistItem, Difference
from ladders.analysis.tables import DataFrame, table
from ladders.analysis.timing import Company, Timing, margin_between, quick_solution
from ladders.game.board import Game, check, missed
from ladders.game.machine import compile_game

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
    board = game.board
    like_mean = outcome(like).mean
    effects = {s: n for s, n in like.board.effects.items() if board.start <= s < board.finish}
    fair = replace(game.with_board(effects=effects), rules=like.rules)

    def beyond_like(turns: float | None) -> float | None:
        return None if turns is None or like_mean is None else turns - like_mean

    gap = beyond_like(mean if fair == game else outcome(fair).mean)
    meets = not missed(board, like.checklist) if like.checklist else None
    bonus: Literal["longer", "shorter"] | None = None
    if meets and gap is not None and abs(gap) >= BONUS_TURNS - 1e-9:
        bonus = "longer" if gap > 0 else "shorter"
    return Mark(
        mean=mean,
        like_mean=like_mean,
        difference=beyond_like(mean),
        own_rules=fair != game,
        fair_difference=gap,
        meets_checklist=meets,
        bonus=bonus,
    )


def difference(
    game: Game, mean: float | None, own: Timing, company: Company, like: Game, like_name: str
) -> Difference:
    """Compare a game with its like. `mean` is its turns for one player, and `own` its minutes."""
    if like.as_played() == game.as_played():
        theirs, margin = own, None
    else:
        theirs = company.timing(like, quick_solution(compile_game(like), company.players))
        margin = margin_between(own.margin, theirs.margin)
    return Difference(
        like=like_name,
        **mark(game, mean, like)._asdict(),
        minutes=own.minutes,
        like_minutes=theirs.minutes,
        margin_minutes=margin,
        margin_like_minutes=theirs.margin,
        like_p95_minutes=theirs.p95,
        margin_like_p95_minutes=theirs.p95_margin,
    )


def like_timing(row: Difference | None) -> Timing:
    if row is None:
        return Timing()
    return Timing(
        minutes=row.like_minutes,
        margin=row.margin_like_minutes,
        p95=row.like_p95_minutes,
        p95_margin=row.margin_like_p95_minutes,
    )


def checklist(game: Game, like: Game | None) -> DataFrame:
    """Hold the board against its own checklist, and against its like's if that differs."""
    lists = {"own": game.checklist}
    if like and like.checklist != game.checklist:
        lists["like"] = like.checklist
    rows = (
        ChecklistItem(of=whose, item=each.item, found=each.found, wanted=each.wanted, met=each.met)
        for whose, wanted in lists.items()
        for each in check(game.board, wanted)
    )
    return table(ChecklistItem, rows)
