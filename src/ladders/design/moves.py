"""Layouts to start from, and small changes to them. All keep the brief's counts and totals."""

from collections.abc import Callable, Iterator
from random import Random

from ladders.design.brief import Brief, Jump, Layout
from ladders.game.board import Jumps

# Gives a number from 0 up to 1. Scaling it is several times quicker than calling `randrange`.
# A seed's board depends on the order of the draws.
Draw = Callable[[], float]


def first_layout(brief: Brief, random: Random, model: Jumps) -> Layout:
    """The model's jumps as far as they fit the brief, and random ones for the rest."""
    layout: list[Jump] = []
    for count, upwards in ((brief.ladders, True), (brief.snakes, False)):
        place = len(layout)
        if not count:
            continue
        fitting = [jump for jump in model.items() if brief.allows(place, jump)]
        kept = random.sample(fitting, min(count, len(fitting)))
        # No jump touches the start, and no snake touches the finish.
        longest = brief.board.cells - (2 if upwards else 3)
        lengths = [abs(end - source) for source, end in kept]
        lengths += [random.randint(1, max(longest // 2, 1)) for _ in range(count - len(kept))]
        _stretch(lengths, brief.total(place), longest)
        for index, length in enumerate(lengths):
            low = brief.board.start + random.randint(1, longest - length + 1)
            if index < len(kept):
                source, end = kept[index]
                if abs(end - source) == length:  # it was not stretched, so it stays where it is
                    low = min(source, end)
            high = low + length
            layout.append((low, high) if upwards else (high, low))
    return tuple(layout)


def _stretch(lengths: list[int], total: int | None, longest: int) -> None:
    """Make the lengths add up to the total, changing the last ones first and few of them."""
    if total is None:
        return
    for index in reversed(range(len(lengths))):
        lacking = total - sum(lengths)
        lengths[index] = min(max(lengths[index] + lacking, 1), longest)


def neighbour(brief: Brief, layout: Layout, random: Random) -> Layout | None:
    """A small change at random. None if the change that was drawn leaves the board."""
    draw = random.random
    place = int(draw() * len(layout))
    same_kind = brief.places_of_kind(place)
    other = same_kind[int(draw() * len(same_kind))]
    source, end = layout[place]
    shift = _random_shift(brief, layout, source, draw)

    changed: dict[int, Jump] = {}
    move = draw()
    if move < 0.3:  # slide the jump
        changed[place] = (source + shift, end + shift)
    elif move < 0.37:  # swap ends with the other jump
        other_source, other_end = layout[other]
        changed[place] = (source, other_end)
        changed[other] = (other_source, end)
    elif move < 0.42:  # slide a stretch of the board, so that a wall can move without breaking
        edge = int(brief.board.start + draw() * brief.board.cells)
        low, high = sorted((source, edge))
        for its_place, (its_source, its_end) in enumerate(layout):
            if low <= its_source <= high:
                changed[its_place] = (its_source + shift, its_end + shift)
    else:  # change its length, and the other jump's too if their total is fixed
        changed[place] = _lengthened(layout[place], -shift, at_source=draw() < 0.5)
        if brief.total(place) is not None:
            other_jump = changed.get(other, layout[other])  # it may be the very same jump
            changed[other] = _lengthened(other_jump, shift, at_source=draw() < 0.5)

    proposal = list(layout)
    for place, jump in changed.items():
        if not brief.allows(place, jump):
            return None
        proposal[place] = jump
    return tuple(proposal)


def _random_shift(brief: Brief, layout: Layout, source: int, draw: Draw) -> int:
    """How many squares to move a jump by: to beside another, a little way, or any way."""
    reach = draw()
    if reach < 0.3:
        # The longest and shortest boards are built of walls: jumps on adjacent squares.
        other_source, _ = layout[int(draw() * len(layout))]
        return other_source - source + _random_sign(draw)
    widest = 3 if reach < 0.7 else brief.board.cells * draw()
    distance = 1 + int(draw() * widest)
    return distance * _random_sign(draw)


def _random_sign(draw: Draw) -> int:
    return 1 if draw() < 0.5 else -1


def _lengthened(jump: Jump, shift: int, at_source: bool) -> Jump:
    """The jump with one of its two squares moved, so that `end - source` grows by `shift`."""
    source, end = jump
    return (source - shift, end) if at_source else (source, end + shift)


def single_changes(brief: Brief, layout: Layout, random: Random) -> Iterator[Layout]:
    """Every layout with one jump put elsewhere. Those that keep its length come first."""
    cells = brief.board.cells
    shifts = [(place, by) for place in range(len(layout)) for by in range(1 - cells, cells)]
    random.shuffle(shifts)
    for stretch in sorted(range(1 - cells, cells), key=abs):
        for place, shift in shifts:
            if stretch and brief.total(place) is not None:
                continue  # a new length would break the total
            source, end = layout[place]
            jump = (source + shift, end + shift + stretch)
            if brief.allows(place, jump):
                yield (*layout[:place], jump, *layout[place + 1 :])
