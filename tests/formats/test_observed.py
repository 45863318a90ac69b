import pytest
from examples import saved_workbook

from ladders import BoardError
from ladders.formats.tables.observed import read_observed
from ladders.formats.trial import Trial

HEADER = "trial,games,average,shortest,longest\n"


def read(folder, text, encoding="utf-8"):
    (folder / "trials.csv").write_bytes(text.encode(encoding))
    return read_observed(folder / "trials.csv")


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (HEADER + "1,1000,39.8,7,175\n", "utf-8-sig"),
        ("Table 1 – ours;;\r\n\r\nTrial;Games;Mean;Min;Max\r\n1;1 000;39,8;7;175,0\r\n", "cp1252"),
        ('Longest\tShortest\tAverage\tGames\n175\t07\t"39.80"\t1,000\n', "utf-16"),
        ("trial games average shortest longest\n1 1e3 39.8 7 175", "utf-8"),
    ],
)
def test_trials_are_read_as_they_are_saved(text, encoding, tmp_path):
    assert read(tmp_path, text, encoding)[0] == [Trial(1, 1000, 39.8, 7, 175)]


def test_a_row_of_totals_is_noted_and_not_counted(tmp_path):
    trials, notes = read(tmp_path, HEADER + "1,1000,39.8,7,175\nTotal,1000,39.8,7,175")
    assert len(trials) == 1
    assert "line 3" in notes[0]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("1,1000,39.8,7,175", "header"),
        ("trial,average,shortest,longest\n1,39.8,7,175", "games"),
        (HEADER, "0 trials"),
        (HEADER + "1,1000,39,8,7,175", "line 2: has more cells"),
        (HEADER + "1,1000,many,7,175", "line 2: average: 'many'"),
        (HEADER + "1,1000,175,7,39", "cannot be a trial"),
        (HEADER + '1,1000,"1,500",7,9000', "could be 1.500 or 1500"),
    ],
)
def test_doubtful_trials_are_refused(text, words, tmp_path):
    with pytest.raises(BoardError, match=words):
        read(tmp_path, text)


@pytest.mark.parametrize(
    "text",
    [
        "game,turns\n1,10\n2,20\n3,45",
        "Our games\ngame;rolls;turns\n1;12;10\n2;25;20\n3;50;45\nTotal;87;75",
        "Number of turns\n10\n20\n45",
        "10\n20\n45",
        "1,10\n2,20\n3,45",
    ],
)
def test_a_row_for_each_game_is_told_its_trial(text, tmp_path):
    with pytest.raises(BoardError, match=r"a row is a trial.*'games,average' and '3,25.0000'"):
        read(tmp_path, text)
    assert read(tmp_path, "games,average\n3,25.0000")[0] == [Trial(1, 3, 25, None, None)]


@pytest.mark.parametrize(
    "rows", ["turns\n" + "30\n" * 10_001, "games,mean\n" + "1,30\n" * 10_001], ids=["turns", "mean"]
)
def test_so_are_more_games_than_the_limit_of_trials(rows, tmp_path):
    with pytest.raises(BoardError, match=r"a row is a trial.*games: 10001, average: 30\.0"):
        read(tmp_path, rows)


def test_so_are_games_in_a_workbook(tmp_path):
    path = saved_workbook(tmp_path, {"Games": [("game", "turns"), (1, 10), (2, 20)]})
    with pytest.raises(BoardError, match=r"games: 2, average: 15\.0"):
        read_observed(path)


@pytest.mark.parametrize(
    "text", ["turns,count\n10,4\n11,7", "game,rolls\n1,10\n2,20", "1,10,12\n2,20,25", "7\nx\n9"]
)
def test_no_average_is_offered_where_the_lengths_are_in_doubt(text, tmp_path):
    with pytest.raises(BoardError, match="A row is a trial") as raised:
        read(tmp_path, text)
    assert "observed:" not in str(raised.value)
