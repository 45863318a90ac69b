"""All that the reports know about one board."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from ladders.analysis.against_like import like_timing
from ladders.analysis.rows import (
    Agreement,
    ChecklistItem,
    Difference,
    Exact,
    HouseRule,
    MeetingEffect,
    Players,
    PlayingTime,
)
from ladders.analysis.tables import Tables
from ladders.analysis.tally import Simulation
from ladders.analysis.timing import Timing, timing_in
from ladders.game.board import Game, missed
from ladders.game.commentary import drawn_for
from ladders.game.faults import listed
from ladders.game.limits import MOST_DRAWN_CELLS
from ladders.game.pace import Pace
from ladders.game.rule_sheet import unsure_jumps
from ladders.game.rules import Rules
from ladders.judging.verdict import Verdict

Status = Literal["ok", "fails-checklist", "disagrees", "error"]


@dataclass(eq=False)
class Listed:
    """What every board in the config has, good or bad."""

    folder: str
    verdict: Verdict

    @property
    def name(self) -> str:
        return self.verdict.name

    @property
    def is_stand_in(self) -> bool:
        """Whether this is the handout or a test, because no board for a bonus could be read."""
        pupil = self.verdict.pupil
        return pupil is not None and not pupil.boards[0].is_attempt


@dataclass(eq=False)
class Refused(Listed):
    status: Status = "error"
    page: None = None

    @property
    def messages(self) -> list[str]:
        return self.verdict.faults


@dataclass(eq=False)
class Analysed(Listed):
    tables: Tables  # as they were saved
    null_reasons: dict[str, str]
    simulation: Simulation
    pace: Pace

    @property
    def game(self) -> Game:
        return self.verdict.good_game

    @property
    def page(self) -> str | None:
        """The link from the summary to the board's page."""
        return f"boards/{self.folder}/report.html" if self.verdict.has_page else None

    @property
    def is_printed(self) -> bool:
        """Whether it has a PDF to play on."""
        return self.verdict.has_page and self.game.board.cells <= MOST_DRAWN_CELLS

    @property
    def exact(self) -> Exact:
        return self.tables.exact[0]

    @property
    def mean(self) -> float | None:
        return self.exact.mean

    @property
    def agreement(self) -> Agreement | None:
        return next(iter(self.tables.agreement), None)

    @property
    def mark(self) -> Difference | None:
        """How the board compares with its like, if it has one."""
        return next(iter(self.tables.difference), None)

    @property
    def party(self) -> Players:
        """The row of figures for the config's number of players, or for those of its order."""
        return self.tables.players[-1]

    @property
    def parties_told(self) -> list[int]:
        """The numbers of players that its page tells of, outside the table of players."""
        if self.verdict.ordered_time:
            return [self.party.players]
        return [at.players for at in self.tables.players]

    @property
    def timing(self) -> Timing:
        """The minutes for that party."""
        return timing_in(self.party)

    def timing_for(self, players: int) -> Timing:
        return timing_in(self.tables.players[players - 1])

    @cached_property
    def playing_time(self) -> list[PlayingTime]:
        """The share of games that are over by each minute, for that party."""
        return self.playing_time_for(self.party.players)

    def playing_time_for(self, players: int) -> list[PlayingTime]:
        return [row for row in self.tables.playing_time if row.players == players]

    @property
    def untimed_parties(self) -> list[int]:
        """The sizes of party that have a mean time, but no chance of being over by each minute."""
        timed = {row.players for row in self.tables.playing_time}
        known = [at.players for at in self.tables.players if at.mean_minutes]
        return [size for size in known if size in self.parties_told and size not in timed]

    @property
    def like_timing(self) -> Timing:
        """The minutes of its like, for the same number of players."""
        return like_timing(self.mark)

    @cached_property
    def rule_timings(self) -> dict[HouseRule, Timing]:
        return {row: timing_in(row) for row in self.tables.rules}

    @property
    def has_simulated_rule(self) -> bool:
        return any(timing.has_margin for timing in self.rule_timings.values())

    def timing_if_shared(self, effect: MeetingEffect) -> Timing:
        """The minutes that the party would take if its pawns could share a square."""
        return Timing(minutes=effect.share_minutes)

    @property
    def leads_with_minutes(self) -> bool:
        """Someone who has house rules, or orders a board, came to see how long a game takes."""
        has_house_rules = self.game.rules != Rules() or bool(self.game.board.effects)
        return bool(self.party.mean_minutes) and (has_house_rules or bool(self.verdict.design))

    @property
    def unusual_squares(self) -> set[int]:
        """The squares that do something to a pawn that lands there, and so make poor examples."""
        board = self.game.board
        return (board.jumps.keys() | board.effects.keys()) - {board.start}

    @property
    def largest_party(self) -> Players | None:
        """The largest party whose minutes are known."""
        known = [at for at in self.tables.players if at.mean_minutes]
        return known[-1] if known else None

    @property
    def has_draws(self) -> bool:
        """Whether its snakes or its ladders work only by chance."""
        return bool(unsure_jumps(self.game))

    @property
    def draws_in_first_game(self) -> int:
        moves = self.tables.first_game
        return sum(len(drawn_for(move.landed, move.to_square, self.game)) for move in moves)

    @property
    def has_simulated_party(self) -> bool:
        if any(row.method == "simulated" for row in self.tables.playing_time):
            return True
        return any(timing_in(at).has_margin for at in self.tables.players)

    def meeting_effect(self, players: int) -> MeetingEffect | None:
        return next((row for row in self.tables.meeting if row.players == players), None)

    def checks(self, of: str) -> list[ChecklistItem]:
        """The items of its `own` checklist, or of that of its `like`. The two may be the same."""
        like = self.verdict.like
        whose = "own" if like and like.checklist == self.game.checklist else of
        return [row for row in self.tables.checklist if row.of == whose]

    @cached_property
    def status(self) -> Status:
        if self.disagreement:
            return "disagrees"
        return "fails-checklist" if missed(self.game.board, self.game.checklist) else "ok"

    @property
    def messages(self) -> list[str]:
        """Why the status is not ok, and what the budgets cut short."""
        unmet = "; ".join(map(str, missed(self.game.board, self.game.checklist)))
        checklist = f"Misses its checklist ({unmet})." if unmet else None
        messages = (
            self.disagreement,
            checklist,
            self.shortfall,
            self.left_empty,
            self.endless_party,
        )
        return [text for text in messages if text]

    @property
    def left_empty(self) -> str | None:
        if self.mean is None or "p99" not in self.null_reasons:
            return None
        return f"Some percentiles are not known, as {self.null_reasons['p99']}."

    @property
    def endless_party(self) -> str | None:
        unknown = (at for at in self.tables.players if at.message and not at.method)
        return next((f"With {at.players} players, {at.message}." for at in unknown), None)

    @property
    def disagreement(self) -> str | None:
        test = self.agreement
        if parties := sorted({row.players for row in self.tables.dealt if row.agrees is False}):
            return (
                f"The simulation disagrees with the exact solution for {listed(parties)} players. "
                "One of the two has a fault, so trust neither."
            )
        if test is None or test.agrees:
            return None
        return (
            f"The simulation disagrees with the exact solution: z is {test.z:.1f} (limit "
            f"{test.z_limit:.1f}), and the distributions differ by {test.gap:.2g} (limit "
            f"{test.gap_limit:.2g}). One of the two has a fault, so trust neither."
        )

    @property
    def shortfall(self) -> str | None:
        simulation, played = self.simulation, self.simulation.tally.games
        if self.mean is None:
            return f"The mean is unknown, as {self.null_reasons['mean']}. No game was played."
        if played == simulation.wanted:
            return None
        how_many = f"Only {played:,}" if played else "None"
        return (
            f"{how_many} of the {simulation.wanted:,} games were "
            f"simulated, to stay within the budget of {simulation.max_rolls:,} rolls."
        )


Result = Analysed | Refused
