"""How to make one board's game. It is all that the board's job knows of the config."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ladders.formats.assembly import Reading, assemble
from ladders.formats.draft import Draft, recognise
from ladders.formats.hand_in import Work, read_hand_in
from ladders.formats.read import read_draft
from ladders.game.board import Game
from ladders.game.faults import BoardError


@dataclass(frozen=True)
class Recipe:
    name: str
    origin: str  # the entry's place in the config
    files: tuple[str, ...] = ()
    inline: dict[str, Any] = field(default_factory=dict)
    change: dict[int, int | None] = field(default_factory=dict)
    designed: bool = False
    variable: str | None = None

    def make(self, like: Game | None) -> Reading:
        drafts = [read_draft(list(map(Path, self.files)), self.variable)] if self.files else []
        return self._assemble(drafts, like)

    def hand_in(self, handout: Game) -> list[Work]:
        paths = list(map(Path, self.files))
        return read_hand_in(paths, self.variable, handout, lambda d: self._assemble([d], handout))

    def _assemble(self, drafts: list[Draft], like: Game | None) -> Reading:
        drafts = [*drafts, recognise(self.inline, self.origin)]
        lend_jumps = not (self.files or self.designed)
        return assemble(
            drafts, like, lend_jumps=lend_jumps, change=self.change, designed=self.designed
        )


def make_like(lineage: Sequence[Recipe]) -> Game | None:
    """The game that the last recipe is like. Each recipe is like the one before it."""
    like = None
    for recipe in lineage[:-1]:
        try:
            like = recipe.make(like).game
        except BoardError as error:
            broken = f"{lineage[-1].origin}: like: {recipe.name} is broken. Mend it first."
            raise BoardError(broken, *error.faults) from None
    return like
