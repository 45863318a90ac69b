"""What the commands print."""

import textwrap
from collections.abc import Iterable, Iterator
from pathlib import Path

from tabulate import tabulate

from ladders.exact.solution import Figures
from ladders.formats.plain import printable
from ladders.game.board import Game, check, missed
from ladders.game.faults import listed
from ladders.game.machine import Move
from ladders.game.numbers import counted, figure, percent, precise
from ladders.game.words import jumps_in_words, move_in_words, rules_in_words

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


def description(path: Path, game: Game) -> str:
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
        textwrap.fill(line, 96, initial_indent="  ", subsequent_indent="    ") for line in lines
    )
    return "\n".join((f"{printable(str(path))}: {verdict}", *wrapped))


def exact_figures(figures: Figures) -> str:
    one_player = [(label, precise(getattr(figures, key))) for key, label in _LABELS.items()]
    tables = [
        (
            table.players,
            figure(table.mean_rounds, 2),
            figure(table.mean_total_turns, 2),
            "  ".join(percent(chance, 2) for chance in table.win or ()),
        )
        for table in figures.players
    ]
    header = ("Players", "Rounds", "Turns by all", "Each seat's chance to win")
    parts = [
        tabulate(one_player, tablefmt="plain", colalign=("left", "right"), disable_numparse=True),
        f"A shortest game rolls {listed(figures.shortest_rolls, most=40)}.",
        tabulate(tables, header, colalign=("right",) * 3 + ("left",), disable_numparse=True),
        "\n".join(f"Not known, {key}: {why}." for key, why in figures.null_reasons.items()),
    ]
    return "\n\n".join(part for part in parts if part)


def commentary(moves: Iterable[tuple[int, Move]]) -> Iterator[str]:
    for rolls, (turn, move) in enumerate(moves, 1):
        yield f"Turn {turn}: on {move.before}, rolls {move.roll}, {move_in_words(move)}."
        if move.finishes:
            yield f"Finished in {counted(turn, 'turn')} and {counted(rolls, 'roll')}."
