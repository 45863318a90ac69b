"""A refusal that is followed word for word ends in the file's own game, or in another refusal."""

import json
import re
import textwrap

import plain_player
import pytest
from examples import SAMPLES, copy_sample, pupil_of

import ladders

EXPECTED = json.loads((SAMPLES / "mends/expected.json").read_text())
JUMPS = {"ladders": {4: 17, 9: 21}, "snakes": {19: 6, 28: 12}}
USUAL = {"finish": 30, "start": 0, "overshoot": "finish", "dice_count": 1, "again_on": "none"}
# What each program's code plays.
GAMES = {
    "if-chain.py": JUMPS | USUAL | {"start": 1, "overshoot": "stay"},
    "pillow-import.py": JUMPS | USUAL | {"start": 1, "overshoot": "stay"},
    "new-game-reset.py": JUMPS | USUAL | {"overshoot": "bounce"},
    "flat-pairs.py": JUMPS | USUAL,
}
UNREADABLE = {
    "computed": "ladders = {4: 17}\nfor n in (9, 10):\n    ladders[n] = 21",
    "distances": "ladders = {4: 13}\nwhile at < 30:\n    at += ladders[at]",
    "flat": "ladders = [4, 17, 9, 21]\nwhile at < 30:\n    at += 1",
    "one end": "snake_heads = [19, 28]\nwhile at < 30:\n    at += 1",
    "imported": "from mine import ladders\nwhile at < 30:\n    at = ladders[at]",
    "handed on": "import mine\nladders = {4: 17}\nat = mine.play(ladders)",
    "run": "%run more.py\nladders = {4: 17}",
}


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def sample(tmp_path):
    return lambda name: copy_sample(next(SAMPLES.glob(f"mends/{name}*")), tmp_path)


@pytest.fixture
def saved(tmp_path):
    def save(name, text):
        (tmp_path / name).write_text(text)
        return tmp_path / name

    return save


def refusal(source, **options):
    with pytest.raises(ladders.BoardError) as raised:
        ladders.load(source, **options)
    return str(raised.value)


def mean_of(path):
    return ladders.solve(ladders.load(path)).mean


def form_in(error):
    return textwrap.dedent(error.partition("fill in each ___:\n")[2])


@pytest.mark.parametrize("name", GAMES)
def test_the_form_of_a_refused_program_gives_the_game_of_its_code(name, sample, saved):
    form, game = form_in(refusal(sample(name))), GAMES[name]
    assert re.findall(r"(\w+): ___", form) == list(game)
    assert "a six to start" in form.splitlines()[-1]
    for key, value in game.items():
        assert "'___'" in refusal(saved("game.yaml", form))
        form = form.replace(f"{key}: ___", f"{key}: {value}")
    board = {
        "start": game["start"],
        "finish": 30,
        "jumps": JUMPS["ladders"] | JUMPS["snakes"],
        "rules": {"overshoot": game["overshoot"]},
    }
    mean = mean_of(saved("game.yaml", form))
    assert mean == pytest.approx(plain_player.moments(board)[0])
    assert name != "if-chain.py" or round(mean, 2) == 15.34


@pytest.mark.parametrize("code", UNREADABLE.values(), ids=UNREADABLE)
def test_every_program_whose_board_cannot_be_read_gets_that_one_form(code, sample, saved):
    assert form_in(refusal(saved("a.py", code))) == form_in(refusal(sample("if-chain.py")))


def test_to_pick_one_of_two_candidates_ends_in_the_form(sample):
    path = sample("two-candidates.py")
    assert "pick one with variable" in refusal(path)
    assert "ladders: ___" in refusal(path, variable="ladders")


def test_the_form_for_a_programs_rules_ends_with_a_line_for_any_others(saved):
    error = refusal(saved("a.py", "ladders = {4: 17}\nwhile at < 30:\n    at += 1"))
    assert re.search(r"a six to start.*docs/boards\.md", error.splitlines()[-1])


@pytest.mark.parametrize("name", EXPECTED)
def test_a_sample_is_refused_in_the_right_words(name, sample):
    error = refusal(sample(name).name).replace(name, "")
    assert all(words in error for words in EXPECTED[name]["error_names"])
    assert not any(words in error for words in EXPECTED[name]["never_says"])


@pytest.mark.parametrize("line", ["-s 8", "-e", "8", "8 sides", "Board 10 10", "players,2"])
@pytest.mark.parametrize("header", ["", "from,to\n"])
def test_a_header_does_not_turn_a_refused_line_into_a_remark(line, header, saved):
    assert "line 1: " in refusal(saved("a.csv", f"{line}\n{header}47,15\n96,58\n7,33\n61,88"))


@pytest.mark.parametrize(
    "title",
    ["*** Our board ***", "2024 class", "Saved 12/03/2024 10:45", "By Ann,2024-01-02", "Name,Ann"],
)
def test_a_title_may_still_stand_above_a_header(title, saved):
    assert ladders.load(saved("a.csv", f"{title}\nfrom,to\n96,58")).board.jumps == {96: 58}


@pytest.mark.parametrize(
    "jumps",
    [
        {"snakes": [{"top": 12, "bottom": 28}]},
        {"ladders": [{"bottom": 28, "top": 12}]},
        {"jumps": [{"kind": "ladder", "foot": 28, "head": 12}]},
    ],
)
def test_a_record_that_is_upside_down_is_not_turned_round(jumps):
    assert "is upside down" in refusal({"finish": 30, **jumps})


def test_ends_that_cannot_be_told_apart_are_named_once_and_their_mend_works(sample, saved):
    path = sample("upper-lower.json")
    assert len(refusal(path).splitlines()) == 2  # for the snakes, and for the ladders
    assert len(refusal(saved("a.csv", "lowerCell,upperCell\n6,19\n12,28")).splitlines()) == 1
    board = json.loads(path.read_text())
    for key, start, end in (("snakes", "upper", "lower"), ("ladders", "lower", "upper")):
        board[key] = [{"from": r[f"{start}Cell"], "to": r[f"{end}Cell"]} for r in board[key]]
    assert mean_of(board) == pytest.approx(EXPECTED["upper-lower.json"]["mean"])


@pytest.mark.parametrize("keys", [["GameSettings"], ["snakes_and_ladders"], ["app", "level"]])
def test_a_board_under_an_outer_key_is_told_to_move_all_its_keys(keys):
    board = {"finish": 30, **JUMPS, "rules": {"overshoot": "finish"}}
    assert mean_of(board) == pytest.approx(EXPECTED["wrapped.json"]["mean"])
    for key in reversed(keys):
        board = {key: board}
    assert "Move all the keys of one board to the top level" in refusal(board)


def test_a_pupils_lists_may_stand_under_a_title(sample):
    pupil = pupil_of(sample("a-title-above-lists.txt"))
    assert (pupil.sign("longer"), pupil.sign("shorter")) == ("✓", "✗")


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("You must land exactly", "overshoot=___"),
        ("Miss a turn on 19", "put # before it"),
        ("finish 120", "put # before it"),
    ],
)
def test_a_line_above_a_list_is_not_passed_over_if_it_bears_on_play(line, words, saved):
    lists = "ladders = {4: 17}\nsnakes = {99: 6}"
    assert ladders.load(saved("a.txt", f"Our first board\n{lists}")).board.jumps == {4: 17, 99: 6}
    assert words in refusal(saved("a.txt", f"{line}\n{lists}"))


@pytest.mark.parametrize(
    "jumps",
    [
        "{4: 17, 99: 6}",
        "[[4, 17], [99, 6]]",
        "[(4, 17), (99, 6)]",
        "ladders: {4: 17}\nsnakes: {99: 6}",
    ],
)
def test_a_title_may_stand_above_any_list_in_brackets(jumps, saved):
    assert ladders.load(saved("a.txt", f"Our board\n\n{jumps}")).board.jumps == {4: 17, 99: 6}
    assert "overshoot=___" in refusal(saved("a.txt", f"You must land exactly\n{jumps}"))
