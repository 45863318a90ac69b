import json
import random
import shutil

import pytest
from examples import SAMPLES, USUAL, game_of, laid_over, read_board

import ladders

EXPECTED = json.loads((SAMPLES / "boards/expected.json").read_text())
MISREAD = json.loads((SAMPLES / "misread/expected.json").read_text())
TOLD = {  # what these programs must be told
    "exact-landing.py": USUAL | {"finish": 20},
    "turtle-sides.py": laid_over(USUAL, {"rules": {"die": 6}}),
}


def copy_of(name, folder, samples="boards"):
    return shutil.copy(next((SAMPLES / samples).glob(f"{name}*")), folder / name)


@pytest.mark.parametrize("name", [name for name in EXPECTED if EXPECTED[name]["must"] == "read"])
def test_a_good_sample_is_read(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    game = ladders.load(copy_of(name, tmp_path))
    board, jumps = game.board, {str(source): end for source, end in game.board.jumps.items()}
    assert {"start": board.start, "finish": board.finish, "jumps": jumps} == EXPECTED[name]["board"]
    assert ladders.solve(game).mean == pytest.approx(EXPECTED[name]["mean"], abs=1e-8)
    assert [path.name for path in tmp_path.iterdir()] == [name]  # it was not run


@pytest.mark.parametrize("name", [name for name in EXPECTED if EXPECTED[name]["must"] != "read"])
def test_a_bad_sample_is_refused_with_the_cause(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(ladders.BoardError, match=name) as raised:
        ladders.load(copy_of(name, tmp_path).name)
    for word in EXPECTED[name].get("message_names", ()):
        assert word in str(raised.value).replace(name, "")


@pytest.mark.parametrize("name", MISREAD)
def test_a_misleading_file_is_read_rightly_or_refused(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    case = MISREAD[name]
    try:
        reading = read_board(copy_of(name, tmp_path, "misread").name, **TOLD.get(name, {}))
    except ladders.BoardError as error:
        outcome, said = "refuse", error.faults
    else:
        outcome, said = "read", list(map(str, reading.notes))
        assert reading.game.as_played() == game_of(case["board"])
        assert ladders.solve(reading.game).mean == pytest.approx(case["mean"], abs=1e-8)
    assert outcome == case["must"]
    assert outcome == "read" or len(said) == 1
    assert name in TOLD or all(
        word in " ".join(said).replace(name, "") for word in case["message_names"]
    )


@pytest.mark.parametrize("name", EXPECTED)
def test_a_damaged_sample_gives_a_board_or_a_board_error(name, tmp_path):
    path, draw = copy_of(name, tmp_path), random.Random(name)
    whole = path.read_bytes()
    scraps = [
        *(bytes([byte]) for byte in b"[]{}(),:;-=#\"'\n\t 09*&!|\0\xff"),
        b"null",
        b"1e99",
        b"",
    ]
    for _ in range(120):
        damaged = bytearray(whole)
        for _ in range(draw.randint(1, 3)):
            at = draw.randrange(len(damaged) + 1)
            damaged[at : at + draw.choice([0, 1, 1, 7])] = draw.choice(scraps)
        path.write_bytes(damaged)
        try:
            board = ladders.load(path).board
        except ladders.BoardError as error:
            faults = error.faults[:30]
        else:
            faults = []
            assert all(board.start < source < board.finish for source in board.jumps)
        assert all(fault.startswith(str(path)) for fault in faults)
