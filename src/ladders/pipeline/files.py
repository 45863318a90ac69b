"""Where each file lies. results/README.md says what the public ones hold."""

from pathlib import Path

WORK = ".work"  # what the stages hand to each other, in no promised format


class RunFiles:
    """The files that belong to the run as a whole."""

    def __init__(self, root: Path) -> None:
        self.root = self.folder = root
        self.work = root / WORK
        self.summary = root / "summary.csv"
        self.report = root / "report.html"
        self.report_text = root / "report.md"
        self.drawn = self.work / "drawn.txt"  # lists the figures, which depend on the boards
        self.closing = self.work / "closing.txt"
        self.failures = self.work / "failures.txt"
        self.passed = self.work / "passed"

    def order(self, stage: str) -> Path:
        return self.work / f"{stage}.order"

    def log(self, stage: str) -> Path:
        return self.root / "logs" / f"{stage}.log"

    def board(self, folder: str) -> "BoardFiles":
        return BoardFiles(self.root, folder)


class BoardFiles:
    """The files of one board. With a wildcard for the folder, they are a rule's patterns."""

    def __init__(self, root: Path, folder: str) -> None:
        self.root = root
        self.folder = root / "boards" / folder
        self.board = self.folder / "board.yaml"
        self.exact = self.folder / "exact.json"
        self.distribution = self.folder / "distribution.parquet"
        self.games = self.folder / "games.parquet"
        self.trials = self.folder / "trials.csv"
        self.page = self.folder / "report.html"

        self.work = root / WORK / "boards" / folder
        self.design = self.work / "design.json"
        self.verdict = self.work / "verdict.json"
        # Only what bears on play, so that a new title replays nothing.
        self.game = self.work / "game.json"
        self.explanation = self.work / "explanation.json"
        self.simulation = self.work / "simulation.json"
        self.comparison = self.work / "comparison.json"
        self.drawn = self.work / "drawn.txt"

    def order(self, stage: str) -> Path:
        return self.work / f"{stage}.order"

    def log(self, stage: str) -> Path:
        return self.root / "logs" / "boards" / self.folder.name / f"{stage}.log"

    def shard(self, number: int | str) -> Path:
        return self.work / f"shard-{number}.npy"

    @property
    def findings(self) -> list[Path]:
        """What the reports are written from."""
        return [self.exact, self.explanation, self.simulation, self.comparison]

    @property
    def results(self) -> list[Path]:
        """Everything that the rules make of a good board, after its verdict."""
        data = [self.board, self.distribution, self.games, self.trials]
        return [*data, *self.findings, self.page, self.drawn]


def pictures_in(folder: Path) -> list[Path]:
    return [*folder.glob("figures/*.svg"), *folder.glob("board.pdf")]
