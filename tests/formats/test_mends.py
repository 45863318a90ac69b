"""A refusal that is followed word for word ends in the file's own game, or in another refusal."""

import json
import re
import textwrap

import plain_player
import pytest
from examples import SAMPLES, copy_sample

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
