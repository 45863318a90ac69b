"""Small programs are written at random and run. No sign or mean may contradict what they play."""

import ast
import contextlib
import functools
import io
import random
import runpy
import sys
from collections import Counter

from examples import WORKSHEET, bonus_of, cells_of, pupil_of

from ladders.marking.marks import WAYS

PROGRAMS = 400
GIVEN = f"""from random import randint
special_cells = {cells_of(WORKSHEET)}
def average(board):
    print(board)
    pawn = randint(1, 6)
    pawn = board[pawn] or pawn
def move(board, old, new, end):
    board[old] = 0
    board[new] = end
"""
# Each takes a jump away and adds one as long, so that the checklist is still met.
MOVES = [(35, 1, 25), (3, 42, 59), (35, 27, 51), (11, 24, 30), (16, 23, 56), (60, 33, 4)]
NAMES = ["a", "b", "special_cells"]  # so few that they often clash
COPIES = ["{}[:]", "{}.copy()", "list({})", "{}"]
IMPORTS = {  # each form, and what the importer then calls a name of game.py
    "import game": "game.{}",
    "import game as g": "g.{}",
    "from game import *": "{}",
    "from game import {names}": "{}",
    "from game import {renamed}": "their_{}",
}


class Author:
    """Writes one file. Each board is played before its name is used again, and at the end."""

    def __init__(self, dice, prefix="{}"):
        self.dice = dice
        self.average, self.move = prefix.format("average"), prefix.format("move")
        self.functions = 0

    def block(self, boards, depth=0):
        """Its lines. `boards` has what can be played, and gains the names that are set here."""
        lines, calls = [], []
        steps = [self.copy, self.copy, self.edit, self.edit, self.edit, self.play, self.rarity]
        for _ in range(self.dice.randint(2, 5)):
            if depth < 2 and self.dice.random() < 0.15:
                definition, call = self.function(boards, depth)
                lines += definition
                calls.append(call)
            else:
                lines += self.dice.choice(steps)(boards)
            if calls and self.dice.random() < 0.4:
                lines.append(self.dice.choice(calls))
        return lines + calls

    def ending(self, boards):
        return [f"{self.average}({board})" for board in boards]

    def copy(self, boards):
        name, original = self.dice.choice(NAMES), self.dice.choice(boards)
        lines = self.ending([name] if name in boards else [])
        lines.append(f"{name} = {self.dice.choice(COPIES).format(original)}")
        if name not in boards:
            boards.append(name)
        return lines

    def edit(self, boards):
        board = self.dice.choice([*boards, boards[-1], boards[-1]])
        old, new, end = self.dice.choice(MOVES)
        return [f"{board}[{old}] = 0", f"{board}[{new}] = {end}"]

    def play(self, boards):
        return self.ending([self.dice.choice(boards)])

    def rarity(self, boards):
        board, kept = self.dice.choice(boards), f"kept{len(boards)}"
        match self.dice.choice(["helper", "branch", "one line", "in a list", "in a loop", "held"]):
            case "helper":
                return [f"{self.move}({board}, {str(self.dice.choice(MOVES))[1:-1]})"]
            case "branch":
                return [f"if {self.dice.choice(['1 < 2', '2 < 1'])}:", *indented(self.edit(boards))]
            case "one line":
                return ["; ".join(self.edit(boards) + self.play(boards) + self.edit(boards))]
            case "in a list":
                boards.append(f"{kept}[0]")
                return [f"{kept} = [{board}]"]
            case "in a loop":
                boards.append(kept)
                return ["for _ in range(1):", f"    {kept} = {board}[:]"]
        name = self.dice.choice(NAMES)
        lines = self.ending([f"{self.move}.{name}"] if f"{self.move}.{name}" in boards else [])
        boards.append(f"{self.move}.{name}")
        return [*lines, f"{self.move}.{name} = {board}[:]"]

    def function(self, boards, depth):
        self.functions += 1
        name = f"bonus{self.functions}"
        own = list(boards)
        body = self.block(own, depth + 1) + self.ending(own)
        if self.dice.random() < 0.5:
            body.insert(0, f"global {', '.join(NAMES)}")
        return [f"def {name}():", *indented(body)], f"{name}()"

    def file(self, boards):
        lines = self.block(boards)
        if self.dice.random() < 0.5:
            return lines + self.ending(boards)
        own = list(boards)
        main = self.block(own) + self.ending(own)
        return [*lines, *self.ending(boards), "if __name__ == '__main__':", *indented(main)]


def indented(lines):
    return [f"    {line}" for line in lines]


def files_of(dice):
    boards = ["special_cells"]
    game = Author(dice).file(boards) if dice.random() < 0.7 else []
    files = {"game.py": GIVEN + "\n".join(game)}
    if not game or dice.random() < 0.5:
        form, prefix = dice.choice(list(IMPORTS.items()))
        shared = [board for board in boards if board.isidentifier()]
        names = [*shared, "average", "move"]
        renamed = [f"{name} as their_{name}" for name in names]
        first = form.format(names=", ".join(names), renamed=", ".join(renamed))
        bonus = Author(dice, prefix).file([prefix.format(board) for board in shared])
        files["bonus.py"] = "\n".join([first, *bonus])
    return files


def boards_played(folder, monkeypatch):
    """Whichever file is started."""
    monkeypatch.syspath_prepend(folder)
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        for file in folder.glob("*.py"):
            try:
                runpy.run_path(str(file), run_name="__main__")
            finally:
                sys.modules.pop("game", None)
    lists = map(ast.literal_eval, set(printed.getvalue().splitlines()))
    return {frozenset((cell, end) for cell, end in enumerate(cells) if end) for cells in lists}


@functools.cache
def bonus_earned(board):
    return bonus_of(dict(board))


def test_no_sign_and_no_mean_contradicts_what_is_played(tmp_path, monkeypatch):
    signs = Counter()
    for seed in range(PROGRAMS):
        files = files_of(random.Random(seed))
        folder = tmp_path / str(seed)
        folder.mkdir()
        for name, text in files.items():
            (folder / name).write_text(text)
        try:
            played = boards_played(folder, monkeypatch)
        except NameError:  # a function has used a name before it made that name its own
            continue
        pupil = pupil_of(folder)
        story = "\n\n".join([f"seed {seed}", *files.values()]).replace(GIVEN, "")
        for way in WAYS:
            is_earned = way in map(bonus_earned, played)
            assert pupil.sign(way) in ("✓?" if is_earned else "✗?"), story
            signs[len(files), pupil.sign(way)] += 1
        for board in pupil.attempts:
            if board.work.game:
                assert frozenset(board.work.game.board.jumps.items()) in played, story
    # A marker that doubted everything would contradict nothing.
    assert all(signs[files, sign] >= 15 for files in (1, 2) for sign in "✓✗"), signs
