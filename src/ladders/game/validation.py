"""What makes a board an error, and what only deserves a note."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from ladders.game.board import Game
from ladders.game.faults import listed, named_squares
from ladders.game.limits import MAX_SQUARES

Kind = Literal["ladder", "snake", "jump"]


@dataclass(frozen=True)
class WrittenJump:
    """A jump as its author gave it, right or wrong."""

    source: int
    end: int
    kind: Kind
    place: str  # the file, and the key or line

    def __str__(self) -> str:
        return f"the {self.kind} {self.source}→{self.end}"


def size_faults(start: int, finish: int) -> Iterator[str]:
    if finish <= start:
        yield f"finish: {finish} is not beyond the start, {start}. Give a higher finish."
    elif finish - start > MAX_SQUARES:
        yield f"finish: {finish:,} passes the limit of {MAX_SQUARES:,} squares. Use fewer."


def sound_jumps(jumps: Iterable[WrittenJump], start: int, finish: int) -> dict[int, int]:
    """The jumps that have no fault of their own, in order."""
    return dict(sorted((j.source, j.end) for j in jumps if not jump_problem(j, start, finish)))


def jump_faults(jumps: Sequence[WrittenJump], start: int, finish: int | None) -> Iterator[str]:
    """The faults of each jump. Without a finish, those that can be told all the same."""
    first_from: dict[int, WrittenJump] = {}
    one_key = len({jump.kind for jump in jumps}) == 1
    for jump in jumps:
        if problem := jump_problem(jump, start, finish):
            if one_key and problem.startswith("goes"):
                way, _, mend = problem.partition(". ")
                both = "If this list has both kinds, call it jumps"
                problem = f"{way}. {both}. Else {mend.lower()}"
            yield f"{jump.place}: {jump} {problem}."
        if jump.source in first_from:
            yield (
                f"{jump.place}: two jumps start on square {jump.source}, "
                f"{first_from[jump.source]} and {jump}. Remove or move one."
            )
        first_from.setdefault(jump.source, jump)


def jump_problem(jump: WrittenJump, start: int, finish: int | None) -> str | None:
    source, end = jump.source, jump.end
    if min(source, end) < start:
        return (
            f"is off the board, which starts on {start}. Use squares from {start} up. "
            "For a pawn that is already on its way, keep the board's start and use 'ladders race'"
        )
    if finish is not None and max(source, end) > finish:
        return f"is off the board. Use squares {start} to {finish}, or raise the finish"
    if source in (start, finish):
        where = "start" if source == start else "finish"
        return f"begins on the {where}, where no jump may. Move it or remove it"
    if source == end:
        return "leads onto itself. Give it another end or remove it"
    if (jump.kind, end > source) in (("ladder", False), ("snake", True)):
        way, other = ("down", "snakes") if jump.kind == "ladder" else ("up", "ladders")
        return f"goes {way}. Turn it round ({end}→{source}), or list it with the {other}"
    return None


def effect_faults(
    missed: Mapping[int, int], again: Collection[int], start: int, finish: int
) -> Iterator[str]:
    for key, squares in (("miss_turns", missed), ("roll_again", again)):
        for square in squares:
            if not start <= square < finish:
                yield f"{key}: square {square} cannot have that. Use {start} to {finish - 1}."
    if both := [square for square in again if missed.get(square)]:
        yield f"roll_again: {named_squares(both)} would also miss a turn. Keep one of the two."


def notes(game: Game) -> Iterator[str]:
    """What is allowed, but may not be what the author meant."""
    board, rules = game.board, game.rules
    if chained := [f"{first}→{end}→{board.jumps[end]}" for first, end in board.chained.items()]:
        outcome = "takes both" if rules.chains else "takes only the first, and stops there"
        yield f"chained jumps: {listed(chained)}. A pawn {outcome}."
    for key, rolls in (("again_on", rules.again_on), ("enter_on", rules.enter_on)):
        if impossible := sorted(
            {roll for roll in rolls if roll != "doubles"} - rules.possible_rolls
        ):
            yield f"rules: {key} has {listed(impossible)}, which the dice cannot show."
    if rules.one_die_from is not None and rules.dice_count == 1:
        yield "rules: one_die_from has no effect with one die."
    if rules.third_again != "play" and not rules.again_on:
        yield "rules: third_again has no effect without again_on."
