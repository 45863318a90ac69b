"""A list that begins at square 1 is read so or refused for that, and never misread in silence."""

import json

import pytest
from examples import SAMPLES, USUAL, WORKSHEET, cells_of, copy_sample, pupil_of

import ladders

EXPECTED = json.loads((SAMPLES / "reading/expected.json").read_text())
JUMPS = {3: 11, 8: 15, 13: 5, 18: 9}
TRACK = cells_of({"finish": 20, "jumps": JUMPS})[1:]


def read(folder, name, text, **told):
    (folder / name).write_text(text)
    return ladders.load(folder / name, **told).board


@pytest.mark.parametrize("name", [name for name in EXPECTED if "mean" in EXPECTED[name]])
def test_a_sample_is_read_rightly_once_it_is_told_its_finish(name, tmp_path):
    path = copy_sample(next((SAMPLES / "reading").glob(f"{name}*")), tmp_path)
    game = ladders.load(path, finish=20, **USUAL)
    assert ladders.solve(game).mean == pytest.approx(EXPECTED[name]["mean"])


def test_a_record_for_each_tile_is_not_asked_about_its_title():
    name = "a-record-per-tile.json"
    with pytest.raises(ladders.BoardError) as raised:
        ladders.load(SAMPLES / "reading" / name)
    assert all(words in str(raised.value) for words in EXPECTED[name]["error_names"])
    assert not any(words in str(raised.value) for words in EXPECTED[name]["never_says"])


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.json", str(TRACK)),
        ("a.csv", "\n".join(map(str, TRACK))),
        ("a.py", f"track = {TRACK}\novershoot = 'stay'\nwhile True:\n    at = track[at - 1]"),
    ],
)
def test_a_list_is_numbered_by_the_stated_finish(name, text, tmp_path):
    with pytest.raises(ladders.BoardError, match="20 if the first is square 1, and 19 if"):
        read(tmp_path, name, text)
    from_zero = {source - 1: end for source, end in JUMPS.items()}
    for finish, jumps in ((20, JUMPS), (19, from_zero)):
        for told in ({"finish": finish, **USUAL}, {"like": {"finish": finish}}):
            board = read(tmp_path, name, text, **told)
            assert (board.finish, board.jumps) == (finish, jumps)


def test_a_list_must_fit_its_finish(tmp_path):
    with pytest.raises(ladders.BoardError, match="19 entries, which doesn't fit a finish on 20"):
        read(tmp_path, "a.csv", "\n".join(map(str, ["n/a", *TRACK[1:]])), finish=20)
    with pytest.raises(ladders.BoardError, match="20 entries, which doesn't fit a finish on 18"):
        read(tmp_path, "a.py", f"track = {TRACK}\ndef play(): pass", like={"finish": 9}, finish=18)


@pytest.mark.parametrize("cells", [[7, *TRACK[1:], 0, 0, 0], [0, 23, *TRACK[2:], 0, 0, 0]])
def test_a_list_that_is_a_board_only_from_square_one_is_asked_for_its_finish(cells, tmp_path):
    with pytest.raises(ladders.BoardError, match="the finish is 23 if") as raised:
        read(tmp_path, "a.json", str(cells))
    assert len(raised.value.faults) == 1
    assert read(tmp_path, "a.json", str(cells), finish=23).jumps.items() >= JUMPS.items()


def test_any_other_list_of_data_begins_at_cell_zero(tmp_path):
    assert read(tmp_path, "a.json", str([0, *TRACK])).jumps == JUMPS
    assert read(tmp_path, "a.yaml", f"special_cells: {TRACK}").finish == 19
    with_a_snake_to_zero = [0 if end == 5 else end or -1 for end in TRACK]
    assert read(tmp_path, "a.json", str(with_a_snake_to_zero)).finish == 19


def test_the_numbering_of_a_grid_is_no_list_of_jumps(tmp_path):
    rows = [list(range(first, first + 5)) for first in range(1, 26, 5)]
    zigzag = [n for at, row in enumerate(rows) for n in (reversed(row) if at % 2 else row)]
    with pytest.raises(ladders.BoardError, match="not one entry per cell"):
        read(tmp_path, "a.json", str(zigzag))


def test_a_pupils_slip_in_the_loop_does_not_shift_a_list_as_long_as_the_handouts(tmp_path):
    longer = cells_of(WORKSHEET | {"jumps": WORKSHEET["jumps"] | {1: 25, 35: 0}})
    for cells in (longer, longer[1:]):
        (tmp_path / "a.py").write_text(f"mine = {cells}\nat = mine[at - 1] or at")
        assert pupil_of(tmp_path / "a.py").sign("longer") == "✓"
