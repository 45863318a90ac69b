"""A board, and the game that it makes with a set of rules."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from ladders.game.limits import MOST_DRAWN_CELLS, MOST_DRAWN_SIDE
from ladders.game.rules import Rules

Jumps = Mapping[int, int]  # the square where a jump starts: the square where it ends
Checklist = Mapping[str, int]  # any of CHECKLIST_ITEMS: the number wanted
ROLL_AGAIN = -1  # as an effect: the opposite of missing a turn
CHECKLIST_ITEMS = ("cells", "ladders", "snakes", "up", "down")


@dataclass(frozen=True)
class Board:
    finish: int
    start: int = 0
    jumps: Jumps = field(default_factory=dict)
    # What a square does to a pawn that ends a move there: the turns that it misses, or ROLL_AGAIN.
    effects: Mapping[int, int] = field(default_factory=dict)
    columns: int | None = None

    @property
    def miss_turns(self) -> dict[int, int]:
        return {square: turns for square, turns in self.effects.items() if turns > 0}

    @property
    def roll_again(self) -> list[int]:
        return [square for square, effect in self.effects.items() if effect == ROLL_AGAIN]

    @property
    def cells(self) -> int:
        return self.finish - self.start + 1

    @property
    def ladders(self) -> dict[int, int]:
        return {foot: top for foot, top in sorted(self.jumps.items()) if top > foot}

    @property
    def snakes(self) -> dict[int, int]:
        return {head: tail for head, tail in sorted(self.jumps.items()) if tail < head}

    @property
    def chained(self) -> dict[int, int]:
        """The jumps that end where another starts."""
        return {source: end for source, end in sorted(self.jumps.items()) if end in self.jumps}

    @property
    def counts(self) -> dict[str, int]:
        """The board's own number for each item that a checklist can ask for."""
        ladders, snakes = self.ladders, self.snakes
        up = sum(top - foot for foot, top in ladders.items())
        down = sum(head - tail for head, tail in snakes.items())
        return {
            "cells": self.cells,
            "ladders": len(ladders),
            "snakes": len(snakes),
            "up": up,
            "down": down,
        }

    @property
    def width(self) -> int:
        return min(self.columns or round(math.sqrt(self.cells)), self.cells)

    @property
    def first_on_grid(self) -> int:
        """The start is off the grid when the other squares fill their rows, as on a 10×10 board."""
        others_fill_their_rows = (self.cells - 1) % self.width == 0
        return self.start + 1 if others_fill_their_rows else self.start

    @property
    def as_drawn(self) -> "Board":
        """The board with the usual columns, if its own make the picture too wide or too tall."""
        fits = self.cells / MOST_DRAWN_SIDE <= self.width <= MOST_DRAWN_SIDE
        return self if fits else replace(self, columns=None)

    def place(self, square: int) -> tuple[int, int]:
        """The column and the row on the zigzag. A start that is off the grid lies below it."""
        row, along = divmod(square - self.first_on_grid, self.width)
        runs_leftwards = row % 2 == 1
        column = self.width - 1 - along if runs_leftwards else along
        return column, row


@dataclass(frozen=True)
class Game:
    board: Board
    rules: Rules = field(default_factory=Rules)
    checklist: Checklist = field(default_factory=dict)
    title: str = ""
    source: str = ""

    def _repr_svg_(self) -> str | None:
        """A notebook shows a game as its board."""
        from ladders.plots.board import board_figure
        from ladders.plots.style import rendered, styled

        if self.board.cells > MOST_DRAWN_CELLS:
            return None
        with styled():
            return rendered(board_figure(self.board), "svg").decode()

    def with_board(self, **changes: Any) -> "Game":
        return replace(self, board=replace(self.board, **changes))

    def with_rules(self, **changes: Any) -> "Game":
        return replace(self, rules=replace(self.rules, **changes))

    def unnamed(self) -> "Game":
        return replace(self, title="", source="")

    def as_played(self) -> "Game":
        """The game without the parts that have no bearing on play."""
        return Game(replace(self.board, columns=None), self.rules)


@dataclass(frozen=True)
class Check:
    """One item of a checklist, held against a board."""

    item: str
    found: int
    wanted: int

    @property
    def met(self) -> bool:
        return self.found == self.wanted

    def __str__(self) -> str:
        return f"{self.item}: found {self.found}, wanted {self.wanted}"


def check(board: Board, checklist: Checklist) -> list[Check]:
    counts = board.counts
    return [Check(item, counts[item], checklist[item]) for item in counts if item in checklist]


def missed(board: Board, checklist: Checklist) -> list[Check]:
    return [item for item in check(board, checklist) if not item.met]
