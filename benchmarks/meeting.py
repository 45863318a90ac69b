"""Four pawns that bump on the classic board, and the exact solution for two, on one core."""

import random
from collections.abc import Iterator

from measuring import CLASSIC, Row, timed

import ladders
from ladders.game.meeting import Meeting
from ladders.simulation.meeting import play

BUMP = ladders.load(CLASSIC, rules={"meet": "bump"})


def python_loop(games: int) -> float:
    jumps, turns = CLASSIC.board.jumps, 0
    for _ in range(games):
        squares, seat = [0] * 4, 0
        while max(squares) < 100:
            landed = squares[seat] + random.randint(1, 6)
            end = jumps.get(landed, landed)
            squares = [0 if square == end else square for square in squares]
            squares[seat], seat, turns = end, (seat + 1) % 4, turns + 1
    return turns / games


def four_pawns(games: int) -> float:
    meeting = Meeting(BUMP)
    return play(meeting, meeting.positions([[0] * 4]), 1, range(1, games + 1)).turns.mean()


def rows() -> Iterator[Row]:
    yield "On the classic board", "Games a second", "Share of one pawn's", "Mean total turns"
    players = {
        "One pawn": (lambda games: ladders.simulate(CLASSIC, games).turns.mean(), 10**7),
        "Four pawns that bump": (four_pawns, 10**6),
        "The same, as a plain Python loop": (python_loop, 10**4),
    }
    speeds = []
    for name, (player, games) in players.items():
        seconds, turns = timed(lambda player=player, games=games: player(games), repeats=5)
        speeds.append(games / seconds)
        yield name, f"{speeds[-1]:,.0f}", f"1/{speeds[0] / speeds[-1]:,.0f}", f"{turns:.1f}"
    seconds, race = timed(lambda: ladders.race(BUMP, [0, 0]), repeats=5)
    yield (
        f"Two that bump, solved exactly in {seconds:.2f} s",
        "",
        "",
        f"{race.mean_total_turns:.1f}",
    )
