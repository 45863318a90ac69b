"""All that the report knows about one study."""

from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from operator import attrgetter

from ladders.analysis import study_findings as findings
from ladders.analysis.tables import DataFrame
from ladders.game.board import Game
from ladders.game.faults import listed
from ladders.game.rule_sheet import MEET
from ladders.game.words import KEY_NAMES, board_in_words, capitalised, choices_in_words
from ladders.text import about, figure, span, uncapitalised

MOST_LISTED = 1_000  # rows of its table, on the page


@dataclass(frozen=True)
class StudyVerdict:
    name: str
    likes: dict[str, Game]  # by name. There are none if one is broken.
    faults: list[str]
    is_miscounted: bool = False  # its minutes go by the turn, though a turn is not one roll


@dataclass
class Study:
    folder: str
    verdict: StudyVerdict
    table: DataFrame

    @property
    def like_called(self) -> str:
        (name, like), *others = self.verdict.likes.items()
        return "the game" if others else board_in_words(name, like.title)

    @cached_property
    def shape(self) -> findings.Shape:
        return findings.shape_of(self.table)

    @property
    def keys(self) -> list[str]:
        return findings.keys_of(self.table)

    @property
    def quickest(self) -> list[findings.Best]:
        return findings.quickest(self.table)

    @property
    def effects(self) -> list[str]:
        """A sentence for what each varied key does to the minutes."""
        sentences = []
        for key, group in groupby(findings.effects(self.table), attrgetter("key")):
            effects = list(group)
            baseline = choices_in_words({key: effects[0].baseline})
            changes = (
                f"one with {choices_in_words({key: effect.value})} is {_change_in_words(effect)}"
                for effect in effects
            )
            sentences.append(f"Beside a game with {baseline}, {listed(changes)}.")
        return sentences

    @property
    def meeting_rules(self) -> list[str]:
        """What each varied way to meet means."""
        ways = self.table.meet.unique() if "meet" in self.keys else []
        return [f"{way.title()}: {uncapitalised(MEET[way])}" for way in ways if way in MEET]

    @property
    def range(self) -> tuple[float, float] | None:
        values = self.table[self.shape.measure].dropna()
        return (values.min(), values.max()) if len(values) else None

    @property
    def contrary_jumps(self) -> dict[str, tuple[int, findings.StudyRow]]:
        taken = {square for like in self.verdict.likes.values() for square in like.board.jumps}
        return findings.contrary_jumps(self.table, taken)

    @property
    def is_cut(self) -> bool:
        """The figure leaves some variants out."""
        panels = findings.groups(self.table, self.shape.panels)
        too_many_bars = self.shape.form == "bars" and len(panels[0][1]) > findings.MOST_BARS
        return too_many_bars or len(panels) > findings.MOST_PANELS

    @property
    def is_simulated(self) -> bool:
        return bool((self.table.method == "simulated").any())

    @property
    def widest_margin(self) -> float:
        return float(self.table.margin_minutes.max())

    @property
    def varied(self) -> list[str]:
        return self.shape.axes + self.shape.colour + self.shape.panels

    def what_is_best(self, best: findings.Best) -> str:
        """In words, without the keys that all the compared variants share."""
        return choices_in_words(best.rows[0], [key for key in self.keys if key not in best.where])

    def length_of(self, row: findings.StudyRow) -> str:
        margin = row["margin_minutes"] if self.shape.measure == "minutes" else None
        return about(row[self.shape.measure], margin, 2)

    def choices(self, row: findings.StudyRow) -> dict[str, object]:
        """A cell for each key: a number or a board's name as it is, and else in words."""
        cells = {}
        for key in self.keys:
            is_plain = key == "board" or isinstance(row[key], int)
            words = row[key] if is_plain else capitalised(choices_in_words(row, [key]))
            cells[KEY_NAMES[key]] = words
        return cells

    def count(self, status: str) -> int:
        return int((self.table.status == status).sum())

    @property
    def rows(self) -> list[findings.StudyRow]:
        return self.table.to_dict("records") if len(self.table) <= MOST_LISTED else []


def _change_in_words(effect: findings.Effect) -> str:
    if not effect.is_clear:
        return "about as long"
    least, most = round(effect.least, 1), round(effect.most, 1)
    if least < 0 < most:
        return f"from {figure(-least, 1)} minutes shorter to {figure(most, 1)} longer"
    small, large = sorted([abs(least), abs(most)])
    size = span(small, large, 1) if small else f"up to {figure(large, 1)}"
    return f"{size} minutes {'longer' if most > 0 else 'shorter'}"
