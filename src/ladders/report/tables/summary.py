"""The tables of the summary."""

from collections.abc import Mapping
from typing import Any

from ladders.analysis import findings
from ladders.game.pace import Pace
from ladders.report.bedtime import over_cells
from ladders.report.minutes import (
    WITHIN,
    change_cell,
    mean_and_p95_cell,
    mean_cell,
    p95_cell,
)
from ladders.report.result import Analysed, Result
from ladders.report.study import Study
from ladders.report.summary import Summary
from ladders.report.table import Cell, ShownRow, Table
from ladders.report.tables.board import CANNOT_FINISH
from ladders.text import (
    counted,
    decimals_for_bonus,
    figure,
    percent_with_margin,
    precise,
    signed,
    signed_with_margin,
)

_PROBLEMS = {"endless": CANNOT_FINISH, "invalid": "no such game"}


def boards(run: Summary, most: int) -> Table:
    """The minutes for the usual parties and for the config's, and one pawn's mean."""
    table = Table(kind="sortable compact")
    needs_status = bool(run.classes) or any(board.status != "ok" for board in run.results)
    for board in run.results:
        row: ShownRow = {"Board": Cell(board.name) if board.is_stand_in else _name(board)}
        own = board if isinstance(board, Analysed) and not board.is_stand_in else None
        for players in usual_parties(most):
            cell = mean_and_p95_cell(own.timing_for(players)) if own else ""
            row[f"Minutes for {players}"] = cell
        simulated = own.agreement.simulated_mean if own and own.agreement else None
        row["Exact mean (turns)"] = figure(own.mean, 2) if own else ""
        row["Simulated mean (turns)"] = figure(simulated, 2) if own else ""
        if needs_status:
            row["Status"] = _status(board)
        table.add(row)
    return table


def usual_parties(most: int) -> list[int]:
    """2, 3 and 4 players, as far as the run has them, and the config's number."""
    return [*range(2, min(most, 5)), most]


def over_within(run: Summary, players: int) -> Table:
    rows = (
        {"Board": _name(board), **over_cells(board.playing_time, run.round_times)}
        for board in run.timed
    )
    return Table(rows, kind="sortable compact", caption=f"For {counted(players, 'player')}")


def spread(run: Summary) -> Table:
    rows = (
        {
            "Board": _name(board),
            "Standard deviation (turns)": figure(board.exact.sd, 2),
            "Shortest (turns)": figure(board.exact.shortest),
            "Median (turns)": figure(board.exact.median),
            "19 in 20 within (turns)": figure(board.exact.p95),
        }
        for board in run.shown
    )
    return Table(rows, kind="sortable compact")


def _name(board: Result) -> Cell:
    return Cell(board.name, link=board.page)


def _status(board: Result) -> Cell:
    pupil = board.verdict.pupil
    if pupil and pupil.needs_a_look:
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
            "Verdict for one pawn": "agrees" if test.agrees else "disagrees",
        }
        for board in run.tested
        for test in board.tables.agreement
    )


def first_seats(run: Summary, most: int) -> Table:
    def row(board: Analysed) -> ShownRow:
        cells: ShownRow = {"Board": _name(board)}
        for players in usual_parties(most):
            first = findings.seat(board.tables.seats, players, 1)
            cells[f"First of {players} wins"] = percent_with_margin(first.win, first.margin)
        return cells

    return Table(map(row, run.solved), kind="sortable compact")


def changes(run: Summary, players: int) -> Table:
    """First the boards that the changes are measured from."""
    table = Table(kind="sortable compact", caption=f"Minutes are for {counted(players, 'player')}")
    pages = {board.name: board.page for board in run.analysed}
    for name, variant in run.bases.items():
        (mark,) = variant.tables.difference
        table.add(
            {
                "Board": Cell(name, link=pages.get(name)),
                "Change (minutes)": "",
                "Mean (minutes)": mean_cell(variant.like_timing),
                WITHIN: p95_cell(variant.like_timing),
                "Turns for one": figure(mark.like_mean, 2),
                "Change for one (turns)": "",
            }
        )
    for board in run.variants:
        (mark,) = board.tables.difference
        digits = decimals_for_bonus(mark.difference) if mark.meets_checklist else 2
        row: ShownRow = {
            "Board": _name(board),
            "Change (minutes)": change_cell(board.timing, board.like_timing),
            "Mean (minutes)": mean_cell(board.timing),
            WITHIN: p95_cell(board.timing),
            "Turns for one": figure(mark.mean, 2),
            "Change for one (turns)": signed(mark.difference, digits),
            "Based on": board.verdict.like_name,
        }
        if mark.meets_checklist is not None:
            row["Bonus"] = mark.bonus or "no"
        table.add(row)
    return table


def variants(study: Study) -> Table:
    table = Table(kind="sortable long", naming_columns=len(study.keys))
    for its in study.rows:
        timing = study.timing_of(its)
        added: object = signed_with_margin(
            its["difference_minutes"], its["margin_difference_minutes"], 1
        )
        if study.is_baseline(its):
            added = Cell("as it is", is_number=True, value=0, strong=True)
        table.add(
            {
                **study.choices(its),
                "Mean (minutes)": _PROBLEMS.get(its["status"], mean_cell(timing)),
                WITHIN: p95_cell(timing),
                "Change (minutes)": added,
                "Turns for one": figure(its["mean"], 2),
                "Change for one (turns)": signed(its["difference"]),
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
