"""The rules of the game written out plainly, with none of the product's code.

A board here is the dict of a board file, with its jumps under `jumps`.
"""

import functools
import itertools
import math
import random
from collections import Counter, defaultdict
from fractions import Fraction

import numpy as np


def rule(board, name, default):
    return board.get("rules", {}).get(name, default)


def roll_weights(board):
    """Each throw is its sum, its first die, whether it is doubles, and whether each draw fails.

    What no rule asks for is left blank.
    """
    die, weights = rule(board, "die", 6), Counter()
    faces = Counter(range(1, die + 1) if isinstance(die, int) else die)
    chances = [Fraction(str(rule(board, f"{kind}_chance", 1))) for kind in ("ladder", "snake")]
    draws = [[False] * p.numerator + [True] * (p.denominator - p.numerator) for p in chances]
    for dice in itertools.product(faces, repeat=rule(board, "dice_count", 1)):
        first = None if rule(board, "one_die_from", None) is None else dice[0]
        doubles = "doubles" in again_on(board) and len(set(dice)) == 1
        for fails in itertools.product(*draws):
            weights[sum(dice), first, doubles, *fails] += math.prod(faces[face] for face in dice)
    return dict(sorted(weights.items()))


def roll_chances(board):
    weights = roll_weights(board)
    return {roll: Fraction(weight, sum(weights.values())) for roll, weight in weights.items()}


def again_on(board):
    rolls = rule(board, "again_on", [])
    return rolls if isinstance(rolls, list) else [rolls]


def opening(board):
    """A pawn is its square, the square where its turn began, and its extra rolls in this turn."""
    start = board.get("start", 0)
    return start, start, 0


def play_roll(board, pawn, throw):
    """The pawn after this throw, and the turns that have passed."""
    square, began, extras = pawn
    roll, first_die, doubles, ladders_fail, snakes_fail = throw
    if first_die is not None and square >= rule(board, "one_die_from", None):
        roll, doubles = first_die, False
    start, finish, jumps = board.get("start", 0), board["finish"], board.get("jumps", {})
    again, third = doubles or roll in again_on(board), rule(board, "third_again", "play")
    if again and extras == 2 and third != "play":
        square = {"skip": square, "undo": began, "restart": start}[third]
        return (square, square, 0), 1

    enter_on = rule(board, "enter_on", [])
    moves = roll != 0 and not (square == start and enter_on and roll not in enter_on)
    target = square + roll
    if target > finish:
        overshoot = rule(board, "overshoot", "finish")
        moves = moves and overshoot != "stay"
        target = finish if overshoot == "finish" else max(start, finish - (target - finish))
    if moves:
        square = target
        while square in jumps and not (ladders_fail if jumps[square] > square else snakes_fail):
            square = jumps[square]
            if not rule(board, "chains", False):
                break
        if square == finish:
            return (square, square, 0), 1
        if square in board.get("miss_turns", {}):
            return (square, square, 0), 1 + board["miss_turns"][square]
        if square in board.get("roll_again", []):
            return (square, square, 0), 0
    if again:
        return (square, began if third == "undo" else square, min(extras + 1, 2)), 0
    return (square, square, 0), 1


def play(board, rolls):
    """The turns and the rolls of one game."""
    pawn, turns = opening(board), 0
    for count, roll in enumerate(rolls, 1):
        pawn, passed = play_roll(board, pawn, roll)
        turns += passed
        if pawn[0] == board["finish"]:
            return turns, count
    raise AssertionError("the rolls ran out")


def lengths_with(board, rolls):
    """The turns of each game that ends with just these rolls, whatever the draws."""
    games, one_die_from = {(opening(board), 0)}, rule(board, "one_die_from", board["finish"])
    for roll in rolls:
        options = itertools.product(games, roll_weights(board))
        games = {
            (after, turns + passed)
            for (pawn, turns), throw in options
            if pawn[0] != board["finish"] and roll == throw[pawn[0] >= one_die_from]
            for after, passed in [play_roll(board, pawn, throw)]
        }
    return {turns for pawn, turns in games if pawn[0] == board["finish"]}


def moves(board, square=None):
    """For each pawn that can occur before the finish: (chance, next pawn, turns) for each roll."""
    table, waiting, chances = (
        {},
        [opening(board) if square is None else (square, square, 0)],
        roll_chances(board),
    )
    while waiting:
        pawn = waiting.pop()
        if pawn not in table and pawn[0] != board["finish"]:
            table[pawn] = [(float(p), *play_roll(board, pawn, roll)) for roll, p in chances.items()]
            waiting += [after for _, after, _ in table[pawn]]
    return table


def always_ends(board, origin=None):
    jumps = board.get("jumps", {})
    for square in jumps if rule(board, "chains", False) else ():
        for _ in jumps:
            square = jumps.get(square, square)
        if square in jumps:
            return False
    table = moves(board, origin)
    stuck = set(table)
    while freed := {pawn for pawn in stuck if any(m[1] not in stuck for m in table[pawn])}:
        stuck -= freed
    return not stuck


def moments(board, origin=None):
    """The mean and the standard deviation in turns, and the mean in rolls, by a dense solve."""
    table = moves(board, origin)
    index = {pawn: row for row, pawn in enumerate(table)}
    system = np.eye(len(table))
    for pawn, options in table.items():
        for chance, after, _ in options:
            if after in index:
                system[index[pawn], index[after]] -= chance

    def expected(reward):
        rewards = [sum(p * reward(after, t) for p, after, t in table[pawn]) for pawn in table]
        return dict(zip(table, np.linalg.solve(system, rewards), strict=True))

    first = next(iter(table))
    mean = expected(lambda _, turns: turns)
    square = expected(lambda after, turns: turns**2 + 2 * turns * mean.get(after, 0))
    sd = max(square[first] - mean[first] ** 2, 0) ** 0.5
    return mean[first], sd, expected(lambda *_: 1)[first]


def law(board, last_turn):
    """The chance that the game takes 1, 2, … last_turn turns."""
    table, finishing = moves(board), [0.0] * last_turn
    after_turns = defaultdict(Counter, {0: Counter({opening(board): 1.0})})
    for turn in range(last_turn):
        while sum(after_turns[turn].values()) > 1e-17:
            for pawn, here in after_turns.pop(turn).items():
                for chance, after, turns in table[pawn]:
                    if after in table:
                        after_turns[turn + turns][after] += here * chance
                    else:
                        finishing[turn] += here * chance
    return finishing


def race(board, squares, rounds):
    """Pawns moved in turn: the wins, the mean rounds and turns, and the rounds for all."""
    chances = {roll: float(chance) for roll, chance in roll_chances(board).items()}

    @functools.cache
    def results(pawn):
        found = Counter()
        for roll, chance in chances.items():
            found[play_roll(board, pawn, roll)] += chance
        return found.items()

    def take_turn(places):
        """A place is a pawn and the turns that it must still miss. Those that finish drop out."""
        after, rolling = Counter(), Counter()
        for (pawn, owed), here in places.items():
            if owed:
                after[pawn, owed - 1] += here
            else:
                rolling[pawn] += here
        while rolling:
            rolling, pawns = Counter(), {p: here for p, here in rolling.items() if here > 1e-18}
            for pawn, here in pawns.items():
                for (moved, turns), chance in results(pawn):
                    if turns and moved[0] != board["finish"]:
                        after[moved, turns - 1] += here * chance
                    elif not turns:
                        rolling[moved] += here * chance
        return after

    players = [{((square, square, 0), 0): 1.0} for square in squares]
    playing, wins, turns, until_all = [1.0] * len(squares), [0.0] * len(squares), Counter(), 0.0
    for _ in range(rounds):
        until_all += 1 - np.prod([1 - chance for chance in playing])
        for seat in range(len(squares)):
            game_on = np.prod(playing)
            players[seat] = take_turn(players[seat])
            playing[seat] = sum(players[seat].values())
            wins[seat] += game_on - np.prod(playing)
            turns[seat] += game_on
        if max(playing) < 1e-13:
            return wins, turns[0], turns.total(), until_all
    raise AssertionError("the rounds ran out")


def table_roll(board, table, throw):
    """Pawns that meet. A table is each pawn, the turns that each owes, and whose turn it is.

    It gives the table after this throw, and the turns that have passed.
    """
    pawns, owed, seat = list(table[0]), list(table[1]), table[2]
    start, meet, (left, began, extras) = board.get("start", 0), board["rules"]["meet"], pawns[seat]
    moved, turns = play_roll(board, pawns[seat], throw)
    roll, first_die, doubles, *_ = throw
    if first_die is not None and left >= rule(board, "one_die_from", None):
        roll, doubles = first_die, False
    again = doubles or roll in again_on(board)
    sent_back = again and extras == 2 and rule(board, "third_again", "play") != "play"
    met = [other for other, pawn in enumerate(pawns) if pawn[0] == moved[0]]
    disturbs = meet != "share" and moved[0] not in (start, left) and not sent_back
    for other in met if disturbs else ():
        if meet == "block":
            moved, turns = ((left, began, min(extras + 1, 2)), 0) if again else ((left, left, 0), 1)
        else:
            pawns[other] = (start if meet == "bump" else left,) * 2 + (0,)
    pawns[seat] = moved
    if moved[0] == board["finish"] or not turns:
        return (tuple(pawns), tuple(owed), seat), turns
    owed[seat], seat, passed = turns - 1, (seat + 1) % len(pawns), 1
    while owed[seat]:
        owed[seat], seat, passed = owed[seat] - 1, (seat + 1) % len(pawns), passed + 1
    return (tuple(pawns), tuple(owed), seat), passed


def seated(squares):
    return tuple((square, square, 0) for square in squares), (0,) * len(squares), 0


def is_won(board, table):
    return table[0][table[2]][0] == board["finish"]


def play_table(board, squares, throws):
    """The total turns of one game."""
    table, turns = seated(squares), 0
    while not is_won(board, table):
        table, passed = table_roll(board, table, next(throws))
        turns += passed
    return turns


def sampled_table(board, players, games):
    """The mean turns and rolls by all players, each with its standard error."""
    weights, draw = roll_weights(board), random.Random(1).choices
    throws = (
        throw for _ in itertools.count() for throw in draw(list(weights), weights.values(), k=999)
    )
    lengths = {"turns": [0] * games, "rolls": [0] * games}
    for game in range(games):
        table = seated([board.get("start", 0)] * players)
        while not is_won(board, table):
            table, passed = table_roll(board, table, next(throws))
            lengths["turns"][game] += passed
            lengths["rolls"][game] += 1
    return {name: (np.mean(each), np.std(each) / games**0.5) for name, each in lengths.items()}


def table_rolls(board, squares, most_tables, owed=None):
    """The chance that the game ends at each roll by any player, and each seat's chance to win.

    It gives None if there are too many tables, or if the game is too slow.
    """
    chances = {throw: float(chance) for throw, chance in roll_chances(board).items()}

    @functools.cache
    def results(table):
        found = Counter()
        for throw, chance in chances.items():
            found[table_roll(board, table, throw)[0]] += chance
        return found.items()

    pawns, nothing_owed, first = seated(squares)
    playing, ending, wins = {(pawns, owed or nothing_owed, first): 1.0}, [], [0.0] * len(squares)
    while sum(playing.values()) > 1e-12:
        if len(ending) > 2000 or len(playing) > most_tables:
            return None
        after = Counter()
        for table, here in playing.items():
            for moved, chance in results(table):
                after[moved] += here * chance
        playing = {table: here for table, here in after.items() if not is_won(board, table)}
        won = after.keys() - playing.keys()
        ending.append(sum(after[table] for table in won))
        for table in won:
            wins[table[2]] += after[table]
    return np.array(ending), wins


def solve_table(board, squares, most):
    """The wins and the total turns. "endless" if it can be, and None past `most` tables."""
    options, waiting, chances = {}, [seated(squares)], roll_chances(board)
    while waiting:
        if (table := waiting.pop()) not in options and not is_won(board, table):
            options[table] = [(float(p), *table_roll(board, table, t)) for t, p in chances.items()]
            waiting += [after for _, after, _ in options[table]]
        if len(options) > most:
            return None
    stuck = set(options)
    while freed := {table for table in stuck if any(o[1] not in stuck for o in options[table])}:
        stuck -= freed
    if stuck:
        return "endless"
    index = {table: row for row, table in enumerate(options)}
    system, rewards = np.eye(len(index)), np.zeros((len(index), len(squares) + 1))
    for table, row in index.items():
        for chance, after, turns in options[table]:
            rewards[row, -1] += chance * turns
            if after in index:
                system[row, index[after]] -= chance
            else:
                rewards[row, after[2]] += chance
    *wins, turns = np.linalg.solve(system, rewards)[0]
    return wins, turns


def counts(board):
    lengths = [end - source for source, end in board["jumps"].items()]
    ups, downs = [n for n in lengths if n > 0], [-n for n in lengths if n < 0]
    cells = board["finish"] - board.get("start", 0) + 1
    return {
        "cells": cells,
        "ladders": len(ups),
        "snakes": len(downs),
        "up": sum(ups),
        "down": sum(downs),
    }


def splitmix(state, skipped=0):
    for counter in itertools.count(skipped + 1):
        z = (state + counter * 0x9E3779B97F4A7C15) % 2**64
        z = (z ^ (z >> 30)) * 0xBF58476D1CE4E5B9 % 2**64
        z = (z ^ (z >> 27)) * 0x94D049BB133111EB % 2**64
        yield z ^ (z >> 31)


def documented_rolls(board, seed, game):
    """The dice as docs/method.md defines them, in exact fractions."""
    weights = roll_weights(board)
    common = np.gcd.reduce(list(weights.values()))
    outcomes = [roll for roll, weight in weights.items() for _ in range(weight // common)]
    per_word = max(n for n in (1, 2, 3, 4, 6, 12) if n == 1 or len(outcomes) ** n <= 2**32)
    key = next(splitmix(next(splitmix(seed, skipped=-1)), skipped=game - 1))
    for word in splitmix(key):
        rest = Fraction(word, 2**64)
        for _ in range(per_word):
            digit, rest = divmod(rest * len(outcomes), 1)
            yield outcomes[digit]
