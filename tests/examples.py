"""Boards for the tests: known ones, and random ones."""

import json
from pathlib import Path

import openpyxl
import plain_player
from hypothesis import strategies as st

from ladders import BoardError
from ladders.config.lookup import Lookup
from ladders.config.verdicts import verdict_of
from ladders.exact.solution import Solution
from ladders.formats.assembly import assemble
from ladders.formats.overrides import Overrides
from ladders.formats.pupil_folder import look_into
from ladders.formats.recognise import recognise
from ladders.game.machine import compile_game
from ladders.marking.folder import read_folder
from ladders.marking.hand_in import read_hand_in
from ladders.marking.marks import marked_pupil

ROOT = Path(__file__).parents[1]
SAMPLES = Path(__file__).with_name("samples")
PUBLISHED = {case["id"]: case for case in json.loads((SAMPLES / "published.json").read_text())}

CLASSIC = {
    "finish": 100,
    "jumps": {int(source): end for source, end in PUBLISHED["audet-2p"]["board"]["jumps"].items()},
}
WORKSHEET = {
    "finish": 61,
    "jumps": {3: 20, 11: 17, 16: 49, 22: 37, 35: 59, 53: 55}
    | {10: 6, 13: 2, 40: 21, 47: 26, 54: 38, 57: 43, 60: 31},
    "checklist": {"cells": 62, "ladders": 6, "snakes": 7, "up": 97, "down": 114},
}
WORKSHEET_MEAN = 22.5579025308
THREE_BY_THREE = {"finish": 9, "jumps": {1: 6, 8: 5}, "rules": {"die": 2}}


# What a program must be told besides its finish, if it plays by the default rules.
USUAL = {"start": 0, "rules": {"overshoot": "finish", "dice_count": 1, "again_on": []}}


def laid_over(keys, others):
    """The keys of a board, with others in their place. Each rule is a key of its own."""
    return keys | others | {"rules": keys.get("rules", {}) | others.get("rules", {})}


def game_of(board, **rules):
    data = board | {"rules": board.get("rules", {}) | rules}
    return assemble([recognise(data, "board")]).game


def read_board(source, like=None, **options):
    """The verdict of a board, with its notes. A bad board raises its faults."""
    lookup = Lookup()
    lent = lookup.entry(like) if like else None
    verdict = verdict_of(lookup.entry(source).with_options(lent, Overrides(**options)))
    if verdict.faults:
        raise BoardError(*verdict.faults)
    return verdict


def solution_of(game):
    """The solver's own result, which goes by the machine's states."""
    return Solution(compile_game(game))


def pupil_of(path):
    """Who handed in this file or folder for the worksheet."""
    handout = game_of(WORKSHEET)

    def make(draft):
        return assemble([draft], handout)

    if path.is_dir():
        hand_in = read_folder(look_into(path), None, handout, make)
    else:
        hand_in = read_hand_in([path], None, handout, make)
    return marked_pupil("a", hand_in, handout, "worksheet")


def copy_sample(sample, folder):
    """A file or a folder, with its programs under their real names."""
    for file in [sample] if sample.is_file() else filter(Path.is_file, sample.rglob("*")):
        copy = folder / str(file.relative_to(sample.parent)).removesuffix(".sample")
        copy.parent.mkdir(parents=True, exist_ok=True)
        copy.write_bytes(file.read_bytes())
    return folder / sample.name.removesuffix(".sample")


def walled(walls, finish):
    """Each wall of five snakes lets one pawn in six through."""
    return {"finish": finish, "jumps": {6 * k + n: 1 for k in range(walls) for n in range(2, 7)}}


def cells_of(board):
    return [board["jumps"].get(cell, 0) for cell in range(board["finish"] + 1)]


@st.composite
def layouts(draw, starts=(0,), lowest_end=0, sizes=(3, 24)):
    start = draw(st.sampled_from(starts))
    finish = start + draw(st.integers(*sizes))
    sources, ends = st.integers(start + 1, finish - 1), st.integers(start + lowest_end, finish)
    jumps = draw(st.dictionaries(sources, ends, max_size=min(6, (finish - start) // 2)))
    return {"start": start, "finish": finish, "jumps": {s: e for s, e in jumps.items() if s != e}}


@st.composite
def boards(draw, sizes=(3, 24)):
    """Any rules, so some of these games cannot end."""
    board = draw(layouts(starts=(0, 0, 1, 7), sizes=sizes))
    faces, rolls = st.integers(0, 7), st.lists(st.integers(0, 6), max_size=3, unique=True)
    dice = st.integers(1, 6) | st.lists(faces, min_size=1, max_size=4)
    squares = st.integers(board["start"], board["finish"] - 1)
    board["miss_turns"] = draw(st.dictionaries(squares, st.integers(1, 3), max_size=2))
    board["rules"] = {
        "overshoot": draw(st.sampled_from(["finish", "stay", "bounce"])),
        "die": draw(dice | st.dictionaries(faces, st.integers(1, 3), min_size=2, max_size=4)),
        "dice_count": draw(st.sampled_from([1, 1, 2])),
        "chains": draw(st.booleans()),
        "again_on": draw(rolls),
        "third_again": draw(st.sampled_from(["play", "skip", "undo", "restart"])),
        "enter_on": draw(st.just([]) | rolls),
    }
    if draw(st.booleans()):
        return board
    again = draw(st.sets(squares, max_size=2)) - board["miss_turns"].keys()
    chances, rules = st.sampled_from([1, 1, 0.5, "2/3"]), board["rules"]
    rules |= {"ladder_chance": draw(chances), "snake_chance": draw(chances)}
    rules["dice_count"] = draw(st.sampled_from([1, 2, 2, 3]))
    if rules["dice_count"] > 1:
        rules["again_on"] = rules["again_on"] + draw(st.sampled_from([[], ["doubles"]]))
        rules |= draw(st.just({}) | st.fixed_dictionaries({"one_die_from": squares}))
    return board | {"roll_again": sorted(again)}


def saved_workbook(folder, sheets):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(folder / "a.xlsx")
    return folder / "a.xlsx"


def bonus_of(jumps):
    """The worksheet's bonus that these jumps earn, by the plain player."""
    climbs = [end - source for source, end in jumps.items() if end > source]
    drops = [source - end for source, end in jumps.items() if end < source]
    if (len(climbs), len(drops), sum(climbs), sum(drops)) != (6, 7, 97, 114):
        return None
    mean, *_ = plain_player.moments({"finish": WORKSHEET["finish"], "jumps": jumps})
    if abs(mean - WORKSHEET_MEAN) < 1:
        return None
    return "longer" if mean > WORKSHEET_MEAN else "shorter"
