"""What validation says of a board. A bad board is a verdict, so that it blocks no report."""

import hashlib
from dataclasses import dataclass, field

from ladders.design.target import Design, Target
from ladders.formats.trial import Trial
from ladders.game.board import Game, Jumps
from ladders.game.faults import BoardError, listed
from ladders.game.words import board_in_words
from ladders.judging import differences
from ladders.marking.marks import Pupil

MOST_CHANGES = 5


@dataclass(frozen=True)
class Verdict:
    name: str
    like_name: str | None
    like: Game | None
    game: Game | None = None  # None for a bad board
    files: list[str] = field(default_factory=list)  # of its own, and not those of its like
    faults: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    observed: list[Trial] = field(default_factory=list)
    observed_source: str | None = None
    rule_from: str | None = None
    design: Design | None = None
    has_page: bool = True
    pupil: Pupil | None = None  # in a class: all the boards of the file
    # Of a pupil's hand-in, the files that the marks rest on. No other is packed into rerun.zip.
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
    def differences(self) -> list[str]:
        """How it differs from its like, in phrases that can follow 'by' or 'with'."""
        if self.like is None:
            return []
        game, like = self.good_game, self.like
        if (self.files or self.design) and not self.is_variation:
            of_board = differences.of_another_board(game.board, like.board)
        else:
            of_board = differences.of_the_board(game.board, like.board)
        return [*of_board, *differences.of_the_rules(game, like)]

    def against(self, like_called: str) -> str:
        """What was made of the entry, as words that follow its name: 'differs from a by b'."""
        if phrases := self.differences:
            return f"differs from {like_called} by {listed(phrases, most=len(phrases))}"
        return f"is the same game as {like_called}"

    @property
    def has_other_rules(self) -> bool:
        """Whether its rules or its special squares differ from those of its like."""
        game, like = self.good_game, self.like
        if like is None:
            return False
        return game.rules != like.rules or game.board.effects != like.board.effects

    @property
    def is_variation(self) -> bool:
        """Whether it keeps most jumps of its like, so it is worth saying which have changed."""
        if self.like is None:
            return False
        own, lent = self.good_game.board.jumps.items(), self.like.board.jumps.items()
        gone, new = lent - own, own - lent
        keeps_most = 2 * len(gone) <= len(lent)
        return keeps_most and max(len(gone), len(new)) <= MOST_CHANGES

    @property
    def ordered_time(self) -> Target | None:
        """The order, if it was designed for a playing time. Its page is for that party."""
        return self.design.target if self.design and self.design.target.is_for_a_time else None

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
