"""No file gets a figure for another game than its own, and the advice works word for word."""

import json
import re
import shlex

import plain_player
import pytest
import yaml
from examples import (
    SAMPLES,
    USUAL,
    WORKSHEET,
    cells_of,
    copy_sample,
    game_of,
    laid_over,
    pupil_of,
    saved_workbook,
)
from projects import Project

import ladders
from ladders.cli import main
from ladders.formats.blanks import MEANING, as_keys

EXPECTED = {
    name: case | {"folder": folder}
    for folder in ("guesses", "whole-game")
    for name, case in json.loads((SAMPLES / folder / "expected.json").read_text()).items()
}
JUMPS = {4: 18, 11: 29, 26: 7, 37: 15}
DICTS = "ladders = {4: 18, 11: 29}\nsnakes = {26: 7, 37: 15}\n"
PROGRAM = DICTS + "def play():\n    pass\n"
STATED = USUAL | {"finish": 40}
BLANK = "___"


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Project(tmp_path)


def sample(name, project):
    return copy_sample(
        next((SAMPLES / EXPECTED[name]["folder"]).glob(f"{name}*")), project.folder
    ).name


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
        assert ("refuse" if isinstance(found, str) else "read") == must
        if not isinstance(found, str):
            assert found == pytest.approx(case["mean"], rel=1e-8)
        elif not told:
            said = found.replace(name, "")
            assert all(words in said for words in case["error_names"])
            assert not any(words in said for words in case["never_says"])


def asked_for(error):
    """The settings that have a line in the error's form."""
    return re.findall(r"(?m)^    (\w+)  ", error)


def suggestions(error):
    """The command and the line of the config."""
    return re.search(r"ladders (solve .*)", error)[1], re.search(r"- \{file.*", error)[0]


def filled_in(text, answers):
    def answer(blank):
        value = answers[blank[1]]
        word = (value[0] if value else "none") if isinstance(value, list) else value
        return blank[0].replace(BLANK, str(word))

    return re.sub(rf"(\w+)(=| |: ){BLANK}", answer, text)


ANSWERABLE = [name for name, case in EXPECTED.items() if case.get("then") == "read" != case["must"]]


@pytest.mark.parametrize("name", ANSWERABLE)
def test_the_second_try_gives_the_right_figure_and_a_blank_gives_none(name, project, capsys):
    case, path = EXPECTED[name], sample(name, project)
    right = pytest.approx(case["mean"], rel=1e-6)
    answers = case["told"] | case["told"].get("rules", {})
    command, entry = suggestions(outcome(path))

    assert main([*shlex.split(command), "--json"]) == 1
    assert capsys.readouterr().out == ""
    assert main([*shlex.split(filled_in(command, answers)), "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["mean"] == right

    project.write("config/config.yaml", f"boards:\n  {entry}")
    assert isinstance(outcome(name.split(".")[0]), str)
    project.write("config/config.yaml", f"boards:\n  {filled_in(entry, answers)}")
    assert outcome(name.split(".")[0]) == right


@pytest.mark.parametrize("setting", MEANING)
def test_no_setting_takes_a_blank(setting):
    keys = yaml.safe_load(f"{{{as_keys([setting])}}}")
    with pytest.raises(ladders.BoardError, match=setting):
        ladders.load({"finish": 30} | keys)


@pytest.mark.parametrize("left_out", ["finish", "start", "overshoot", "dice_count", "again_on"])
def test_a_program_is_asked_for_just_what_is_left_out(left_out, project):
    told = {key: value for key, value in STATED.items() if key != left_out}
    told["rules"] = {rule: value for rule, value in USUAL["rules"].items() if rule != left_out}
    assert asked_for(outcome(project.write("a.py", PROGRAM), **told)) == [left_out]


def test_a_program_may_state_its_whole_game_itself(project):
    own = "finish = 40\nstart_square = 0\novershoot = 'finish'\ndice_count = 1\nagain_on = None\n"
    assert ladders.load(project.write("a.py", own + PROGRAM)).board.jumps == JUMPS


def test_a_list_is_asked_about_chains_before_its_first_square_is_known(project):
    cells = cells_of({"finish": 20, "jumps": {3: 8, 8: 15}})[1:]
    path = project.write("a.py", f"track = {cells}\ndef play():\n    pass")
    assert "chains" in asked_for(outcome(path))
    assert asked_for(outcome(path, finish=20, **USUAL)) == ["chains"]
    assert ladders.load(path, finish=19, **USUAL).board.jumps == {2: 8, 7: 15}


def test_an_unknown_rule_does_not_bring_back_the_questions_that_were_answered(project):
    told = laid_over(STATED, {"rules": {"teleport": True}})
    (fault,) = outcome(project.write("a.py", PROGRAM), **told).splitlines()
    assert "teleport: unknown key" in fault


@pytest.mark.parametrize("variable", EXPECTED["half-board.py"]["variables"])
def test_a_variable_whose_other_half_is_unclear_is_refused(variable, project):
    told = EXPECTED["half-board.py"]["told"]
    assert "Write the" in outcome(sample("half-board.py", project), variable=variable, **told)


@pytest.mark.parametrize("variable", ["up", "down"])
def test_the_name_of_one_half_gives_the_whole_board(variable, project):
    path = project.write("a.py", "up = {4: 18, 11: 29}\ndown = {26: 7, 37: 15}")
    assert ladders.load(path, variable=variable, finish=40).board.jumps == JUMPS


def test_the_advice_for_a_start_before_zero_keeps_the_game(project, capsys):
    case, path = EXPECTED["before-zero.py"], sample("before-zero.py", project)
    assert main(["solve", path, "--start", "-1"]) == 1
    assert "add 1 to the start, to the finish and to both ends" in capsys.readouterr().err
    project.write(path, "ladders = {1: 14, 7: 18}\nsnakes = {16: 4, 23: 10}")
    assert outcome(path, finish=25, start=0) == pytest.approx(case["mean"])


@pytest.mark.parametrize("chains", [False, True])
def test_a_jump_from_the_first_square_is_a_note_and_has_a_page(chains, project):
    board = {"start": 1, "finish": 20, "jumps": {1: 14, 17: 1}, "rules": {"chains": chains}}
    project.configure(games=1000, studies=[], boards=[{"name": "a", **board}])
    assert "note: config/config.yaml, board 'a': the jump 1→14 begins on" in project.run().output
    assert float(project.summary()["a"]["mean"]) == pytest.approx(plain_player.moments(board)[0])


def test_a_pupil_earns_nothing_by_a_jump_from_the_start(project):
    jumps = WORKSHEET["jumps"] | {1: 25}
    del jumps[35]
    (board,) = pupil_of(project.write("a.yaml", f"start: 1\nfinish: 62\njumps: {jumps}")).boards
    assert "1→25 begins on the start" in str(board.work.faults[0])


def test_the_report_and_the_terminal_show_the_form_line_by_line(project):
    project.write("boards/<b>.py", PROGRAM)
    project.configure(games=10, studies=[], boards=["<b>"])
    assert "\n    ladders solve 'boards/<b>.py' --finish ___ " in project.run(status=1).output
    assert "&#10;  ladders solve &#39;boards/&lt;b&gt;.py&#39;" in project.read("report.html")


ROWS = "4,18\n11,29\n26,7\n37,15\n"
TO_REPLACE = {  # a file with a line that no option can answer, and the words of its mend
    "dice.txt": ("finish=40\nDICE=8\n" + ROWS.replace(",", ":"), "die or dice_count"),
    "dice.csv": ("finish,40\ndice,8\n" + ROWS, "die or dice_count"),
    "misplaced.yaml": (f"finish: 40\njumps: {JUMPS}\nagain_on: 5", "goes under rules"),
    "exact.json": ('{"finish": 40, "exact_landing": true}', "state overshoot"),
    "slip.txt": ("finish=40\ndice_cont 2\n" + ROWS.replace(",", " "), "state dice_count"),
    "side.txt": ("5 8\nL 4 18\nL 11 29\nS 26 7\nS 37 15", "state the finish"),
    "size.yaml": ("size: 10\njumps: {4: 95}", "give the last square as finish"),
    "alone.txt": ("40\n" + ROWS.replace(",", " "), "write 'finish' before it"),
}


@pytest.mark.parametrize("name", TO_REPLACE)
def test_advice_to_replace_a_line_names_the_setting_and_no_value(name, project):
    text, words = TO_REPLACE[name]
    error = outcome(project.write(name, text))
    assert words in error
    assert not re.search(rf"({'|'.join(MEANING)})(=|: )(\d|stay|bounce)", error)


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
    error = outcome(path, like=STATED)  # a like that disagrees is no answer
    assert asked_for(error) == [setting]
    assert any(f"'{each.strip()}'" in error for each in line.splitlines())
    both = laid_over(STATED, told)
    assert outcome(path, **both) == pytest.approx(plain_player.moments(both | {"jumps": JUMPS})[0])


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
        "def add(table):\n    extra = {33: 2}\n    table |= extra\nadd(snakes)",
        "class A:\n    @classmethod\n    def add(cls, t):\n        t[33] = 2\nA.add(snakes)",
        "class A:\n    def add(this, table):\n        table[33] = 2\nA().add(snakes)",
        "class A:\n    def add(self, table):\n        table[33] = 2\nA.add(A(), snakes)",
        "class A:\n    def update(self, table):\n        table[33] = 2\nA().update(snakes)",
        "def add(*tables):\n    tables[0][33] = 2\nadd(snakes)",
        "def outer():\n    def inner():\n        snakes[33] = 2",
        "%run more.py",
    ],
)
def test_code_that_may_give_the_board_other_jumps_is_refused_whatever_is_stated(code, project):
    assert re.search(r"line \d", outcome(project.write("a.py", PROGRAM + code), **STATED))


def test_a_list_that_a_helper_may_extend_is_refused(project):
    code = "snakes = [(17, 4)]\ndef add(table, extra):\n    table += extra\nadd(snakes, [(9, 1)])"
    assert "line 3: code computes or changes" in outcome(project.write("a.py", code), **STATED)


@pytest.mark.parametrize(
    ("name", "text", "words"),
    [
        ("a.yaml", "hard_mode: false", "says yes or no"),
        ("a.yaml", "options: {fast: yes}", "says yes or no"),
        ("a.yaml", "about: You must land exactly on the last square", "overshoot=___"),
        ("a.yaml", "grid: 12x12", "144 squares"),
        ("a.yaml", "board_width: 12", "144 squares"),
        ("a.txt", "A board of 12 by 12", "line 3"),
        ("a.txt", "hard mode = on", "says yes or no"),
        ("a.py", "BOARD_SIZE = 12", "--finish ___"),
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
