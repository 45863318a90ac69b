"""A grid of variants of one game, each solved exactly."""

import functools
import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import islice, product
from typing import Any

from ladders.analysis.effects import change, outcome
from ladders.analysis.players import minutes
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
    game: Game, grid: Grid, players: int, seconds_per_turn: float, rows: range | None = None
) -> DataFrame:
    """A row for each combination, or for just those in `rows`. The last key changes fastest."""
    import pandas as pd

    rows, before = range(size(grid)) if rows is None else rows, outcome(game).mean
    choices = list(islice(product(*grid.values()), rows.start, rows.stop))

    def row(choice: dict[str, Any]) -> Variant:
        count = choice.get("players", players)
        try:
            exact = Solution(sound_machine(_variant(game, choice)), only_for=count)
        except PlayError as error:
            return Variant("endless" if isinstance(error, EndlessError) else "invalid", str(error))
        time = minutes(exact.table_for(count).mean_total_turns, seconds_per_turn)
        lengths = (exact.sd, exact.shortest, exact.median, exact.p95)
        found = Variant("ok", None, exact.mean, change(exact.mean, before), *lengths, time)
        if None in found[2:] and (reasons := set(exact.figures(count).null_reasons.values())):
            return found._replace(message=f"Not all is known: {'; '.join(sorted(reasons))}.")
        return found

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
