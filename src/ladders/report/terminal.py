"""What the commands print."""

import textwrap
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ladders.analysis import against_like
from ladders.analysis.races import Race
from ladders.analysis.rows import Difference, Players, Seat
from ladders.analysis.solved import Solved
from ladders.analysis.tables import rows_of
from ladders.analysis.timing import TOO_LONG_TO_COUNT, Company, Timing, timing_in
from ladders.exact.solution import Solution
from ladders.game.board import Game, check, missed
from ladders.game.commentary import (
    dice_in_words,
    drawn_for,
    draws_in_words,
    move_in_words,
    why_in_words,
)
from ladders.game.faults import listed
from ladders.game.machine import Move, compile_game, jump_ends
from ladders.game.pace import Pace
from ladders.game.rule_sheet import rules_in_words
from ladders.game.words import capitalised, jumps_in_words
from ladders.judging.verdict import Verdict
from ladders.report.minutes import change_cell, mean_cell, p95_cell
from ladders.report.table import WIDTH, Table
from ladders.report.tables.board import EXACT_FIGURES, rounds_and_turns
from ladders.text import (
    SIMULATED,
    counted,
    decimals_for_bonus,
    figure,
    percent_with_margin,
    precise,
    signed,
)


def description(verdict: Verdict) -> str:
    game = verdict.good_game
    board, counts = game.board, game.board.counts
    lines = [f"File: {listed(verdict.files, most=3) or 'none, only its entry in the config'}"]
    if game.title:
        lines.append(f"Title: {game.title}")
    if verdict.like:
        lines.append(_how_it_differs(verdict))
    lines += [
        f"Squares: {board.start} to {board.finish} ({counted(board.cells, 'cell')})",
        f"Ladders ({counts['ladders']}, total up {counts['up']}): {jumps_in_words(board.ladders)}",
        f"Snakes ({counts['snakes']}, total down {counts['down']}): {jumps_in_words(board.snakes)}",
        f"Rules: {rules_in_words(game)}",
        *(f"Checklist, {c}: {'met' if c.met else 'MISSED'}" for c in check(board, game.checklist)),
    ]
    status = "misses its checklist" if missed(board, game.checklist) else "ok"
    wrapped = (
        textwrap.fill(line, WIDTH, initial_indent="  ", subsequent_indent="    ") for line in lines
    )
    return "\n".join((f"{verdict.name}: {status}", *wrapped))


def _how_it_differs(verdict: Verdict) -> str:
    return f"It {verdict.against(verdict.like_name or '')}."


class Solving(NamedTuple):
    name: str
    game: Game
    exact: Solved
    mark: Difference | None  # against its like
    how_it_differs: str  # from its like
    timings: list[Timing]  # for 1 player, 2, and so on
    like_timing: Timing
    is_open: bool = False  # its pupil may have a board that was not marked

    @classmethod
    def of(cls, verdict: Verdict, players: int, pace: Pace) -> "Solving":
        game, like = verdict.good_game, verdict.like
        exact = Solved(game, Solution(compile_game(game)), players, pace)
        timings = list(map(timing_in, rows_of(exact.players, Players)))
        mark = None
        if like:
            company = Company(players, pace)
            like_name = verdict.like_name or ""
            mark = against_like.difference(game, exact.mean, timings[-1], company, like, like_name)
        return cls(
            name=verdict.name,
            game=game,
            exact=exact,
            mark=mark,
            how_it_differs=_how_it_differs(verdict),
            timings=timings,
            like_timing=against_like.like_timing(mark),
            is_open=bool(verdict.pupil and verdict.pupil.needs_a_look),
        )

    @property
    def parties(self) -> list[Players]:
        return rows_of(self.exact.players, Players)


def exact_figures(board: Solving) -> str:
    exact = board.exact
    one_player = Table(
        {"For one player": label, "": precise(getattr(exact, key))}
        for key, label in EXACT_FIGURES.items()
    )
    parts = [
        _rules(board.game),
        one_player.plain(),
        f"A shortest game rolls {listed(exact.shortest_rolls, most=40)}.",
        _several(board).plain(),
    ]
    if any(timing.has_margin for timing in (*board.timings, board.like_timing)):
        parts.append(SIMULATED)
    if board.mark:
        parts.append(_against_like(board, board.mark))
    if reasons := _null_reasons(board):
        parts.append("\n".join(f"Not known, {key}: {why}." for key, why in reasons.items()))
    return "\n\n".join(parts)


def _several(board: Solving) -> Table:
    seats = rows_of(board.exact.seats, Seat)
    table = Table()
    for at, timing in zip(board.parties, board.timings, strict=True):
        wins = (percent_with_margin(s.win, s.margin, 2) for s in seats if s.players == at.players)
        table.add(
            {
                "Players": at.players,
                "Minutes": mean_cell(timing),
                "19 in 20 within\n(minutes)": p95_cell(timing),
                **rounds_and_turns(at, at.players, decimals=2),
                "Each seat's chance to win": "  ".join(wins),
            }
        )
    return table


def _null_reasons(board: Solving) -> dict[str, str]:
    reasons = board.exact.figures(len(board.parties)).null_reasons
    if board.game.rules.pawns_meet:  # a simulated party is known, though exact.json lacks it
        reasons.pop("players", None)
        for at in board.parties[1:]:
            if not at.method:
                reasons[counted(at.players, "player")] = at.message or ""
    if too_long := [players for players, time in enumerate(board.timings, 1) if time.lacks_p95]:
        parties = listed(counted(players, "player") for players in too_long)
        reasons[f"19 in 20 within, for {parties}"] = TOO_LONG_TO_COUNT
    return reasons


def comparison(boards: Sequence[Solving]) -> str:
    """Each set of rules is spelt out once, under the table."""
    table = Table()
    number_of: dict[str, int] = {}  # each set of rules, in words
    for board in boards:
        exact, mark, most = board.exact, board.mark, board.parties[-1]
        timing = board.timings[-1]
        table.add(
            {
                "board": board.name,
                "mean": figure(exact.mean, 2),
                "sd": figure(exact.sd, 2),
                "shortest": figure(exact.shortest),
                "median": figure(exact.median),
                "p95": figure(exact.p95),
                f"minutes for {most.players}": mean_cell(timing),
                "p95 minutes": p95_cell(timing),
                "difference": signed(mark.difference) if mark else "",
                "in minutes": change_cell(timing, board.like_timing) if mark else "",
                "bonus": _bonus(board, mark) if mark else "",
                "rules": number_of.setdefault(rules_in_words(board.game), len(number_of) + 1),
            }
        )
    lines = ["Turns for one player:", table.plain(), ""]
    if any(board.timings[-1].has_margin or board.like_timing.has_margin for board in boards):
        lines.append(SIMULATED)
    for words, number in number_of.items():
        lines.append(textwrap.fill(f"Rules {number}: {words}", WIDTH, subsequent_indent="  "))
    return "\n".join(lines)


def race_figures(game: Game, race: Race, pace: Pace) -> str:
    if race.win is None:
        return f"Not known: {race.null_reasons['win']}."
    pawns = Table()
    for seat, (square, win) in enumerate(zip(race.squares, race.win, strict=True)):
        margin = race.margin_win[seat] if race.margin_win else None
        chance = percent_with_margin(win, margin, 2)
        pawns.add({"Order of play": seat + 1, "Square": square, "Chance to win": chance})
    timing = Timing(minutes=race.mean_minutes, margin=race.margin_minutes)
    left = Table()
    left.add(
        {
            "Still to play": "Until one finishes",
            **rounds_and_turns(race, len(race.win), decimals=2),
            "Minutes": mean_cell(timing),
        }
    )
    notes = [SIMULATED] if race.method == "simulated" else []
    if why := race.null_reasons.get("mean_rounds_all"):
        notes.append(f"{capitalised(why)}.")
    else:
        left.add(
            {
                "Still to play": "Until all have",
                "Rounds": figure(race.mean_rounds_all, 2),
                "Minutes": figure(race.mean_minutes_all, 1),
            }
        )
    notes += [_rules(game), f"Minutes are at {pace}."]
    return "\n\n".join([pawns.plain(), left.plain(), "\n".join(notes)])


def _rules(game: Game) -> str:
    return textwrap.fill(f"Rules: {rules_in_words(game)}", WIDTH)


def jump_notes(game: Game, squares: Sequence[int]) -> list[str]:
    ends, notes = jump_ends(game), []
    for square in sorted(ends.keys() & set(squares)):
        end = ends[square]
        kind = "ladder" if end > square else "snake"
        then = "it has won" if end == game.board.finish else f"give {end} instead"
        notes.append(
            f"a {kind} begins on {square}, and this pawn is taken to stand there without it. "
            f"If it has only just landed, {then}."
        )
    return notes


def _against_like(board: Solving, mark: Difference) -> str:
    if mark.difference is None:
        return "Difference: not known."
    digits = decimals_for_bonus(mark.difference) if mark.meets_checklist else 2
    means = f"{figure(mark.mean, 2)} against {figure(mark.like_mean, 2)}"
    lines = [board.how_it_differs]
    if mark.minutes and mark.like_minutes:
        party = counted(board.parties[-1].players, "player")
        own, like = board.timings[-1], board.like_timing
        times = f"{mean_cell(own)} against {mean_cell(like)}"
        lines.append(f"For {party}: {change_cell(own, like)} minutes, {times}.")
    lines.append(f"Difference: {signed(mark.difference, digits)} turns, {means}.")
    if bonus := _bonus(board, mark):
        lines.append(f"Bonus: {bonus}.")
    return "\n".join(lines)


def _bonus(board: Solving, mark: Difference) -> str:
    if mark.bonus or mark.meets_checklist is None:
        return mark.bonus or ""
    if board.is_open:
        return "to check by hand"
    return "no, under 1 turn apart" if mark.meets_checklist else "no, misses the checklist"


def commentary(game: Game, moves: Iterable[tuple[int, Move]]) -> Iterator[tuple[str, str]]:
    """Each line, with an aside that explains it where it needs one."""
    for rolls, (turn, move) in enumerate(moves, 1):
        roll = f"{move.roll} with doubles" if move.doubles else move.roll
        asides = []
        if not move.doubles and (dice := dice_in_words(move, game)):
            asides.append(f"with {dice}")
        if kinds := drawn_for(move.landed, move.after, game):
            asides.append(draws_in_words(kinds))
        if why := why_in_words(move, game):
            asides.append(f"as {why}")
        line = f"Turn {turn}: on {move.before}, rolls {roll}, {move_in_words(move)}."
        yield line, ", and ".join(asides)
        if move.finishes:
            yield f"Finished in {counted(turn, 'turn')} and {counted(rolls, 'roll')}.", ""
