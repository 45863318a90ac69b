import numpy as np
import pytest
from examples import CLASSIC, ROOT, game_of, solution_of

import ladders
from ladders.analysis.agreement import agreement
from ladders.analysis.observed import observed
from ladders.analysis.players import dealt
from ladders.analysis.tally import Tally
from ladders.analysis.trials import trials_of
from ladders.formats.tables.observed import read_observed
from ladders.formats.trial import Trial


def held_against(game, turns):
    tally, exact = Tally(), solution_of(game)
    tally.add(np.asarray(turns))
    return agreement(tally, exact.distribution, exact.mean, exact.sd, exact.turns_left.max()).iloc[
        0
    ]


def played(board, games=1_000_000, seed=1, **rules):
    return ladders.simulate(game_of(board, **rules), games, seed)["turns"].to_numpy()


@pytest.mark.parametrize("games", [1, 2, 10, 1000])
def test_honest_games_never_disagree_however_few(games):
    game = game_of(CLASSIC)
    samples = played(CLASSIC, 200_000).reshape(-1, games)
    luckiest_and_unluckiest = samples[np.argsort(samples.sum(axis=1))[[0, -1]]]
    assert all(held_against(game, turns).agrees for turns in luckiest_and_unluckiest)


def test_one_misplaced_snake_disagrees():
    jumps = {47 if source == 48 else source: end for source, end in CLASSIC["jumps"].items()}
    assert not held_against(game_of(CLASSIC), played(CLASSIC | {"jumps": jumps})).agrees


def test_the_right_mean_with_the_wrong_shape_disagrees():
    test = held_against(game_of(CLASSIC), [36] * 8069 + [37] * 1931)
    assert abs(test.z) < 0.01
    assert not test.agrees


def test_a_game_of_fixed_length_agrees_only_if_every_game_has_it():
    game = game_of({"finish": 9}, die=[1])
    assert held_against(game, [9] * 1000).agrees
    assert not held_against(game, [9] * 999 + [10]).agrees


def test_the_tally_counts_across_blocks():
    tally = Tally()
    for block in ([2, 4, 4], [4, 5], [5, 7, 9]):
        tally.add(np.array(block))
    assert (tally.games, tally.mean, tally.counts[4]) == (8, 5, 3)
    assert (tally.running[2], tally.running[4]) == (3, 3.5)


def test_trials_span_blocks_and_the_last_may_be_short():
    blocks = [np.array([1, 2]), np.array([6, 4, 5, 9, 7])]
    expected = [Trial(1, 3, 3, 1, 6), Trial(2, 3, 6, 4, 9), Trial(3, 1, 7, 7, 7)]
    assert trials_of(blocks, trials=5, games_per_trial=3) == expected
    assert trials_of(blocks, trials=2, games_per_trial=3) == expected[:2]


def test_the_papers_table_fits_an_exact_landing_and_not_its_stated_rule():
    trials, _ = read_observed(ROOT / "config/swathi-challa-2016.csv")
    game = game_of(CLASSIC)
    stated, landing, bounce = observed(game, solution_of(game), trials).itertuples()
    assert [fit.fits for fit in (stated, landing, bounce)] == [False, True, False]
    assert (round(stated.z, 1), round(landing.z, 2)) == (12.3, -1.87)
    assert [round(fit.longest, 1) for fit in (stated, landing)] == [187.2, 200.9]
    assert [round(fit.sees_shortest, 3) for fit in (stated, landing)] == [0.861, 0.791]
    assert round(stated.trial_margin, 1) == 1.5


def test_the_verdict_on_the_paper_holds_on_althoens_board_too():
    trials, _ = read_observed(ROOT / "config/swathi-challa-2016.csv")
    game = ladders.load(ROOT / "boards/althoen.yaml", rules={"overshoot": "finish"})
    stated, landing, _ = observed(game, solution_of(game), trials).itertuples()
    assert (round(stated.z, 2), stated.fits) == (14.07, False)
    assert (round(landing.z, 2), landing.fits) == (-0.42, True)


def test_a_tie_at_a_table_goes_to_the_earlier_seat():
    seats = dealt(np.array([5, 5, 9, 3, 1]), most_players=2).query("players == 2")
    assert seats.iloc[0].tolist()[:6] == [2, 1, 2, 4, (9 + 6) / 2, 0.5]
    assert list(seats.win) == [0.5, 0.5]


def test_dealt_games_match_the_exact_figures_for_four():
    first = dealt(played(CLASSIC), most_players=4).query("players == 4").iloc[0]
    assert first.mean_total_turns == pytest.approx(69.0615, abs=4 * 32 / 500)
    assert first.win == pytest.approx(0.26119, abs=4 * 0.44 / 500)
