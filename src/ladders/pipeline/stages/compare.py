"""Hold a board's simulated games against its exact solution."""

from ladders.analysis import curves, moves
from ladders.analysis.agreement import agreement
from ladders.analysis.players import dealt, played
from ladders.analysis.rows import ExpectedTrial
from ladders.analysis.tables import COMPARED, ROW_OF, table
from ladders.analysis.tally import Simulation
from ladders.analysis.trials import expected_trial, trials_of
from ladders.formats.trial import Trial
from ladders.judging.verdict import Verdict
from ladders.output.files import BoardFiles
from ladders.output.store import load
from ladders.pipeline.csv_files import read_rows, write_table
from ladders.pipeline.parquet import read_distribution, read_turns


def run(files: BoardFiles, trials: int, games_per_trial: int, players: int) -> None:
    game = load(files.verdict, Verdict).good_game
    simulation = load(files.simulation, Simulation)
    (exact,) = read_rows(files.table("exact"))
    rows = trials_of(read_turns(files.games), trials, games_per_trial)
    tables = {name: table(ROW_OF[name]) for name in COMPARED}
    tables["trials"] = table(Trial, rows)
    if rows and exact.sd is not None:
        law = read_distribution(files.distribution)
        tally = simulation.tally
        expected = expected_trial(law, exact.mean, exact.sd, exact.shortest, rows[0].games)
        tables |= {
            "agreement": agreement(tally, law, exact.mean, exact.sd, exact.most_turns_left),
            "histogram": curves.histogram(tally, law),
            "running_mean": curves.running_mean(tally, exact.mean, exact.sd),
            "expected_trial": table(ExpectedTrial, [expected]),
            "dealt": dealt(next(read_turns(files.games)), players),
            "first_game": moves.first_game(game, simulation.seed),
        }
    if game.rules.pawns_meet:
        parties, seats = read_rows(files.table("players")), read_rows(files.table("seats"))
        tables["dealt"] = played(game, parties, seats)
    for name, content in tables.items():
        write_table(files.table(name), content)
