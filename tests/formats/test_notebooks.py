"""A cell costs at most itself, and a place is named as the notebook shows it."""

import sys

import nbformat
import pytest
from examples import WORKSHEET, cells_of, pupil_of, read_board

import ladders
from ladders import BoardError

HANDOUT = f"special_cells = {cells_of(WORKSHEET)}"
LONGER = "longer = special_cells[:]\nlonger[35] = 0\nlonger[1] = 25"


def notebook(folder, *codes):
    cells = [nbformat.v4.new_markdown_cell("# My answer"), *map(nbformat.v4.new_code_cell, codes)]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), folder / "a.ipynb")
    return folder / "a.ipynb"


@pytest.mark.parametrize(
    "command",
    [
        "pip install numpy",
        "!pip install numpy \\\n    pandas",
        "try:\n    import tqdm\nexcept ImportError:\n    !pip install tqdm",
        "files = !ls",
        "len?",
        "%%bash\nls -l | wc",
        "%matplotlib inline",
        "%timeit len(special_cells)",
    ],
)
def test_a_line_for_the_shell_costs_nothing(command, tmp_path):
    pupil = pupil_of(notebook(tmp_path, HANDOUT, command, LONGER))
    assert (pupil.sign("longer"), pupil.sign("shorter")) == ("✓", "✗")


def test_a_timed_cell_is_still_python(tmp_path):
    assert pupil_of(notebook(tmp_path, HANDOUT, f"%%time\n{LONGER}")).earns("longer")


@pytest.mark.parametrize(
    ("code", "doubt"),
    [
        ("x = 1\nprint 'done'", "cell 3, line 2: not valid Python"),
        ("%run boards.py", "cell 3, line 1: a board may come from another file"),
        ("b = special_cells[:]\nfor n in (1, 2):\n    b[n] = 0", "cell 3, line 3: code makes"),
    ],
)
def test_a_doubt_names_its_cell_and_spares_the_others(code, doubt, tmp_path):
    pupil = pupil_of(notebook(tmp_path, HANDOUT, code, LONGER))
    assert (pupil.sign("longer"), pupil.sign("shorter")) == ("✓", "?")
    assert str(pupil.doubts[0]).startswith(f"a.ipynb: {doubt}")


def test_a_broken_cell_may_change_the_board_and_is_refused(tmp_path):
    with pytest.raises(BoardError, match="cell 3, line 1: not valid Python"):
        read_board(notebook(tmp_path, HANDOUT, "print 'done'"))
    with pytest.raises(BoardError, match="cell 2, line 1: not valid Python"):
        read_board(notebook(tmp_path, HANDOUT.removesuffix("]")))


@pytest.mark.skipif(sys.version_info >= (3, 12), reason="this Python can parse the line")
def test_new_syntax_is_not_blamed_on_the_pupil_alone(tmp_path):
    pupil = pupil_of(notebook(tmp_path, HANDOUT, 'print(f"{means["long"]}")'))
    assert "may be too old for that line" in pupil.doubts[0].text


@pytest.mark.parametrize("variable", ["b:2", "b (line 2)", "b (cell 2, line 1)"])
def test_an_earlier_value_is_picked_by_its_cell_or_by_its_line_in_the_whole(variable, tmp_path):
    path = notebook(tmp_path, f"b = {cells_of(WORKSHEET)}", f"b = {[0, 9] + [0] * 60}")
    assert ladders.load(path, variable=variable).board.jumps == WORKSHEET["jumps"]
