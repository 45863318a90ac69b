"""The text that ends a run in the terminal."""

from collections.abc import Iterator

from ladders.analysis.timing import Timing
from ladders.game.faults import abridged, listed
from ladders.game.pace import BY_THE_TURN
from ladders.report.marks import signs_table
from ladders.report.minutes import change_cell, mean_cell, p95_cell
from ladders.report.orders import order_in_words
from ladders.report.result import Analysed
from ladders.report.summary import Summary
from ladders.report.table import Table
from ladders.text import SIMULATED, counted, figure, signed

MOST_LINES, MOST_ERRORS = 34, 12  # of the table, the notes and the errors: the report has all
MOST_ERROR_LINES = 26


def closing_text(run: Summary, players: int) -> str:
    """What a run prints at its end. The reasons for a failure come last, where people look."""
    notes = [f"note: {note}" for note in run.notes]
    if run.miscounted:
        notes.append(f"note: for {listed(run.miscounted, most=5)}, {BY_THE_TURN}")
    for board in run.results:
        notes += [f"note: {note}" for note in board.verdict.notes]
        if board not in run.failed and not board.verdict.pupil:
            notes += [f"note: {board.name}: {message}" for message in board.messages]
    errors = abridged([f"error: {error}" for error in run.errors], MOST_ERRORS)
    errors = abridged("\n".join(errors).splitlines(), MOST_ERROR_LINES)  # a form has several
    notes = abridged(notes, max(MOST_LINES - len(errors) - len(run.results), 3))

    parts = []
    room = MOST_LINES - len(errors) - len(notes)
    if len(run.results) > len(run.pupils):
        for_boards = room - min(len(run.pupils), room // 2)
        rows = len(run.results) - len(run.pupils)
        most_sentences = max(for_boards - rows, for_boards // 2, 1)
        sentences = abridged([*_orders(run), *_changes(run)], most_sentences)
        lines = _fitted(_boards(run, players), for_boards - len(sentences))
        room -= len(lines) + len(sentences)
        if run.has_simulated_party:
            lines.append(SIMULATED)
        parts.append("\n".join(["Turns for one player:", *lines, *sentences]))
    if run.pupils:
        lines = _fitted(signs_table(run.pupils), room)
        if unsure := [pupil.name for pupil in run.pupils if pupil.needs_a_look]:
            lines.append(f"To check by hand: {listed(unsure)}.")
        parts.append("\n".join(["Marks, with the difference in turns:", *lines]))
    if run.studies:
        counts = (f"{s.verdict.name} ({counted(len(s.table), 'variant')})" for s in run.studies)
        parts.append(f"Studies: {listed(counts, most=5)}")
    if notes or errors:
        parts.append("\n".join([*notes, *errors]))
    return "\n\n".join(parts) + "\n"


def _fitted(table: Table, rows: int) -> list[str]:
    lines_of_headings = 2
    return abridged(table.plain().splitlines(), lines_of_headings + max(rows, 1))


def _boards(run: Summary, players: int) -> Table:
    table = Table()
    for board, row in zip(run.results, run.rows, strict=True):
        if board.verdict.pupil:
            continue
        timing = like_timing = Timing()
        if isinstance(board, Analysed):
            timing, like_timing = board.timing, board.like_timing
        table.add(
            {
                "board": row["board"],
                "status": row["status"],
                "mean": figure(row["mean"], 2),
                "simulated": figure(row["simulated_mean"], 2),
                "median": figure(row["median"]),
                "p95": figure(row["p95"]),
                f"minutes for {players}": mean_cell(timing),
                f"p95 minutes for {players}": p95_cell(timing),
                "difference": signed(row["difference"]),
                "in minutes": change_cell(timing, like_timing),
                "bonus": row["bonus"] or "",
            }
        )
    return table


def _orders(run: Summary) -> Iterator[str]:
    for board in run.designed:
        yield f"{board.name}: yes. {order_in_words(board)}"


def _changes(run: Summary) -> Iterator[str]:
    for board in run.variants:
        yield f"{board.name} {board.verdict.against(board.verdict.like_name or '')}."
