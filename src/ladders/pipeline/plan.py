"""What the rules ask of the package: this run's files and settings, and the calls of the stages."""

import functools
import gc
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NoReturn

from ladders.game.faults import abridged
from ladders.pipeline import receipts
from ladders.pipeline.config.entries import Member, StudyMember, roster
from ladders.pipeline.config.read import ConfigError, read_config
from ladders.pipeline.console import Progress
from ladders.pipeline.files import BoardFiles, Files, RunFiles, StudyFiles
from ladders.pipeline.ownership import clashes
from ladders.pipeline.playing import shard_count
from ladders.pipeline.stages.roll_call import BOARD_RULES, Roll
from ladders.pipeline.store import load
from ladders.pipeline.workers import Workers

Wildcards = Any


class Plan:
    """Methods that take wildcards are the input and params functions of the rules."""

    def __init__(self, workflow: Any, checkpoints: Any) -> None:
        self._workflow, self._checkpoints = workflow, checkpoints
        given = workflow.config_settings
        try:
            config = read_config(list(map(Path, given.configfiles)), given.config_args or ())
            self.members, self.studies = roster(config)
        except ConfigError as error:
            _refuse(*error.args)
        self.settings = config.settings
        self.run = RunFiles(config.settings.root)
        self.board = self._board("{board}")
        self.study = StudyFiles(self.run.root, "{study}")
        self._workers = Workers()
        self._progress = Progress(on_start=self._workers.start_ahead)
        self._finished = False
        # Collecting garbage among Snakemake's many objects is slow, and finds little.
        gc.freeze()
        gc.set_threshold(100_000)
        if workflow.is_main_process and not workflow.output_settings.dryrun:
            signal.signal(signal.SIGINT, self._interrupt)
            if not workflow.output_settings.verbose:
                self._progress.attach()

    def member(self, wildcards: Wildcards) -> Member:
        return self.members[wildcards.board]

    def study_member(self, wildcards: Wildcards) -> StudyMember:
        return self.studies[wildcards.study]

    def study_parts(self, wildcards: Wildcards) -> list[Path]:
        files = StudyFiles(self.run.root, wildcards.study)
        return list(map(files.part, range(self.study_member(wildcards).parts)))

    def design(self, wildcards: Wildcards) -> list[Path]:
        designed = self.member(wildcards).target is not None
        return [self._board(wildcards.board).receipt("design")] * designed

    def shards(self, wildcards: Wildcards) -> list[Path]:
        files = self._board(wildcards.board)
        return list(map(files.shard, range(shard_count(self.settings.games))))

    def game(self, wildcards: Wildcards) -> str:
        """A digest of what bears on play, so that a new title replays nothing."""
        return self._roll().games[wildcards.board]

    def verdicts(self, _wildcards: Wildcards) -> list[Path]:
        return [self._board(folder).receipt("validate") for folder in self.members]

    def made_by(self, *rules: str) -> Callable[[Wildcards], list[Path]]:
        """The receipts of these rules, for the boards that the roll call sends through them."""

        def wanted(wildcards: Wildcards) -> list[Path]:
            roll = self._roll().rules
            folders = [wildcards.board] if "board" in wildcards.keys() else roll  # noqa: SIM118
            return [
                self._board(f).receipt(rule) for f in folders for rule in roll[f] if rule in rules
            ]

        return wanted

    def marks(self, wildcards: Wildcards) -> list[Path]:
        return [self.run.receipt("marks")] * bool(self.made_by("feedback")(wildcards))

    def check_receipt(self, rule: str) -> Callable[[Wildcards], list[Path]]:
        """Adds no input. It has Snakemake rerun a job whose results don't match their receipt."""

        def check(wildcards: Wildcards) -> list[Path]:
            params = self._workflow.get_rule(rule).params.items()
            values = {key: value(wildcards) if callable(value) else value for key, value in params}
            *results, receipt = outputs = self._outputs(rule, wildcards)
            made_from = receipts.digest(rule, values)
            if not receipts.holds(receipt, made_from, results) and any(map(Path.exists, outputs)):
                self._workflow.dag.forcefiles.add(str(receipt))
            return []

        return check

    def call(self, rule: str, wildcards: Wildcards, **params: Any) -> None:
        """Call `run` in stages/RULE.py, with the job's files and params, and issue its receipt."""
        (log,) = self._paths(self._workflow.get_rule(rule).log, wildcards)
        self._workers.call(rule, log, {"files": self._files(dict(wildcards.items())), **params})
        *results, receipt = self._outputs(rule, wildcards)
        if rule == "roll_call":
            self._remove_what_no_longer_applies()
        receipts.issue(receipt, receipts.digest(rule, params), results)

    def protect_other_files(self) -> None:
        """Refuse any command, --delete-all-output too, if a user's file is in a result's place."""
        if not self._workflow.is_main_process:
            return
        entries: list[Member | StudyMember] = [*self.members.values(), *self.studies.values()]
        inputs = {Path(file) for member in entries for file in member.files}
        try:
            faults = abridged(list(clashes(self._all_results(), inputs)), 10)
        except OSError as error:
            _refuse(f"{error}. Check its rights, or choose another output.")
        if faults:
            _refuse(*faults, "nothing was changed. Move or delete those, or set another output.")

    def finish(self, log: str) -> None:
        closing = self.run.closing.read_text(encoding="utf-8")
        Path(log).write_text(f"ladders all\n{closing}", encoding="utf-8")
        self._finished = True

    def close(self) -> None:
        """The table, what needs mending and the report's path. Exit 1 if a board failed."""
        self._progress.clear()
        for thread in threading.enumerate():
            if isinstance(thread, threading.Timer):  # the scheduler's, which would delay the exit
                thread.cancel()
        if self._finished:
            if len(self._workflow.dag) == 1:
                print("Nothing to be done: the results are up to date.", file=sys.stderr)
            closing = self.run.closing.read_text(encoding="utf-8")
            print(f"\n{closing}\nReport: {self.run.report}", file=sys.stderr, flush=True)
            if self.run.failures.stat().st_size:
                sys.exit(1)

    def _interrupt(self, *_: object) -> None:
        self._workers.stop()
        self._progress.clear()
        print("Stopped. Run again to go on from here.", file=sys.stderr)
        sys.exit(1)

    def _roll(self) -> Roll:
        if self._workflow.is_main_process:  # a job on a cluster starts after the checkpoint
            self._checkpoints.roll_call.get()  # defers the caller until it has run
        return _load_roll(self.run.roll)

    def _remove_what_no_longer_applies(self) -> None:
        """The results of a board that has become an error, for one, would look current."""
        for folder, rules in load(self.run.roll, Roll).rules.items():
            for rule in set(BOARD_RULES) - set(rules):
                for path in self._outputs(rule, {"board": folder}):
                    path.unlink(missing_ok=True)

    def _all_results(self) -> Iterator[Path]:
        for rule in self._workflow.rules:
            if rule.name == "marks" and not any(m.could_be_pupil for m in self.members.values()):
                continue
            names = rule.wildcard_names
            folders = (
                self.members if "board" in names else self.studies if "study" in names else [""]
            )
            for folder in folders:
                yield from self._paths(
                    [*rule.output, *rule.log], dict.fromkeys(names, folder) | {"part": 0}
                )

    def _outputs(self, rule: str, wildcards: Wildcards) -> list[Path]:
        return self._paths(self._workflow.get_rule(rule).output, wildcards)

    @staticmethod
    def _paths(patterns: Any, wildcards: Wildcards) -> list[Path]:
        # As plain text: since Python 3.13, a Path pickles Snakemake's own kind of string with it.
        return [Path(str(each.apply_wildcards(dict(wildcards.items())))) for each in patterns]

    def _files(self, wildcards: dict[str, str]) -> Files:
        if "study" in wildcards:
            return StudyFiles(self.run.root, wildcards["study"])
        return self._board(wildcards["board"]) if "board" in wildcards else self.run

    def _board(self, folder: str) -> BoardFiles:
        return BoardFiles(self.run.root, folder)


@functools.cache
def _load_roll(path: Path) -> Roll:
    return load(path, Roll)


def _refuse(*faults: str) -> NoReturn:
    sys.exit("\n".join(f"error: {fault}" for fault in faults))
