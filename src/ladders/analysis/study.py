"""A grid of variants of one game, each solved exactly."""

import functools
import math
from collections.abc import Mapping, Sequence
from itertools import islice, product
from typing import Any

from ladders.analysis.effects import change
from ladders.analysis.party import ENDLESS, party_game
from ladders.analysis.rows import Variant
from ladders.analysis.tables import DataFrame, column, columns_of
from ladders.analysis.timing import TOO_LONG_TO_COUNT, margin_between, timing
from ladders.exact.solution import Solution
from ladders.formats.vocabulary import RULE_KEYS
from ladders.formats.write import rule_cell
from ladders.game import validation
from ladders.game.board import Game
from ladders.game.ending import EndlessError, PlayError, sound_machine
from ladders.game.faults import Place
from ladders.game.machine import compile_game
from ladders.game.pace import Pace

Grid = Mapping[str, Sequence[Any]]  # the values for each key


def size(grid: Grid) -> int:
    return math.prod(map(len, grid.values()))


def extra_roll_variants(game: Game, grid: Grid) -> list[Game]:
    """The game under each value that the grid gives to `again_on`, or else just as it is."""
    return [game.with_rules(again_on=rolls) for rolls in grid.get("again_on", ())] or [game]


def study(
    games: Mapping[str, Game],
    grid: Grid,
    players: int,
    pace: Pace,
    rows: range | None = None,
) -> DataFrame:
    """A row for each combination, or for just those in `rows`. The last key changes fastest.

    The key `board` chooses among the games. Without it, there is just one.
    """
    import pandas as pd

    rows = range(size(grid)) if rows is None else rows

    @functools.cache
    def as_it_is(name: str, count: int) -> Variant:
        game = games[name]
        return _row(game, Solution(compile_game(game), only_for=count), count, pace)

    combinations = islice(product(*grid.values()), rows.start, rows.stop)
    choices = [dict(zip(grid, values, strict=True)) for values in combinations]

    def row(choice: dict[str, Any]) -> Variant:
        name = choice.get("board", next(iter(games)))
        count = choice.get("players", players)
        try:
            game = _variant(games[name], choice)
            alone = Solution(sound_machine(game), only_for=count)
        except EndlessError as error:
            return Variant(status="endless", message=str(error))
        except PlayError as error:
            return Variant(status="invalid", message=str(error))
        before = as_it_is(name, count)
        if game == games[name]:
            found, margin = before, None
        else:
            found = _row(game, alone, count, pace)
            margin = margin_between(found.margin_minutes, before.margin_minutes)
        return found._replace(
            difference=change(found.mean, before.mean),
            difference_minutes=change(found.minutes, before.minutes),
            margin_difference_minutes=margin if found.minutes and before.minutes else None,
        )

    results = [row(choice) for choice in choices]
    columns = {key: _key_column(key, grid[key], choices) for key in grid}
    for name, kind in columns_of(Variant).items():
        columns[name] = column([getattr(result, name) for result in results], kind)
    return pd.DataFrame(columns)


def _key_column(key: str, values: Sequence[Any], choices: Sequence[dict[str, Any]]) -> Any:
    """The column of one varied key.

    Its type depends on all the key's values, so that every part of a study gives it the same type.
    """
    cells = {value: rule_cell(key, value) if key in RULE_KEYS else value for value in values}
    kinds = {type(cell) for value, cell in cells.items() if value is not None}
    kind = kinds.pop() if len(kinds) == 1 else str
    return column([cells[choice[key]] for choice in choices], kind)


def _row(game: Game, alone: Solution, players: int, pace: Pace) -> Variant:
    party = party_game(game, alone, players)
    at, time = party.averages, timing(party, pace)
    row = Variant(
        status="endless" if at.why_unknown == ENDLESS else "ok",
        mean=alone.mean,
        sd=alone.sd,
        shortest=alone.shortest,
        median=alone.median,
        p95=alone.p95,
        minutes=time.minutes,
        mean_total_turns=at.turns,
        first_seat_wins=at.win[0] if at.win else None,
        method=at.method,
        margin_total_turns=at.margin_turns,
        margin_minutes=time.margin,
        margin_first_seat=at.margin_win[0] if at.margin_win else None,
        p95_minutes=time.p95,
        p95_method=time.p95_method,
        margin_p95_minutes=time.p95_margin,
    )
    reasons = {at.why_unknown} if at.why_unknown else set()
    lacks_a_figure = None in (row.mean, row.sd, row.median, row.p95)
    if lacks_a_figure or not (at.method or reasons):
        reasons |= set(alone.figures(players).null_reasons.values())
    if time.lacks_p95:
        reasons.add(TOO_LONG_TO_COUNT)
    if reasons:
        return row._replace(message=f"Not all is known: {'; '.join(sorted(reasons))}.")
    return row


def _variant(game: Game, choice: dict[str, Any]) -> Game:
    if rules := {key: choice[key] for key in choice if key in RULE_KEYS}:
        game = game.with_rules(**rules)
    if "jump_from" not in choice:
        return game
    board, nowhere = game.board, Place()
    one_change = {choice["jump_from"]: choice["jump_to"]}
    written = validation.as_written(board.jumps, nowhere)
    jumps, faults = validation.changed(written, one_change, nowhere)
    new = [jump for jump in jumps if jump.source in one_change]  # the others are sound
    faults += validation.jump_faults(new, board.start, board.finish)
    if faults:
        raise PlayError(str(faults[0]))
    return game.with_board(jumps={jump.source: jump.end for jump in jumps})
