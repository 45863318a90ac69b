"""What happened in one roll, in words."""

from ladders.game.board import Game
from ladders.game.faults import listed
from ladders.game.machine import Move
from ladders.text import counted


def move_in_words(move: Move) -> str:
    parts = [_step_in_words(move)]
    for source, end in move.jumps:
        verb = "climbs a ladder" if end > source else "slides down a snake"
        parts.append(f"{verb} to {end}")
    if move.failed:
        source, end = move.failed
        parts.append("fails to climb the ladder" if end > source else "escapes the snake")
    if move.finishes:
        parts.append("finishes")
    elif move.turns == 0:
        parts.append("rolls again")
    elif move.turns > 1:
        parts.append(f"misses {counted(move.turns - 1, 'turn')}")
    return listed(parts)


def _step_in_words(move: Move) -> str:
    """What the roll itself does, before any jump."""
    if move.landed is None:
        verb = "stays on" if move.after == move.before else "goes back to"
        return f"{verb} {move.after}"
    verb = "bounces back" if move.bounced else "moves"
    return f"{verb} to {move.landed}"


def dice_in_words(move: Move, game: Game) -> str:
    """What is special about how it was rolled, if anything."""
    if move.doubles:
        return "doubles"
    if game.rules.dice_count > 1 and game.rules.one_die_on(move.before):
        return "one die"
    return ""


def drawn_for(landed: int | None, after: int, game: Game) -> list[str]:
    """The kinds of jump that this move met, and that work only by chance. Each takes one draw."""
    jumps, rules = game.board.jumps, game.rules
    chances = {"ladder": rules.ladder_chance, "snake": rules.snake_chance}
    met = []
    square = landed
    while square is not None and square in jumps:
        met.append("ladder" if jumps[square] > square else "snake")
        if square == after or not rules.chains:
            break
        square = jumps[square]
    return [kind for kind in dict.fromkeys(met) if chances[kind] < 1]


def draws_in_words(kinds: list[str]) -> str:
    """The words can follow the roll that moves the pawn."""
    return "then " + listed(f"a roll for the {kind}" for kind in kinds)


def why_in_words(move: Move, game: Game) -> str:
    """Why the pawn did not move, or which square lets it roll again. The words can follow 'as'."""
    board, rules = game.board, game.rules
    match move.held_by:
        case "third_again":
            return "it is the third extra roll of the turn"
        case "blank":
            return "a 0 moves nothing"
        case "enter_on":
            return f"it needs {listed(rules.enter_on, 'or')} to leave the start"
        case "overshoot":
            return f"that would pass {board.finish}"
    if move.after in board.roll_again:
        return f"{move.after} gives another roll"
    return ""
