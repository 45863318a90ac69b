"""A list that begins at square 1 is read so or refused for that, and never misread in silence."""

import json

import pytest
from examples import SAMPLES, WORKSHEET, cells_of, copy_sample, pupil_of

import ladders
from ladders.formats.read import read_board

EXPECTED = json.loads((SAMPLES / "reading/expected.json").read_text())
JUMPS = {3: 11, 8: 15, 13: 5, 18: 9}
TRACK = cells_of({"finish": 20, "jumps": JUMPS})[1:]


def read(folder, name, text):
    (folder / name).write_text(text)
    reading = read_board(folder / name)
    return reading.game.board, " ".join(map(str, reading.notes))


@pytest.mark.parametrize("name", [name for name in EXPECTED if "mean" in EXPECTED[name]])
def test_a_sample_is_read_rightly(name, tmp_path):
    path = copy_sample(next((SAMPLES / "reading").glob(f"{name}*")), tmp_path)
    assert ladders.solve(ladders.load(path)).mean == pytest.approx(EXPECTED[name]["mean"])


def test_a_record_for_each_tile_is_not_asked_about_its_title():
    name = "a-record-per-tile.json"
    with pytest.raises(ladders.BoardError) as raised:
        ladders.load(SAMPLES / "reading" / name)
    assert all(words in str(raised.value) for words in EXPECTED[name]["error_names"])
    assert not any(words in str(raised.value) for words in EXPECTED[name]["never_says"])


@pytest.mark.parametrize(
    "moving",
    [
        "def move(cells, at):\n    return cells[at - 1] or at\nat = move(track, at + 1)",
        "index = at - 1\nif track[index]:\n    at = track[index]",
        "if track[at]:\n    at = track[at] - 1",
        "class Game:\n    def step(self):\n        self.cells = track\n"
        "        self.at = self.cells[self.at - 1] or self.at",
    ],
)
def test_a_pawn_shows_that_its_list_begins_at_square_one(moving, tmp_path):
    board, notes = read(tmp_path, "a.py", f"track = {TRACK}\nat = 0\n{moving}")
    assert (board.finish, board.jumps) == (20, JUMPS)
    assert "the list is read from square 1, as line " in notes


def test_another_use_of_minus_one_changes_nothing(tmp_path):
    code = f"track = {TRACK}\nat = track[at + 1] or at\nlast = track[len(track) - 1]"
    board, notes = read(tmp_path, "a.py", code)
    assert (board.finish, board.jumps[2]) == (19, 11)
    assert "square 1" not in notes


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.json", str([7, *TRACK[1:]])),
        ("a.txt", str([0, 20, *TRACK[2:]])),
        ("a.yaml", f"finish: 20\njumps: {TRACK}"),
    ],
)
def test_a_bare_list_with_a_sign_of_it_is_refused_with_a_mend_that_works(name, text, tmp_path):
    with pytest.raises(ladders.BoardError, match="is square 1, put a 0 in front") as raised:
        read(tmp_path, name, text)
    assert len(raised.value.faults) == 1
    board, notes = read(tmp_path, name, text.replace("[", "[0, "))
    assert (board.finish, notes) == (20, "")
    assert board.jumps.items() >= JUMPS.items()


def test_a_list_that_is_valid_both_ways_begins_at_cell_zero_with_a_note_if_it_is_round(tmp_path):
    board, notes = read(tmp_path, "a.json", str(TRACK))
    assert (board.finish, board.jumps[2]) == (19, 11)
    assert "20 entries, and the first is taken as cell 0" in notes
    assert "square 1" not in read(tmp_path, "a.json", str([*TRACK, 0]))[1]
    assert "square 1" not in read(tmp_path, "a.yaml", f"finish: 19\njumps: {TRACK}")[1]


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
