"""A game's rules as a list that is enough to play it by."""

from collections.abc import Iterable, Iterator
from fractions import Fraction

from ladders.game.board import Game
from ladders.game.faults import listed
from ladders.game.rules import USUAL_DIE, Rules
from ladders.game.words import how_often
from ladders.text import counted, uncapitalised

MEET = {
    "bump": "Land on another pawn, and it goes back to the start.",
    "swap": "Land on another pawn, and it goes to the square that you came from.",
    "block": "If your move would end on another pawn, stay where you are.",
}
_OVERSHOOT = {
    "finish": "A roll past {finish} also finishes.",
    "stay": "You must land exactly on {finish}: a roll past it is not moved.",
    "bounce": "You must land exactly on {finish}: a roll past it walks back by the excess.",
}
_THIRD_AGAIN = {
    "skip": "A third such roll in one turn is not moved, and ends the turn.",
    "undo": "A third such roll in one turn sends you back to where the turn began.",
    "restart": "A third such roll in one turn sends you back to the start.",
}


def meetings_in_words(ways: Iterable[str]) -> list[str]:
    """What each of these ways to meet means, but for sharing."""
    distinct = [way for way in dict.fromkeys(ways) if way in MEET]
    return [f"Pawns that {way}: {uncapitalised(MEET[way])}" for way in distinct]


def rules_in_words(game: Game) -> str:
    return " ".join(rule_sheet(game))


def rule_sheet(game: Game) -> list[str]:
    """An item for each rule in force, with how it combines with the others."""
    topics = (_moving, _entering, _jumps, _chances, _finishing)
    topics_of_a_turn = (_extra_rolls, _missed_turns, _again_squares, _meeting)
    items = (" ".join(sentences(game)) for sentences in (*topics, *topics_of_a_turn))
    return [item for item in items if item]


def _moving(game: Game) -> Iterator[str]:
    board, rules = game.board, game.rules
    yield f"Begin on {board.start}, and race to {board.finish}. Roll {_dice(rules)} and move on."
    if rules.one_die_from is not None and rules.dice_count > 1:
        yield f"From square {rules.one_die_from} on, roll only one die."


def _entering(game: Game) -> Iterator[str]:
    board, rules = game.board, game.rules
    if not rules.enter_on:
        return
    yield f"You need {_any_of(rules.enter_on)} to leave the start."
    is_restarted = rules.again_on and rules.third_again == "restart"
    if is_restarted or rules.meet in ("bump", "swap") or board.start in board.jumps.values():
        yield "That also holds if you are sent back there."


def _jumps(game: Game) -> Iterator[str]:
    board, rules = game.board, game.rules
    if not board.jumps:
        return
    yield "Land on the foot of a ladder to climb it, and on the head of a snake to slide down."
    if rules.chains:
        yield "If that brings you to the start of another, take that one too."
    elif board.chained:
        yield "Take only one in a move, even if it ends where another starts."


def unsure_jumps(game: Game) -> dict[str, Fraction]:
    """The kinds of jump that the board has and that don't always work, with their chances."""
    board, rules = game.board, game.rules
    kinds = [
        ("ladder", rules.ladder_chance, board.ladders),
        ("snake", rules.snake_chance, board.snakes),
    ]
    return {kind: chance for kind, chance, jumps in kinds if jumps and chance < 1}


def _chances(game: Game) -> Iterator[str]:
    board, rules = game.board, game.rules
    unsure = unsure_jumps(game)
    for kind, chance in unsure.items():
        yield f"A {kind} works only {how_often(chance)}: {_how_to_draw(chance)}."
    if unsure:
        yield "Otherwise stay where you landed."
    if unsure and rules.chains and board.chained:
        yield "One draw decides for all the ladders of a move, and one for all its snakes."


def _how_to_draw(chance: Fraction) -> str:
    wins, ways = chance.numerator, chance.denominator
    if 6 % ways == 0:
        wins, ways = wins * 6 // ways, 6
    if ways > 6:
        return f"draw a number from 1 to {ways:,}, and it works on {_up_to(wins)}"
    spare = listed(range(ways + 1, 7), "or")
    again = f" (on {spare}, roll anew)" if spare else ""
    return f"roll an ordinary die{again}, and it works on {_up_to(wins)}"


def _up_to(most: int) -> str:
    return f"1 to {most:,}" if most > 2 else listed(range(1, most + 1), "or")


def _finishing(game: Game) -> Iterator[str]:
    yield _OVERSHOOT[game.rules.overshoot].format(finish=game.board.finish)
    if game.rules.overshoot == "bounce" and game.board.jumps:
        yield "If that ends on a snake or a ladder, it counts."


def _extra_rolls(game: Game) -> Iterator[str]:
    rules = game.rules
    if not rules.again_on:
        return
    can_be_held = rules.overshoot == "stay" or rules.enter_on or rules.meet == "block"
    even_so = ", even if you could not move" if can_be_held else ""
    yield f"After {_any_of(rules.again_on)}, roll again{even_so}."
    if rules.third_again != "play":
        yield _THIRD_AGAIN[rules.third_again]
    if "doubles" in rules.again_on and rules.one_die_from is not None:
        yield "One die alone is never doubles."


def _missed_turns(game: Game) -> Iterator[str]:
    if not game.board.miss_turns:
        return
    costs = (f"{counted(n, 'turn')} on {square}" for square, n in game.board.miss_turns.items())
    yield f"You miss {listed(costs)}."
    if game.rules.again_on:
        yield f"Your turn ends there, even after {_any_of(game.rules.again_on)}."


def _again_squares(game: Game) -> Iterator[str]:
    board, rules = game.board, game.rules
    if not board.roll_again:
        return
    yield f"If your move ends on {listed(board.roll_again, 'or')}, roll again."
    if not rules.again_on:
        return
    earning = _any_of(rules.again_on)
    yield f"That is one more roll, even after {earning}."
    if rules.third_again != "play":
        count = "doubles" if rules.again_on == ("doubles",) else "extra rolls"
        yield f"The count of {count} starts afresh there."
    if rules.third_again == "undo":
        yield "A third one sends you back no further than that square."


def _meeting(game: Game) -> Iterator[str]:
    board, rules = game.board, game.rules
    if not rules.pawns_meet:
        return
    yield MEET[rules.meet]
    if board.jumps:
        yield "What counts is where you end up, after any snake or ladder."
    if rules.meet == "swap" and (board.jumps or board.effects):
        yield "The other pawn's new square does nothing to it."
    if rules.meet != "block" and board.miss_turns:
        yield "The other pawn still misses any turns that it owes."
    yield "Any number may share the start."
    if rules.again_on and rules.third_again in ("undo", "restart"):
        yield "A pawn that a third extra roll sends back disturbs nobody."


def _dice(rules: Rules) -> str:
    if rules.dice_count == 1:
        return f"one die{_faces(rules)}"
    return f"{rules.dice_count} dice{_faces(rules)}, add them up"


def _faces(rules: Rules) -> str:
    """What to add after "die" or "dice". The usual die needs no description."""
    if rules.die == USUAL_DIE:
        return ""
    if rules.sides:
        return f" with {counted(rules.sides, 'side')}"
    if all(weight == 1 for _, weight in rules.die):
        faces = [str(face) for face, _ in rules.die]
    else:
        faces = [f"{face} (weight {weight})" for face, weight in rules.die]
    return f" with the faces {listed(faces)}"


def _any_of(rolls: tuple[object, ...]) -> str:
    ways = []
    if "doubles" in rolls:
        ways.append("doubles")
    numbers = [roll for roll in rolls if roll != "doubles"]
    if numbers:
        ways.append(f"a roll of {listed(numbers, 'or')}")
    return " or ".join(ways)
