from types import SimpleNamespace as Row

import pytest

from ladders.analysis import findings
from ladders.text import about, decimals_for_bonus, figure


def means(*values):
    return [Row(mean=mean, sides=sides) for sides, mean in enumerate(values, 2)]


def test_the_quickest_share_a_tie_and_skip_the_unknown():
    rows = means(9.0, None, 4.001, 4.0)
    assert findings.quickest(rows) == rows[2:]
    assert findings.quickest(means(4.0, 4.001)) == []


def test_a_rule_that_changes_nothing_is_not_the_slowest():
    rules = [Row(minutes=n, margin_minutes=None, own=n == 9) for n in (9, 9.01, 6)]
    found = findings.about_rules(rules)
    assert (found.quickening, found.slowing) == (rules[2:], [])


def test_rules_within_each_others_margins_tie():
    rules = [Row(minutes=n, margin_minutes=0.2, own=n == 9) for n in (9, 8.8, 6.1, 6, 7)]
    assert [rule.minutes for rule in findings.about_rules(rules).quickening] == [6, 6.1]
    assert findings.about_rules(rules[:2]).quickening == []


def test_the_end_of_the_range_is_no_best_die():
    assert findings.about_dice(means(9, 7, 5)).at_edge
    best, at_edge = findings.about_dice(means(9, 5, 7))
    assert (best[0].sides, at_edge) == (3, False)


def test_jumps_are_told_by_kind_and_a_tiny_backfire_is_passed_over():
    helps, costs, backfires, barely, needed = jumps = [
        Row(kind=kind, change=change, ends=change is not None)
        for kind, change in [
            ("ladder", 5),
            ("snake", -2),
            ("snake", 0.5),
            ("ladder", -0.01),
            ("ladder", None),
        ]
    ]
    assert findings.about_jumps(jumps) == (
        [needed, helps, costs, backfires, barely],
        [helps],
        [costs],
        [backfires],
        [needed],
    )


def test_one_player_has_no_edge():
    seats = [
        Row(players=1, seat=1, edge=0.0, margin=None),
        Row(players=2, seat=1, edge=0.02, margin=None),
    ]
    assert [findings.first_seats_edge(seats, players) for players in (1, 2)] == [None, seats[1]]


@pytest.mark.parametrize(
    ("difference", "shown"), [(12.206, "12.21"), (1.0004, "1.00"), (-0.99961, "−0.9996")]
)
def test_a_difference_that_just_misses_the_bonus_does_not_show_as_a_whole_turn(difference, shown):
    assert figure(difference, decimals_for_bonus(difference)) == shown


@pytest.mark.parametrize(
    ("value", "margin", "shown"),
    [(10.527, 0.035, "10.5 ± 0.1"), (3204.7, 153.7, "3,200 ± 200"), (9.208, None, "9.2")],
)
def test_a_simulated_figure_shows_no_more_digits_than_it_has(value, margin, shown):
    assert about(value, margin, 1).replace("\xa0", " ") == shown
