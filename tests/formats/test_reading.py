"""Files that must be read right, and files that must be refused rather than guessed at."""

import re
import zipfile

import openpyxl
import pytest
from examples import game_of, read_board, saved_workbook

import ladders
from ladders import BoardError
from ladders.formats.assembly import assemble
from ladders.marking.hand_in import read_hand_in

LIKE = game_of({"finish": 30})
JUMPS = {3: 22, 17: 4}
CELLS = str([JUMPS.get(cell, 0) for cell in range(31)])
LIST = f"special_cells = {CELLS}\n"
DICTS = "ladders = {3: 22}\nsnakes = {17: 4}\n"

READ = {
    "tight.yaml": "ladders: {3:22}\nsnakes: {17:4}",
    "arrows.yaml": "jumps: [3 -> 22, 17 → 4]",
    "list-of-mappings.yaml": "ladders:\n- 3: 22\nsnakes:\n- 17: 4",
    "wrapped.json": '{"board": {"ladders": {"3": 22}, "snakes": {"17": 4.0}}, "players": 2}',
    "bare.json": '{"3": 22, "17": 4}',
    "tail-first.json": '{"ladders": [[3, 22]], "snakes": [{"head": 4, "tail": 17}]}',
    "sections.txt": "My board\n\nLadders:\n3-22\n\nSnakes:\n17 to 4  # nasty",
    "sentences.txt": "Ladder from 3 to 22\nSnake from 17 to 4",
    "one-line.txt": "3→22, 17→4",
    "letters.txt": "L 3 22\nS 17 4",
    "tuples.txt": "[(3, 22), (17, 4)]",
    "yaml.txt": "ladders: {3: 22}\nsnakes: {17: 4}",
    "ruled.txt": "| From | To |\n|---|---|\n| 3 | 22 |\n| 17 | 4 |",
    "reversed.csv": "to,from\n22,3\n4,17",
    "side-by-side.csv": "Ladder start,Ladder end,,Snake head,Snake tail\n3,22,,17,4",
    "two-tables.csv": "Ladders,\nbottom,top\n3,22\n,\nSnakes,\nhead,tail\n17,4",
    "quoted.csv": 'sep=;\n"from";"to"\n"3,0";"22,00"\n"017";"4"',
    "with-length.csv": ",id,from,to,length\n0,1,3,22,19\n1,2,17,4,-13",
    "banners.csv": "Ladders,,,Snakes,\nfrom,to,,head,tail\n3,22,,17,4",
    "banners-alone.csv": "Ladders,,Snakes\n3,22,17,4",
    "across.csv": "cell," + ",".join(map(str, range(31))) + "\nvalue," + CELLS[1:-1],
    "with-total.csv": "id,from,to\na,3,22\nb,17,4\nTotal,20,26",
    "fenced.yaml": "```yaml\njumps: {3: 22, 17: 4}\n```\n",
    "one-row.csv": CELLS[1:-1],
    "one-column.csv": "special_cells\n" + CELLS[1:-1].replace(", ", "\n"),
    "reads-only.py": LIST
    + "def count(cells):\n    n = 0\n    for cell in cells:\n        n += cell\n    return n\n"
    + "for board in [special_cells]:\n    print(count(board))\n",
    "loops-over.py": f"board = {CELLS}\nfor ladder in board:\n    print(ladder)",
    "records-its-path.py": LIST
    + "path, pawns = [], [0, 0]\nwhile True:\n    pawns[0] = pos = special_cells[pawns[0]]\n"
    + "    path.append(pos)\n    turtle.goto(pos)\nplt.bar(range(31), special_cells)",
    "vague-names.py": LIST + "die = 1\nstart = 1\ntarget = 23\ngoal = 22.5\nrules = ['Roll']",
    "on-a-screen.py": DICTS
    + "SIZE = 40\nwindow(SIZE * 10)\nBOARD_SIZE = 6\nTARGET = 1000\nDICE_FACES = ['a', 'b']\n"
    + "pawns = {1: 0, 2: 0}\nplaces = [(10, 550), (30, 550)]",
    "parallel.py": "snake_heads = [17]\nsnake_tails = [4]\nladders = dict(zip([3], [22]))",
    "notebook.py": f"%matplotlib inline\nspecial_cells = np.array({CELLS})",
    "in-words.txt": "Jumps: 3 to 22, 17 to 4",
    "listed.txt": "My ladders (1):\n1. 3 -> 22\nSnake 1: 17 -> 4",
    "column-for-each.csv": "Square,Ladder to,Snake to\n3,22,\n17,,4",
    "hash-ids.csv": "#my board\n#,from,to\n#1,3,22\n#2,17,4",
    "named.csv": "name,from,to\nOak,3,22\nMean snake,17,4",
    "changes-a-copy.py": LIST + "other = special_cells[:]\nother[5] = 9\nother.reverse()",
    "in-main.py": "def main():\n    " + DICTS.replace("\n", "\n    ") + "pos = [0, 0]\nmain()",
    "in-a-class.py": "class Game:\n    def __init__(self):\n"
    "        self.ladders = {3: 22}\n        self.snakes = {17: 4}\n",
    "among-others.py": DICTS
    + "WHITE = (255, 255, 255)\nfaces = [1, 2, 3, 4, 5, 6]\nnames = {1: 'a'}\n"
    + "both = {**snakes, **ladders}\nstart = time.time()\nSIZE = (800, 600)\n",
    "counts-lengths.py": LIST
    + "for i, end in enumerate(special_cells):\n    up += special_cells[i] - i\n"
    + "    down = down + (i - special_cells[i])\nother = list(special_cells)\nother[5] = 9",
    "grouped.csv": "columns,1,000\n3,22\n17,4",
    "through-an-alias.py": "special_cells = [0] * 31\nb = special_cells\nb[3], b[17] = 22, 4",
}

REFUSED = {
    "loop.py": (LIST + "for i in range(5, 8):\n    special_cells[i] = 1", "line 3"),
    "method.py": (DICTS + "snakes.update({9: 1})", "line 3"),
    "deletion.py": (DICTS + "del snakes[17]", "line 3"),
    "added-to.py": (LIST + "special_cells[3] += 1", "line 2"),
    "conditional.py": (DICTS + "if hard:\n    snakes = {9: 1}", "line 4"),
    "function.py": (LIST + "def move(b):\n    b[3] = 0\nmove(special_cells)", "line 3"),
    "global.py": (LIST + "def move():\n    special_cells[3] = 0", "line 3"),
    "alias.py": (LIST + "for b in [special_cells]:\n    b[3] = 0", "line 3"),
    "copy-of-changed.py": (f"a = {CELLS}\na.reverse()\nspecial_cells = a[:]", "line 2"),
    "changed-index.py": (LIST + "n = 5\nn += 1\nspecial_cells[n] = 9", "line 3"),
    "imported.py": (LIST + "from mine import tweak\ntweak(special_cells)", "line 3"),
    "only-in-a-branch.py": ("ladders = {3: 22}\nif hard:\n    snakes = {17: 4}", "line 3"),
    "half-imported.py": ("from mine import snakes\nladders = {3: 22}", "line 1"),
    "half-computed.py": ("def main():\n    ladders = {3: 22}\n    my_snakes = make()", "line 3"),
    "if-chain.py": ("size = 30\nif square == 3:\n    square = 22", "no board"),
    "pair-changed.py": ("snakes = [[17, 4]]\nfor pair in snakes:\n    pair[1] = 1", "line 3"),
    "in-a-list.py": (
        LIST + "boards = []\nboards.append(special_cells)\nboards[0][3] = 9",
        "line 4",
    ),
    "half-a-list.py": ("snakes = {17: 4}\nladder_start = [3, 5]", "ladder_start"),
    "shuffled.py": (LIST + "random.shuffle(special_cells)", "line 2"),
    "computed.py": ("ladders = {3: 22}\nsnakes = make_snakes()", "line 2"),
    "beyond-the-list.py": (LIST + "special_cells[31] = 2", "line 2"),
    "huge.py": ("special_cells = [0] * 10**8 * 10**8", "line 1"),
    "two-boards.py": (f"easy = {CELLS}\nhard = {CELLS.replace('22', '21')}", "several boards"),
    "more-jumps.py": (DICTS + "portals = {9: 12}", "portals"),
    "same-start.py": ("ladders = {3: 22, 3: 9}", "square 3"),
    "moves-by.py": (DICTS + "def move(b, at):\n    at += b.get(at, 0)", "distances"),
    "zipped.py": (LIST + "for b, n in zip([special_cells], 'a'):\n    b[3] = 0", "line 3"),
    "in-values.py": (
        LIST + "all = {'a': special_cells}\nfor b in all.values():\n    b[3] = 0",
        "line 4",
    ),
    "two-numbers.csv": ("finish,100,200\n3,22", "several values"),
    "missed-turns.csv": ("3,22\nMissed turns\n19,1", "miss_turns"),
    "syntax.py": ("x = 1\nspecial_cells = [0, 0", "line 2"),
    "nothing.py": ("print('hello')", "no board"),
    "deep.py": ("special_cells = " + "[" * 500 + "]" * 500, "nested"),
    "syntax.yaml": ("finish: 30\nladders: {3: 22\nsnakes: {17: 4}", "line 2"),
    "tag.yaml": ("finish: !!python/object/apply:os.getpid []", "tag"),
    "documents.yaml": ("finish: 30\n---\nfinish: 40", "several"),
    "twice.yaml": ("snakes: {17: 4}\nchutes: {9: 1}", "given twice"),
    "two-finishes.yaml": ("finish: 30\nFinish: 40", "given twice"),
    "unknown-jumps.yaml": ("ladders: {3: 22}\nportals: [[9, 12]]", "could hold jumps"),
    "foreign-rule.yaml": ("jumps: {3: 22}\nexact_finish: true", "looks like a rule"),
    "dotted.yaml": ("finish: 1.000", "1000"),
    "fraction.yaml": ("ladders: {3: 22.5}", "whole number"),
    "no-end.yaml": ("ladders:\n  3:\n", "no end"),
    "cell-count.yaml": ("cells: 50\nladders: {3: 22}", "50 cells"),
    "deep.yaml": ("jumps: " + "[" * 5000 + "]" * 5000, "20 deep"),
    "aliases.yaml": (
        "a0: &a0 [1, 1]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(40)),
        "aliases",
    ),
    "prose.yaml": ("my board", "no board"),
    "syntax.json": ('{"finish": 30,\n"start" 1}', "line 2"),
    "deep.json": ("[" * 100_000 + "]" * 100_000, "20 deep"),
    "boards.json": ('[{"snakes": {"17": 4}}, {"snakes": {"9": 1}}]', "several boards"),
    "flat-pairs.json": ("[3, 22, 17, 4]", "one entry per cell"),
    "from-one.json": (str([*range(1, 31)]), "counted from cell 0"),
    "distances.json": (CELLS.replace("4", "-13"), "distance"),
    "two-markers.json": (CELLS[:-2] + "-1]", "plain cell"),
    "no-kind.csv": ("top,bottom\n22,3", "snake or of a ladder"),
    "wrong-kind.csv": ("kind,from,to\nladder,17,4", "goes down"),
    "distances.csv": ("square,steps\n3,19", "line 1"),
    "two-kinds.csv": ("Ladders,Snakes\n3,17\n22,4", "line 2"),
    "half-a-row.csv": ("from,to\n3,22\n17,", "line 3"),
    "slip.csv": ("3,2O\n17,4", "line 1"),
    "decimal-comma.csv": ("from,to\n3,22,5", "more cells"),
    "more-columns.csv": ("from,to,a,b\n3,22,17,4", "could hold a jump"),
    "class.csv": ("board,from,to\nA,3,22\nB,17,4", "several boards"),
    "open-quote.csv": ('from,to,note\n3,22,"long\n17,4,short', "quote"),
    "larger.txt": ("The board has 120 squares\n3 22", "120 cells"),
    "grid.yaml": ("rows: 12\ncolumns: 10\njumps: {3: 22}", "120 cells"),
    "remark.txt": ("3 22\nMiss a turn on 19", "line 2"),
    "how-far.txt": ("Square and how far to go\n3 19", "distances"),
    "backwards.txt": ("22 <- 3", "line 1"),
    "to-from.txt": ("to 22 from 3", "line 1"),
    "slip.txt": ("finsh 40\n3 22", "Did you mean finish?"),
    "empty.txt": ("", "no board"),
    "title-only.txt": ("My board", "no board"),
    "binary.txt": ("\0\1\2PK\3\4 and so on", "not a text file"),
    "large.txt": ("3 22\n" + " " * 2**24, "16 MB"),
    "text.xlsx": ("3,22", "workbook"),
}


def read(folder, name, text):
    (folder / name).write_text(text, encoding="utf-8")
    return read_board(folder / name, LIKE)


@pytest.mark.parametrize("name", READ)
def test_it_is_read(name, tmp_path):
    game = read(tmp_path, name, READ[name]).game
    assert (game.board.start, game.board.finish, game.board.jumps) == (0, 30, JUMPS)
    assert game.rules == LIKE.rules


@pytest.mark.parametrize("name", REFUSED)
def test_it_is_refused(name, tmp_path):
    text, words = REFUSED[name]
    with pytest.raises(BoardError) as raised:
        read(tmp_path, name, text)
    assert words in str(raised.value).replace(str(tmp_path / name), "")


@pytest.mark.parametrize(
    ("name", "text", "words"),
    [
        ("a.py", LIST + "longer = [0, 5, 0, 0, 0, 0, 0, 0, 0]", "Not used: longer (line 2)"),
        ("a.py", LIST + LIST, "The last one counts"),
        ("a.py", DICTS + "target = 40", "'target' is taken as the finish"),
        ("a.py", "board = [0] * 31", "no snake and no ladder"),
        ("a.csv", "3,22\n17,4\n3,22", "line 3: the jump 3→22 is written twice"),
        ("a.csv", "17,4", "file: [one, other]"),
        ("a.yaml", "jumps: {3: 22}\nauthor: 5B", "'author'"),
        ("a.yaml", "jumps: {3: 22, 22: 1}", "3→22→1"),
        ("a.txt", "3 22\n# 17 4", "line 2 is a comment"),
        ("a.csv", "from,to\n3,22\nDrawn on squared paper", "line 3"),
    ],
)
def test_what_is_passed_over_gets_a_note(name, text, words, tmp_path):
    assert words in " ".join(map(str, read(tmp_path, name, text).notes))


@pytest.mark.parametrize("title", ["Змеи", "Zoë", "蛇と梯子", "Café – “x”"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-le", "utf-32"])
def test_a_short_file_keeps_its_letters(title, encoding, tmp_path):
    (tmp_path / "a.yaml").write_bytes(f"title: {title}\nfinish: 30\n".encode(encoding))
    assert read_board(tmp_path / "a.yaml").game.title == title


def test_weights_may_be_decimals_or_fractions(tmp_path):
    text = "finish: 9\nrules: {die: {1: 0.5, 2: 1/3, 3: 1/6, 4: 0}}"
    assert read(tmp_path, "a.yaml", text).game.rules.die == ((1, 3), (2, 2), (3, 1))


def test_every_bad_row_of_a_table_is_told_at_once(tmp_path):
    with pytest.raises(BoardError) as raised:
        read(tmp_path, "a.csv", "from,to\n3,22,5\n17,x\n9,40\n4,8,1")
    assert sorted(fault.split(": ")[1] for fault in raised.value.faults) == [
        f"line {n}" for n in (2, 3, 4, 5)
    ]


def test_a_python_file_can_set_the_start_and_the_rule(tmp_path):
    (tmp_path / "a.py").write_text(LIST + "start_square = 1\novershoot = 'stay'")
    game = read_board(tmp_path / "a.py").game
    assert (game.board.start, game.rules.overshoot) == (1, "stay")


def test_a_variable_picks_any_board_of_a_program(tmp_path):
    (tmp_path / "a.py").write_text(
        LIST + "b = [0, 2, 0, 0, 0, 0, 0, 0]\nb = [0, 3, 0, 0]\nc = {1: 4}"
    )
    picks = {None: JUMPS, "b": {1: 3}, "b:2": {1: 2}, "c": {1: 4}}
    for variable, jumps in picks.items():
        assert ladders.load(tmp_path / "a.py", like=LIKE, variable=variable).board.jumps == jumps
    with pytest.raises(BoardError, match="Pick special_cells"):
        ladders.load(tmp_path / "a.py", variable="d")


def test_a_hand_in_has_its_boards_in_any_shape_and_not_its_helpers(tmp_path):
    (tmp_path / "a.py").write_text(
        LIST + "board = [0] * 31\nladders = [3, 5]\npawns = {1: 0, 2: 0}\n"
        "long_ladders = {2: 9}\nlong_snakes = {29: 1}\nagain = special_cells[:]\n"
        "odd = special_cells[:]\nfor n in (5, 6):\n    odd[n] = 1\n"
    )
    handout = game_of({"finish": 30, "jumps": JUMPS})
    own, changed = read_hand_in(
        [tmp_path / "a.py"], None, handout, lambda d: assemble([d], handout)
    ).works
    assert own.game.board.jumps == {2: 9, 29: 1}
    assert "code computes or changes odd" in changed.faults[0].text


def test_a_formula_that_a_script_stored_as_0_is_no_snake(tmp_path):
    path = saved_workbook(tmp_path, {"A": [[3, 22], [17, "=2+2"]]})
    with zipfile.ZipFile(path) as book:
        parts = {name: book.read(name) for name in book.namelist()}
    with zipfile.ZipFile(path, "w") as book:
        for name, part in parts.items():
            book.writestr(name, re.sub(rb"</f><v ?/?>(</v>)?", b"</f><v>0</v>", part))
    assert openpyxl.load_workbook(path, data_only=True)["A"]["B2"].value == 0
    with pytest.raises(BoardError, match="row 2: a formula was never calculated"):
        read_board(path, LIKE)


def test_a_workbook_may_have_a_sheet_for_each_kind_and_one_of_notes(tmp_path):
    sheets = {"Ladders": [[3, 22]], "Snakes": [["top", "bottom"], [17, 4]]}
    path = saved_workbook(tmp_path, sheets | {"Read me": [["Drawn on 2025-02-15"]]})
    assert read_board(path, LIKE).game.board.jumps == JUMPS


@pytest.mark.parametrize(
    ("sheets", "words"),
    [
        ({"A": [[3, 22]], "B": [[17, 4]]}, "each be a board"),
        ({"A": [[3, 22], ["=17", "=4"]]}, "row 2"),
    ],
)
def test_a_workbook_loses_no_sheet_and_no_formula(sheets, words, tmp_path):
    with pytest.raises(BoardError, match=words):
        read_board(saved_workbook(tmp_path, sheets), LIKE)
