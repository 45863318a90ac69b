"""No sign contradicts what a pupil's program really plays. These tests run it to find out."""

import inspect
import json
import random
import runpy
import shutil

import pytest
from examples import SAMPLES, bonus_of, pupil_of

from ladders.marking.marks import WAYS

PROGRAMS = sorted((SAMPLES / "programs").glob("*.sample"))
SIGNS = json.loads((SAMPLES / "programs/expected.json").read_text())
CROSSES = json.loads((SAMPLES / "crosses/expected.json").read_text())
GAMES = 200  # that each program plays on a board


def boards_played(program, monkeypatch):
    """Learnt from each roll of the die, and where the pawn stands at the next one.

    Every program calls its pawn `pos`.
    """
    throws = []
    dice = random.Random(1)

    def watched_die(lowest, highest):
        roll = dice.randrange(lowest, highest + 1)
        throws.append((inspect.currentframe().f_back.f_locals["pos"], roll))
        return roll

    monkeypatch.setattr(random, "randint", watched_die)
    monkeypatch.setattr(random, "choice", dice.choice)
    runpy.run_path(str(program), run_name="__main__")

    boards = []
    games = 0
    landed = None
    for square, roll in throws:
        if square == 0:
            if games % GAMES == 0:
                boards.append({})
            games += 1
        elif square != landed:
            boards[-1][landed] = square
        landed = square + roll
    return boards


@pytest.mark.parametrize("program", PROGRAMS, ids=lambda path: path.name.split(".")[0])
def test_no_sign_contradicts_what_the_program_plays(program, tmp_path, monkeypatch):
    boards = boards_played(program, monkeypatch)
    assert min(map(len, boards)) >= 12
    earned = set(map(bonus_of, boards))
    pupil = pupil_of(shutil.copy(program, tmp_path / "a.py"))
    for way in WAYS:
        sign = pupil.sign(way)
        assert sign in ("✓" if way in earned else "✗", "?")
        assert sign == SIGNS[program.name.removesuffix(".sample")][way]


@pytest.mark.parametrize("name", CROSSES)
def test_a_sample_gets_its_signs(name, tmp_path):
    handed_in = SAMPLES / "crosses" / name
    if not handed_in.is_dir():
        handed_in = shutil.copy(f"{handed_in}.sample", tmp_path / name)
    pupil = pupil_of(handed_in)
    for way in WAYS:
        assert pupil.sign(way) == CROSSES[name][way]
