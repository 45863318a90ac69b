"""What a pupil is told fits its cause, and quotes what the pupil wrote."""

import json

import pytest
from examples import WORKSHEET, cells_of, pupil_of

import ladders
from ladders.marking.advice import WRITE_IT_OUT, for_the_pupil, problems, result

HANDOUT = f"special_cells = {cells_of(WORKSHEET)}\n"
NO_COLON = HANDOUT + "def play(cells)\n    return 0\n"
COMPUTED = HANDOUT + "for cell in range(9):\n    special_cells[cell] = 0\n"
ANSWERS = """Snakes and Ladders homework
Q1. I used randint(1, 6) to roll the die, and a while loop.
Q2. The average was 22.6 turns over 1000 games, more or less.
Q3. The shortest game was 4 turns, the longest 140.
"""


def notebook(code):
    cell = {"cell_type": "code", "metadata": {}, "outputs": [], "source": code}
    return json.dumps({"nbformat": 4, "nbformat_minor": 2, "metadata": {}, "cells": [cell]})


def pupil_with(folder, name, text):
    (folder / name).write_text(text, encoding="utf-8")
    return pupil_of(folder / name)


@pytest.mark.parametrize(
    ("name", "text", "is_computed"),
    [
        ("a.py", COMPUTED, True),
        ("a.py", NO_COLON, False),
        ("a.zip", "PK", False),
        ("a.txt", ANSWERS, False),
    ],
    ids=["computed", "no colon", "zip", "answers"],
)
def test_only_a_computed_board_is_to_be_written_out(tmp_path, name, text, is_computed):
    pupil = pupil_with(tmp_path, name, text)
    assert pupil.sign("longer") == "?"
    assert (WRITE_IT_OUT in for_the_pupil(pupil)) == is_computed


@pytest.mark.parametrize(("name", "text"), [("a.py", NO_COLON), ("a.ipynb", notebook(NO_COLON))])
def test_a_slip_of_syntax_is_mended_without_the_teacher(tmp_path, name, text):
    pupil = pupil_with(tmp_path, name, text)
    (step,) = for_the_pupil(pupil)
    assert "line 2, “def play(cells)”" in step
    assert "Mend that line" in step
    assert "teacher" not in step + result(pupil, "longer")


def test_written_answers_are_one_fault_that_quotes_them_as_they_are(tmp_path):
    (tmp_path / "a.txt").write_text(ANSWERS)
    with pytest.raises(ladders.BoardError) as raised:
        ladders.load(tmp_path / "a.txt")
    (fault,) = raised.value.faults
    assert "holds no board" in fault
    assert "was 22.6 turns over 1000 games, more or" in fault
    assert "one jump to a row" not in fault


@pytest.mark.parametrize(
    ("name", "text", "line"),
    [
        ("a.csv", "from;to\n3;22\n9;4\n4;5;6", "4;5;6"),
        ("a.txt", "cells ← [0 | 4 | 0 | 0 | 0]\ncells[1] ← 2 +", "cells[1] ← 2 +"),
        ("a.py", HANDOUT + "%run boards.py", "%run boards.py"),
        ("a.ipynb", notebook(HANDOUT + "%run boards.py"), "%run boards.py"),
    ],
    ids=["table", "pseudocode", "command", "notebook"],
)
def test_a_quotation_is_the_pupils_own_line(tmp_path, name, text, line):
    assert f"“{line}”" in for_the_pupil(pupil_with(tmp_path, name, text))[0]


def test_a_files_name_keeps_its_spelling(tmp_path):
    (tmp_path / "main.py").write_text(NO_COLON)
    pupil = pupil_of(tmp_path)
    assert problems(pupil, pupil.boards[0])[0].startswith("main.py: line 2")


def test_in_a_folder_a_board_with_a_slip_is_still_quoted(tmp_path):
    rows = "".join(f"{source},{end}\n" for source, end in WORKSHEET["jumps"].items())
    (tmp_path / "board.csv").write_text(f"{rows}4,5,6\n")
    assert "“4,5,6”" in for_the_pupil(pupil_of(tmp_path))[0]
