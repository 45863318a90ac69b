"""Solve a board exactly."""

from ladders.analysis import against_like, chain, curves, moves, squares
from ladders.analysis.observed import observed
from ladders.analysis.rows import Difference, Players
from ladders.analysis.solved import Solved
from ladders.analysis.tables import DataFrame, rows_of, table
from ladders.analysis.timing import Company, timing_in
from ladders.exact.solution import Solution
from ladders.formats.trial import Trial
from ladders.formats.write import board_yaml
from ladders.game.machine import compile_game
from ladders.game.pace import Pace
from ladders.judging.verdict import Verdict
from ladders.output.files import BoardFiles
from ladders.output.store import load, save, write, writing
from ladders.pipeline.csv_files import write_table
from ladders.pipeline.parquet import write_distribution


def run(files: BoardFiles, players: int, pace: Pace) -> None:
    verdict = load(files.verdict, Verdict)
    game = verdict.good_game
    alone = Solution(compile_game(game))
    solved = Solved(game, alone, players, pace)
    law = alone.distribution.tabulated()

    write(files.board, board_yaml(game))
    save(files.exact, solved.figures(players), indent=2)
    with writing(files.distribution) as file:
        write_distribution(file, law)
    tables = {
        "exact": solved.exact,
        "curve": curves.curve(law),
        "squares": solved.squares,
        "odds": solved.odds,
        "owing_odds": solved.owing_odds,
        "dice": solved.dice,
        "observed": observed(game, alone, verdict.observed),
        "observed_trials": table(Trial, verdict.observed),
        "checklist": against_like.checklist(game, verdict.like),
        "transitions": squares.transitions(game, alone.machine),
        "chain": chain.steps(game, alone.machine),
        "shortest_game": moves.shortest_game(game, alone),
        **tables_of_the_party(verdict, solved, pace),
    }
    for name, content in tables.items():
        write_table(files.table(name), content)


def tables_of_the_party(verdict: Verdict, solved: Solved, pace: Pace) -> dict[str, DataFrame]:
    return {
        "jumps": solved.jumps,
        "players": solved.players,
        "playing_time": solved.playing_time,
        "seats": solved.seats,
        "head_starts": solved.head_starts,
        "meeting": solved.meeting,
        "rules": solved.rules,
        "difference": _difference(verdict, solved, pace),
    }


def _difference(verdict: Verdict, solved: Solved, pace: Pace) -> DataFrame:
    if verdict.like is None:
        return table(Difference)
    party = rows_of(solved.players, Players)[-1]
    row = against_like.difference(
        game=verdict.good_game,
        mean=solved.mean,
        own=timing_in(party),
        company=Company(party.players, pace),
        like=verdict.like,
        like_name=verdict.like_name or "",
    )
    return table(Difference, [row])
