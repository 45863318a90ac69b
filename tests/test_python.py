"""The functions that a notebook calls."""

import matplotlib as mpl
import numpy as np
import plain_player
import pytest
from examples import CLASSIC, ROOT, WORKSHEET, boards, game_of
from hypothesis import assume, given, settings

import ladders


def test_load_takes_what_an_entry_takes():
    game = ladders.load(ROOT / "boards/classic.yaml", rules={"die": 8}, change={98: None, 2: 9})
    jumps = {s: e for s, e in CLASSIC["jumps"].items() if s != 98} | {2: 9}
    assert (game.board.jumps, game.rules.sides) == (jumps, 8)
    assert ladders.load({"rules": {"again_on": (6,)}}, like=game).board.jumps == jumps
    own = ladders.load({"jumps": np.array([[3, 22]])}, like=WORKSHEET)
    assert (own.board.finish, own.board.jumps, own.checklist["up"]) == (61, {3: 22}, 97)
    assert ladders.load(own) == own


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"rules": {"overshot": "stay"}}, "Did you mean overshoot?"),
        ({"change": {2: None}}, "no jump starts on 2"),
        ({"change": {"x": 1}}, "change: 'x' is not a whole number"),
        ({"change": {2: 200}}, "2→200 is off the board"),
    ],
)
def test_load_has_the_configs_messages(arguments, words):
    with pytest.raises(ladders.BoardError) as raised:
        ladders.load(CLASSIC, **arguments)
    assert words in str(raised.value)


@pytest.mark.parametrize("function", [ladders.solve, ladders.simulate, ladders.draw])
@pytest.mark.parametrize("mistake", ["boards/classic.yaml", CLASSIC])
def test_a_path_or_a_mapping_is_no_game(function, mistake):
    with pytest.raises(TypeError, match=r"ladders\.load"):
        function(mistake)


def test_a_solution_offers_its_tables_and_hides_what_goes_by_state():
    exact = ladders.solve(game_of(CLASSIC), players=4, seconds_per_turn=60)
    assert exact.players.mean_minutes[3] == pytest.approx(69.061512385)
    assert list(exact.lengths.probability[:30]) == pytest.approx(plain_player.law(CLASSIC, 30))
    assert {"squares", "jumps", "seats", "mean"} <= set(dir(exact))
    assert not any(hasattr(exact, name) for name in ("turns_left", "rolls_from", "machine"))


def test_a_game_shows_as_its_board_and_leaves_the_callers_style_alone():
    before, game = dict(mpl.rcParams), game_of(WORKSHEET)
    assert ">to 49</text>" in game._repr_svg_()
    assert isinstance(ladders.draw(game), mpl.figure.Figure)
    assert dict(mpl.rcParams) == before
    assert game_of({"finish": 1000})._repr_svg_() is None


def test_fifteen_sides_are_quickest_with_an_exact_landing():
    table = ladders.study(game_of(CLASSIC), die=range(2, 21), overshoot=["stay", "bounce"])
    best = table.loc[table["mean"].idxmin()]
    assert (best.die, best.overshoot) == (15, "stay")
    assert (best["mean"], best.difference) == pytest.approx((25.8403360356, -10.3527341834))


@settings(max_examples=25)
@given(boards())
def test_each_row_of_a_study_is_the_plain_players(board):
    assume(plain_player.always_ends(board))
    source, finish = board["start"] + 1, board["finish"]
    grid = {
        "die": [2, [0, 3]],
        "players": 2,
        "jump_from": source,
        "jump_to": [source - 1, source, finish],
    }
    table = ladders.study(game_of(board), seconds_per_turn=60, **grid)
    assert len(table) == 6
    for row in table.itertuples():
        rules = board["rules"] | {"die": 2 if row.die == 2 else [0, 3]}
        variant = board | {"rules": rules, "jumps": board["jumps"] | {source: row.jump_to}}
        if row.jump_to == source or not plain_player.always_ends(variant):
            assert row.status == ("invalid" if row.jump_to == source else "endless")
            assert np.isnan(row.mean)
            continue
        assert (row.mean, row.sd) == pytest.approx(plain_player.moments(variant)[:2], abs=1e-5)
        if row.p95 < 40:
            law = np.array(plain_player.law(variant, 300))
            left = 1 - np.cumsum([0, *law])
            assert row.shortest == np.flatnonzero(law)[0] + 1
            assert row.median == np.flatnonzero(left <= 0.5 + 1e-12)[0]
            assert row.minutes == pytest.approx((left[:-1] * (left[:-1] + left[1:])).sum())
