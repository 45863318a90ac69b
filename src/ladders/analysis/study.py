"""A grid of variants of one game, each solved exactly."""

import functools
import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import islice, product
from typing import Any

from ladders.analysis.effects import change, outcome
from ladders.analysis.meeting import ENDLESS
from ladders.analysis.players import minutes, party
from ladders.analysis.rows import Variant
from ladders.analysis.tables import DataFrame, column, columns_of
from ladders.exact.solution import Solution
from ladders.formats.vocabulary import RULE_KEYS
from ladders.formats.write import rule_cell
from ladders.game.board import Game
from ladders.game.ending import EndlessError, PlayError, sound_machine
from ladders.game.validation import WrittenJump, jump_problem

Grid = Mapping[str, Sequence[Any]]  # the values for each key


def size(grid: Grid) -> int:
    return math.prod(map(len, grid.values()))


def study(
    games: Mapping[str, Game],
    grid: Grid,
    players: int,
    seconds_per_turn: float,
    rows: range | None = None,
) -> DataFrame:
    """A row for each combination, or for just those in `rows`. The last key changes fastest.

    The key `board` chooses among the games. Without it, there is just one.
    """
    import pandas as pd

    rows = range(size(grid)) if rows is None else rows
    means = {name: outcome(game).mean for name, game in games.items()}
    choices = list(islice(product(*grid.values()), rows.start, rows.stop))

    def row(choice: dict[str, Any]) -> Variant:
        name, count = choice.get("board", next(iter(games))), choice.get("players", players)
        try:
            game = _variant(games[name], choice)
            return _row(
                game, Solution(sound_machine(game), count), count, seconds_per_turn, means[name]
            )
        except PlayError as error:
            return Variant("endless" if isinstance(error, EndlessError) else "invalid", str(error))

    results = [row(dict(zip(grid, choice, strict=True))) for choice in choices]
    columns = {}
    for at, key in enumerate(grid):
        cell = functools.cache(
            functools.partial(rule_cell, key) if key in RULE_KEYS else lambda v: v
        )
        kinds = {type(cell(value)) for value in grid[key] if value is not None}
        columns[key] = column(
            [cell(choice[at]) for choice in choices], kinds.pop() if len(kinds) == 1 else str
        )
    for at, (name, kind) in enumerate(columns_of(Variant).items()):
        columns[name] = column([result[at] for result in results], kind)
    return pd.DataFrame(columns)


def _row(
    game: Game, exact: Solution, players: int, seconds: float, before: float | None
) -> Variant:
    at = party(game, exact, players)
    alone = (
        exact.mean,
        change(exact.mean, before),
        exact.sd,
        exact.shortest,
        exact.median,
        exact.p95,
    )
    reasons = {at.why_unknown} if at.why_unknown else set()
    if None in alone or not (at.method or reasons):
        reasons |= set(exact.figures(players).null_reasons.values())
    return Variant(
        "endless" if at.why_unknown == ENDLESS else "ok",
        f"Not all is known: {'; '.join(sorted(reasons))}." if reasons else None,
        *alone,
        minutes=minutes(at.mean_total_turns, seconds),
        mean_total_turns=at.mean_total_turns,
        first_seat_wins=at.win[0] if at.win else None,
        method=at.method,
        margin_total_turns=at.margin_total_turns,
        margin_minutes=minutes(at.margin_total_turns, seconds),
        margin_first_seat=at.margin_win[0] if at.margin_win else None,
    )


def _variant(game: Game, choice: dict[str, Any]) -> Game:
    if rules := {key: choice[key] for key in choice if key in RULE_KEYS}:
        game = replace(game, rules=replace(game.rules, **rules))
    if "jump_from" not in choice:
        return game
    board, source, end = game.board, choice["jump_from"], choice["jump_to"]
    if end is None:
        if source not in board.jumps:
            raise PlayError(f"no jump starts on {source}. Name one that is there.")
        return game.with_board(jumps={s: e for s, e in board.jumps.items() if s != source})
    jump = WrittenJump(source, end, "jump", "")
    if problem := jump_problem(jump, board.start, board.finish):
        raise PlayError(f"{jump} {problem}.")
    return game.with_board(jumps={**board.jumps, source: end})
