"""All that the report knows about one study."""

import math
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from operator import attrgetter

from ladders.analysis import study_findings as findings
from ladders.analysis.tables import DataFrame
from ladders.analysis.timing import Timing
from ladders.formats.vocabulary import RULE_KEYS
from ladders.formats.write import rule_cell
from ladders.game.board import Game
from ladders.game.faults import listed
from ladders.game.rule_sheet import meetings_in_words
from ladders.game.words import (
    KEY_NAMES,
    board_in_words,
    capitalised,
    choices_in_words,
    is_removal,
    keys_in_words,
)
from ladders.text import Shown, figure, rounded_margin, span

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

    def timing_of(self, row: findings.StudyRow) -> Timing:
        return Timing(
            minutes=_known(row["minutes"]),
            margin=_known(row["margin_minutes"]),
            p95=_known(row["p95_minutes"]),
            p95_margin=_known(row["margin_p95_minutes"]),
        )

    @cached_property
    def timings(self) -> list[Timing]:
        """The timings of the variants whose minutes are known, the quickest first."""
        timed = self.table.dropna(subset="minutes").sort_values("minutes")
        return list(map(self.timing_of, timed.to_dict("records")))

    @property
    def best(self) -> list[findings.BestVariants]:
        return findings.best(self.table, self.timing_of)

    def is_at_edge(self, row: findings.StudyRow) -> bool:
        return findings.is_at_edge(self.table, row)

    @property
    def drawn(self) -> str:
        """What its figure shows."""
        by = self.varied_in_words
        if self.shape.measure == "minutes":
            return f"the mean time of a game in minutes, by {by}"
        if self.shape.form == "map":
            return f"the change in one player's mean turns from {self.baseline}, by {by}"
        return f"the mean length of a game in turns for one player, by {by}"

    @property
    def baseline(self) -> str:
        """What a change is measured from."""
        return "its own board as it is" if "board" in self.keys else f"{self.like_called} as it is"

    @property
    def baseline_rules(self) -> list[str]:
        """For each board, its own values of the rules that are varied."""
        if not self._varied_rules:
            return []
        return [
            f"{name} has {choices_in_words(self._own_rules(like))}"
            for name, like in self.verdict.likes.items()
        ]

    def is_baseline(self, row: findings.StudyRow) -> bool:
        """Whether this variant is its board as it is."""
        if "jump_from" in self.keys:
            return False
        likes = self.verdict.likes
        like = likes[row["board"]] if "board" in self.keys else next(iter(likes.values()))
        return choices_in_words(row, self._varied_rules) == choices_in_words(self._own_rules(like))

    @property
    def _varied_rules(self) -> list[str]:
        return [key for key in self.keys if key in RULE_KEYS]

    def _own_rules(self, like: Game) -> dict[str, object]:
        return {rule: rule_cell(rule, getattr(like.rules, rule)) for rule in self._varied_rules}

    @property
    def effects(self) -> list[str]:
        """A sentence for what each varied key does to the minutes."""
        sentences = []
        for key, group in groupby(findings.effects(self.table, self.timing_of), attrgetter("key")):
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
        """What each way to meet in the study means, whether it is varied or not."""
        likes = [like.rules.meet for like in self.verdict.likes.values()]
        return meetings_in_words(self.table.meet if "meet" in self.keys else likes)

    @property
    def turns(self) -> tuple[float, float] | None:
        """The range of one player's means."""
        means = self.table["mean"].dropna()
        return (means.min(), means.max()) if len(means) else None

    @property
    def has_figure(self) -> bool:
        return findings.can_be_drawn(self.table)

    @property
    def contrary_jumps(self) -> dict[str, findings.ContraryJumps]:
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
    def has_margins(self) -> bool:
        return any(timing.has_margin for timing in self.timings)

    @property
    def widest_margin(self) -> Shown:
        """The widest margin of any mean minutes, rounded as in the table of variants."""
        widest = float(self.table.margin_minutes.max())
        return rounded_margin(widest, 1) if widest else figure(0)

    @cached_property
    def question(self) -> str:
        """Its heading, which is empty if the study is broken."""
        if not self.verdict.likes:
            return ""
        return f"How does {self.like_called} depend on {self.varied_in_words}?"

    @property
    def adds_jumps(self) -> bool:
        return "jump_to" in self.keys and not all(map(is_removal, self.table.jump_to.unique()))

    @property
    def varied_in_words(self) -> str:
        keys = self.shape.axes + self.shape.colour + self.shape.panels
        if "jump_to" in self.keys and any(map(is_removal, self.table.jump_to.unique())):
            subject = "jump_changed" if self.adds_jumps else "jump_removed"
            keys = [subject if key in findings.JUMP_KEYS else key for key in keys]
        return keys_in_words(keys)

    def variant(self, row: findings.StudyRow, best: findings.BestVariants) -> str:
        """A variant in words, without the keys that all the compared variants share."""
        own = [key for key in self.keys if key not in best.where or key in findings.JUMP_KEYS]
        return choices_in_words(row, own)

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


def _known(cell: float) -> float | None:
    return None if math.isnan(cell) else cell


def _change_in_words(effect: findings.Effect) -> str:
    if not effect.is_clear:
        return "about as long"
    least, most = round(effect.least, 1), round(effect.most, 1)
    if least < 0 < most:
        return f"from {figure(-least, 1)} minutes shorter to {figure(most, 1)} longer"
    small, large = sorted([abs(least), abs(most)])
    size = span(small, large, 1) if small else f"up to {figure(large, 1)}"
    return f"{size} minutes {'longer' if most > 0 else 'shorter'}"
