import contextlib
import json
import os
import subprocess
import sys

import jsonschema
import pytest
import yaml
from examples import ROOT, WORKSHEET
from projects import Project

import ladders
from ladders import BoardError
from ladders.config.read import ConfigError, read_config
from ladders.config.roster import folder_for, roster
from ladders.config.schemas import schemas
from ladders.config.verdicts import verdict_of
from ladders.formats.vocabulary import RULE_KEYS


@pytest.fixture
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    project = Project(tmp_path)
    project.write("mine.yaml", "finish: 40\njumps: {3: 22, 17: 4}\nrules: {die: 4, chains: yes}")
    return project


def members(project, text):
    project.write("config/config.yaml", text)
    return roster(read_config([])).boards


def game(project, *entries):
    *_, member = members(project, f"boards: [{', '.join(entries)}]").values()
    return verdict_of(member).good_game


@pytest.mark.parametrize("games", ["1e4", "10,000", "10_000", "'10000'", "010000", "10000.0"])
def test_numbers_are_read_as_people_write_them(project, games):
    project.write("config/config.yaml", f"games: {games}\nboards: [classic]")
    assert read_config([]).settings.games == 10_000


def test_later_configs_win_key_by_key(project):
    project.write("config/config.yaml", "seed: 1\nplayers: 2\nboards: [classic]")
    other = project.write("other.yaml", "seed: 2\nboards: [althoen]")
    config = read_config([other], ["games=1e8"])
    settings = config.settings
    assert (settings.seed, settings.players, settings.roll_budget) == (2, 2, 10**11)
    assert list(roster(config).boards) == ["althoen"]


def test_the_command_line_is_read_as_it_was_typed(project):
    config = read_config([], ["games=10,000", "max_rolls=null", "seed=010", "boards=[althoen]"])
    settings = config.settings
    assert (settings.games, settings.max_rolls, settings.seed) == (10_000, None, 10)
    with pytest.raises(ConfigError, match=r"--config: games: '100\.000' could be a decimal"):
        read_config([], ["games=100.000"])


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("gmaes: 5\nboards: [classic]", "gmaes: unknown key. Did you mean games?"),
        ("games: 0\nboards: [classic]", "games: '0' is too small"),
        ("games: lots\nboards: [classic]", "games: 'lots' is not a whole number"),
        ("players: 51\nboards: [classic]", "players: '51' is over the limit"),
        ("seed: 1\nseed: 2\nboards: [classic]", "'seed': this key is given twice"),
        ("output: .\nboards: [classic]", "output:"),
        ("output: a{b}\nboards: [classic]", "output:"),
        ("games: 5", "boards: list at least one"),
        ("boards: [classic", "line 1"),
        ("boards: [clasic]", "Did you mean classic?"),
        ("boards: [{finish: 30}]", "neither a name nor a file"),
        ("boards: [{name: a, finish: 30, snaks: {}}]", "Did you mean snakes?"),
        ("boards: [{name: classic, overshoot: stay}]", "belongs under rules"),
        ("boards: [{name: classic, players: 3}]", "players: this key belongs at the top level"),
        ("boards: [{name: classic, minutes: 3}]", "minutes: this key belongs under design"),
        ("boards: [{name: classic, change: {98: none}}]", "to remove, as {from: null}"),
        ("boards: [{name: a, finish: 30, ladders: 4, design: {mean: 9}}]", "checklist: {ladders"),
        ("boards: [{name: a, finish: 30, design: {mean: 9, ladders: 4}}]", "checklist: {ladders"),
        ("boards: [nothing/*]", "matches no file"),
        ("boards: [missing.yaml]", "no such file"),
        ("boards: [{name: a, file: boards/*}]", "a glob's boards take their files' names"),
        ("boards: [classic, boards/classic.yaml]", "would share the folder classic"),
        ("boards: [{name: A, finish: 9}, {name: a, finish: 9}]", "A and a would share"),
        ("boards: [{name: a, like: b}, {name: b, like: a}]", "cycle"),
        ("boards: [{name: a, like: a}]", "cycle"),
        ("boards: [{name: a, like: nothing}]", "like: 'nothing'"),
        ("boards: [{name: a, like: b}, {name: b, like: classic, design: {mean: 9}}]", "designed"),
        ("boards: [{name: a, finish: 30, design: {longer_by: 1}}]", "Add a like"),
        ("boards: [{name: a, like: classic, design: {mean: 9, minutes: 9}}]", "exactly one"),
        ("boards: [{name: a, like: classic, design: {meen: 9}}]", "Did you mean mean?"),
        ("boards: [{name: classic, observed: {games: 9}}]", "either a file, or games and average"),
        ("boards: [{name: classic, observed: {fil: a.csv}}]", "Did you mean file?"),
        ("boards: [{name: classic, observed: {games: 9, average: 5, longest: 4}}]", "cannot be a"),
        ("studies: [{name: a, vary: {die: 4}}]", "study 'a': like: this key is missing"),
        ("studies: [{name: a, like: clasic, vary: {die: 4}}]", "Did you mean classic?"),
        ("studies: [{name: a, like: classic, vary: {overshot: stay}}]", "Did you mean overshoot?"),
        ("studies: [{name: a, like: classic, vary: {die: 0..4}}]", "die: a die cannot have 0"),
        ("studies: [{name: a, like: classic, vary: {die: 9..4}}]", "runs backwards"),
        ("studies: [{name: a, like: classic, vary: {jump_to: 4}}]", "go together"),
        ("studies: [{name: a, like: classic, vary: {die: 1..999999999999}}]", "pass the limit"),
        ("boards: [{name: a, like: classic, change: {x: 1}}]", "change: 'x'"),
    ],
)
def test_a_bad_config_is_refused_naming_the_key(project, text, words):
    with pytest.raises(ConfigError, match=r"^config/config\.yaml") as raised:
        members(project, text)
    assert words in str(raised.value)


def test_two_files_of_one_name_are_both_named(project):
    project.write("boards/classic.json", "{}")
    with pytest.raises(ConfigError, match=r"classic\.json and boards/classic\.yaml"):
        members(project, "boards: [classic]")


def test_a_glob_skips_clutter_and_sorts_as_people_do(project):
    for name in (
        "b-10.py",
        "b-2.py",
        ".b.py.swp",
        "~$b.xlsx",
        "b.py~",
        "#b.py#",
        "Thumbs.db",
        "b-2.py:Zone.Identifier",
    ):
        project.write(f"class/{name}", "")
    project.write("class/__pycache__/b.pyc", "")
    assert list(members(project, "boards: [class/*]")) == ["b-2", "b-10"]


def test_a_name_finds_its_file_in_either_unicode_form(project):
    project.write("boards/Zoe\u0308.yaml", "finish: 9")
    project.write("class/Ren\u00e9.yaml", "finish: 9")
    entries = "[Zo\u00eb, class/Rene\u0301.yaml, {name: a, like: Ren\u00e9, change: {}}]"
    names = [member.name for member in members(project, f"boards: {entries}").values()]
    assert names == ["Zo\u00eb", "Ren\u00e9", "a"]


def test_a_board_may_lie_in_two_files(project):
    project.write("snakes.txt", "17 4\n27 1")
    project.write("ladders.txt", "finish 30\n3 22")
    made = game(project, "{name: halves, file: [snakes.txt, ladders.txt]}")
    assert (made.board.finish, made.board.jumps) == (30, {3: 22, 17: 4, 27: 1})


def test_folders_are_safe_and_distinct():
    names = ["a b", "a_b", "a-b", "../a", "{a}", "-a", "蛇", "梯", "é", "e", "$(a)", "a" * 300]
    folders = [folder_for(name) for name in names]
    assert len(set(folders)) == len(names)
    assert all(f[0].isalnum() and f.isascii() and not set(f) & set("/ {}$") for f in folders)
    assert max(map(len, folders)) <= 60


def test_the_entry_wins_over_its_file_and_the_file_over_like(project):
    like = "{name: base, like: worksheet, rules: {overshoot: stay, die: 8, again_on: 6}}"
    made = game(project, like, "{file: mine.yaml, like: base, snakes: {9: 1}, rules: {chains: no}}")
    rules = made.rules
    assert (rules.overshoot, rules.again_on, rules.sides, rules.chains) == ("stay", (6,), 4, False)
    assert (made.board.finish, made.board.jumps) == (40, {3: 22, 9: 1})
    assert made.checklist == WORKSHEET["checklist"]


def test_change_adds_moves_and_removes(project):
    made = game(project, "{file: mine.yaml, change: {5: 9, 3: 010, 17: null}}")
    assert made.board.jumps == {3: 10, 5: 9}


@pytest.mark.parametrize(
    ("entries", "words"),
    [
        (["{name: a, like: classic, change: {2: null}}"], "no jump starts on 2"),
        (["{name: a, finish: 30, ladders: {3: 22, 3: 9}}"], "two jumps start on square 3"),
        (["{name: a, finish: 9, jumps: {3: 22}}", "{name: b, like: a, start: 1}"], "a is broken"),
    ],
)
def test_a_bad_board_in_a_good_config_is_that_boards_error(project, entries, words):
    with pytest.raises(BoardError, match=words):
        game(project, *entries)


def test_the_published_schemas_are_those_of_the_models():
    published = {name: (ROOT / "schemas" / name).read_text() for name in schemas()}
    assert published == schemas(), "run 'make schemas'"


@pytest.mark.parametrize(
    ("schema", "file"),
    [
        ("board", "boards/worksheet.yaml"),
        ("board", "boards/three-by-three.yaml"),
        ("config", "config/designs.yaml"),
        ("config", "config/classroom.yaml"),
        ("config", "config/family.yaml"),
        ("config", "config/one-more-jump.yaml"),
        ("config", "src/ladders/config/starter.yaml"),
    ],
)
def test_the_schemas_take_our_files_and_catch_a_slip(schema, file):
    validator = jsonschema.Draft202012Validator(json.loads(schemas()[f"{schema}.json"]))
    data = json.loads(json.dumps(yaml.safe_load((ROOT / file).read_text(encoding="utf-8"))))
    validator.validate(data)
    assert not validator.is_valid(data | {"snaks": {}})
    for keys, valid in (({"chutes": {"8": 5}}, True), ({"rules": {"die": 0}}, False)):
        assert validator.is_valid(keys if schema == "board" else {"boards": [keys]}) == valid


def test_ladders_run_reads_a_config_as_teachers_save_it(project):
    def run(content):
        project.write("class.yaml", content)
        command = [sys.executable, "-c", "from ladders.cli import main; main()", "run", "-n"]
        return subprocess.run([*command, "--configfile", "class.yaml"], capture_output=True)

    good = run("studies: []\nboards: [{name: café, finish: 9}]".encode("cp1252"))
    assert (good.returncode, b"board=cafe-" in good.stdout + good.stderr) == (0, True)
    bad = run("boards:\n  - classic\n - worksheet\n")
    assert (bad.returncode, b"error: class.yaml: line 1 to 3: " in bad.stderr) == (1, True)


@pytest.mark.parametrize(
    "board", [{"3": 22, "17": 4}, [[3, 22]], {"rules": {"again_on": 6, "enter_on": 6}}]
)
def test_the_board_schema_takes_the_short_forms(board):
    jsonschema.validate(board, json.loads(schemas()["board.json"]))


@pytest.mark.parametrize("key", ["output: results", "figure_formats: [png]", "games: 100  # few"])
@pytest.mark.parametrize("line", ["  - classic", "- {name: a, finish: 9}"])
def test_a_board_added_after_another_key_is_told_where_it_belongs(project, key, line):
    with pytest.raises(ConfigError, match=r"config.yaml: line 6: .* belongs under boards"):
        members(project, f"boards:\n  - mine.yaml\n{key}\n\n# new\n{line}\n")


def test_a_board_added_after_a_list_in_brackets_is_told_how_to_write_the_list(project):
    with pytest.raises(ConfigError, match="Write 'boards:' on a line of its own"):
        members(project, "boards: [classic]\n  - mine.yaml\n")
    assert list(members(project, "boards:\n  - classic\n  - mine.yaml\n")) == ["classic", "mine"]


def test_a_list_under_an_anchor_or_a_comment_is_no_slip(project):
    text = "figure_formats: &a\n  - png\nboards:  # mine\n- mine.yaml\n"
    assert list(members(project, text)) == ["mine"]


def ladders_run(*options, **environment):
    command = [sys.executable, "-c", "import sys, ladders.cli; sys.exit(ladders.cli.main())", "run"]
    return subprocess.run(
        [*command, *options], capture_output=True, text=True, env=os.environ | environment
    )


def test_a_setting_without_a_value_gets_one_line(project):
    done = ladders_run("--config", "games")
    assert done.returncode == 1
    assert done.stderr == "error: --config: 'games': write a key and its value, as in games=1e4.\n"


def test_a_home_that_cannot_be_written_gets_one_line_whose_mend_works(project):
    home = str(project.write("a-file", "") / "home")  # not even root can write below a file
    done = ladders_run("--dry-run", HOME=home, XDG_CACHE_HOME="")
    (line,) = done.stderr.splitlines()
    assert done.returncode == 1
    assert "XDG_CACHE_HOME=$PWD/.cache" in line
    cache = str(project.folder / ".cache")
    assert ladders_run("--dry-run", HOME=home, XDG_CACHE_HOME=cache).returncode == 0


def test_each_example_has_an_output_of_its_own_that_git_ignores():
    examples = set(ROOT.glob("config/*.yaml")) - {ROOT / "config/config.yaml"}
    for path in examples:
        assert yaml.safe_load(path.read_text())["output"] == f"results-{path.stem}"
    assert len(examples) >= 5
    assert "/results-*/" in (ROOT / ".gitignore").read_text().splitlines()


def test_null_needs_no_space_after_its_colon(project):
    assert game(project, "{file: mine.yaml, change: {17:null}}").board.jumps == {3: 22}


@pytest.mark.parametrize(
    ("rule", "takes"),
    [
        ("again_on: '1, 6'", "none, doubles, a number, or a list such as [1, 6]"),
        ("again_on: no", "none, doubles"),
        ("ladder_chance: 50%", "1 if always, or a fraction"),
        ("dice_count: two", "Write how many dice"),
    ],
)
def test_an_error_about_a_value_says_what_its_key_takes(project, rule, takes):
    with pytest.raises(BoardError) as raised:
        game(project, f"{{name: classic, rules: {{{rule}}}}}")
    assert takes in str(raised.value)
    assert "12" not in str(raised.value)


@pytest.mark.parametrize("rule", RULE_KEYS)
def test_the_schemas_take_none_just_where_the_reader_does(rule):
    keys = {"finish": 9, "rules": {rule: "none"}}
    can_be_off = rule not in ("overshoot", "die", "dice_count", "ladder_chance", "snake_chance")
    with contextlib.nullcontext() if can_be_off else pytest.raises(BoardError):
        ladders.load(keys)
    for name, data in (("board.json", keys), ("config.json", {"boards": [keys]})):
        validator = jsonschema.Draft202012Validator(json.loads(schemas()[name]))
        assert validator.is_valid(data) == can_be_off
