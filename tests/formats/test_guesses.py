"""No file gets a figure for another game than its own, and the advice works word for word."""

import json
import re
import shlex

import plain_player
import pytest
from examples import SAMPLES, WORKSHEET, cells_of, copy_sample, game_of, saved_workbook
from projects import Project

import ladders
from ladders.cli import main

EXPECTED = json.loads((SAMPLES / "guesses/expected.json").read_text())
JUMPS = {4: 18, 11: 29, 26: 7, 37: 15}
DICTS = "ladders = {4: 18, 11: 29}\nsnakes = {26: 7, 37: 15}\n"
PROGRAM = DICTS + "def play():\n    pass\n"
STATED = {"finish": 40, "rules": {"overshoot": "finish"}}


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Project(tmp_path)


def sample(name, project):
    return copy_sample(next((SAMPLES / "guesses").glob(f"{name}*")), project.folder).name


def outcome(path, **told):
    """The mean, or else the error's words."""
    try:
        return ladders.solve(ladders.load(path, **told)).mean
    except ladders.BoardError as error:
        return str(error)


@pytest.mark.parametrize("name", EXPECTED)
def test_a_sample_is_read_rightly_or_refused(name, project):
    case, path = EXPECTED[name], sample(name, project)
    for told, must in (({}, case["must"]), (case.get("told"), case.get("then"))):
        if must is None:
            continue
        found = outcome(path, **told)
        assert ("refuse" if isinstance(found, str) else "read") in must
        if not isinstance(found, str):
            assert found == pytest.approx(case["mean"], rel=1e-8)
        elif not told:
            said = found.replace(name, "")
            assert all(words in said for words in case["error_names"])
            assert not any(words in said for words in case["never_says"])


ANSWERABLE = [
    *("an-exact-landing.py", "rules-in-words.txt", "six-by-seven.csv", "rows-and-cols.txt"),
    *("an-overshoot-flag.txt", "a-yes-or-no-key.yaml"),
]


@pytest.mark.parametrize("name", ANSWERABLE)
def test_each_way_that_the_one_error_shows_gives_the_right_figure(name, project, capsys):
    right = pytest.approx(EXPECTED[name]["mean"], rel=1e-8)
    path = sample(name, project)
    (error,) = outcome(path).splitlines()

    options = re.search(r"For a command, add '(.*?)'\.", error)[1]
    assert main(["solve", path, "--json", *shlex.split(options)]) == 0
    assert json.loads(capsys.readouterr().out)["mean"] == right

    entry = re.search(r"In the config, write '(.*?)'\.", error)[1]
    project.write("config/config.yaml", f"boards:\n  - {entry}")
    assert outcome(name.split(".")[0]) == right

    lines = re.findall(r"'(.*?)'", re.search(r"Or add (.*) to the file", error)[1])
    project.write(path, "\n".join([(project.folder / path).read_text(), *lines]))
    assert outcome(path) == right


ROWS = "4,18\n11,29\n26,7\n37,15\n"
TO_REPLACE = {  # a file with XX for its bad line, that line, and the rules that it means
    "dice.txt": ("finish=40\nXX\n" + ROWS.replace(",", ":"), "DICE=8", {"die": 8}),
    "dice.csv": ("finish,40\nXX\n" + ROWS, "dice,8", {"die": 8}),
    "dice.yaml": (f"finish: 40\njumps: {JUMPS}\nrules: {{chains: no}}\nXX", "dice: 8", {"die": 8}),
    "misplaced.yaml": (f"finish: 40\njumps: {JUMPS}\nXX", "again_on: 5", {"again_on": 5}),
    "exact.json": (
        json.dumps({"finish": 40, "jumps": JUMPS})[:-1] + ", XX}",
        '"exact_landing": true',
        {"overshoot": "stay"},
    ),
    "slip.txt": ("finish=40\nXX\n" + ROWS.replace(",", " "), "dice_cont 2", {"dice_count": 2}),
    "side.txt": ("XX\n" + "L 4 18\nL 11 29\nS 26 7\nS 37 15", "5 8", {}),
}


@pytest.mark.parametrize("name", TO_REPLACE)
def test_advice_to_replace_a_line_works_in_that_form_of_file(name, project):
    text, bad, rules = TO_REPLACE[name]
    error = outcome(project.write(name, text.replace("XX", bad)))
    mended = project.write(name, text.replace("XX", re.search(r"write '(.*?)'[ .,]", error)[1]))
    assert ladders.load(mended) == game_of({"finish": 40, "jumps": JUMPS}, **rules)


def test_a_file_that_can_take_no_line_is_not_told_to(project):
    for name, text in (("a.json", "[[4, 18]]"), ("a.py", "{4: 18}"), ("a.yaml", "{4: 18}")):
        assert "to the file" not in outcome(project.write(name, text))
    taken = PROGRAM + "finish = False\nwhile not finish:\n    finish = play()"
    assert "to the file" not in outcome(project.write("a.py", taken))


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("DICE_FACES = 8", {"rules": {"die": 8}}),
        ("sides = 8", {"rules": {"die": 8}}),
        ("DICE_MAX = 8", {"rules": {"die": 8}}),
        ("def roll():\n    num_dice = 2", {"rules": {"dice_count": 2}}),
        ("START_POSITION = 1", {"start": 1}),
        ("NEED_SIX_TO_START = True", {"rules": {"enter_on": [6]}}),
        ("ladder_chance = 0.5\nprint(ladder_chance)", {"rules": {"ladder_chance": 0.5}}),
    ],
)
def test_a_programs_constant_is_asked_about_until_its_setting_is_stated(line, told, project):
    path = project.write("a.py", PROGRAM + line)
    (setting,) = told.get("rules", told)
    assert f"State {setting}," in outcome(path, **STATED)
    assert f"State {setting}," in outcome(path, like=STATED)  # a like that disagrees is no answer
    both = STATED | told | {"rules": STATED["rules"] | told.get("rules", {})}
    mean = pytest.approx(plain_player.moments(both | {"jumps": JUMPS})[0])
    assert (outcome(path, **both), outcome(path, like=both)) == (mean, mean)


@pytest.mark.parametrize(
    "line",
    [
        "DICE_FACES = 6\nSTART_POSITION = 0\nNUM_DICE = 1",
        "WIDTH = 800\nDICE_SIZE = 80\nrunning = True\nHELP = 'Roll a six to go again'",
        "start = time.time()\ndie = randint(1, 6)\nif player == 2:\n    player = 1",
    ],
)
def test_what_changes_no_figure_is_not_asked_about(line, project):
    assert ladders.load(project.write("a.py", PROGRAM + line), **STATED).board.jumps == JUMPS


@pytest.mark.parametrize(
    "code",
    [
        "def snake(at):\n    if at == 33:\n        return 2",
        "if pawns[0] == 33:\n    pawns[0] -= 30",
        "match at:\n    case 1:\n        at = 21",
        "at = 2 if at == 33 else at",
        "from mine import tweak\nok = tweak(snakes)",
        "def outer():\n    def inner():\n        snakes[33] = 2",
        "%run more.py",
    ],
)
def test_code_that_may_give_the_board_other_jumps_is_refused_whatever_is_stated(code, project):
    assert re.search(r"line \d", outcome(project.write("a.py", PROGRAM + code), **STATED))


@pytest.mark.parametrize(
    ("name", "text", "words"),
    [
        ("a.yaml", "hard_mode: false", "says yes or no"),
        ("a.yaml", "options: {fast: yes}", "says yes or no"),
        ("a.yaml", "about: You must land exactly on the last square", "State overshoot"),
        ("a.yaml", "grid: 12x12", "--finish 144"),
        ("a.yaml", "board_width: 12", "--finish 144"),
        ("a.txt", "A board of 12 by 12", "line 3"),
        ("a.txt", "hard mode = on", "says yes or no"),
        ("a.py", "BOARD_SIZE = 12", "State finish"),
        ("a.py", "hard = True", "says yes or no"),
    ],
)
def test_data_that_may_give_a_rule_or_a_size_is_not_passed_over(name, text, words, project):
    board = "jumps = {4: 95, 97: 7}\n" if name == "a.py" else "4: 95\n97: 7\n"
    assert ladders.load(project.write(name, board)).board.finish == 100
    assert words in outcome(project.write(name, board + text))


def test_the_worksheets_list_needs_nothing_stated_and_gets_no_note(project, capsys):
    path = project.write("a.py", f"special_cells = {cells_of(WORKSHEET)}\ndef play():\n    pass")
    assert outcome(path) == pytest.approx(22.5579025308)
    assert capsys.readouterr().err == ""


def test_a_setting_is_read_where_the_columns_were_reordered(project):
    rows = [("to", "from"), *((end, source) for source, end in JUMPS.items()), (40, "finish")]
    rows.append(("stay", "overshoot"))
    as_text = project.write("a.csv", "".join(f"{one},{other},a remark\n" for one, other in rows))
    as_book = saved_workbook(project.folder, {"A": [rows[-2], *rows[:-2], rows[-1]]})
    meant = game_of({"finish": 40, "jumps": JUMPS}, overshoot="stay")
    assert (ladders.load(as_text), ladders.load(as_book)) == (meant, meant)
