"""Classic games a second, on one core."""

import ctypes
import random
import subprocess
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import numpy as np
from measuring import CLASSIC, Row, timed

import ladders

GAMES = 10_000_000
ROUNDS = 4
FINISH = CLASSIC.board.finish
FINAL = [min(CLASSIC.board.jumps.get(square, square), FINISH) for square in range(FINISH + 6)]

Player = Callable[[int], np.ndarray]


def python_loop(games: int) -> np.ndarray:
    """The method of Swathi and Challa."""
    lengths = []
    for _ in range(games):
        square = turns = 0
        while square < FINISH:
            square = FINAL[square + random.randint(1, 6)]
            turns += 1
        lengths.append(turns)
    return np.array(lengths)


def vectorised(games: int) -> np.ndarray:
    final, generator = np.array(FINAL, np.uint8), np.random.default_rng(1)
    lengths = np.zeros(games, np.int64)
    for batch in np.array_split(np.arange(games), games // 50_000):  # so that it stays in the cache
        playing, squares, turn = batch, np.zeros(len(batch), np.uint8), 0
        while len(playing):
            turn += 1
            squares = final[squares + generator.integers(1, 7, len(squares), np.uint8)]
            going = squares != FINISH
            lengths[playing[~going]] = turn
            playing, squares = playing[going], squares[going]
    return lengths


def c_loop() -> Player:
    with tempfile.TemporaryDirectory() as folder:
        source, library = Path(__file__).with_name("loop.c"), f"{folder}/loop.so"
        flags = ["-O3", "-march=native", "-shared", "-fPIC"]
        subprocess.run(["cc", *flags, source, "-o", library], check=True)
        play = ctypes.CDLL(library).play
    play.argtypes = [ctypes.c_char_p, *[ctypes.c_int64] * 3, ctypes.c_void_p]

    def player(games: int) -> np.ndarray:
        lengths = np.empty(games, np.int64)
        play(bytes(FINAL), FINISH, 1, games, lengths.ctypes.data)
        return lengths

    return player


def ours(**rules: object) -> Player:
    game = ladders.load(CLASSIC, rules=rules)
    return lambda games: ladders.simulate(game, games)["rolls"].to_numpy()


def rows() -> Iterator[Row]:
    yield "Simulation", "Games", "Million games a second", "Million rolls a second"
    players = {
        "`ladders.simulate`": (ours(), GAMES),
        "With chances of 2/3 and 1/3": (ours(ladder_chance="2/3", snake_chance="1/3"), GAMES),
        "With chances of 0.37 and 0.41": (ours(ladder_chance=0.37, snake_chance=0.41), GAMES),
        "With two dice": (ours(dice_count=2), GAMES),
        "And doubles, and one die from 94": (
            ours(dice_count=2, again_on="doubles", one_die_from=94),
            GAMES,
        ),
        "Tuned C loop": (c_loop(), GAMES),
        "Vectorised numpy": (vectorised, GAMES // 10),
        "The paper's loop in Python": (python_loop, GAMES // 200),
    }
    # In rounds, so that a slow spell of the machine falls on all players alike.
    speeds, means = dict.fromkeys(players, 0.0), {}
    for _ in range(ROUNDS):
        for name, (player, games) in players.items():
            seconds, lengths = timed(partial(player, games), repeats=2)
            speeds[name], means[name] = max(speeds[name], games / seconds / 1e6), lengths.mean()
    for name, (_, games) in players.items():
        speed = speeds[name]
        yield name, f"{games:,}", f"{speed:.3g}", f"{speed * means[name]:,.0f}"
