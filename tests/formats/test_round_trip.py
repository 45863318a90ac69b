"""A random board survives every form, however it is saved."""

import io
import json
import random

import openpyxl
import plain_player
import pytest
from examples import WORKSHEET, boards, cells_of, game_of, layouts
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import ladders
from ladders.formats.write import board_data, board_yaml


def ups(board):
    return {source: end for source, end in board["jumps"].items() if end > source}


def downs(board):
    return {source: end for source, end in board["jumps"].items() if end < source}


def rows(board):
    kinds = [
        ("Ladder" if end > source else "Chute", source, end)
        for source, end in board["jumps"].items()
    ]
    return [("Our board",), (), ("Finish", board["finish"]), ("Type", "From", "To"), *kinds]


def delimited(mark):
    return lambda board: "\n".join(mark.join(map(str, row)) for row in rows(board))


def workbook(board):
    book, content = openpyxl.Workbook(), io.BytesIO()
    for row in rows(board):
        book.active.append([None, *row])
    book.save(content)
    return content.getvalue()


def by_assignment(filling):
    return lambda board: "\n".join(
        [f"last = {board['finish']}", f"way = {filling}"]
        + [f"way[{source}] = {end}" for source, end in board["jumps"].items()]
    )


FORMS = {
    "mappings.yaml": lambda b: f"FINISH: {b['finish']}\nLadders: {ups(b)}\nchutes: {downs(b)}",
    "padded.yml": lambda b: (
        f"finish: '{b['finish']}'\njumps:\n"
        + "".join(f"  {source:03}: {end:03}\n" for source, end in b["jumps"].items())
    ),
    "pairs.json": lambda b: json.dumps({"size": b["finish"], "jumps": list(b["jumps"].items())}),
    "records.json": lambda b: json.dumps(
        {
            "finish": b["finish"],
            "snakes": [{"tail": tail, "head": head} for head, tail in downs(b).items()],
            "ladders": [{"top": top, "bottom": foot} for foot, top in ups(b).items()],
        }
    ),
    "cells.json": lambda b: json.dumps(cells_of(b)),
    "dicts.py": lambda b: f"FINISH = {b['finish']}\nSNAKES = {downs(b)}\nLADDERS = {ups(b)}",
    "tuples.py": lambda b: f"goal = {b['finish']}\nlinks = {list(b['jumps'].items())}",
    "worksheet.py": lambda b: f"special_cells = {cells_of(b)}",
    "minus-one.py": by_assignment("[-1] * (last + 1)"),
    "own-number.py": by_assignment("[cell for cell in range(last + 1)]"),
    "arrows.txt": lambda b: (
        f"finish: {b['finish']}\n"
        + "\n".join(f"{source} -> {end}" for source, end in b["jumps"].items())
    ),
    "spaces.txt": delimited(" "),
    "commas.csv": delimited(","),
    "semicolons.csv": delimited(";"),
    "tabs.tsv": delimited("\t"),
    "row-per-cell.csv": lambda b: (
        "cell,value\n" + "\n".join(f"{cell},{end}" for cell, end in enumerate(cells_of(b)))
    ),
    "sheet.xlsx": workbook,
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("forms")


@pytest.mark.parametrize("name", FORMS)
@settings(max_examples=30)
@given(
    board=layouts(lowest_end=1, sizes=(8, 120)),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"]),
    line_end=st.sampled_from(["\n", "\r\n", "\r"]),
)
def test_a_board_survives(name, folder, board, encoding, line_end):
    assume(board["jumps"] and plain_player.always_ends(board))
    content = FORMS[name](board)
    if isinstance(content, str):
        content = content.replace("\n", line_end).encode(encoding)
    (folder / name).write_bytes(content)
    read = ladders.load(
        folder / name, finish=board["finish"] if name == "cells.json" else None
    ).board
    assert (read.finish, read.jumps) == (board["finish"], board["jumps"])


@given(board=boards(), title=st.sampled_from(["", "no", "010", "a: b # c", "Zoë's 蛇", "null"]))
def test_the_board_file_that_we_write_is_the_same_game(folder, board, title):
    assume(plain_player.always_ends(board))
    game = game_of(board | {"title": title, "columns": 4, "checklist": {"up": 3}})
    for name, text in (("out.yaml", board_yaml(game)), ("out.json", json.dumps(board_data(game)))):
        (folder / name).write_text(text, encoding="utf-8")
        assert ladders.load(folder / name) == game


def test_a_damaged_workbook_gives_the_board_or_a_board_error(folder):
    whole, draw, path = workbook(WORKSHEET), random.Random(1), folder / "damaged.xlsx"
    outcomes = []
    for _ in range(60):
        at = draw.randrange(len(whole))
        path.write_bytes(whole[:at] + draw.randbytes(3) + whole[at + 3 :])
        try:
            outcomes.append(ladders.load(path).board.jumps)
        except ladders.BoardError:
            outcomes.append(None)
    # Some damage falls on parts that no reader needs, and some on the sheet itself.
    assert 0 < outcomes.count(WORKSHEET["jumps"]) == 60 - outcomes.count(None) < 60
