"""What the workflow asks of the package: the files of this run, and which boards go on."""

import json
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from ladders.pipeline.config import Config, ConfigError, read_config
from ladders.pipeline.files import BoardFiles, RunFiles
from ladders.pipeline.orders import write_orders
from ladders.pipeline.roster import FOLDER, roster
from ladders.pipeline.shards import shard_count


class Plan:
    """Methods that take wildcards are input functions of the rules."""

    folder_pattern = FOLDER

    def __init__(self, config: Config, checkpoints: Any) -> None:
        self.settings = config.settings
        self.members = roster(config.listings)
        root = Path(config.settings.output)
        # A path that begins with a dash would be taken for an option.
        self.run = RunFiles(root.absolute() if str(root).startswith("-") else root)
        self.board = self.run.board("{board}")
        self._boards = [self.run.board(folder) for folder in self.members]
        self._checkpoints = checkpoints

    def prepare(self) -> None:
        write_orders(self.run, self.settings, self.members)
        _forget_if_incomplete(self.run)
        for files in self._boards:
            _forget_if_incomplete(files)

    @property
    def verdicts(self) -> list[Path]:
        return [files.verdict for files in self._boards]

    def design(self, wildcards: Any) -> list[Path]:
        designed = self.members[wildcards.board].listing.keys.design
        return [self.run.board(wildcards.board).design] if designed else []

    def shards(self, wildcards: Any) -> list[Path]:
        files = self.run.board(wildcards.board)
        return [files.shard(number) for number in range(shard_count(self.settings.games))]

    def findings(self, _wildcards: Any) -> list[Path]:
        return self._of_good_boards(lambda files: files.findings)

    def results(self, _wildcards: Any) -> list[Path]:
        return self._of_good_boards(lambda files: files.results)

    def print_closing(self) -> None:
        """Only if this run got as far as its last rule: otherwise the summary may be an old one."""
        if self.run.log("conclude").exists() and self.run.closing.exists():
            print(self.run.closing.read_text(encoding="utf-8"), file=sys.stderr, flush=True)

    def forget_conclusion(self) -> None:
        self.run.log("conclude").unlink(missing_ok=True)

    def _of_good_boards(self, paths: Callable[[BoardFiles], list[Path]]) -> list[Path]:
        for folder in self.members:
            self._checkpoints.validate.get(board=folder)  # defers the caller until it has run
        return [path for files in self._boards if _is_good(files) for path in paths(files)]


def plan_for(workflow: Any, checkpoints: Any) -> Plan:
    """Read the config that Snakemake was given, or exit with its faults."""
    given = workflow.config_settings
    try:
        plan = Plan(read_config(list(map(Path, given.configfiles)), given.config), checkpoints)
        if workflow.is_main_process:  # on a cluster, every job reads the Snakefile again
            plan.prepare()
    except ConfigError as error:
        sys.exit("\n".join(f"error: {fault}" for fault in error.args))
    except OSError as error:
        sys.exit(f"error: {error}. Check the disk's space and rights, and run again.")
    return plan


def _is_good(files: BoardFiles) -> bool:
    return files.verdict.exists() and json.loads(files.verdict.read_bytes())["game"] is not None


def _forget_if_incomplete(files: BoardFiles | RunFiles) -> None:
    """Which figures a job draws depends on the board, so its rule's output is a list of them.

    If one has been deleted, removing the list makes the job run again.
    """
    if files.drawn.exists():
        names = files.drawn.read_text().splitlines()
        if not all((files.folder / name).exists() for name in names):
            files.drawn.unlink()
