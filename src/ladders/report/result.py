"""All that the reports know about one board."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

from ladders.analysis.rows import Agreement, ChecklistItem, Difference, Exact
from ladders.analysis.tally import Simulation
from ladders.game.board import Game, missed
from ladders.game.faults import listed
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


@dataclass(eq=False)
class Refused(Listed):
    status: Status = "error"

    @property
    def messages(self) -> list[str]:
        return self.verdict.faults


@dataclass(eq=False)
class Analysed(Listed):
    tables: Mapping[str, list[Any]]  # as they were saved, each with its own type of row
    null_reasons: dict[str, str]
    simulation: Simulation

    @property
    def game(self) -> Game:
        return self.verdict.good_game

    @property
    def exact(self) -> Exact:
        row: Exact = self.tables["exact"][0]
        return row

    @property
    def mean(self) -> float | None:
        return self.exact.mean

    @property
    def agreement(self) -> Agreement | None:
        return next(iter(self.tables["agreement"]), None)

    @property
    def mark(self) -> Difference | None:
        """Against its like."""
        return next(iter(self.tables["difference"]), None)

    def checks(self, of: str) -> list[ChecklistItem]:
        """Against its `own` checklist, or that of its `like`, which may be the same."""
        like = self.verdict.like
        whose = "own" if like and like.checklist == self.game.checklist else of
        return [row for row in self.tables["checklist"] if row.of == whose]

    @cached_property
    def status(self) -> Status:
        if self.disagreement:
            return "disagrees"
        return "fails-checklist" if missed(self.game.board, self.game.checklist) else "ok"

    @property
    def messages(self) -> list[str]:
        """Why the status is not ok, and what the budgets cut short."""
        unmet = "; ".join(map(str, missed(self.game.board, self.game.checklist)))
        checklist = unmet and f"Misses its checklist ({unmet})."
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
        why = self.mean and self.null_reasons.get("p99")
        return f"Some percentiles are not known, as {why}." if why else None

    @property
    def endless_party(self) -> str | None:
        unknown = (at for at in self.tables["players"] if at.message and not at.method)
        return next((f"With {at.players} players, {at.message}." for at in unknown), None)

    @property
    def disagreement(self) -> str | None:
        test = self.agreement
        if parties := sorted({row.players for row in self.tables["dealt"] if row.agrees is False}):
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
        return (
            f"{f'Only {played:,}' if played else 'None'} of the {simulation.wanted:,} games were "
            f"simulated, to stay within the budget of {simulation.max_rolls:,} rolls."
        )


Result = Analysed | Refused
