"""Hold a board's simulated games against its exact solution."""

from ladders.analysis import curves, moves
from ladders.analysis.agreement import agreement
from ladders.analysis.players import dealt, played
from ladders.analysis.tables import COMPARED, table
from ladders.analysis.tally import Simulation
from ladders.analysis.trials import expected_trial, trials_of
from ladders.game.machine import compile_game
from ladders.judging.verdict import Verdict
from ladders.pipeline.csv_files import read_rows, write_table
from ladders.pipeline.files import BoardFiles
from ladders.pipeline.parquet import read_distribution, read_turns
from ladders.pipeline.store import load


def run(files: BoardFiles, trials: int, games_per_trial: int, players: int) -> None:
    (exact,), simulation = read_rows(files.table("exact")), load(files.simulation, Simulation)
    rows = trials_of(read_turns(files.games), trials, games_per_trial)
    tables, game = {"trials": table("trials", rows)}, load(files.verdict, Verdict).good_game
    if rows and exact.sd is not None:
        law, tally = read_distribution(files.distribution), simulation.tally
        machine = compile_game(game)
        tables |= {
            "agreement": agreement(tally, law, exact.mean, exact.sd, exact.most_turns_left),
            "histogram": curves.histogram(tally, law),
            "running_mean": curves.running_mean(tally, exact.mean, exact.sd),
            "expected_trial": expected_trial(
                law, exact.mean, exact.sd, exact.shortest, rows[0].games
            ),
            "dealt": dealt(next(read_turns(files.games)), players),
            "first_game": moves.first_game(machine, simulation.seed),
        }
    if game.rules.pawns_meet:
        tables["dealt"] = played(game, *map(read_rows, files.tables("players", "seats")))
    for name in (*COMPARED, "trials"):
        write_table(files.table(name), tables[name] if name in tables else table(name))
