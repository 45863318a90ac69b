"""Advice on a board's file leads to the board that its writer meant."""

import json
import re

import pytest
from examples import SAMPLES, game_of, read_board, saved_workbook

import ladders

# fmt: off
UNSORTED = [
    (27, 0), (22, 0), (10, 0), (15, 0), (11, 0), (6, 0), (2, 0), (23, 0), (7, 0), (13, 0),
    (14, 0), (17, 0), (28, 9), (26, 0), (4, 15), (30, 0), (9, 0), (24, 0), (1, 0), (25, 0),
    (3, 0), (29, 0), (21, 0), (16, 0), (20, 0), (12, 23), (5, 0), (18, 0), (19, 6), (8, 0),
]
# fmt: on
MEAN = 10.464910982  # from an independent solver
JUMPS = {4: 15, 12: 23, 19: 6, 28: 9}
PROGRAMS = json.loads((SAMPLES / "advice/expected.json").read_text())
TEXT = "finish: 100\n4 -> 15\n12 -> 23\n19 -> 6\n28 -> 9\n"
TABLE = "finish,100\nfrom,to\n4,15\n12,23\n19,6\n28,9\n"


def lines(rows, divider=" "):
    return "".join(divider.join(map(str, row)) + "\n" for row in rows)


def read(folder, name, text, **entry):
    (folder / name).write_text(text)
    return read_board(folder / name, **entry)


def refusal(folder, name, text):
    with pytest.raises(ladders.BoardError) as raised:
        read(folder, name, text)
    (fault,) = raised.value.faults
    return fault


def read_sheets(folder, **sheets):
    return read_board(saved_workbook(folder, sheets))


FORMS = {
    "rows.txt": lines(UNSORTED),
    "header.csv": "square,to\n" + lines(UNSORTED, ","),
    "finish.csv": "finish,30\n" + lines(UNSORTED, ","),
    "across.csv": lines(zip(*UNSORTED, strict=True), ","),
    "own.csv": lines([(cell, end or cell) for cell, end in UNSORTED], ","),
    "mapping.yaml": lines(UNSORTED, ": "),
    "pairs.json": json.dumps(UNSORTED),
    "mapping.py": f"board = {dict(UNSORTED)}",
}


@pytest.mark.parametrize("name", FORMS)
def test_a_row_for_every_cell_is_read_in_any_order(name, tmp_path):
    game = read(tmp_path, name, FORMS[name]).game
    assert ladders.solve(game).mean == pytest.approx(MEAN)


def test_so_is_a_sheet(tmp_path):
    board = read_sheets(tmp_path, Board=UNSORTED).game.board
    assert (board.finish, dict(board.jumps)) == (30, JUMPS)


@pytest.mark.parametrize(
    ("rows", "words"),
    [(UNSORTED[1:], "leaves out square 27"), ([*UNSORTED, (4, 0)], "repeats square 4")],
)
def test_a_slip_among_the_cells_is_named(rows, words, tmp_path):
    with pytest.raises(ladders.BoardError, match=words) as raised:
        read(tmp_path, "a.txt", lines(rows))
    assert "finish: 31" not in str(raised.value)


def test_jumps_from_neighbouring_squares_stay_jumps(tmp_path):
    jumps = {8: 0, 1: 20, 2: 30, 3: 40, 4: 50, 5: 60, 7: 0, 6: 95}
    assert dict(read(tmp_path, "a.txt", lines(jumps.items())).game.board.jumps) == jumps


@pytest.mark.parametrize(("name", "board", "first"), [("a.txt", TEXT, 6), ("a.csv", TABLE, 7)])
def test_rules_in_words_get_one_error(name, board, first, tmp_path):
    rules = (
        "You must land exactly on 100\nRoll a six to go again\n"
        "If you land on another player, send them home\n"
    )
    error = refusal(tmp_path, name, board + rules)
    assert re.findall(r"[Ll]ine (\d+)", error) == [str(first + n) for n in range(3)]
    assert re.findall(r"--rule (\w+)=", error) == ["overshoot", "again_on", "meet"]


@pytest.mark.parametrize(("name", "board"), [("a.txt", TEXT), ("a.csv", TABLE)], ids=["txt", "csv"])
@pytest.mark.parametrize(
    ("sentence", "meant"),
    [
        ("1. You must land exactly on 100", {"overshoot": "stay"}),
        ("To win, land exactly on the finish", {"overshoot": "stay"}),
        ("Rules: if you go past 100 you bounce back", {"overshoot": "bounce"}),
        ("Roll a 6 to go again", {"again_on": 6}),
        ("- Doubles get another turn", {"again_on": "doubles", "dice_count": 2}),
        ("You need a 1 or a 6 to start", {"enter_on": [1, 6]}),
        ("Three sixes send you home", {"again_on": 6, "third_again": "restart"}),
        ("If you land on another player, send them home", {"meet": "bump"}),
        ("No overshooting allowed", {"overshoot": "stay"}),
        ("If your roll is too high you stay where you are", {"overshoot": "stay"}),
        ("Throw a six to begin", {"enter_on": 6}),
        ("Play with two dice", {"dice_count": 2}),
        ("We use an eight-sided die", {"die": 8}),
        ("Sixes go twice", {"again_on": 6}),
        ("Knock the other pawn off", {"meet": "bump"}),
        ("Swap places when you land on an opponent", {"meet": "swap"}),
    ],
)
def test_a_sentence_is_answered_by_its_true_rule(name, board, sentence, meant, tmp_path):
    text = f"{sentence}\n{board}"
    asked = re.findall(r"--rule (\w+)=", refusal(tmp_path, name, text))
    assert asked
    assert set(asked) <= set(meant)
    wanted = game_of({"finish": 100, "jumps": JUMPS}, **meant)
    assert read(tmp_path, name, text, rules=meant).game == wanted


def test_a_sheet_of_rules_is_asked_about(tmp_path):
    with pytest.raises(ladders.BoardError, match="sheet Rules, row 1: 'Roll a six to go again'"):
        read_sheets(tmp_path, Board=UNSORTED, Rules=[["Roll a six to go again"]])


@pytest.mark.parametrize("title", ["Exact answers", "Bounce!", "Drawn again by Sam"])
def test_a_remark_with_a_word_for_a_rule_is_told_how_to_go_on(title, tmp_path):
    assert "put # before it" in refusal(tmp_path, "a.txt", f"{title}\n{TEXT}")
    assert read(tmp_path, "a.txt", f"# {title}\n{TEXT}").game.board.jumps == JUMPS
    assert read(tmp_path, "a.txt", f"title: {title}\n{TEXT}").game.title == title


@pytest.mark.parametrize(
    "title", ["Home edition", "Drawn by Sam of class 5B", "Made from dice.png", "Genau landen"]
)
def test_a_title_is_no_rule(title, tmp_path):
    (note,) = map(str, read(tmp_path, "a.txt", f"{title}\n{TEXT}").notes)
    assert "title or remark" in note


@pytest.mark.parametrize(
    "line", ["Miss a turn on 19", "If you land on 5 go to 2", "Ladder 3 to 6 and roll again"]
)
def test_a_sentence_about_a_square_is_still_refused(line, tmp_path):
    with pytest.raises(ladders.BoardError, match="line 6"):
        read(tmp_path, "a.txt", TEXT + line)


@pytest.mark.parametrize("name", PROGRAMS)
def test_a_program_is_read_or_told_its_real_cause(name, tmp_path):
    expected = PROGRAMS[name]
    text = (SAMPLES / f"advice/{name}.sample").read_text()
    if expected["must"] == "read":
        game = read(tmp_path, name, text).game
        assert ladders.solve(game).mean == pytest.approx(expected["mean"])
        return
    with pytest.raises(ladders.BoardError) as raised:
        read(tmp_path, name, text)
    assert all(words in str(raised.value) for words in expected["error_names"])
    assert not any(words in str(raised.value) for words in expected["never_says"])


@pytest.mark.parametrize(
    ("tables", "advice"),
    [
        ("other = {5: 16, 20: 7}", "boards: up (line 2) with down (line 3) and other (line 4)."),
        (
            "more = {5: 16}",
            "ladders in up (line 2) and more (line 4), and snakes in down (line 3).",
        ),
    ],
)
def test_the_halves_of_a_board_are_never_rivals(tables, advice, tmp_path):
    text = "finish = 30\nup = {4: 15, 12: 23}\ndown = {19: 6, 28: 9}\n" + tables
    with pytest.raises(ladders.BoardError, match=re.escape(advice)):
        read(tmp_path, "a.py", text)


@pytest.mark.parametrize(
    "merged", ["{**base, 3: 12}", "base | {3: 12}", "{3: 9, **base, **{3: 12}}"]
)
def test_where_dicts_are_merged_the_last_value_of_a_key_wins(merged, tmp_path):
    reading = read(tmp_path, "a.py", f"finish = 20\nbase = {{3: 11, 13: 5}}\njumps = {merged}")
    assert reading.game.board.jumps == {3: 12, 13: 5}


def test_a_call_is_never_offered_as_a_board(tmp_path):
    code = "finish = 30\nmoves = {3: 22, 17: 4}\nsnakes_and_ladders = "
    assert read(tmp_path, "a.py", f"{code}Game(2)").game.board.jumps == {3: 22, 17: 4}
    with pytest.raises(
        ladders.BoardError, match="line 3: code computes or changes snakes_and_ladders"
    ):
        read(tmp_path, "a.py", f"{code}make(2)")
