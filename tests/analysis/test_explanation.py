import plain_player
import pytest
from examples import PUBLISHED, THREE_BY_THREE, WORKSHEET, game_of

from ladders.analysis.explanation import explain
from ladders.exact.solution import Solution
from ladders.game.machine import compile_game


def explained(board, like=None, **rules):
    game = game_of(board, **rules)
    machine = compile_game(game)
    return explain(game, machine, Solution(machine), like and game_of(like), [])


def test_visits_uses_and_turns_left_are_as_worked_by_hand():
    # Half of all first rolls meet the snake, so a game begins twice and uses it once.
    traffic = explained({"finish": 2, "jumps": {1: 0}}, die=2).traffic
    assert traffic.visits == pytest.approx({0: 2, 1: 1, 2: 1})
    assert traffic.uses == pytest.approx({1: 1})
    assert traffic.turns_left == pytest.approx({0: 2, 2: 0})


def test_a_chain_uses_each_of_its_jumps():
    traffic = explained({"finish": 9, "jumps": {1: 5, 5: 8}}, die=[1], chains=True).traffic
    assert traffic.uses == {1: 1, 5: 1}


def test_each_jumps_effect_is_the_plain_players_and_the_largest_comes_first():
    effects, mean = explained(WORKSHEET).jumps, plain_player.moments(WORKSHEET)[0]
    for effect in effects:
        rest = {s: e for s, e in WORKSHEET["jumps"].items() if s != effect.source}
        assert effect.change == pytest.approx(
            plain_player.moments(WORKSHEET | {"jumps": rest})[0] - mean
        )
    sizes = [abs(effect.change) for effect in effects]
    assert (len(sizes), sizes) == (13, sorted(sizes, reverse=True))


def test_althoens_ladder_that_lengthens_the_game_is_pointed_out():
    effects = {
        effect.source: effect for effect in explained(PUBLISHED["althoen-79-81"]["board"]).jumps
    }
    assert effects[79].change == pytest.approx(39.225122308 - 41.948742209)
    assert effects[79].backfires
    assert not effects[80].backfires


def test_house_rules_and_die_sizes_give_the_published_means():
    why = explained(PUBLISHED["althoen"]["board"])
    variants = {variant.name: variant for variant in why.house_rules}
    for name in ("play", "skip", "undo", "restart"):
        expected = PUBLISHED[f"third-six-{name}"]["exact"]["mean"]
        assert variants[name].outcome.mean == pytest.approx(expected)
    assert [name for name in variants if variants[name].own] == ["stay"]
    assert not variants["two_dice"].outcome.ends  # they cannot roll the last 1
    assert round(why.die_sizes[15].mean, 2) == 25.81


def test_the_transition_diagram_is_the_papers():
    arrows = {(arrow.source, arrow.target) for arrow in explained(THREE_BY_THREE).arrows}
    assert arrows == {
        (square, square + roll) for square in (0, 2, 3, 4, 5, 6, 7) for roll in (1, 2)
    }


def moved(source, to):
    jumps = dict(WORKSHEET["jumps"])
    jumps[to] = jumps.pop(source) + to - source
    return WORKSHEET | {"jumps": jumps}


@pytest.mark.parametrize(
    ("board", "bonus"),
    [
        (moved(35, 1), "longer"),  # 34.76 against 22.56
        (moved(16, 5), "shorter"),  # 21.55
        (moved(60, 33), None),  # 22.08
        (moved(35, 1) | {"finish": 62, "checklist": {"cells": 63}}, None),
        (WORKSHEET | {"rules": {"die": 4}}, None),
        (WORKSHEET | {"miss_turns": {4: 50}}, None),
        (moved(16, 5) | {"rules": {"die": 4}}, "shorter"),
    ],
)
def test_the_bonus_goes_by_the_worksheets_checklist_and_rules(board, bonus):
    mark = explained(board, like=WORKSHEET).mark
    assert mark.bonus == bonus
    assert mark.difference == pytest.approx(plain_player.moments(board)[0] - 22.5579025308)
