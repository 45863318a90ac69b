"""The text that ends a run in the terminal."""

from ladders.game.faults import abridged, listed
from ladders.report.summary import Summary
from ladders.report.table import Table
from ladders.text import SIMULATED, about, counted, figure, signed

MOST_LINES, MOST_ERRORS = 34, 12  # of the table, the notes and the errors: the report has all


def closing_text(run: Summary, players: int) -> str:
    """The reasons for a failure come last, where people look."""
    notes = []
    for board in run.results:
        notes += [f"note: {note}" for note in board.verdict.notes]
        if board not in run.failed:
            notes += [f"note: {board.name}: {message}" for message in board.messages]
    errors = abridged([f"error: {error}" for error in run.errors], MOST_ERRORS)
    notes = abridged(notes, max(MOST_LINES - len(errors) - len(run.results), 3))

    table = Table(
        "board",
        "status",
        "mean",
        "simulated",
        "median",
        "p95",
        f"minutes for {players}",
        "difference",
        "bonus",
    )
    for row in run.rows:
        means = (figure(row["mean"], 2), figure(row["simulated_mean"], 2))
        usual = (
            figure(row["median"]),
            figure(row["p95"]),
            about(row["minutes"], row["margin_minutes"], 1),
        )
        against_like = (signed(row["difference"]), row["bonus"] or "")
        table.add(row["board"], row["status"], *means, *usual, *against_like)
    counts = (f"{s.verdict.name} ({counted(len(s.table), 'variant')})" for s in run.studies)
    studies = [f"Studies: {listed(counts, most=5)}"] * bool(run.studies)
    lines = abridged(table.plain().splitlines(), 2 + MOST_LINES - len(errors) - len(notes))
    lines += [SIMULATED] * any(row["margin_minutes"] for row in run.rows)
    parts = (["Turns for one player:", *lines] * bool(run.results), studies, [*notes, *errors])
    return "\n\n".join("\n".join(part) for part in parts if part) + "\n"
