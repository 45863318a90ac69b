"""All boards together: summary.csv, and which of them the report speaks of."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cached_property
from typing import Any

import pandas as pd

from ladders.analysis import ranking
from ladders.analysis.findings import MOST_TIED
from ladders.analysis.playing_time import times_for_all
from ladders.analysis.tables import DataFrame
from ladders.analysis.timing import Timing
from ladders.formats.plain import one_line
from ladders.formats.vocabulary import RULE_KEYS
from ladders.formats.write import rule_cell
from ladders.game.board import CHECKLIST_ITEMS, Game
from ladders.game.pace import Pace
from ladders.game.words import board_in_words
from ladders.marking import advice
from ladders.marking.marks import Pupil
from ladders.report.marks import SchoolClass
from ladders.report.minutes import change
from ladders.report.result import Analysed, Refused, Result
from ladders.report.study import Study

COLUMNS = (
    *("board", "folder", "status", "message", *CHECKLIST_ITEMS),
    *("mean", "sd", "shortest", "median", "p95", "games", "simulated_mean", "z"),
    *("difference", "bonus", "p5", "p25", "p75", "minutes", "fits", *RULE_KEYS),
    *("miss_turns", "roll_again", "method", "margin_minutes"),
    *("p95_minutes", "p95_method", "margin_p95_minutes"),
)


class Summary:
    def __init__(
        self, results: Sequence[Result], studies: Sequence[Study], pace: Pace, notes: Sequence[str]
    ) -> None:
        """`notes` are those on the config."""
        self.results = results
        self.studies = studies
        self.pace = pace
        self.notes = notes
        self.broken_studies = [study.verdict for study in studies if study.verdict.faults]
        self.refused = [board for board in results if isinstance(board, Refused)]
        self.failed = [board for board in results if board.status in ("error", "disagrees")]
        self.refused_pupils = [board for board in self.refused if board.verdict.pupil]
        self.refused_others = [board for board in self.refused if not board.verdict.pupil]
        self.to_mend = [*(board.verdict for board in self.refused_others), *self.broken_studies]
        analysed = [board for board in results if isinstance(board, Analysed)]
        shown = [board for board in analysed if not board.is_stand_in]
        solved = [board for board in shown if board.mean is not None]
        self.analysed = analysed
        self.pupils = [board.verdict.pupil for board in results if board.verdict.pupil]
        self.shown = shown
        self.solved = solved
        self.drawn = [board for board in solved if board.exact.p95]
        self.timed = [board for board in self.drawn if board.playing_time]
        self.untimed = [board for board in shown if board not in self.timed]
        self.undrawn = [board for board in shown if not (board.mean and board.exact.p95)]
        self.some_meet = any(board.game.rules.pawns_meet for board in solved)
        self.some_share = not all(board.game.rules.pawns_meet for board in solved)
        self.some_draw = any(board.has_draws for board in solved)
        self.tested = [board for board in shown if board.agreement]
        self.disagreeing = [board for board in analysed if board.disagreement]
        others = [board for board in analysed if not board.verdict.pupil]
        self.unchecked = [board for board in others if board.status == "fails-checklist"]
        self.observed = [board for board in analysed if board.verdict.observed]
        self.variants = [board for board in others if board.mark]
        # Boards on which one pawn plays alike get the very same games, which count once.
        self.distinct = {_for_one_pawn(board.game): board for board in self.tested}
        self.games = sum(board.simulation.tally.games for board in self.distinct.values())
        self.with_trials = [board for board in others if board.agreement]
        self.credited = others
        self.timings = {board: board.timing for board in solved if board.party.mean_minutes}
        self.designed = [board for board in analysed if board.verdict.design]
        # The board that a section takes as its example. It is never one pupil's, nor one that was
        # ordered for a party, whose figures for the config's players would look like a miss.
        examples = (board for board in others if board.mean and not board.verdict.ordered_time)
        self.lead = next(examples, None)
        self._titles = Counter(board.game.title for board in analysed)

    def called(self, board: Result) -> str:
        """Its title, unless another board has that too."""
        handouts = [members.pupils[0].like_name for members in self.classes]
        if self.class_leads and handouts == [board.name]:
            return f"the handout ({board.name})"
        title = board.verdict.game.title if board.verdict.game else ""
        return board_in_words(board.name, title if self._titles[title] == 1 else "")

    def question_of(self, study: Study) -> str:
        """A study's heading. It has the study's name if another study asks the same."""
        askers = [each for each in self.studies if each.question == study.question]
        return f"{study.question} ({study.verdict.name})" if len(askers) > 1 else study.question

    def question_of_trials(self, board: Analysed) -> str:
        """The heading of a board's observed trials. It names the board if another has the same."""
        trials = board.verdict.trials_called
        askers = [each for each in self.observed if each.verdict.trials_called == trials]
        return f"Do {trials} fit {self.called(board)}?" if len(askers) > 1 else f"Do {trials} fit?"

    @cached_property
    def classes(self) -> list[SchoolClass]:
        """The largest first."""
        by_handout: dict[str, dict[str, Pupil]] = defaultdict(dict)
        for board in self.results:
            if pupil := board.verdict.pupil:
                by_handout[pupil.like_name][board.folder] = pupil
        return list(map(SchoolClass, sorted(by_handout.values(), key=len, reverse=True)))

    @property
    def class_leads(self) -> bool:
        """Pupils who make up half of the run are what the reader came for."""
        return bool(self.pupils) and 2 * len(self.pupils) >= len(self.results)

    @property
    def errors(self) -> list[str]:
        """What makes the run fail."""
        boards = [f"{board.name}: {text}" for board in self.failed for text in board.messages]
        return boards + [fault for study in self.broken_studies for fault in study.faults]

    @property
    def extremes(self) -> tuple[list[Analysed], list[Analysed]] | None:
        """The quickest boards and the slowest, if each is a few, and they are not the same."""
        quickest, slowest = ranking.quickest(self.timings), ranking.slowest(self.timings)
        are_few = 0 < max(len(quickest), len(slowest)) <= MOST_TIED
        if are_few and set(quickest).isdisjoint(slowest):
            return quickest, slowest
        return None

    @property
    def biggest_change(self) -> Analysed | None:
        """The variant that changes the minutes most, if that is clear and no other ties."""
        sizes = {}
        for board in self.variants:
            added = change(board.timing, board.like_timing)
            if added.minutes is not None:
                sizes[board] = Timing(minutes=abs(added.minutes), margin=added.margin)
        match ranking.slowest(sizes):
            case [board] if ranking.differ(board.timing, board.like_timing):
                return board
        return None

    @cached_property
    def round_times(self) -> list[int]:
        return times_for_all([board.playing_time for board in self.timed]) if self.timed else []

    @property
    def bases(self) -> dict[str, Analysed]:
        """Each board that variants are measured from, by name, with one of those variants.

        A board that is itself a variant is left out.
        """
        variants = {board.name for board in self.variants}
        named = {board.verdict.like_name or "": board for board in self.variants}
        return {name: board for name, board in named.items() if name not in variants}

    @property
    def most_trials(self) -> int:
        return max(len(board.tables.trials) for board in self.with_trials)

    @property
    def trial_sizes(self) -> list[int]:
        return sorted({board.tables.trials[0].games for board in self.with_trials})

    @property
    def miscounted(self) -> list[str]:
        """The boards and studies whose minutes go by the turn, though a turn is not one roll."""
        boards = [board.name for board in self.analysed if self.pace.miscounts(board.game)]
        studies = [study.verdict for study in self.studies]
        return boards + [study.name for study in studies if study.is_miscounted]

    @property
    def with_other_rules(self) -> list[Analysed]:
        """The variants whose rules clearly change their minutes, unless those were ordered."""
        changed = (board for board in self.variants if board.verdict.has_other_rules)
        return [
            board
            for board in changed
            if ranking.differ(board.timing, board.like_timing) and not board.verdict.ordered_time
        ]

    @property
    def has_bonuses(self) -> bool:
        """Whether some board is like one with a checklist."""
        return any(board.verdict.like and board.verdict.like.checklist for board in self.variants)

    @property
    def has_simulated_party(self) -> bool:
        return any(
            board.has_simulated_party or board.like_timing.has_margin for board in self.analysed
        )

    @cached_property
    def rows(self) -> list[dict[str, Any]]:
        return [{name: row.get(name) for name in COLUMNS} for row in map(_row, self.results)]

    @cached_property
    def table(self) -> DataFrame:
        return pd.DataFrame(self.rows, columns=COLUMNS, dtype=object)


def _for_one_pawn(game: Game) -> str:
    return repr(game.as_played().with_rules(meet="share"))


def _row(board: Result) -> dict[str, Any]:
    row: dict[str, Any] = {"board": board.name, "folder": board.folder, "status": board.status}
    remark = advice.remark(board.verdict.pupil) if board.verdict.pupil else ""
    row["message"] = one_line(" ".join([*board.messages, remark]))
    if isinstance(board, Refused):
        return row
    for part in (board.agreement, board.mark, board.exact):
        if part:
            row |= part._asdict()
    game, observed = board.game, board.tables.observed
    row |= {rule: rule_cell(rule, value) for rule, value in vars(game.rules).items()}
    row |= game.board.counts
    return row | {
        "miss_turns": str(game.board.miss_turns),
        "roll_again": str(game.board.roll_again),
        "games": board.simulation.tally.games,
        "minutes": board.party.mean_minutes,
        "method": board.party.method,
        "margin_minutes": board.party.margin_minutes,
        "p95_minutes": board.party.p95_minutes,
        "p95_method": board.party.p95_method,
        "margin_p95_minutes": board.party.margin_p95_minutes,
        "fits": observed[0].fits if observed else None,
    }
