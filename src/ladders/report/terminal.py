"""What the commands print."""

import textwrap
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ladders.analysis.marking import Mark
from ladders.analysis.players import minutes
from ladders.analysis.races import Race
from ladders.analysis.rows import Players, Seat
from ladders.analysis.solved import Solved
from ladders.analysis.tables import rows_of
from ladders.game.board import Game, check, missed
from ladders.game.faults import listed
from ladders.game.machine import Move, jump_ends
from ladders.game.words import capitalised, jumps_in_words, move_in_words, rules_in_words
from ladders.report.table import Table
from ladders.text import (
    SIMULATED,
    about,
    counted,
    decimals_for_bonus,
    figure,
    percent_about,
    precise,
    signed,
)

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
    parties, seats = rows_of(exact.players, Players), rows_of(exact.seats, Seat)
    for at in parties:
        wins = (percent_about(s.win, s.margin, 2) for s in seats if s.players == at.players)
        turns = _turns(at.mean_rounds, at.mean_total_turns, at.margin_total_turns, at.players)
        several.add(
            at.players, about(at.mean_minutes, at.margin_minutes, 1), *turns, "  ".join(wins)
        )
    reasons = exact.figures(len(parties)).null_reasons
    if board.game.rules.pawns_meet:
        reasons.pop("players", None)
        reasons |= {
            counted(at.players, "player"): at.message or "" for at in parties[1:] if not at.method
        }
    parts = [
        textwrap.fill(f"Rules: {rules_in_words(board.game)}", WIDTH),
        one_player.plain(),
        f"A shortest game rolls {listed(exact.shortest_rolls, most=40)}.",
        several.plain(),
        SIMULATED * any(at.games for at in parties),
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
        most = rows_of(exact.players, Players)[-1]
        time = about(most.mean_minutes, most.margin_minutes, 1)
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
    simulated = [SIMULATED] * ("±" in table.plain())
    return "\n".join(["Turns for one player:", table.plain(), "", *simulated, *key])


def race_figures(game: Game, race: Race, seconds_per_turn: float) -> str:
    if race.win is None:
        return f"Not known: {race.null_reasons['win']}."
    pawns = Table("Order of play", "Square", "Chance to win")
    for seat, (square, win) in enumerate(zip(race.squares, race.win, strict=True)):
        pawns.add(
            seat + 1,
            square,
            percent_about(win, race.margin_win[seat] if race.margin_win else None, 2),
        )
    left, margin = (
        Table("Still to play", "Rounds", "Turns by all", "Minutes"),
        race.margin_total_turns,
    )
    turns = _turns(race.mean_rounds, race.mean_total_turns, margin, len(race.win))
    left.add(
        "Until one finishes", *turns, about(race.mean_minutes, minutes(margin, seconds_per_turn), 1)
    )
    notes = [SIMULATED] * (race.method == "simulated")
    if why := race.null_reasons.get("mean_rounds_all"):
        notes.append(f"{capitalised(why)}.")
    else:
        left.add(
            "Until all have", figure(race.mean_rounds_all, 2), "", figure(race.mean_minutes_all, 1)
        )
    rules = textwrap.fill(f"Rules: {rules_in_words(game)}", WIDTH)
    pace = f"Minutes are at {seconds_per_turn:g} seconds a turn."
    return "\n\n".join((pawns.plain(), left.plain(), "\n".join([*notes, rules, pace])))


def jump_notes(game: Game, squares: Sequence[int]) -> list[str]:
    ends, notes = jump_ends(game), []
    for square in sorted(ends.keys() & set(squares)):
        kind, end = "ladder" if ends[square] > square else "snake", ends[square]
        then = "it has won" if end == game.board.finish else f"give {end} instead"
        notes.append(
            f"a {kind} begins on {square}, and this pawn is taken to stand there without it. "
            f"If it has only just landed, {then}."
        )
    return notes


def _turns(
    rounds: float | None, turns: float | None, margin: float | None, players: int
) -> list[str]:
    return [about(rounds, margin and margin / players, 2), about(turns, margin, 2)]


def _against_like(mark: Mark) -> str:
    if mark.difference is None:
        return "Difference: not known."
    digits = decimals_for_bonus(mark.difference) if mark.meets_checklist else 2
    means = f"{figure(mark.mean, 2)} against {figure(mark.like_mean, 2)}"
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
