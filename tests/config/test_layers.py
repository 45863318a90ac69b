"""Whatever a user states is used or refused, in every kind of entry and through every door.

Each kind of entry is built to give the game BASE. A statement is then laid over it, and the test
works out for itself which plain board that makes.
"""

import json

import plain_player
import pytest
import yaml
from examples import ROOT, game_of, laid_over
from pages import text_of
from projects import Project

import ladders
from ladders.cli import main

RULES = {
    "overshoot": "stay",
    "die": 3,
    "dice_count": 2,
    "chains": True,
    "again_on": [4],
    "third_again": "restart",
    "enter_on": [2, 3, 4],
    "one_die_from": 12,
    "ladder_chance": "1/2",
    "snake_chance": "2/3",
    "meet": "bump",
}
JUMPS = {"ladders": {3: 9, 9: 12}, "snakes": {14: 5}}
SQUARES = {"miss_turns": {6: 1}, "roll_again": [7]}
BASE = {"finish": 18, "rules": RULES, **JUMPS, **SQUARES}

KINDS = {
    "name": {},  # boards/NAME.yaml is written for it
    "name-and-like": {"like": "classic"},  # and for this
    "file": {"file": "base.yaml"},
    "inline": BASE,
    "like": {"like": "base", "change": {}},
    "hand-in": {"file": "ann.py", "like": "handout", **SQUARES},
    "like-a-pupil": {"like": "ann", "change": {}},
    "design": {"like": "plain", "design": {"longer_by": 0.01}, **SQUARES},
}
OFF = ["chains", "again_on", "third_again", "enter_on", "meet"]
AS_OPTIONS = {
    "finish": {"finish": 20},
    "start": {"start": 1},
    "overshoot": {"rules": {"overshoot": "finish"}},
    "die": {"rules": {"die": 4}},
    "dice_count": {"rules": {"dice_count": 1}},
    "again_on": {"rules": {"again_on": [2, 3]}},
    "one_die_from": {"rules": {"one_die_from": None, "overshoot": "bounce"}},
    "chances": {"rules": {"ladder_chance": 1, "snake_chance": "1/3"}},
    **{f"no-{rule}": {"rules": {rule: None}} for rule in OFF},
}
STATEMENTS = {
    **AS_OPTIONS,
    "ladders": {"ladders": {2: 11}},
    "no-snakes": {"snakes": {}},
    "null-ladders": {"ladders": None},
    "jumps": {"jumps": {4: 10, 13: 2}},
    "change": {"change": {14: None, 4: 8}},
    "miss_turns": {"miss_turns": {8: 2}},
    "no-miss_turns": {"miss_turns": None},
    "no-roll_again": {"roll_again": None},
}
OF_JUMPS = ("ladders", "snakes", "jumps", "change")


def plain_board(kind, statement, designed=None):
    """The board that this entry means, as the plain player takes it."""
    keys = laid_over(BASE, statement)
    jumps = keys.get("jumps") or (keys["ladders"] or {}) | keys["snakes"]
    jumps = (designed or jumps) | keys.get("change", {})
    if "jumps" in statement and kind in ("like", "like-a-pupil"):  # then the like lends no squares
        keys |= dict.fromkeys(SQUARES)
    return {
        "start": keys.get("start", 0),
        "finish": keys["finish"],
        "jumps": {source: end for source, end in jumps.items() if end is not None},
        "miss_turns": keys["miss_turns"] or {},
        "roll_again": keys["roll_again"] or [],
        "rules": {rule: value for rule, value in keys["rules"].items() if value is not None},
    }


def is_possible(kind, statement):
    if kind == "inline":  # the test would give it two sets of jumps
        return "jumps" not in statement
    return kind != "design" or statement.keys().isdisjoint(OF_JUMPS)


CASES = [(kind, key) for kind in KINDS for key in STATEMENTS if is_possible(kind, STATEMENTS[key])]


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("layers"))
    stored = {
        "base": BASE,
        "plain": {"finish": 18, "rules": RULES, "ladders": {3: 18}, "snakes": {16: 15}},
        "handout": {"finish": 18, "rules": RULES, "jumps": {2: 8, 16: 1}, "checklist": {"up": 9}},
    }
    for name, board in stored.items():
        project.write(f"boards/{name}.yaml", yaml.safe_dump(board))
    project.write("base.yaml", yaml.safe_dump(BASE))
    hers = "longer = {3: 9, 9: 12, 14: 5}\nat = longer.get(at, at)"
    project.write("ann.py", f"special_cells = {{2: 8, 16: 1}}\n{hers}")
    entries = [{"name": "ann", **KINDS["hand-in"]}]
    entries += [{"name": kind, **keys} for kind, keys in KINDS.items()]
    entries += [
        {"name": f"{kind}-{key}", **laid_over(KINDS[kind], STATEMENTS[key])} for kind, key in CASES
    ]
    for entry in entries:
        if entry["name"].startswith("name"):
            project.write(f"boards/{entry['name']}.yaml", yaml.safe_dump(BASE))
    project.configure(games=1, players=1, boards=[entry | {"page": False} for entry in entries])
    return project.run()


@pytest.fixture
def project(run, monkeypatch):
    monkeypatch.chdir(run.folder)
    return run


def solved(capsys, *arguments):
    assert main(["solve", *arguments, "--json"]) == 0, capsys.readouterr().err
    return json.loads(capsys.readouterr().out)["mean"]


def designed_jumps(project, kind, name):
    if kind != "design":
        return None
    board = yaml.safe_load(project.read(f"boards/{name}/board.yaml"))
    return board["ladders"] | board["snakes"]


@pytest.mark.parametrize("kind", KINDS)
def test_a_key_of_an_entry_is_used_by_the_report_the_command_and_python(kind, project, capsys):
    summary = project.summary()
    for key in (key for its_kind, key in CASES if its_kind == kind):
        name = f"{kind}-{key}"
        board = plain_board(kind, STATEMENTS[key], designed_jumps(project, kind, name))
        mean = pytest.approx(plain_player.moments(board)[0], rel=1e-6)
        assert ladders.load(name).as_played() == game_of(board), name
        assert (float(summary[name]["mean"]), solved(capsys, name)) == (mean, mean), name


def as_options(statement):
    options = [f"--{key}={value}" for key, value in statement.items() if key != "rules"]
    for rule, value in statement.get("rules", {}).items():
        options.append(f"--rule={rule}={'none' if value is None else value}")
    return options


@pytest.mark.parametrize("kind", KINDS)
def test_an_option_is_used_by_the_command_and_python(kind, project, capsys):
    for key, statement in AS_OPTIONS.items():
        board = plain_board(kind, statement, designed_jumps(project, kind, kind))
        mean = pytest.approx(plain_player.moments(board)[0], rel=1e-6)
        assert ladders.load(kind, **statement).as_played() == game_of(board), key
        assert solved(capsys, kind, *as_options(statement)) == mean, key


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(
    "option",
    ["--variable=zz", "--configfile=nothere.yaml", "--rule=overshoot=null", "--rule=die=none"],
)
def test_an_option_that_cannot_be_used_is_refused(kind, option, project, capsys):
    assert main(["solve", kind, option]) == 1
    assert "error: " in capsys.readouterr().err


@pytest.fixture
def fresh(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Project(tmp_path)


def test_the_figures_of_four_ordinary_entries(fresh, capsys):
    fresh.write("boards/mine.yaml", "finish: 30\nladders: {3: 22, 5: 8}\nsnakes: {27: 1, 17: 4}")
    fresh.write("ann.py", (ROOT / "pupils/board-01.py").read_text())
    two = {"finish": 30, "ladders": {3: 22}, "rules": {"dice_count": 2, "one_die_from": 10}}
    boards = [
        {"name": "mine", "like": "classic"},
        {"name": "no-snakes", "like": "classic", "snakes": {}},
        {"name": "two", **two},
        {"name": "off", "like": "two", "rules": {"one_die_from": None}},
        {"file": "ann.py", "like": "worksheet"},
        {"name": "copy", "like": "ann", "change": {}},
    ]
    study = {"name": "dice", "like": "ann", "vary": {"die": 6}}
    fresh.configure(games=1, boards=[b | {"page": False} for b in boards], studies=[study])
    means = {name: round(float(row["mean"]), 2) for name, row in fresh.run().summary().items()}
    assert means.items() >= {"mine": 11.64, "no-snakes": 18.30, "off": 4.62, "copy": 34.76}.items()
    assert ",34.76" in fresh.read("studies/dice/table.csv")
    assert round(solved(capsys, "ann.py", "--like", "worksheet"), 2) == 34.76
    assert round(ladders.solve(ladders.load("ann.py", like="worksheet")).mean, 2) == 34.76


@pytest.mark.parametrize("changed", ["seed", "like", "target"])
def test_a_design_that_the_config_no_longer_asks_for_is_not_served(changed, fresh, capsys):
    entry = {"name": "longer", "like": "small", "design": {"longer_by": 1}, "page": False}
    fresh.write("boards/small.yaml", "finish: 30\njumps: {3: 22, 17: 4}")
    fresh.configure(games=1, boards=[entry])
    assert float(fresh.run().summary()["longer"]["mean"]) == solved(capsys, "longer")
    if changed == "seed":
        fresh.configure(seed=1)
    elif changed == "like":
        fresh.write("boards/small.yaml", "finish: 30\njumps: {3: 22, 27: 1}")
    else:
        fresh.configure(boards=[entry | {"design": {"longer_by": 2}}])
    assert main(["solve", "longer"]) == 1
    assert "Type 'ladders run' first" in capsys.readouterr().err


def test_a_name_comes_with_the_configs_seed(fresh, capsys):
    fresh.configure(seed=1, boards=["classic"])
    assert main(["play", "classic", "--game", "7"]) == 0
    assert capsys.readouterr().out.endswith("Finished in 21 turns and 21 rolls.\n")
    assert main(["play", "boards/classic.yaml", "--game", "7"]) == 0
    printed = capsys.readouterr()
    assert printed.out.endswith("Finished in 32 turns and 32 rolls.\n")
    assert "add --seed 1" in printed.err


def test_a_config_that_is_named_beside_a_path_gives_its_settings(fresh, capsys):
    fresh.write("two.yaml", "players: 2")
    assert main(["solve", "boards/classic.yaml", "--configfile", "two.yaml", "--json"]) == 0
    assert len(json.loads(capsys.readouterr().out)["players"]) == 2


def test_a_number_may_be_a_name(fresh):
    fresh.configure(boards=[{"name": 100, "finish": 9}])
    assert ladders.load(100).board.finish == ladders.load(like=100).board.finish == 9


def test_a_game_keeps_all_its_rules_over_a_like():
    game = game_of({"finish": 9})
    assert ladders.load(game, like=BASE) == game


def test_null_switches_a_rule_off_in_a_study():
    game = ladders.load(BASE)
    table = ladders.study(game, again_on=[None], players=1)
    board = plain_board("file", {"rules": {"again_on": None}})
    assert table["mean"][0] == pytest.approx(plain_player.moments(board)[0], rel=1e-6)


MINE = "finish: 30\nladders: {3: 22, 5: 8}\nsnakes: {27: 1, 17: 4}"  # the README's board
LIKE_CLASSIC = {"name": "my-board", "like": "classic"}


def refusal(capsys, *arguments):
    assert main(["solve", *arguments]) == 1
    printed = capsys.readouterr()
    assert not printed.out
    return printed.err


def test_an_entry_that_is_no_whole_board_is_laid_over_its_file(fresh, capsys):
    fresh.write("boards/mine.yaml", MINE)
    fresh.configure(boards=[{"name": "mine", "finish": 40, "snakes": {}}])
    assert round(solved(capsys, "mine"), 2) == 10.45


@pytest.mark.parametrize(
    ("keys", "offers"),
    [
        ({"finish": 40, "jumps": {}}, "another name"),
        ({"finish": 40, "ladders": {2: 9}, "snakes": None}, "another name"),
        ({"like": "classic", "design": {"mean": 30}}, "remove design"),
    ],
)
def test_an_entry_that_needs_no_file_does_not_pass_one_over(keys, offers, fresh, capsys):
    fresh.write("boards/mine.yaml", MINE)
    fresh.configure(boards=[{"name": "mine", **keys}])
    error = refusal(capsys, "mine")
    assert offers in error
    assert "add file: boards/mine.yaml" in error


def test_a_whole_board_may_be_like_the_file_of_its_name(fresh):
    fresh.configure(boards=[{"name": "classic", "like": "classic", "finish": 9, "jumps": {2: 7}}])
    assert ladders.load("classic").board.jumps == {2: 7}


@pytest.mark.parametrize(
    "entry", ["my-board", LIKE_CLASSIC, LIKE_CLASSIC | {"rules": {"overshoot": "finish"}}]
)
@pytest.mark.parametrize(
    "saved_as",
    [
        "my_board.yaml",
        "My-Board.yaml",
        "my board.yaml",
        "myboard.yaml",
        "my-board.yaml.txt",
        "My_board.yaml.yaml",
        "my-board",
    ],
)
def test_a_slip_in_a_files_name_is_named_and_its_mend_works(entry, saved_as, fresh, capsys):
    stray = fresh.write(f"boards/{saved_as}", MINE)
    fresh.configure(boards=[entry])
    mend = f"If boards/{saved_as} is that board, rename it to my-board.yaml."
    assert mend in refusal(capsys, "my-board")
    stray.rename("boards/my-board.yaml")
    assert round(solved(capsys, "my-board"), 2) == 11.64


@pytest.mark.parametrize("keys", [{}, {"title": "Mine"}, {"rules": None}, {"page": False}])
def test_an_entry_with_nothing_of_its_own_is_told_where_its_file_belongs(keys, fresh, capsys):
    fresh.write("my-board.yaml", MINE)
    fresh.configure(boards=[LIKE_CLASSIC | keys])
    assert "there is no file boards/my-board.*" in refusal(capsys, "my-board")
    fresh.configure(boards=[LIKE_CLASSIC | keys | {"change": {}}])
    assert round(solved(capsys, "my-board"), 2) == 36.19


@pytest.mark.parametrize("reader", [{"boards": ["my_board"]}, {"studies": [{"like": "my_board"}]}])
def test_a_file_that_the_config_reads_has_not_gone_astray(reader, fresh, capsys):
    fresh.write("boards/my_board.yaml", MINE)
    boards = [*reader.get("boards", []), LIKE_CLASSIC | {"rules": {"overshoot": "stay"}}]
    studies = [{"name": "a", "vary": {"die": 4}, **keys} for keys in reader.get("studies", [])]
    fresh.configure(boards=boards, studies=studies)
    assert round(solved(capsys, "my-board"), 2) == 39.60


NEVER_OFF = ["overshoot", "die", "dice_count", "ladder_chance", "snake_chance"]
EMPTY = [{"start": None}, {"rules": None}, *({"rules": {rule: None}} for rule in NEVER_OFF)]


@pytest.mark.parametrize("empty", [*EMPTY, {"finish": None}])
@pytest.mark.parametrize("layer", ["entry over like", "entry over file", "file over like"])
def test_an_empty_value_that_would_leave_a_setting_on_is_refused(empty, layer, fresh, capsys):
    fresh.write("boards/base.yaml", yaml.safe_dump(BASE | {"start": 1}))
    fresh.write("above.yaml", yaml.safe_dump(JUMPS | empty))
    entries = {
        "entry over like": {"like": "base", "change": {}, **empty},
        "entry over file": {"file": "boards/base.yaml", **empty},
        "file over like": {"like": "base", "file": "above.yaml"},
    }
    fresh.configure(boards=[{"name": "a", **entries[layer]}])
    (key,) = empty.get("rules") or empty
    assert f"{key}: this is empty, and it cannot be switched off" in refusal(capsys, "a")


@pytest.mark.parametrize("empty", EMPTY)
def test_an_empty_value_over_a_default_says_nothing(empty, fresh, capsys):
    fresh.write("boards/mine.yaml", MINE + "\nrules:\n#  die: 4\n")
    fresh.configure(boards=[{"name": "mine", "like": "classic", **empty}])
    assert round(solved(capsys, "mine"), 2) == 11.64


@pytest.mark.parametrize("never", ["none", "None", "0"])
def test_a_chance_of_none_is_refused_with_a_mend_that_means_never(never, fresh, capsys):
    assert "snakes: {}" in refusal(capsys, "classic", f"--rule=snake_chance={never}")
    with pytest.raises(ladders.BoardError, match=r"ladders: \{\}"):
        ladders.load({"finish": 9, "rules": {"ladder_chance": never}})
    with pytest.raises(ValueError, match=r"snakes: \{\}"):
        ladders.study(ladders.load("classic"), snake_chance=[never, 1])
    fresh.configure(boards=[{"name": "never", "like": "classic", "snakes": {}}])
    assert round(solved(capsys, "never"), 2) == 18.30


def test_an_option_is_never_left_to_say_nothing(fresh, capsys):
    assert "cannot be switched off" in refusal(capsys, "classic", "--rule=snake_chance=null")


def test_a_layer_replaces_the_jumps_under_its_key_whichever_way_they_point(fresh, capsys):
    fresh.write("boards/mine.yaml", "finish: 30\nladders: {3: 22, 20: 5}\nsnakes: {27: 1}")
    fresh.configure(boards=[{"name": "mine", "snakes": {17: 4}}])
    assert "boards/mine.yaml: ladders: the ladder 20→5 goes down" in refusal(capsys, "mine")
    fresh.configure(boards=[{"name": "mine", "ladders": {5: 8}}])
    assert ladders.load("mine").board.jumps == {5: 8, 27: 1}


ORDERED = """title: My ladders
finish: 30
ladders: {3: 22, 5: 8}
snakes: {27: 1, 17: 4}
checklist: {ladders: 2, snakes: 2}
"""


def test_an_edited_copy_of_a_board_with_a_checklist_is_no_pupils(fresh, capsys):
    fresh.write("boards/first.yaml", ORDERED)
    fresh.write("boards/second.yaml", ORDERED.replace("17: 4", "17: 6"))
    fresh.configure(games=1, boards=[{"name": "second", "like": "first", "page": False}])
    assert fresh.run().summary()["second"]["status"] == "ok"
    assert "pupil" not in fresh.read("report.md")
    assert not (fresh.results / "marks.csv").exists()
    assert main(["check", "first", "--like", "second"]) == 0
    assert "Marks for" not in capsys.readouterr().out


def test_a_hand_in_with_a_checklist_of_its_own_is_one_board(fresh, capsys):
    fresh.write("boards/first.yaml", ORDERED)
    fresh.write("ann.yaml", ORDERED.replace("17: 4", "17: 5"))
    assert main(["check", "ann.yaml", "--like", "first"]) == 0
    assert "Marks for ann.yaml: ✗ longer, ✗ shorter" in capsys.readouterr().out


def test_faulty_trials_are_an_error_through_every_door_and_are_not_lent(fresh, capsys):
    fresh.write("trials.csv", "games,average\n1000,many")
    exact = {"name": "exact", "like": "classic", "rules": {"overshoot": "stay"}}
    fresh.configure(boards=[{"name": "classic", "observed": "trials.csv"}, exact])
    assert main(["check", "classic"]) == 1
    assert "error: trials.csv: " in capsys.readouterr().err
    with pytest.raises(ladders.BoardError, match=r"trials\.csv"):
        ladders.load("classic")
    assert round(solved(capsys, "exact"), 2) == 39.60
    assert round(solved(capsys, "boards/classic.yaml", "--like", "classic"), 2) == 36.19


@pytest.mark.parametrize("length", [24, 1500])
def test_a_row_of_likes_past_the_limit_is_one_error_at_the_first_board_too_far(
    length, fresh, capsys
):
    row = [{"name": f"b{n}", "like": f"b{n - 1}", "change": {}} for n in range(1, length)]
    boards = [{"name": "b0", "finish": 1}, *row]
    fresh.configure(boards=boards)
    (error,) = refusal(capsys, "b0").splitlines()
    assert "board 'b21': like: b21 is like b20" in error
    fresh.configure(boards=boards[:21])
    assert solved(capsys, "b20") == pytest.approx(1)


def test_a_study_moves_a_jump_as_change_does():
    board = {"start": 1, "finish": 9, "jumps": {5: 1}, "rules": {"die": 2}}
    table = ladders.study(ladders.load(board), jump_from=[1, 9], jump_to=[4, None], players=1)
    assert list(table.status) == ["ok", "invalid", "invalid", "invalid"]
    mean = plain_player.moments(board | {"jumps": {1: 4, 5: 1}})[0]
    assert table["mean"][0] == pytest.approx(mean)
    assert ladders.solve(ladders.load(board, change={1: 4})).mean == pytest.approx(mean)


DIFFERENCES = {
    "one-more": ({"snakes": {97: 3}}, "10 snakes fewer and a new snake 97→3"),
    "longer": ({"finish": 110, "start": 1}, "a start on 1 and a finish on 110"),
    "moved": (
        {"change": {4: 15, 98: None, 95: None}},
        "the ladder 4→14 removed, a new ladder 4→15 and the snakes 95→75 and 98→78 removed",
    ),
    "special": (
        {"miss_turns": {50: 2}, "roll_again": [2, 3, 5, 7], "rules": {"overshoot": "stay"}},
        "2 missed turns on 50, 4 new squares that give another roll and an exact landing",
    ),
    "mine": ({}, "a board of its own (30 squares, 2 ladders, 2 snakes)"),
}


def test_the_run_says_how_each_board_differs_from_its_like(fresh, capsys):
    fresh.write("boards/mine.yaml", MINE)
    boards = [{"name": name, "like": "classic", **keys} for name, (keys, _) in DIFFERENCES.items()]
    fresh.configure(games=1, boards=[*boards, {"name": "copy", "like": "classic", "change": {}}])
    fresh.run()
    for name, (_, words) in DIFFERENCES.items():
        line = f"{name} differs from classic by {words}."
        assert line in fresh.output.splitlines()
        assert line in text_of(fresh.read("report.html"))
        page = text_of(fresh.read(f"boards/{name}/report.html"))
        assert f"It differs from the classic board by {words}." in page
    assert "copy is the same game as classic." in fresh.output
    assert main(["check", "mine", "one-more"]) == 0
    mine, one_more = capsys.readouterr().out.split("one-more: ok")
    assert "File: boards/mine.yaml" in mine
    assert "File: none" in one_more
    assert "It differs from classic by 10 snakes fewer and a new snake 97→3." in one_more


def test_many_boards_with_a_like_keep_to_50_lines(fresh):
    fresh.write("boards/small.yaml", "finish: 6")
    boards = [{"name": f"b{n}", "like": "small", "finish": n, "page": False} for n in range(7, 47)]
    fresh.configure(games=1, players=1, boards=boards)
    assert len(fresh.run().output.splitlines()) <= 50
    assert "b7 differs from small by a finish on 7." in fresh.output
