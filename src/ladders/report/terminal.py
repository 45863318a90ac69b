"""What the commands print."""

import textwrap
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ladders.analysis.marking import Mark
from ladders.analysis.races import Race
from ladders.analysis.rows import Players
from ladders.analysis.solved import Solved
from ladders.analysis.tables import rows_of
from ladders.game.board import Game, check, missed
from ladders.game.faults import listed
from ladders.game.machine import Move
from ladders.game.words import jumps_in_words, move_in_words, rules_in_words
from ladders.report.table import Table
from ladders.text import counted, decimals_that_add_up, figure, percent, precise, signed

WIDTH = 96
_LABELS = {
    "mean": "Mean (turns)",
    "sd": "Standard deviation (turns)",
    "mean_rolls": "Mean (rolls)",
    "shortest": "Shortest (turns)",
    "mode": "Mode (turns)",
    "median": "Median (turns)",
    "p95": "95th percentile (turns)",
    "p99": "99th percentile (turns)",
}


def description(name: str, game: Game) -> str:
    board, counts = game.board, game.board.counts
    lines = [
        *([f"Title: {game.title}"] if game.title else []),
        f"Squares: {board.start} to {board.finish} ({counted(board.cells, 'cell')})",
        f"Ladders ({counts['ladders']}, total up {counts['up']}): {jumps_in_words(board.ladders)}",
        f"Snakes ({counts['snakes']}, total down {counts['down']}): {jumps_in_words(board.snakes)}",
        f"Rules: {rules_in_words(game)}",
        *(f"Checklist, {c}: {'met' if c.met else 'MISSED'}" for c in check(board, game.checklist)),
    ]
    verdict = "misses its checklist" if missed(board, game.checklist) else "ok"
    wrapped = (
        textwrap.fill(line, WIDTH, initial_indent="  ", subsequent_indent="    ") for line in lines
    )
    return "\n".join((f"{name}: {verdict}", *wrapped))


class Solving(NamedTuple):
    name: str
    game: Game
    exact: Solved
    mark: Mark | None  # against --like


def exact_figures(board: Solving) -> str:
    exact, one_player = board.exact, Table("For one player", "")
    for key, label in _LABELS.items():
        one_player.add(label, precise(getattr(exact, key)))
    several = Table("Players", "Minutes", "Rounds", "Turns by all", "Each seat's chance to win")
    for at in rows_of(exact.players, Players):
        wins = "  ".join(
            percent(win, 2) for win in exact.seats.win[exact.seats.players == at.players]
        )
        turns = (figure(at.mean_rounds, 2), figure(at.mean_total_turns, 2))
        several.add(at.players, figure(at.mean_minutes, 1), *turns, wins)
    reasons = exact.figures(len(exact.players)).null_reasons
    parts = [
        textwrap.fill(f"Rules: {rules_in_words(board.game)}", WIDTH),
        one_player.plain(),
        f"A shortest game rolls {listed(exact.shortest_rolls, most=40)}.",
        several.plain(),
        _against_like(board.mark) if board.mark else "",
        "\n".join(f"Not known, {key}: {why}." for key, why in reasons.items()),
    ]
    return "\n\n".join(part for part in parts if part)


def comparison(boards: Sequence[Solving]) -> str:
    """Each set of rules is spelt out once, under the table."""
    minutes = f"minutes for {len(boards[0].exact.players)}"
    table = Table(
        "board", "mean", "sd", "shortest", "median", "p95", minutes, "difference", "bonus", "rules"
    )
    rules: dict[str, int] = {}
    for name, game, exact, mark in boards:
        lengths = (figure(exact.mean, 2), figure(exact.sd, 2))
        usual = map(figure, (exact.shortest, exact.median, exact.p95))
        time = figure(exact.players.mean_minutes.iloc[-1], 1)
        against = (signed(mark and mark.difference), _bonus(mark) if mark else "")
        table.add(
            name,
            *lengths,
            *usual,
            time,
            *against,
            rules.setdefault(rules_in_words(game), len(rules) + 1),
        )
    key = (
        textwrap.fill(f"Rules {n}: {words}", WIDTH, subsequent_indent="  ")
        for words, n in rules.items()
    )
    return "\n".join(["Turns for one player:", table.plain(), "", *key])


def race_figures(game: Game, race: Race, seconds_per_turn: float) -> str:
    if race.win is None:
        return f"Not known: {race.null_reasons['win']}."
    pawns = Table("Order of play", "Square", "Chance to win")
    for seat, (square, win) in enumerate(zip(race.squares, race.win, strict=True), 1):
        pawns.add(seat, square, percent(win, 2))
    left = Table("Still to play", "Rounds", "Turns by all", "Minutes")
    turns = (figure(race.mean_rounds, 2), figure(race.mean_total_turns, 2))
    left.add("Until one finishes", *turns, figure(race.mean_minutes, 1))
    left.add(
        "Until all have", figure(race.mean_rounds_all, 2), "", figure(race.mean_minutes_all, 1)
    )
    rules = textwrap.fill(f"Rules: {rules_in_words(game)}", WIDTH)
    pace = f"Minutes are at {seconds_per_turn:g} seconds a turn."
    return "\n\n".join((pawns.plain(), left.plain(), f"{rules}\n{pace}"))


def _against_like(mark: Mark) -> str:
    if mark.difference is None:
        return "Difference: not known."
    digits = decimals_that_add_up(mark.mean, mark.like_mean)
    means = f"{figure(mark.mean, digits)} against {figure(mark.like_mean, digits)}"
    bonus = _bonus(mark)
    return f"Difference: {signed(mark.difference, digits)} turns, {means}." + (
        bonus and f"\nBonus: {bonus}."
    )


def _bonus(mark: Mark) -> str:
    if mark.bonus or mark.meets_checklist is None:
        return mark.bonus or ""
    return "no, under 1 turn apart" if mark.meets_checklist else "no, misses the checklist"


def commentary(moves: Iterable[tuple[int, Move]]) -> Iterator[str]:
    for rolls, (turn, move) in enumerate(moves, 1):
        roll = f"{move.roll}{' with doubles' * move.doubles}"
        yield f"Turn {turn}: on {move.before}, rolls {roll}, {move_in_words(move)}."
        if move.finishes:
            yield f"Finished in {counted(turn, 'turn')} and {counted(rolls, 'roll')}."
