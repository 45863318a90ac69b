"""A rule in someone's own words is never passed over, and the advice leads to the right key."""

import json

import pytest
from examples import SAMPLES, read_board

import ladders

EXPECTED = json.loads((SAMPLES / "refusals/expected.json").read_text())
BOARD = "finish: 30\nladders: {2: 13, 9: 21}\nsnakes: {17: 5, 26: 11}\n"


@pytest.mark.parametrize("name", EXPECTED)
def test_a_sample_is_read_rightly_or_gets_the_right_advice(name, tmp_path):
    path, case = tmp_path / f"a.{name.split('.')[1]}", EXPECTED[name]
    path.write_bytes(next((SAMPLES / "refusals").glob(f"{name}*")).read_bytes())
    if case["must"] == "read":
        assert ladders.solve(ladders.load(path)).mean == pytest.approx(case["mean"])
        return
    with pytest.raises(ladders.BoardError) as raised:
        ladders.load(path)
    said = str(raised.value).replace(str(path), "")
    assert all(words in said for words in case["error_names"])
    assert not any(words in said for words in case["never_says"])


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("bump: start", "state meet"),
        ("options: {exact_finish: yes}", "overshoot"),
        ("special: {7: roll again}", "roll_again"),
        ("house_rules: [teleports]", "not supported"),
        ("lose_a_turn: [7]", "miss_turns"),
        ("rules: {throw_again: [7]}", "roll_again"),
    ],
)
def test_other_wordings_are_refused_too(line, words, tmp_path):
    (tmp_path / "a.yaml").write_text(BOARD + line)
    with pytest.raises(ladders.BoardError, match=words):
        ladders.load(tmp_path / "a.yaml")


@pytest.mark.parametrize(
    "line",
    [
        "meta: {by: me}",
        "dice_picture: a.png",
        "block_size: 40",
        "bump: no",
        "about: Drawn for the kids",
    ],
)
def test_what_is_no_rule_still_gets_only_a_note(line, tmp_path):
    (tmp_path / "a.yaml").write_text(BOARD + line)
    assert "is ignored" in read_board(tmp_path / "a.yaml").notes[0]


@pytest.mark.parametrize(
    ("name", "text", "squares"),
    [
        ("a.py", "roll_again = [7, 8]", [7, 8]),
        ("a.py", "roll_again = True", []),
        ("a.csv", "roll_again,7,8", [7, 8]),
        ("a.txt", "roll again: 7, 8", [7, 8]),
    ],
)
def test_roll_again_in_other_forms(name, text, squares, tmp_path):
    board = "finish = 30\njumps = {2: 13, 17: 5}" if name == "a.py" else "finish,30\n2,13\n17,5"
    (tmp_path / name).write_text(f"{board}\n{text}")
    assert read_board(tmp_path / name).game.board.roll_again == squares


def test_a_list_that_a_program_reads_as_roll_again_may_be_rolls_or_squares(tmp_path):
    code = "finish = 30\novershoot = 'stay'\njumps = {2: 13, 17: 5}\nroll_again = [6]\n"
    (tmp_path / "a.py").write_text(code + "if roll() in roll_again: go()")
    with pytest.raises(ladders.BoardError, match=r"line 4: 'roll_again = \[6\]' may be"):
        ladders.load(tmp_path / "a.py")
