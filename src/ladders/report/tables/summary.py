"""The tables of the summary."""

from collections.abc import Mapping, Sequence
from typing import Any

from ladders.analysis import findings
from ladders.game.pace import Pace
from ladders.report.result import Analysed, Result
from ladders.report.study import Study
from ladders.report.summary import Summary
from ladders.report.table import Cell, Row, Table
from ladders.report.tables.board import CANNOT_FINISH, minutes_changed
from ladders.text import about, counted, decimals_for_bonus, figure, percent_about, precise, signed

MOST_PLAYER_COLUMNS = 6
_PROBLEMS = {"endless": CANNOT_FINISH, "invalid": "no such game"}


def boards(run: Summary, players: int) -> Table:
    table = Table(kind="sortable")
    needs_status = bool(run.classes) or any(board.status != "ok" for board in run.results)
    for board, its in zip(run.results, run.rows, strict=True):
        row: Row = {
            "Board": _name(board),
            f"Minutes for {players}": about(its["minutes"], its["margin_minutes"], 1),
            "Exact mean": figure(its["mean"], 2),
            "Simulated mean": figure(its["simulated_mean"], 2),
            "SD": figure(its["sd"], 2),
            "Shortest": figure(its["shortest"]),
            "Median": figure(its["median"]),
            "19 in 20 within": figure(its["p95"]),
        }
        if board.is_stand_in or board.status == "error":
            row = {"Board": Cell(board.name)}
        if needs_status:
            row["Status"] = _status(board)
        table.add(row)
    return table


def _name(board: Result) -> Cell:
    return Cell(board.name, link=board.page)


def _status(board: Result) -> Cell:
    pupil = board.verdict.pupil
    if pupil and pupil.needs_a_look and (board.is_stand_in or board.status == "error"):
        return Cell("check by hand", strong=True)
    if board.is_stand_in:
        return Cell("no board for the bonus", strong=True)
    text = "misses its checklist" if board.status == "fails-checklist" else str(board.status)
    if pupil and len(pupil.attempts) > 1:
        text += f" (first of {len(pupil.attempts)})"
    return Cell(text, strong=board.status != "ok")


def agreement(run: Summary) -> Table:
    return Table(
        {
            "Board": board.name,
            "Games": figure(test.games),
            "z": signed(test.z),
            "Limit of z": figure(test.z_limit, 1),
            "Gap": figure(test.gap, 5),
            "Limit of the gap": figure(test.gap_limit, 5),
            "Verdict": "agrees" if test.agrees else "disagrees",
        }
        for board in run.tested
        for test in board.tables["agreement"]
    )


def minutes(run: Summary, most: int) -> Table:
    """For the first few numbers of players, and for the most."""

    def row(board: Analysed) -> Row:
        cells: Row = {"Board": _name(board)}
        for at in board.tables["players"]:
            if at.players < MOST_PLAYER_COLUMNS or at.players == most:
                cells[counted(at.players, "player")] = about(at.mean_minutes, at.margin_minutes, 1)
        if most > 1:
            first = findings.seat(board.tables["seats"], most, 1)
            cells[f"First of {most} wins"] = percent_about(first.win, first.margin)
        return cells

    return Table(map(row, run.solved), kind="sortable compact")


def changes(run: Summary) -> Table:
    table = Table(kind="sortable")
    for board in run.variants:
        (mark,) = board.tables["difference"]
        digits = decimals_for_bonus(mark.difference) if mark.meets_checklist else 2
        row: Row = {
            "Board": _name(board),
            "Change (minutes)": minutes_changed(mark),
            "Minutes": about(mark.minutes, board.party.margin_minutes, 1),
            "Mean (turns)": figure(mark.mean, 2),
            "Change (turns)": signed(mark.difference, digits),
            "Based on": board.verdict.like_name,
        }
        if mark.meets_checklist is not None:
            row["Bonus"] = mark.bonus or "no"
        table.add(row)
    return table


def margins(tested: Sequence[Analysed]) -> Table:
    rows = (
        {
            "Board": _name(board),
            "Games in a trial": figure(expected.games),
            "Margin (turns)": figure(expected.margin, 1),
        }
        for board in tested
        for expected in board.tables["expected_trial"]
    )
    return Table(rows, kind="sortable")


def variants(study: Study) -> Table:
    """The minutes follow the first key, so that a phone shows them however many there are."""
    table = Table(kind="sortable")
    for its in study.rows:
        (first_key, first_choice), *others = study.choices(its).items()
        minutes = about(its["minutes"], its["margin_minutes"], 1)
        table.add(
            {
                first_key: first_choice,
                "Minutes": _PROBLEMS.get(its["status"], minutes),
                **dict(others),
                "Change (minutes)": signed(its["difference_minutes"], 1),
                "Mean (turns)": figure(its["mean"], 2),
                "Change (turns)": signed(its["difference"]),
                "Median": figure(its["median"]),
                "19 in 20 within": figure(its["p95"]),
            }
        )
    return table


def settings(given: Mapping[str, Any], pace: Pace) -> Table:
    values = {
        "Seed": given["seed"],
        "Games for each board": figure(given["games"]),
        "Budget of rolls for each board": figure(given["max_rolls"]),
        "Trials": figure(given["trials"]),
        "Games in a trial": figure(given["games_per_trial"]),
        "Players": given["players"],
        f"Seconds a {pace.per}": precise(pace.seconds),
    }
    return Table({"Setting": name, "Value": value} for name, value in values.items())


def versions(installed: Mapping[str, str]) -> Table:
    return Table({"Software": name, "Version": number} for name, number in installed.items())
