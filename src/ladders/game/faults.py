"""How a bad board is reported."""

from collections.abc import Iterable, Sequence

MOST_FAULTS = 40


class BoardError(ValueError):
    """A board cannot be read, makes no sense, or lets a game go on for ever.

    `faults` has a line for each thing that is wrong, with the file, the place and the mend.
    """

    def __init__(self, *faults: str) -> None:
        self.faults = abridged(faults, MOST_FAULTS)
        super().__init__(*self.faults)

    def __str__(self) -> str:
        return "\n".join(self.faults)


def abridged(lines: Sequence[str], most: int) -> list[str]:
    if len(lines) <= most:
        return list(lines)
    return [*lines[: most - 1], f"… and {len(lines) - most + 1:,} more"]


def listed(things: Iterable[object], last: str = "and", most: int = 10) -> str:
    """'a, b and c', cut short if there are many."""
    words = [str(thing) for thing in things]
    if len(words) > most:
        words[most - 1 :] = [f"{len(words) - most + 1:,} more"]
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def named_squares(squares: Iterable[int]) -> str:
    """'square 4', or 'squares 1 and 3 to 20'."""
    ordered = sorted(set(squares))
    runs: list[list[int]] = []
    for square in ordered:
        if runs and runs[-1][1] == square - 1:
            runs[-1][1] = square
        else:
            runs.append([square, square])
    spans = (f"{low} to {high}" if high > low else low for low, high in runs)
    return f"{'square' if len(ordered) == 1 else 'squares'} {listed(spans)}"
