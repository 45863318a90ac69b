"""What validation says of a board. A bad board is a verdict, so that it blocks no report."""

import hashlib
from dataclasses import dataclass, field
from typing import NamedTuple

from ladders.analysis.against_like import rules_that_differ
from ladders.design.target import Design
from ladders.formats.trial import Trial
from ladders.game.board import Game, Jumps
from ladders.game.faults import BoardError
from ladders.game.words import board_in_words
from ladders.marking.marks import Pupil

MOST_CHANGES = 5


class ChangedJumps(NamedTuple):
    kept: Jumps
    gone: Jumps
    new: Jumps


@dataclass(frozen=True)
class Verdict:
    name: str
    like_name: str | None
    like: Game | None
    game: Game | None = None  # None for a bad board
    faults: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    observed: list[Trial] = field(default_factory=list)
    observed_source: str | None = None
    rule_from: str | None = None
    design: Design | None = None
    has_page: bool = True
    pupil: Pupil | None = None  # in a class: all the boards of the file
    # Of a pupil's folder, the files that the marks rest on. No other is packed into rerun.zip.
    marked_files: list[str] = field(default_factory=list)
    withheld_files: list[str] = field(default_factory=list)  # of those, the ones to pack as names

    @property
    def like_called(self) -> str:
        if self.pupil:
            return "the handout"
        return board_in_words(self.like_name or "", self.like.title if self.like else "")

    @property
    def trials_called(self) -> str:
        source = self.observed_source
        return f"the trials of {source}" if source else "the observed trials"

    @property
    def rules_that_differ(self) -> list[str]:
        """The rules that differ from those of its like, in words."""
        return rules_that_differ(self.good_game, self.like) if self.like else []

    @property
    def changed_jumps(self) -> ChangedJumps:
        """Its jumps, compared with those of its like."""
        own = self.good_game.board.jumps
        lent = self.like.board.jumps if self.like else {}
        return ChangedJumps(
            kept=dict(sorted(lent.items() & own.items())),
            gone=dict(sorted(lent.items() - own.items())),
            new=dict(sorted(own.items() - lent.items())),
        )

    @property
    def has_same_jumps(self) -> bool:
        """Whether its jumps are those of its like."""
        return self.like is not None and self.like.board.jumps == self.good_game.board.jumps

    @property
    def is_variation(self) -> bool:
        """Whether it keeps most jumps of its like, so it is worth saying which have changed."""
        if self.like is None:
            return False
        _, gone, new = self.changed_jumps
        keeps_most = 2 * len(gone) <= len(self.like.board.jumps)
        return keeps_most and max(len(gone), len(new)) <= MOST_CHANGES

    @property
    def traced_from(self) -> Jumps | None:
        """The jumps that the drawing of a design shows its changes from."""
        return self.like.board.jumps if self.like and self.design and self.is_variation else None

    @property
    def good_game(self) -> Game:
        """The game, or BoardError for a bad board."""
        if self.game is None:
            raise BoardError(*self.faults)
        return self.game

    @property
    def game_digest(self) -> str:
        """A checksum of all that bears on play.

        A new title leaves it alone, and so replays nothing.
        """
        played = self.game.as_played() if self.game else None
        return hashlib.sha256(repr(played).encode()).hexdigest()[:16]

    def game_with_digest(self, digest: str) -> Game:
        """The game, provided that it has this digest.

        The job's receipt names the digest, so the job must play no other game.
        """
        game = self.good_game
        if digest != self.game_digest:
            raise BoardError(
                f"{self.name}: the board has changed since the roll call, so no game was played. "
                "Run 'snakemake roll_call' first, or run with no target."
            )
        return game


@dataclass(frozen=True)
class SearchOutcome:
    digest: str  # of all that the search was given
    design: Design | None = None
    faults: list[str] = field(default_factory=list)
