"""All that a run found out about one board."""

from dataclasses import dataclass
from typing import Literal

from ladders.analysis.comparison import Comparison
from ladders.analysis.explanation import Explanation
from ladders.analysis.simulated import Simulation
from ladders.design.target import Design
from ladders.exact.solution import Figures
from ladders.game.board import Check, Game, Jumps, check, missed

Status = Literal["ok", "fails-checklist", "disagrees", "error"]
FAILING = ("disagrees", "error")  # these make the run exit 1


@dataclass(frozen=True)
class Listed:
    """What every board in the config has, good or bad."""

    name: str
    folder: str
    like_name: str | None
    like: Game | None  # None also if the like is broken


@dataclass(frozen=True)
class Refused(Listed):
    faults: list[str]
    status: Status = "error"

    @property
    def messages(self) -> list[str]:
        return self.faults


@dataclass(frozen=True)
class Analysed(Listed):
    game: Game
    notes: list[str]
    design: Design | None
    exact: Figures
    explanation: Explanation
    simulation: Simulation
    comparison: Comparison

    @property
    def checks(self) -> list[Check]:
        return check(self.game.board, self.game.checklist)

    @property
    def changed_jumps(self) -> tuple[Jumps, Jumps]:
        """The jumps that only its like has, and those that only it has."""
        own, lent = self.game.board.jumps, self.like.board.jumps if self.like else {}
        return dict(sorted(lent.items() - own.items())), dict(sorted(own.items() - lent.items()))

    @property
    def status(self) -> Status:
        if self.disagreement:
            return "disagrees"
        return "fails-checklist" if missed(self.game.board, self.game.checklist) else "ok"

    @property
    def messages(self) -> list[str]:
        """Why the status is not ok, and what the budgets cut short."""
        unmet = "; ".join(map(str, missed(self.game.board, self.game.checklist)))
        checklist = unmet and f"Misses its checklist ({unmet})."
        return [text for text in (self.disagreement, checklist, *self.shortfalls) if text]

    @property
    def disagreement(self) -> str | None:
        test = self.comparison.agreement
        if test is None or test.agrees:
            return None
        return (
            f"The simulation disagrees with the exact solution: z is {test.z:.1f} (limit "
            f"{test.z_limit:.1f}), and the distributions differ by {test.gap:.2g} (limit "
            f"{test.gap_limit:.2g}). One of the two has a fault, so trust neither."
        )

    @property
    def shortfalls(self) -> list[str]:
        simulation, played = self.simulation, self.simulation.tally.games
        if self.exact.mean is None:
            return [
                f"The mean is unknown, as {self.exact.null_reasons['mean']}. No game was played."
            ]
        if played == simulation.wanted:
            return []
        return [
            f"{f'Only {played:,}' if played else 'None'} of the {simulation.wanted:,} games were "
            f"simulated, to stay within the budget of {simulation.max_rolls:,} rolls (max_rolls)."
        ]


Result = Analysed | Refused
