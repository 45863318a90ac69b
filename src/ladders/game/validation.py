"""What makes a board an error, and what only deserves a note."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from ladders.game.board import Game, Jumps
from ladders.game.faults import Message, Place, listed, named_squares
from ladders.game.limits import MAX_SQUARES

Kind = Literal["ladder", "snake", "jump"]


@dataclass(frozen=True)
class WrittenJump:
    """A jump as its author gave it, right or wrong."""

    source: int
    end: int
    kind: Kind
    place: Place

    def message(self, text: str) -> Message:
        """A fault or a note, at the place where this jump is written."""
        return Message(self.place, text)

    @property
    def goes_the_wrong_way(self) -> bool:
        if self.kind == "ladder":
            return self.end < self.source
        return self.kind == "snake" and self.end > self.source

    def __str__(self) -> str:
        return f"the {self.kind} {self.source}→{self.end}"


def as_written(jumps: Jumps, place: Place) -> list[WrittenJump]:
    return [WrittenJump(source, end, "jump", place) for source, end in jumps.items()]


def changed(
    jumps: Sequence[WrittenJump], change: Mapping[int, int | None], place: Place
) -> tuple[list[WrittenJump], list[Message]]:
    """The jumps after a `change`, and a fault for each one to remove that isn't there."""
    sources = {jump.source for jump in jumps}
    kept = [jump for jump in jumps if jump.source not in change]
    new = {source: end for source, end in change.items() if end is not None}
    faults = [
        Message(place, f"no jump starts on {source}. Name one that is there.")
        for source in change
        if source not in new and source not in sources
    ]
    return kept + as_written(new, place), faults


def size_faults(start: int, finish: int) -> Iterator[str]:
    if finish <= start:
        yield f"finish: {finish} is not beyond the start, {start}. Give a higher finish."
    elif finish - start > MAX_SQUARES:
        yield f"finish: {finish:,} passes the limit of {MAX_SQUARES:,} squares. Use fewer."


def sound_jumps(jumps: Iterable[WrittenJump], start: int, finish: int) -> dict[int, int]:
    """The jumps that have no fault of their own, in order."""
    sound = [(jump.source, jump.end) for jump in jumps if not _jump_problem(jump, start, finish)]
    return dict(sorted(sound))


def jump_faults(jumps: Sequence[WrittenJump], start: int, finish: int | None) -> Iterator[Message]:
    """The faults of each jump. Without a finish, those that can be told all the same."""
    first_from: dict[int, WrittenJump] = {}
    in_one_list = len({jump.kind for jump in jumps}) == 1
    for jump in jumps:
        if problem := _jump_problem(jump, start, finish, in_one_list=in_one_list):
            yield jump.message(f"{jump} {problem}.")
        if jump.source in first_from:
            yield jump.message(
                f"two jumps start on square {jump.source}, "
                f"{first_from[jump.source]} and {jump}. Remove or move one."
            )
        first_from.setdefault(jump.source, jump)


def _jump_problem(
    jump: WrittenJump, start: int, finish: int | None, *, in_one_list: bool = False
) -> str | None:
    """What is wrong, and the mend. `in_one_list` says that all the jumps are under one key."""
    source, end = jump.source, jump.end
    if min(source, end) < start:
        return (
            f"is off the board, which starts on {start}. Use squares from {start} up. "
            "For a pawn that is already on its way, keep the board's start and use 'ladders race'"
        )
    if finish is not None and max(source, end) > finish:
        return f"is off the board. Use squares {start} to {finish}, or raise the finish"
    if source == finish:
        return "begins on the finish, where no jump may. Move it or remove it"
    if source == start == 0:
        return (
            "begins on the start, which is off the board. If your first square is 0 and a pawn "
            "begins before it, add 1 to the finish and to both ends of every jump. Else move it"
        )
    if source == end:
        return "leads onto itself. Give it another end or remove it"
    if jump.goes_the_wrong_way:
        return _wrong_way(jump, in_one_list)
    return None


def _wrong_way(jump: WrittenJump, in_one_list: bool) -> str:
    way = "down" if jump.kind == "ladder" else "up"
    others = "snakes" if jump.kind == "ladder" else "ladders"
    mend = f"it round ({jump.end}→{jump.source}), or list it with the {others}"
    if in_one_list:
        return f"goes {way}. If this list has both kinds, call it jumps. Else turn {mend}"
    return f"goes {way}. Turn {mend}"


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
    if board.start in board.jumps:
        yield (
            f"the jump {board.start}→{board.jumps[board.start]} begins on the start. "
            "A pawn does not take it when the game begins."
        )
    for key, rolls in (("again_on", rules.again_on_numbers), ("enter_on", rules.enter_on)):
        if impossible := sorted(set(rolls) - rules.possible_rolls):
            yield f"rules: {key} has {listed(impossible)}, which the dice cannot show."
    if rules.one_die_from is not None and rules.dice_count == 1:
        yield "rules: one_die_from has no effect with one die."
    if rules.third_again != "play" and not rules.again_on:
        yield "rules: third_again has no effect without again_on."
