"""What validation says of a board. A bad board is a verdict, so that it blocks no report."""

from dataclasses import dataclass, field

from ladders.design.target import Design
from ladders.formats.trial import Trial
from ladders.game.board import Game
from ladders.game.faults import BoardError


@dataclass(frozen=True)
class Verdict:
    name: str
    like_name: str | None
    like: Game | None
    game: Game | None = None  # None for a bad board
    faults: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    observed: list[Trial] = field(default_factory=list)
    design: Design | None = None

    @property
    def good_game(self) -> Game:
        """Only a target that is named by hand sends a bad board on."""
        if self.game is None:
            raise BoardError(*self.faults)
        return self.game


@dataclass(frozen=True)
class SearchOutcome:
    design: Design | None
    faults: list[str]
