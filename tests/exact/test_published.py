"""Figures that others published. Each case in samples/published.json credits its source."""

from decimal import Decimal

import pytest
from examples import CLASSIC, PUBLISHED, ROOT, game_of, solution_of

import ladders
from ladders.analysis.squares import traffic


@pytest.mark.parametrize("case", PUBLISHED)
def test_exact_values_hold_to_nine_digits(case):
    figures = ladders.solve(game_of(PUBLISHED[case]["board"])).figures(players=4)
    expected = dict(PUBLISHED[case]["exact"])
    for table in expected.pop("players"):
        for key, value in table.items():
            found = getattr(figures.players[table["players"] - 1], key)
            assert found == pytest.approx(value, rel=1e-10)
    assert {key: getattr(figures, key) for key in expected} == pytest.approx(expected, rel=1e-10)


def figure_for(game, claim):
    solution = ladders.solve(game)
    tables, law = solution.figures(players=4).players, solution_of(game).distribution
    match claim.replace("(", "").split():
        case ["chance", "to", "finish", "in", turns, _]:
            return law.probability[int(turns) - 1]
        case ["chance", "to", "finish", "within", turns, _]:
            return law.probability[: int(turns)].sum()
        case ["landings", "on", square, *_]:
            flows = traffic(game, solution_of(game))
            return flows.uses[int(square)]
        case ["first", "seat", "wins", players, _]:
            return tables[int(players) - 1].win[0]
        case ["turns", "by", "all", "players", players, _]:
            return tables[int(players) - 1].mean_total_turns
    return getattr(solution, claim)


@pytest.mark.parametrize(
    ("case", "claim"),
    [(case, claim) for case in PUBLISHED for claim in PUBLISHED[case]["published"]],
)
def test_published_figures_hold_to_their_printed_precision(case, claim):
    printed = Decimal(PUBLISHED[case]["published"][claim])
    tolerance = max(0.5 * 10 ** printed.as_tuple().exponent, 1e-12)
    if "simulated" in PUBLISHED[case]["source"] and printed < 1:
        tolerance += 0.001  # a simulated share: its last printed digit is in doubt
    found = figure_for(game_of(PUBLISHED[case]["board"]), claim)
    assert found == pytest.approx(float(printed), abs=tolerance)


@pytest.mark.parametrize(
    ("name", "overshoot", "expected"),
    [
        ("classic", "finish", "36.1930702190 23.732953 7 20 30"),
        ("classic", "stay", "39.5983656402 25.602516 7 22 33"),
        ("classic", "bounce", "43.7396433197 30.659977 7 22 35"),
        ("althoen", "stay", "39.2251223082 25.224957 7 22 32"),
        ("worksheet", "finish", "22.5579025308 14.027141 5 12 19"),
        ("three-by-three", "finish", "8.1250000000 4.833154 3 5 7"),
    ],
)
def test_the_shipped_boards_give_the_figures_of_rational_arithmetic(name, overshoot, expected):
    s = ladders.solve(ladders.load(ROOT / f"boards/{name}.yaml").with_rules(overshoot=overshoot))
    assert f"{s.mean:.10f} {s.sd:.6f} {s.shortest} {s.mode} {s.median}" == expected


def test_the_listed_distribution_stops_once_it_is_complete():
    law = solution_of(game_of(CLASSIC)).distribution.tabulated()
    assert law.left < 1e-12 <= law.left + law.probability[-1]
    assert law.probability.sum() + law.left == pytest.approx(1, abs=1e-13)
