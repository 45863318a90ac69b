"""However a pupil writes a board that earns a bonus, it never gets a cross."""

import json

import pytest
from examples import SAMPLES, WORKSHEET, cells_of, pupil_of

from ladders.marking.advice import called, for_the_pupil, for_the_teacher, good_to_know
from ladders.marking.marks import WAYS

EXPECTED = json.loads((SAMPLES / "marking/expected.json").read_text())


def moved(source, jump):
    return {s: e for s, e in WORKSHEET["jumps"].items() if s != source} | jump


LONG_JUMPS, SHORT_JUMPS = moved(35, {1: 25}), moved(3, {42: 59})  # 34.76 and 18.89 turns
LONG, SHORT = (cells_of({"finish": 61, "jumps": jumps}) for jumps in (LONG_JUMPS, SHORT_JUMPS))
GIVEN = f"""from random import randint
special_cells = {cells_of(WORKSHEET)}
def average(board):
    lengths, counts = [], [0] * 500
    for _ in range(10000):
        pawn = rolls = 0
        while pawn < 61:
            pawn = min(pawn + randint(1, 6), 61)
            pawn, rolls = board[pawn] or pawn, rolls + 1
        lengths.append(rolls)
        counts[rolls] += 1
    return sum(lengths) / len(lengths)
"""
MOVE = (
    "def move(b, old, new, end):\n    b = list(b)\n    b[old] = 0\n    b[new] = end\n    return b\n"
)
STYLES = {  # the signs that each must get, and its code
    "dict": ("✓✓", f"board = {{'long': {LONG}, 'short': {SHORT}}}"),
    "return": ("✓✓", f"def a():\n    return {LONG}\ndef b():\n    return {tuple(SHORT)}"),
    "one-line": ("✓✓", f"print(average({LONG}), average({SHORT}))"),
    "loop": ("✓✓", f"for name, b in [('a', {LONG}), ('b', {SHORT})]:\n    print(average(b))"),
    "branches": ("✓✓", f"if input() == 'l':\n    b = {LONG}\nelse:\n    b = {SHORT}"),
    "default": ("✓✓", f"class A:\n    def __init__(s, a={LONG}, b=np.array({SHORT})): pass"),
    "appended": ("✓✓", f"mine = []\nmine.append({LONG})\nmine += [{SHORT}]"),
    "two-halves": ("✓✗", f"average({LONG[:20]} + {LONG[20:]})"),
    "helper": ("??", MOVE + "a = move(special_cells, 35, 1, 25)"),
    "spliced": ("??", "s = special_cells\naverage(s[:1] + [25] + s[2:35] + [0] + s[36:])"),
    "comprehension": ("??", "average([25 if n == 1 else c for n, c in enumerate(special_cells)])"),
    "jumps-in-a-call": ("??", f"average(to_list({LONG_JUMPS}))"),
    "string": ("✓?", f"a = {LONG}\nb = '{' '.join(map(str, SHORT))}'.split()"),
    "docstring": ("??", f'"""My answer:\n{LONG[:30]}\n{LONG[30:]}\n"""'),
    "imported": ("??", "from my_boards import slow\naverage(slow)"),
    "from-a-file": ("??", "average(eval(open('mine.txt').read()))"),
    "searched": ("??", "b = special_cells[:]\nwhile average(b) < 24:\n    shuffle(b)"),
    "in-place": (
        "?✓",
        "s = special_cells[:]\ns[35] = 0\ns[1] = 25\nprint(average(s))\n"
        "s[35] = 59\ns[1] = 0\ns[3] = 0\ns[42] = 59\nprint(average(s))",
    ),
    "unparsed": ("??", f"a = {LONG}\nprint 'done'"),
    "commented-out-edit": ("??", "# special_cells[35] = 0\n# special_cells[1] = 25"),
    "told-in-a-text": ("??", "print('I moved 35->59 to 1->25')"),
    "plain-comment": ("✓✗", f"a = {LONG}  # 35->59 is now 1->25, and 22.5 -> 34.8"),
    "keyboard": ("??", "average([int(n) for n in input().split()])"),
    "one-look-up": ("??", "average(Moved(special_cells, special_cells[35]))"),
    "edited-before-use": ("✗✗", f"a = {LONG}\na[3] = 0\naverage(a)"),
    "a-view": ("??", f"a = np.array({LONG})\nb = a[:]\nb[3] = 0\naverage(a)"),
    "a-view-in-a-function": (
        "??",
        f"def cut(b):\n    c = b[:9]\n    c[3] = 0\na = np.array({LONG})\ncut(a)\naverage(a)",
    ),
    "arrays-added": ("??", f"average(np.array({LONG[:31]}) + np.array({LONG[31:]}))"),
    "an-arrays-copy": ("✓✗", f"a = np.array({LONG})\nb = a.copy()\nb[3] = 0\naverage(a)"),
    "prompts": ("✗✗", "name = input('Name? ')\ninput('Press Enter')\nn = int(input('Games? '))"),
    "a-median": ("✗✗", "t = sorted(average(special_cells) for _ in range(9))\nm = t[len(t) // 2]"),
    "a-path": (
        "✗✗",
        "path = []\nfor n in range(9):\n    path.append(special_cells[n] if n else 0)",
    ),
    "visits": (
        "✗✗",
        "cells, at = [0] * 62, 0\nwhile at < 56:\n    at += randint(1, 6)\n"
        "    cells[at] += 1\n    at = special_cells[at] or at",
    ),
    "a-tally": (
        "✗✗",
        "seen = {}\nfor n in (9, 30):\n    seen[n] = seen.get(n, 0) + 1\n"
        "for n in seen:\n    seen[n] = seen[n] / 2",
    ),
    "a-file-written": ("✗✗", "OUT = 'a.txt'\nopen(OUT, 'w').write('22')\nprint(open(OUT).read())"),
    "a-look-up": ("✗✗", "print(special_cells[16] - 16)\ntop = special_cells[35]"),
    "a-copy-in-a-function": (
        "✓✗",
        f"def mean(b):\n    own = list(b)\n    return average(own)\nmean({LONG})",
    ),
    "a-table-in-a-call": (
        "✓✗",
        f"def step(j, at):\n    at = j.get(at + 1, at + 1)\nstep({LONG_JUMPS}, 0)",
    ),
    "made-and-mapped": ("??", "print(max((make(n) for n in range(9)), key=average))"),
    "made-and-only-checked": (
        "??",
        "def ok(b):\n    return len(b) == 62\nok(special_cells)\nok(make(35))",
    ),
    "made-and-never-passed": (
        "??",
        "mine, at = make(35), 0\nwhile at < 61:\n    top = mine[at + 1]\n    at = top or at + 1",
    ),
    "made-in-a-branch": (
        "??",
        "if input():\n    b = special_cells[:]\n    b[35], b[1] = 0, 25\n    average(b)",
    ),
    "made-in-a-class": (
        "??",
        "class Game:\n    def __init__(self, cells):\n        self.cells, self.at = cells, 0\n"
        "    def step(self):\n        self.at = self.cells[self.at + 1] or self.at + 1\n"
        "Game(make(35)).step()",
    ),
    "a-jump-beside-the-board": (
        "??",
        "at = 0\nwhile at < 61:\n    at = special_cells[at + 1] or at + 1\n"
        "    if at == 1:\n        at += 24",
    ),
    "uneven-bins": ("✗✗", "plt.hist([], bins=[0, 5, 8, 10, 12, 15, 20, 25, 30, 40, 60])"),
    "a-game-in-a-comment": ("✗✗", "# one game: 0 -> 4 -> 9 -> 15 -> 19"),
    "whose-turn": ("✗✗", "turn = 1\nif turn == 2:\n    turn = 0"),
    "jumps-in-ifs": ("??", "def mine(cell):\n    if cell == 42:\n        return 59"),
    "plain-chart": ("✗✗", "random.seed(42)\nplt.subplots(figsize=(10, 6))\nplt.xlim(0, 60)"),
    "plain-race": ("✗✗", "pawns = [0, 0]\nfor p in (0, 1):\n    pawns[p] += randint(1, 6)"),
    "plain": ("✗✗", f"# as given: {cells_of(WORKSHEET)}\nprint(average(special_cells))"),
    "plain-with-one": ("✓✗", f"a = {LONG}\ntimes = [average(a) for _ in range(5)]"),
}


def pupil_who_wrote(code, folder):
    (folder / "a.py").write_text(GIVEN + code)
    return pupil_of(folder / "a.py")


@pytest.mark.parametrize("name", EXPECTED)
def test_a_sample_gets_its_marks(name, tmp_path):
    (tmp_path / name).write_bytes((SAMPLES / f"marking/{name}.sample").read_bytes())
    pupil, expected = pupil_of(tmp_path / name), EXPECTED[name]
    earning = [(b.mark.mean, b.mark.bonus) for b in pupil.boards if b.mark and b.mark.bonus]
    assert earning == [(pytest.approx(b["mean"]), b["bonus"]) for b in expected["boards"]]
    assert bool(pupil.doubts) == expected["by_hand"]
    assert all(words in " ".join(for_the_teacher(pupil)) for words in expected["feedback_names"])
    assert str(tmp_path) not in " ".join(for_the_teacher(pupil) + good_to_know(pupil))


@pytest.mark.parametrize("style", STYLES)
def test_each_style_gets_its_signs(style, tmp_path):
    signs, code = STYLES[style]
    pupil = pupil_who_wrote(code, tmp_path)
    assert "".join(map(pupil.sign, WAYS)) == signs
    assert ("line " in " ".join(for_the_teacher(pupil))) == ("?" in signs)


def test_the_advice_is_in_a_pupils_words_and_spares_what_is_earned(tmp_path):
    no_snake = [0 if cell == 47 else end for cell, end in enumerate(SHORT)]
    spare = [0 if cell == 3 else end for cell, end in enumerate(LONG)]
    assert for_the_teacher(
        pupil_who_wrote(f"a = {LONG}\nold = {spare}\nminus = {no_snake}", tmp_path)
    ) == [
        "The board “minus” misses the checklist. It has 6 snakes, and needs 7. "
        "Its snakes must drop 21 squares more in all (114, not 93)."
    ]
    assert (
        for_the_teacher(pupil_who_wrote(f"a = {LONG}\nb = {SHORT}\nc = {no_snake}", tmp_path)) == []
    )


@pytest.mark.parametrize(
    ("name", "text", "opening"),
    [
        ("a.py", "print 'done'", "a.py, line 1, “print 'done'”: not valid Python"),
        ("a.csv", "finish,61\n3,22\n4,5,6", "a.csv, line 3, “4,5,6”: "),
        ("a.pdf", "a scan", "a.pdf: .pdf files are not read"),
    ],
)
def test_a_doubt_sends_the_teacher_to_its_place(name, text, opening, tmp_path):
    (tmp_path / name).write_text(text)
    pupil = pupil_of(tmp_path / name)
    assert for_the_teacher(pupil)[0].startswith(f"Look at {opening}")
    assert f"ook at {opening}" in for_the_pupil(pupil)[0]


def test_an_empty_file_gets_a_cross_and_one_that_quotes_its_fault_does_not(tmp_path):
    (tmp_path / "a.txt").write_text("")
    empty = pupil_of(tmp_path / "a.txt")
    assert empty.sign("longer") == "✗"
    quoting = tmp_path / f"{empty.boards[0].work.faults[0]}.pdf"
    quoting.write_text("a scan")
    assert pupil_of(quoting).sign("longer") == "?"


@pytest.mark.parametrize(
    ("code", "names"),
    [
        (f"\nprint({LONG})\nprint({SHORT})", ["the list on line 2", "the list on line 3"]),
        (f"print({LONG}, {SHORT})", ["the board “list 1 (line 1)”", "the board “list 2 (line 1)”"]),
        (f"b = {{'slow': {LONG}, 'fast': {SHORT}}}", ["the board “slow”", "the board “fast”"]),
        (f"b = dict(slow={LONG})\nb['fast'] = {SHORT}", ["the board “slow”", "the board “fast”"]),
    ],
)
def test_a_list_without_a_name_is_called_by_its_key_or_its_line(code, names, tmp_path):
    (tmp_path / "a.py").write_text(code)
    assert [called(board) for board in pupil_of(tmp_path / "a.py").boards] == names


@pytest.mark.parametrize(
    ("code", "mend"),
    [
        ("", "out in full, as in special_cells = ["),
        (f"a = {[*LONG[:22], 64, *LONG[23:]]}", "22→64 is off the board. Use squares 0 to 61."),
        (f"jumps = {LONG_JUMPS | {22: 64}}", "22→64 is off the board. Use squares 0 to 61."),
    ],
)
def test_the_one_mend_is_one_that_can_earn_the_bonus(code, mend, tmp_path):
    (tmp_path / "a.py").write_text(code)
    pupil = pupil_of(tmp_path / "a.py")
    (step,) = for_the_pupil(pupil)
    assert mend in step
    assert pupil.sign("longer") == "✗"


def arrows(jumps):
    return "".join(f"{source} -> {end}\n" for source, end in jumps.items())


def table_of(*columns):
    return "".join(",".join(map(str, row)) + "\n" for row in zip(range(62), *columns, strict=True))


LONG_LADDERS = {source: end for source, end in LONG_JUMPS.items() if end > source}
SNAKES = {source: end for source, end in LONG_JUMPS.items() if end < source}
OTHER_FILES = {  # the signs that each must get, and its text
    "plain.txt": (
        "✓✗",
        f"# 9B, 2026-12-26\nLadders\n{arrows(LONG_LADDERS)}Snakes\n{arrows(SNAKES)}",
    ),
    "cells.csv": ("✓✗", "cell,to\n" + table_of(LONG)),
    "counts.yaml": ("✓✗", f"ladders: {LONG_LADDERS}\nsnakes: {SNAKES}\nchecklist:\n  ladders: 6"),
    "program.txt": ("✓✓", f"special_cells = {cells_of(WORKSHEET)}\na = {LONG}\nb = {SHORT}"),
    "half.txt": ("??", arrows(LONG_LADDERS)),
    "heading.txt": ("✓?", f"Ladders\n{arrows(LONG_LADDERS)}Snakes\n{arrows(SNAKES)}Ladders\n"),
    "jump.txt": ("✓?", arrows(LONG_JUMPS) + "3 -> 20"),
    "comment.txt": ("✓?", f"{arrows(LONG_JUMPS)}# or {SHORT}"),
    "comment.yaml": ("✓?", f"jumps: {LONG_JUMPS}\n# jumps: {SHORT_JUMPS}"),
    "column.csv": ("✓?", "cell,to,shorter\n" + table_of(LONG, SHORT)),
    "titled.txt": ("✓✗", f"My longer board:\n{LONG}".replace("49, ", "49,\n")),
    "two-lists.txt": ("??", f"Longer:\n{LONG}\nShorter:\n{SHORT}"),
    "titled.yaml": ("??", f"My longer board\n{LONG}"),
}


@pytest.mark.parametrize("name", OTHER_FILES)
def test_a_cross_needs_all_the_numbers_of_any_other_file_accounted_for(name, tmp_path):
    signs, text = OTHER_FILES[name]
    (tmp_path / name).write_text(text)
    assert "".join(map(pupil_of(tmp_path / name).sign, WAYS)) == signs


def test_two_boards_in_one_text_get_no_figures_as_one(tmp_path):
    (tmp_path / "a.txt").write_text(f"Longer\n{arrows(LONG_JUMPS)}Shorter\n{arrows(SHORT_JUMPS)}")
    pupil = pupil_of(tmp_path / "a.txt")
    assert [board.mark for board in pupil.boards] == [None]
    assert "".join(map(pupil.sign, WAYS)) == "??"
    assert all("may hold two boards" in step for step in for_the_pupil(pupil))


PLOT = "plt.savefig(f'out/lengths-{n}.png')\nopen('games.csv', 'w')"
SHORTEN = "b[3] = 0\nb[42] = 59\naverage(b)"
FOLDERS = {  # the signs that each must get, and its files beside game.py
    "imported": ("✗✗", {"main.py": "from game import *\naverage(special_cells)"}),
    "copied": (
        "✓✗",
        {"a.py": "import game\nb = game.special_cells[:]\nb[35] = 0\nb[1] = 25\ngame.average(b)"},
    ),
    "renamed": ("✓✗", {"a.py": "from game import special_cells as b\nb[35], b[1] = 0, 25"}),
    "spoilt-by-its-importer": (
        "✗✗",
        {"mine.py": f"b = {LONG}", "a.py": "from mine import b\nb[3] = 0"},
    ),
    "made-for-an-import": ("??", {"a.py": "from game import average\naverage(make(35))"}),
    "in-a-circle": ("✓✓", {"a.py": f"import b\nx = {LONG}", "b.py": f"import a\ny = {SHORT}"}),
    "one-name-in-two-files": (
        "✓?",
        {"a.py": f"import game\nspecial_cells = {LONG}\nb = game.special_cells[:]\n{SHORTEN}"},
    ),
    "a-main-block-of-its-own": (
        "✓✓",
        {
            "a.py": f"from game import *\nif __name__ == '__main__':\n    b = {LONG}",
            "main.py": f"from a import *\nb = special_cells[:]\n{SHORTEN}",
        },
    ),
    "imported-after-an-edit": (
        "??",
        {
            "a.py": "from game import *\nspecial_cells[35], special_cells[1] = 0, 25\nimport mine",
            "mine.py": f"from game import *\nb = special_cells[:]\n{SHORTEN}",
        },
    ),
    "run-with-its-main-block": (
        "✓✗",
        {
            "a.py": "%run mine.py\nb[1] = 25\naverage(b)",
            "mine.py": "from game import *\nif __name__ == '__main__':\n"
            "    b = special_cells[:]\n    b[35] = 0",
        },
    ),
    "two-files-of-one-name": (
        "??",
        {"out/game.py": "", "a.py": f"from out.game import *\nb = special_cells[:]\n{SHORTEN}"},
    ),
    "not-handed-in": ("??", {"a.py": "from game import *\nfrom mine import *"}),
    "answers": ("✗✗", {"answers.txt": "Q1.1 There are 6 ladders.\nQ2.2 About 22.5 rolls."}),
    "numbered-answers": ("✗✗", {"answers.txt": "1 6\n2 7\n3 22", "README.md": "# Mine\n62 cells"}),
    "the-handout-in-a-text": ("✗✗", {"a.md": f"1. I used {cells_of(WORKSHEET)}\n2. 22.6"}),
    "a-board-in-a-text": ("??", {"a.md": f"1. I used {LONG}\n2. 34.8"}),
    "its-own-output": (
        "✗✗",
        {"a.py": PLOT, "out/lengths-1.png": "", "games.csv": "\n".join(map(str, range(7, 40, 1)))},
    ),
    "another-picture": ("??", {"a.py": PLOT, "board.png": ""}),
}


@pytest.mark.parametrize("name", FOLDERS)
def test_a_folder_is_doubted_only_for_what_could_be_a_board(name, tmp_path):
    signs, files = FOLDERS[name]
    (tmp_path / "out").mkdir()
    for file, text in ({"game.py": GIVEN} | files).items():
        (tmp_path / file).write_text(text)
    assert "".join(map(pupil_of(tmp_path).sign, WAYS)) == signs


def test_a_doubt_in_an_imported_file_names_that_file_and_its_own_line(tmp_path):
    (tmp_path / "game.py").write_text(GIVEN)
    (tmp_path / "mine.py").write_text("import game\nb = make(35)")
    (tmp_path / "main.py").write_text("from game import *\nfrom mine import b\naverage(b)")
    (step,) = for_the_teacher(pupil_of(tmp_path))
    assert step.startswith("Look at mine.py, line 2, “b = make(35)”: code makes")


def test_a_board_that_an_importer_edits_goes_by_that_file(tmp_path):
    (tmp_path / "game.py").write_text(GIVEN)
    for name, square in (("one", 3), ("two", 10)):
        (tmp_path / f"{name}.py").write_text(f"from game import *\nspecial_cells[{square}] = 0")
    assert list(map(called, pupil_of(tmp_path).boards)) == [
        f"the board “special_cells in {name}.py”" for name in ("one", "two")
    ]


def test_a_board_that_is_played_between_edits_is_pointed_at_from_the_first(tmp_path):
    (step,) = for_the_teacher(pupil_who_wrote(STYLES["in-place"][1], tmp_path))
    assert "“s[35] = 0”: from here on" in step


def test_a_folders_other_files_are_not_told_to_become_boards(tmp_path):
    (tmp_path / "game.py").write_text(GIVEN)
    (tmp_path / "essay.pdf").write_text("%PDF")
    (step,) = for_the_pupil(pupil_of(tmp_path))
    assert step.endswith("If the file is not meant to hold a board, leave it as it is.")


def test_a_note_keeps_the_spelling_of_the_variable_that_opens_it(tmp_path):
    notes = good_to_know(pupil_who_wrote(f"a = {LONG}\nsize = 8", tmp_path))
    assert any(note.startswith("size (line ") for note in notes)
    (tmp_path / "b.txt").write_text("My board\nfinish,61\n3,22")
    assert good_to_know(pupil_of(tmp_path / "b.txt"))[0].startswith("Line 1 is taken as a title")
