"""A game for a whole party. Each figure is exact where that fits the budget, and else simulated."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np

from ladders.analysis.sample import FULL, QUICK, Budget, Sample, margin_of_shares, sample
from ladders.exact.distribution import Law
from ladders.exact.meeting import MeetingSolution, solve
from ladders.exact.solution import Solution
from ladders.game.board import Game
from ladders.game.meeting import Meeting
from ladders.game.pace import Unit

ENDLESS = "the pawns can hold each other up for ever"
ALL_BUT_ENDLESS = "the game is all but endless, as one was still going after a million rolls"
NOT_UNTIL_ALL = "the time until all have finished is not computed for pawns that meet"
# If its exact mean is more rolls than this, a party is not simulated: too few games would fit.
MOST_SAMPLED_ROLLS = 50_000

Method = Literal["exact", "simulated"]


@dataclass(frozen=True)
class Averages:
    """The means of a party's game, which ends when the first pawn finishes.

    Turns and rolls are those of all players together. Only simulated figures have margins.
    """

    method: Method | None = None
    win: list[float] | None = None  # for each seat
    rounds: float | None = None
    turns: float | None = None
    rolls: float | None = None
    margin_win: list[float] | None = None
    margin_turns: float | None = None
    margin_rolls: float | None = None
    games: int | None = None
    why_unknown: str | None = None
    is_all_but_endless: bool = False

    def mean(self, unit: Unit) -> float | None:
        return self.rolls if unit == "roll" else self.turns

    def margin(self, unit: Unit) -> float | None:
        return self.margin_rolls if unit == "roll" else self.margin_turns


class PartyGame(ABC):
    """Each figure is computed when it is first asked for."""

    def __init__(self, game: Game, players: int) -> None:
        self.game, self.players = game, players

    @property
    @abstractmethod
    def averages(self) -> Averages: ...

    @abstractmethod
    def laws(self, unit: Unit) -> Iterator[Law]:
        """The law of the party's turns or rolls: the exact one, and then a simulated one.

        Either may be missing. The second is worked out only for a caller who goes on to it,
        because the first doesn't reach far enough.
        """


class SharingParty(PartyGame):
    """Pawns that never disturb each other, so that all follows from the solution for one."""

    def __init__(self, game: Game, alone: Solution, players: int) -> None:
        super().__init__(game, players)
        self._alone = alone

    @cached_property
    def averages(self) -> Averages:
        seats = self._alone.seats(self.players)
        if seats is None:
            return Averages()
        rolls = sum(seats.rolls)
        return Averages(
            method="exact",
            win=seats.win,
            rounds=seats.turns[0],  # the first seat plays in every round
            turns=sum(seats.turns),
            rolls=rolls if math.isfinite(rolls) else None,
        )

    def laws(self, unit: Unit) -> Iterator[Law]:
        if unit == "turn":
            yield self._alone.law_of_turns(self.players)
        elif self._law_of_rolls:
            yield self._law_of_rolls
        if self._sample:
            yield self._sample[unit]

    @cached_property
    def _law_of_rolls(self) -> Law | None:
        return self._alone.law_of_rolls(self.players)

    @cached_property
    def _sample(self) -> Sample | None:
        rolls = self.averages.rolls
        if rolls is None or rolls > MOST_SAMPLED_ROLLS:
            return None
        return sample(self.game, [self.game.board.start] * self.players, QUICK)


class SimulatedParty(PartyGame):
    """Whole games are played, from these squares in the order of play."""

    def __init__(self, game: Game, squares: Sequence[int], budget: Budget = FULL) -> None:
        super().__init__(game, len(squares))
        self._squares, self._budget = squares, budget

    @cached_property
    def averages(self) -> Averages:
        if self._sample is None:
            return Averages(why_unknown=ALL_BUT_ENDLESS, is_all_but_endless=True)
        turns, rolls = self._sample["turn"], self._sample["roll"]
        winners = (turns.lengths - 1) % self.players
        win = np.bincount(winners, minlength=self.players) / turns.games
        return Averages(
            method="simulated",
            win=win.tolist(),
            rounds=_rounds(turns.mean, win.tolist()),
            turns=turns.mean,
            rolls=rolls.mean,
            margin_win=margin_of_shares(win, turns.games).tolist(),
            margin_turns=turns.margin_of_mean,
            margin_rolls=rolls.margin_of_mean,
            games=turns.games,
        )

    def laws(self, unit: Unit) -> Iterator[Law]:
        if self._sample:
            yield self._sample[unit]

    @cached_property
    def _sample(self) -> Sample | None:
        return sample(self.game, self._squares, self._budget)


class MeetingParty(PartyGame):
    """Pawns that meet: solved exactly if they have few enough positions, and else simulated."""

    def __init__(self, game: Game, squares: Sequence[int]) -> None:
        super().__init__(game, len(squares))
        self._squares = squares
        self._simulated = SimulatedParty(game, squares)

    @cached_property
    def averages(self) -> Averages:
        if self._solution is None:
            return self._simulated.averages
        (origin,) = self._solution.origins
        turns = float(self._solution.turns_left[origin])
        if math.isnan(turns):
            return Averages(why_unknown=ENDLESS)
        win = self._solution.win[origin].tolist()
        return Averages(
            method="exact",
            win=win,
            rounds=_rounds(turns, win),
            turns=turns,
            rolls=float(self._solution.rolls_left[origin]),
        )

    def laws(self, unit: Unit) -> Iterator[Law]:
        assert set(self._squares) == {self.game.board.start}  # the exact laws are from there
        if self.averages.why_unknown:
            return
        if self._solution:
            yield self._solution.law_of_rolls if unit == "roll" else self._solution.law_of_turns
        yield from self._simulated.laws(unit)

    @cached_property
    def _solution(self) -> MeetingSolution | None:
        meeting = Meeting(self.game)
        return solve(meeting, meeting.positions([self._squares]))


class UntriedParty(PartyGame):
    """More players than a party whose game is all but endless."""

    @property
    def averages(self) -> Averages:
        why = "it was not tried, as the game is all but endless for fewer players"
        return Averages(why_unknown=why)

    def laws(self, unit: Unit) -> Iterator[Law]:
        return iter(())


def party_game(game: Game, alone: Solution, players: int) -> PartyGame:
    """The game of a party that begins on the start. `alone` is the solution for one pawn."""
    if game.rules.pawns_meet and players > 1:
        return MeetingParty(game, [game.board.start] * players)
    return SharingParty(game, alone, players)


def parties_up_to(game: Game, alone: Solution, most_players: int) -> list[PartyGame]:
    parties = []
    is_hopeless = False
    for players in range(1, most_players + 1):
        party = UntriedParty(game, players) if is_hopeless else party_game(game, alone, players)
        if party.averages.is_all_but_endless:
            is_hopeless = True
        parties.append(party)
    return parties


def _rounds(total_turns: float, win: Sequence[float]) -> float:
    """The mean rounds. The last round lacks the turns of those who sit after the winner."""
    return (total_turns + sum(n * chance for n, chance in enumerate(reversed(win)))) / len(win)
