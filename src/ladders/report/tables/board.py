"""The tables of a board's own page."""

from collections.abc import Sequence
from typing import NamedTuple

from ladders.analysis import findings
from ladders.analysis.races import Race
from ladders.analysis.rows import (
    ChecklistItem,
    Exact,
    GameMove,
    HeadStart,
    JumpEffect,
    Players,
    Step,
)
from ladders.game.board import Check, Game
from ladders.game.commentary import drawn_for, draws_in_words
from ladders.report.bedtime import over_cells
from ladders.report.minutes import WITHIN, change_cell, mean_cell, p95_cell
from ladders.report.result import Analysed
from ladders.report.table import Cell, ShownRow, Table
from ladders.text import (
    Shown,
    figure,
    percent,
    percent_with_margin,
    precise,
    signed,
    with_margin,
)

EXACT_FIGURES = {
    "mean": "Mean (turns)",
    "sd": "Standard deviation (turns)",
    "mean_rolls": "Mean (rolls)",
    "shortest": "Shortest (turns)",
    "mode": "Mode (turns)",
    "median": "Median (turns)",
    "p95": "95th percentile (turns)",
    "p99": "99th percentile (turns)",
}
_ITEMS = {
    "cells": "Cells",
    "ladders": "Ladders",
    "snakes": "Snakes",
    "up": "Squares up, in all",
    "down": "Squares down, in all",
}
CANNOT_FINISH = "cannot finish"
MOST_MATRIX_STATES = 13


def exact_figures(exact: Exact) -> Table:
    return Table(
        {"Figure": label, "Value": precise(getattr(exact, name))}
        for name, label in EXACT_FIGURES.items()
    )


def moves(told: Sequence[GameMove], game: Game) -> Table:
    def roll(move: GameMove) -> object:
        asides = [move.dice] if move.dice else []
        if kinds := drawn_for(move.landed, move.to_square, game):
            asides.append(draws_in_words(kinds))
        return f"{move.roll} ({', '.join(asides)})" if asides else move.roll

    return Table(
        {
            "Turn": figure(move.turn),
            "From": move.from_square,
            "Roll": roll(move),
            "The pawn": f"{move.what}, as {move.why}" if move.why else move.what,
        }
        for move in told
    )


def checklist(checks: Sequence[Check | ChecklistItem]) -> Table:
    def verdict(item: Check | ChecklistItem) -> Cell:
        if item.met:
            return Cell("✓ met")
        return Cell("✗ too many" if item.found > item.wanted else "✗ too few", strong=True)

    return Table(
        {
            "Item": _ITEMS[item.item],
            "Found": figure(item.found),
            "Wanted": figure(item.wanted),
            "Verdict": verdict(item),
        }
        for item in checks
    )


def minutes(board: Analysed) -> Table:
    def row(at: Players) -> ShownRow:
        timing = board.timing_for(at.players)
        cells: ShownRow = {
            "Players": at.players,
            "Mean (minutes)": mean_cell(timing),
            WITHIN: p95_cell(timing),
        }
        if at.players > 1:
            first = findings.seat(board.tables.seats, at.players, 1)
            cells["First seat wins"] = percent_with_margin(first.win, first.margin)
        return cells

    return Table(map(row, board.tables.players), kind="compact")


def over_within(board: Analysed, times: Sequence[int]) -> Table:
    sizes = [at.players for at in board.tables.players if board.playing_time_for(at.players)]
    rows = ({"Players": size, **over_cells(board.playing_time_for(size), times)} for size in sizes)
    return Table(rows, kind="compact")


def rounds(board: Analysed) -> Table:
    """What the table of minutes has no room for."""
    told = [at for at in board.tables.players if at.players in board.parties_told]
    return Table(_rounds(board, at) for at in told)


def rounds_and_turns(at: Players | Race, players: int, decimals: int) -> ShownRow:
    margin = at.margin_total_turns
    margin_of_rounds = None if margin is None else margin / players
    return {
        "Rounds": with_margin(at.mean_rounds, margin_of_rounds, decimals),
        "Turns by all": with_margin(at.mean_total_turns, margin, decimals),
    }


def _rounds(board: Analysed, at: Players) -> ShownRow:
    row: ShownRow = {"Players": at.players, **rounds_and_turns(at, at.players, decimals=1)}
    if effect := board.meeting_effect(at.players):
        row["Minutes if pawns share"] = mean_cell(board.timing_if_shared(effect))
        row["First seat wins if they share"] = percent(effect.share_first_seat)
    elif at.players > 1:
        last = findings.seat(board.tables.seats, at.players, at.players)
        row["Last seat wins"] = percent(last.win)
        row["Minutes until all finish"] = figure(at.mean_minutes_all, 1)
        row["Rounds until all finish"] = figure(at.mean_rounds_all, 1)
    return row


def dealt(board: Analysed) -> Table:
    seats = board.tables.seats
    return Table(
        {
            "Players": row.players,
            "Seat": row.seat,
            "Exact chance to win": percent(findings.seat(seats, row.players, row.seat).win),
            "Simulated": percent(row.win),
            "Simulated rounds": figure(row.mean_rounds, 1) if row.seat == 1 else "",
        }
        for row in board.tables.dealt
        if row.players > 1 and row.players in board.parties_told
    )


def head_starts(starts: Sequence[findings.HeadStarts]) -> Table:
    def begin_on(start: HeadStart | None) -> str:
        return f"square {start.square} ({percent(start.win)})" if start else "no square does"

    return Table(
        {
            "Players": start.players,
            "With no head start": percent(start.without.win),
            "For a fair game, begin on": begin_on(start.fair),
            "To win 2 games in 3, begin on": begin_on(start.kind),
        }
        for start in starts
    )


def jumps(ranked: Sequence[JumpEffect], players: int) -> Table:
    """The remarks go by the same measure as the order."""
    in_minutes = findings.are_timed(ranked)

    def remark(jump: JumpEffect) -> str:
        if not jump.ends:
            return "cannot finish without it"
        if findings.backfires(jump, in_minutes=in_minutes):
            verb = "lengthens" if jump.kind == "ladder" else "shortens"
            return f"{verb} the game for {players if in_minutes else 'one'}"
        return ""

    has_minutes = any(jump.change_minutes is not None for jump in ranked)
    table = Table()
    for jump in ranked:
        row: ShownRow = {"Jump": f"{jump.kind} {jump.from_square}→{jump.to_square}"}
        if has_minutes:
            row[f"Change without it (minutes for {players})"] = signed(jump.change_minutes)
        row["Change without it (turns for one)"] = signed(jump.change)
        row["Uses in a game for one"] = figure(jump.uses, 3)
        row["Remark"] = remark(jump)
        table.add(row)
    return table


def rules(board: Analysed) -> Table:
    """The quickest first, with one row for the game as it is played."""
    table = Table(kind="compact", caption="The quickest first")
    for rule in findings.about_rules(board.rule_timings).ranked:
        timing = board.rule_timings[rule]
        mean = CANNOT_FINISH if rule.ends is False else mean_cell(timing)
        table.add(
            {
                "Rule": Cell("As it is played now", strong=True) if rule.own else rule.description,
                f"Minutes for {board.party.players}": mean,
                "Change (minutes)": "" if rule.own else change_cell(timing, board.timing),
                WITHIN: p95_cell(timing),
                "Turns for one": figure(rule.mean, 2),
            }
        )
    return table


def matrix(steps: Sequence[Step]) -> Table | None:
    """The transition matrix, if it is small enough to be read on a page."""
    states = sorted({_State(step.from_square, step.from_owed) for step in steps})
    if not 0 < len(states) <= MOST_MATRIX_STATES:
        return None
    chances = {}
    for step in steps:
        source = _State(step.from_square, step.from_owed)
        end = _State(step.to_square, step.to_owed)
        chances[source, end] = step.chance
    caption = "The chance that one turn leads from the row's square to the column's"
    table = Table(kind="compact matrix", caption=caption)
    for source in states:
        row = {str(end): _chance(chances.get((source, end), 0)) for end in states}
        table.add({"From": str(source), **row})
    return table


class _State(NamedTuple):
    square: int
    owed: int  # turns still to be missed

    def __str__(self) -> str:
        return f"{self.square}, owing {self.owed}" if self.owed else str(self.square)


def _chance(chance: float) -> Shown:
    return Shown(f"{chance:.3g}", chance)


def dice(board: Analysed) -> Table:
    return Table(
        {
            "Sides": die.sides,
            "Turns for one": CANNOT_FINISH if die.ends is False else figure(die.mean, 2),
        }
        for die in board.tables.dice
    )
