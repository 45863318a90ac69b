"""Where each file lies. results/README.md says what the public ones hold.

With a wildcard for the folder, these paths are the patterns of the rules.
"""

import os
from collections.abc import Iterable, Sequence
from itertools import count
from pathlib import Path

OTHER_FORMATS = ("png", "pdf")  # in which a chart may be saved beside its SVG
WORK = ".work"  # what the stages hand to each other, in no promised format
_FEEDBACK = "feedback"


class Files:
    """What the run and each board have, at the same place under the results, logs and work."""

    def __init__(self, root: Path, place: str = "") -> None:
        self.root = root
        self.folder, self.work = root / place, root / WORK / place
        self._logs = root / "logs" / place

    def log(self, job: str) -> Path:
        return self._logs / f"{job}.log"

    def receipt(self, job: str) -> Path:
        return self.work / f"{job}.receipt"

    def figure(self, name: str) -> Path:
        return self.folder / f"figures/{name}.svg"

    def table(self, name: str) -> Path:
        return self.folder / f"tables/{name}.csv"

    def figures(self, *names: str) -> list[Path]:
        return list(map(self.figure, names))

    def tables(self, *names: str) -> list[Path]:
        return list(map(self.table, names))


class RunFiles(Files):
    def __init__(self, root: Path) -> None:
        super().__init__(root)
        self.summary = root / "summary.csv"
        self.report = root / "report.html"
        self.report_text = root / "report.md"
        self.marks = root / "marks.csv"
        self.workbook = root / "marks.xlsx"
        self.rerun = root / "rerun.zip"
        self.feedback = root / _FEEDBACK
        self.kept = root / "kept"
        # Where this run keeps files: the first of kept/1/, kept/2/ and so on that is not there.
        numbered = (self.kept / str(number) for number in count(1))
        self.newly_kept = next(folder for folder in numbered if not os.path.lexists(folder))

        self.claim = self.work / "ladders"  # marks the folder as ours, also if the first job fails
        self.routes = self.work / "routes.json"
        self.closing = self.work / "closing.txt"
        self.failures = self.work / "failures.txt"


class BoardFiles(Files):
    def __init__(self, root: Path, folder: str) -> None:
        super().__init__(root, f"boards/{folder}")
        self.board = self.folder / "board.yaml"
        self.exact = self.folder / "exact.json"
        self.distribution = self.folder / "distribution.parquet"
        self.games = self.folder / "games.parquet"
        self.trials = self.folder / "trials.csv"
        self.page = self.folder / "report.html"
        self.printable = self.folder / "board.pdf"
        self.feedback = root / _FEEDBACK / f"{folder}.html"

        self.design = self.work / "design.json"
        self.verdict = self.work / "verdict.json"
        self.simulation = self.work / "simulation.json"

    def table(self, name: str) -> Path:
        return self.trials if name == "trials" else super().table(name)

    def ordered_table(self, name: str) -> Path:
        """A table for the party that a design was ordered for, and not for the config's."""
        return self.folder / f"tables/ordered/{name}.csv"

    def ordered_tables(self, *names: str) -> list[Path]:
        return list(map(self.ordered_table, names))

    def shard(self, part: int | str) -> Path:
        return self.work / f"shard-{part}.npy"


class StudyFiles(Files):
    def __init__(self, root: Path, folder: str) -> None:
        super().__init__(root, f"studies/{folder}")
        self.variants = self.folder / "table.csv"
        self.picture = self.folder / "figure.svg"
        self.verdict = self.work / "verdict.json"

    def part(self, part: int | str) -> Path:
        return self.work / f"part-{part}.csv"


def copies(charts: Iterable[Path], formats: Sequence[str]) -> list[Path]:
    """The paths of these SVG files in other formats."""
    return [chart.with_suffix(f".{form}") for chart in charts for form in formats]
