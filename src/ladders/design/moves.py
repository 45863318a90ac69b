"""Layouts to start from, and small changes to them. All keep the brief's counts and totals."""

from collections.abc import Iterator
from random import Random

from ladders.design.brief import Brief, Jump, Layout
from ladders.game.board import Jumps


def first_layout(brief: Brief, random: Random, model: Jumps) -> Layout:
    """The model's jumps as far as they fit the brief, and random ones for the rest."""
    layout: list[Jump] = []
    for count, upwards in ((brief.ladders, True), (brief.snakes, False)):
        place = len(layout)
        if not count:
            continue
        kept = [jump for jump in model.items() if brief.allows(place, jump)]
        kept = random.sample(kept, min(count, len(kept)))
        longest = brief.board.cells - (2 if upwards else 3)
        lengths = [abs(end - source) for source, end in kept]
        lengths += [random.randint(1, max(longest // 2, 1)) for _ in range(count - len(kept))]
        _stretch(lengths, brief.total(place), longest)
        for index, length in enumerate(lengths):
            low = brief.board.start + random.randint(1, longest - length + 1)
            if index < len(kept) and abs(kept[index][1] - kept[index][0]) == length:
                low = min(kept[index])
            layout.append((low, low + length) if upwards else (low + length, low))
    return tuple(layout)


def _stretch(lengths: list[int], total: int | None, longest: int) -> None:
    """Make the lengths add up to the total, changing the last ones first and few of them."""
    if total is None:
        return
    for index in reversed(range(len(lengths))):
        lengths[index] = min(max(lengths[index] + total - sum(lengths), 1), longest)


def neighbour(brief: Brief, layout: Layout, random: Random) -> Layout | None:
    """A small change at random. None if the change that was drawn leaves the board."""
    draw = random.random  # several times quicker than randrange
    place = int(draw() * len(layout))
    kind = brief.places_of_kind(place)
    other = kind[int(draw() * len(kind))]
    source, end = layout[place]
    reach = draw()
    if reach < 0.3:  # next to another jump: extreme boards are built of walls
        shift = layout[int(draw() * len(layout))][0] - source + (1 if draw() < 0.5 else -1)
    else:
        widest = 3 if reach < 0.7 else brief.board.cells * draw()
        shift = (1 + int(draw() * widest)) * (1 if draw() < 0.5 else -1)

    changed, move = {}, draw()
    if move < 0.3:
        changed[place] = (source + shift, end + shift)
    elif move < 0.37:
        changed = {place: (source, layout[other][1]), other: (layout[other][0], end)}
    elif move < 0.42:  # slide a stretch of the board, so that a wall can move without breaking
        low, high = sorted((source, int(brief.board.start + draw() * brief.board.cells)))
        inside = (n for n, jump in enumerate(layout) if low <= jump[0] <= high)
        changed = {n: (layout[n][0] + shift, layout[n][1] + shift) for n in inside}
    else:
        changed[place] = _lengthened(layout[place], -shift, draw() < 0.5)
        if brief.total(place) is not None:
            changed[other] = _lengthened(changed.get(other, layout[other]), shift, draw() < 0.5)

    proposal = list(layout)
    for place, jump in changed.items():
        if not brief.allows(place, jump):
            return None
        proposal[place] = jump
    return tuple(proposal)


def _lengthened(jump: Jump, shift: int, at_source: bool) -> Jump:
    """Adds `shift` to the end less the source."""
    source, end = jump
    return (source - shift, end) if at_source else (source, end + shift)


def single_changes(brief: Brief, layout: Layout, random: Random) -> Iterator[Layout]:
    """Every layout with one jump put elsewhere. Those that keep its length come first."""
    cells = brief.board.cells
    shifts = [(place, by) for place in range(len(layout)) for by in range(1 - cells, cells)]
    random.shuffle(shifts)
    for stretch in sorted(range(1 - cells, cells), key=abs):
        for place, shift in shifts:
            jump = (layout[place][0] + shift, layout[place][1] + shift + stretch)
            if (not stretch or brief.total(place) is None) and brief.allows(place, jump):
                yield (*layout[:place], jump, *layout[place + 1 :])
