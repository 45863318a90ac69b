"""Hold a board's simulated games against its exact solution."""

import numpy as np

from ladders.analysis.comparison import compare
from ladders.analysis.explanation import Explanation
from ladders.analysis.simulated import Simulation
from ladders.analysis.trials import trials_of
from ladders.exact.solution import Figures
from ladders.formats.trial import trials_csv
from ladders.pipeline.files import BoardFiles
from ladders.pipeline.parquet import read_distribution, read_turns
from ladders.pipeline.store import load, save, write


def run(files: BoardFiles, trials: int, games_per_trial: int) -> None:
    rows = trials_of(read_turns(files.games), trials, games_per_trial)
    comparison = compare(
        figures=load(files.exact, Figures),
        law=read_distribution(files.distribution),
        worst_turns_left=load(files.explanation, Explanation).worst_turns_left,
        tally=load(files.simulation, Simulation).tally,
        first_games=next(read_turns(files.games), np.empty(0, np.int64)),
        trials=rows,
    )
    write(files.trials, trials_csv(rows))
    save(files.comparison, comparison)
