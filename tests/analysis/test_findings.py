from types import SimpleNamespace as Row
from typing import NamedTuple

import pandas as pd
import pytest

from ladders.analysis import findings
from ladders.analysis.study_findings import contrary_jumps
from ladders.analysis.timing import Timing
from ladders.text import decimals_for_bonus, figure, with_margin


def means(*values):
    return [Row(mean=mean, sides=sides) for sides, mean in enumerate(values, 2)]


def test_the_quickest_share_a_tie_and_skip_the_unknown():
    rows = means(9.0, None, 4.001, 4.0)
    assert findings.fewest_turns(rows) == rows[2:]
    assert findings.fewest_turns(means(4.0, 4.001)) == []


class Rule(NamedTuple):
    minutes: float
    own: bool


def about_rules(own, *others, **timing):
    """The minutes of those that shorten the game most, of those that lengthen it, and of all."""
    rules = [Rule(own, own=True), *(Rule(minutes, own=False) for minutes in others)]
    found = findings.about_rules({rule: Timing(rule.minutes, **timing) for rule in rules})
    parts = (found.quickening, found.slowing, found.ranked)
    return [[rule.minutes for rule in part] for part in parts]


def test_a_rule_that_changes_nothing_is_not_the_slowest():
    assert about_rules(9, 9.01, 6) == [[6], [], [6, 9, 9.01]]


def test_rules_within_each_others_margins_tie():
    assert about_rules(9, 8.8, 6.1, 6, 7, margin=0.2)[0] == [6, 6.1]
    assert about_rules(9, 8.8, margin=0.2)[0] == []


def test_exact_minutes_are_ranked_however_near_they_are():
    assert about_rules(7.2, 7.3, 7.0, 6.4, 6.1) == [[6.1], [7.3], [6.1, 6.4, 7.0, 7.2, 7.3]]


def test_the_end_of_the_range_is_no_best_die():
    assert findings.about_dice(means(9, 7, 5)).at_edge
    best, at_edge = findings.about_dice(means(9, 5, 7))
    assert (best[0].sides, at_edge) == (3, False)


def test_jumps_are_told_by_kind_and_a_tiny_backfire_is_passed_over():
    helps, costs, backfires, barely, needed = jumps = [
        Row(kind=kind, change=change, ends=change is not None, change_minutes=None)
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
    assert with_margin(value, margin, 1).replace("\xa0", " ") == shown


def test_every_contrary_jump_is_counted_and_those_that_show_apart():
    ladders = {"jump_from": [1, 2, 3, 4], "jump_to": [9] * 4, "difference": [0.02, 0.5, -1, 3]}
    found = contrary_jumps(pd.DataFrame(ladders), taken={4})
    assert list(found) == ["ladder"]
    assert (found["ladder"].all, found["ladder"].noticeable) == (2, 1)
    assert found["ladder"].strongest["jump_from"] == 2
